# shellcheck shell=sh
# For the scripts beside it to source: a scratch folder, and a check of a command's outcome.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# usage: expect STATUS TEXT COMMAND...
expect() {
    wanted=$1 text=$2 status=0
    shift 2
    "$@" >"$scratch/report" || status=$?
    [ "$status" -eq "$wanted" ] && grep -q "$text" "$scratch/report" && return
    cat "$scratch/report"
    echo "FAILED: ${NAV_FAULT:+with $NAV_FAULT, }$* gave status $status, and should give $wanted and \"$text\""
    exit 1
}
