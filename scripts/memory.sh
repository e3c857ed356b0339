# Checks that memory does not grow with the length of a run. For each game, prints the peak resident
# memory and the seconds of simulate, verify and stats at two sizes. Logs are piped, and never stored.
#
# A command fails if it uses over 128 MiB, or if the larger run uses over 10% more than the smaller one.
# The seconds of verify and stats include waiting for the simulator that feeds them.
#
# Usage: scripts/check memory [SMALL LARGE]
# The sizes default to 200000 and 2000000 games. Needs GNU time.
set -euo pipefail

if (($# != 0 && $# != 2)); then
    echo "usage: scripts/check memory [SMALL LARGE]" >&2
    exit 2
fi
kibitzer=$KIBITZER_BINARY
small=${1:-200000}
large=${2:-2000000}
limit_kib=$((128 * 1024))
usage=$(mktemp)
trap 'rm -f "$usage"' EXIT
failures=0

measured() { command time -o "$usage" -f '%M %e' "$kibitzer" "$@"; }

# measure GAME COMMAND GAMES leaves the peak in KiB and the seconds in $usage
measure() {
    local simulate=(simulate "$1" --games "$3" --seed 1 --log -)
    if [[ $2 == simulate ]]; then
        measured "${simulate[@]}" | cat
    else
        "$kibitzer" "${simulate[@]}" | measured "$2" -
    fi >/dev/null
}

mib() { printf '%d.%d MiB' $(($1 / 1024)) $(($1 % 1024 * 10 / 1024)); }

echo "Allowed: 128 MiB, and growth of 10%."
printf '%-6s %-15s %-8s %21s %21s\n' '' game command "$small games" "$large games"
for game in bridge contract-bridge doudizhu beast zhajinhua; do
    for command in simulate verify stats; do
        measure "$game" "$command" "$small"
        read -r small_kib small_seconds <"$usage"
        measure "$game" "$command" "$large"
        read -r large_kib large_seconds <"$usage"

        result=ok
        if ((small_kib > limit_kib || large_kib > limit_kib || large_kib > small_kib * 11 / 10)); then
            result=FAILED
            failures=$((failures + 1))
        fi
        printf '%-6s %-15s %-8s %11s %7s s %11s %7s s\n' "$result" "$game" "$command" \
            "$(mib "$small_kib")" "$small_seconds" "$(mib "$large_kib")" "$large_seconds"
    done
done

# A night with 10,000 tables open has about a million lines, and ten such nights follow each other.
nights=$(mktemp -d)
trap 'rm -rf "$usage" "$nights"' EXIT
benches=$(dirname "$0")/../benches
"$kibitzer" simulate doudizhu --player greedy --games 27000 --seed 1 --log "$nights/games.jsonl" >/dev/null
python3 "$benches/nights.py" "$nights/games.jsonl" "$nights/night"
for count in 1 10; do
    for _ in $(seq $count); do cat "$nights/night.jsonl"; done |
        measured verify - --map "$benches/../examples/maps/server-json.toml" >/dev/null
    read -r "kib_$count" _ <"$usage"
done
result=ok
if ((kib_10 > limit_kib || kib_10 > kib_1 * 11 / 10)); then
    result=FAILED
    failures=$((failures + 1))
fi
printf '%-6s %-24s %11s for one night, and %s for ten\n' "$result" "verify --map" "$(mib "$kib_1")" "$(mib "$kib_10")"

echo "$failures failed"
((failures == 0))
