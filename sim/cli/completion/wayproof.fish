# Completion for fish. It asks the program, and so is never out of date.

function __wayproof_offers
    set -l words (commandline -opc)
    if test (count $words) -eq 1
        $words[1] --help=table | string replace : \t
        return
    end
    for row in ($words[1] $words[2] --help=table 2>/dev/null)
        set -l fields (string split -m 3 : -- $row)
        if test $fields[1] = $words[-1]
            string split -n ' ' -- $fields[3]
        else if string match -q -- '-*' (commandline -ct)
            printf '%s\t%s\n' $fields[1] $fields[4]
        end
    end
end

complete -c wayproof -n __fish_use_subcommand -f
complete -c wayproof -a '(__wayproof_offers)'
