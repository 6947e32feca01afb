# shellcheck shell=bash
# Completion for bash. It asks the program, and so is never out of date.

_wayproof_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "${COMP_WORDS[COMP_CWORD]}")
}

_wayproof() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 name value choices names=
    COMPREPLY=()
    if ((COMP_CWORD == 1)) || [[ $previous == help ]]; then
        _wayproof_offer -W "$("$program" --help=table | cut -d: -f1) --help --version"
        return
    fi
    while IFS=: read -r name value choices _; do
        names+=" $name"
        [[ $name == "$previous" && $value ]] || continue
        _wayproof_offer -W "$choices"
        [[ $value == DIR ]] && _wayproof_offer -d
        [[ $value =~ ^(F|FILE|M|WORLD)$ ]] && _wayproof_offer -f
        return 0
    done < <("$program" "${COMP_WORDS[1]}" --help=table 2>/dev/null)
    if [[ $word == -* ]]; then
        _wayproof_offer -W "$names"
    else
        _wayproof_offer -f
    fi
}

complete -o filenames -F _wayproof wayproof
