# Plays the matches behind the tables of strength in the manual. It fails unless each interval lies above one
# half, or above 0 where chips decide.
# Usage: scripts/check strength [GREEDY_DEALS [SEARCH_DEALS]]
set -euo pipefail

# duel COLUMN BOUND ARGUMENTS... prints the row of a match, whose COLUMN must be above BOUND.
duel() {
    "$KIBITZER_BINARY" match "${@:3}" --seed 2026 --csv - | awk -F, -v name="$1" -v bound="$2" '
        NR == 1 { for (place = 1; place <= NF; place++) if ($place == name) column = place }
        NR == 2 { print; is_above = column && $column + 0 > bound }
        END { if (!is_above) { print "FAILED: " name " is not above " bound; exit 1 } }'
}

echo game,a,b,deals,games,forfeits,win_rate,win_low,win_high,points,points_low,points_high
for game in bridge contract-bridge doudizhu beast; do
    duel win_low 0.5 "$game" greedy random -n "${1:-1000}"
    duel win_low 0.5 "$game" search greedy -n "${2:-200}"
done
duel points_low 0 doudizhu expert:0 search --rules douzero -n "${2:-200}"
duel points_low 0 doudizhu expert expert:0 --rules douzero -n "${2:-200}"
for seats in 2 4; do
    duel points_low 0 zhajinhua greedy random --rule "seats=$seats" -n 2000
    duel points_low 0 zhajinhua search greedy --rule "seats=$seats" -n 2000
done
