#!/usr/bin/env bash
# Plays the matches behind the table in docs/players.md, and fails unless each interval lies above one half,
# or above 0 where chips decide.
# Usage: scripts/strength.sh BINARY [GREEDY_DEALS [SEARCH_DEALS]]
set -euo pipefail
binary=${1:?usage: scripts/strength.sh BINARY [GREEDY_DEALS [SEARCH_DEALS]]}

duel() {
    "$binary" match "$1" "$2" "$3" -n "$4" --seed 2026 --csv - | tail -n 1 | awk -F, '{ print; exit !($8 > 0.5) }'
}

duel_for_chips() {
    "$binary" match zhajinhua "$2" "$3" --rule "seats=$1" -n 2000 --seed 2026 --csv - | tail -n 1 |
        awk -F, '{ print; exit !($11 > 0) }'
}

echo game,a,b,deals,games,forfeits,win_rate,win_low,win_high,points,points_low,points_high
for game in bridge contract-bridge doudizhu beast; do
    duel "$game" greedy random "${2:-1000}"
    duel "$game" search greedy "${3:-200}"
done
for seats in 2 4; do
    duel_for_chips "$seats" greedy random
    duel_for_chips "$seats" search greedy
done
