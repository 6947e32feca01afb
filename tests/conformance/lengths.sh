#!/usr/bin/env bash
# Plans rows of every Moving AI map with every optimal algorithm: lengths.sh WAYPROOF DATA [all]
set -euo pipefail

wayproof=$1 data=$2
every=1000000000
if [[ ${3:-} == all ]]; then
    plan=("astar $every" "jps $every" {dijkstra,bidirectional,dstar,flow}" 200")
else
    plan=("astar 200" "jps $every" {dijkstra,bidirectional,dstar,flow}" 12")
fi

rows=$(mktemp)
trap 'rm -f "$rows"' EXIT

# Prints the heading of a .scen, and so many of its rows, evenly spaced.
spread() {
    awk -v wanted="$2" 'NR == 1 { print } NF >= 9 { row[count++] = $0 }
        END { if (wanted > count) wanted = count
              for (i = 0; i < wanted; i++) print row[int((i + 0.5) * count / wanted)] }' "$1"
}

failed=0
for map in "$data"/maps/*.map; do
    for entry in "${plan[@]}"; do
        read -r algorithm wanted <<<"$entry"
        spread "$map.scen" "$wanted" >"$rows"
        if printed=$("$wayproof" path "$map" --queries "$rows" --algorithm "$algorithm" 2>&1); then
            printf 'ok    %s, %s: %s\n' "${map##*/}" "$algorithm" "${printed##*$'\n'}"
        else
            printf 'FAIL  %s, %s\n%s\n' "${map##*/}" "$algorithm" "$printed"
            failed=1
        fi
    done
done
exit "$failed"
