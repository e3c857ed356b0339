"""The columns of conditions against Debian's `dealer`, on deals that it makes."""

import itertools
import os
import shutil
import subprocess

import pytest

from support.double_dummy import rows_of

DEALS = 400
SEATS = {"N": "north", "E": "east", "S": "south", "W": "west"}
SUITS = ("spades", "hearts", "diamonds", "clubs")
SUIT_COUNTS = ("hcp", "controls", "losers", "top2", "top3", "top4", "top5")
# Ours, and Dealer's. A condition is 1 or 0 in both.
FAMILIES = {
    "of hands": [
        (f"{count}_{seat}", f"{count}({SEATS[seat]})") for count in ("controls", "losers") for seat in SEATS
    ],
    "of sides": [(f"{suit}_NS", f"{suit}(north) + {suit}(south)") for suit in SUITS]
    + [(f"{suit}_EW", f"{suit}(east) + {suit}(west)") for suit in SUITS],
    "shapes": [
        ("(shape_S=4-3-x-x)", "shape(south, 43xx)"),
        ("(shape_N=3-4-3-3)", "shape(north, 3433)"),
        ("(shape_E=x-x-5-x)", "shape(east, xx5x)"),
        ("(pattern_W=5-4-x-x)", "shape(west, any 54xx)"),
        ("(pattern_S=x-x-x-0 or pattern_S=x-x-x-1)", "shape(south, any 0xxx + any 1xxx)"),
    ],
    "cards": [
        ("(holds_W=SA)", "hascard(west, AS)"),
        ("(holds_N=HT C2)", "(hascard(north, TH) and hascard(north, 2C))"),
    ],
} | {
    count: [
        (f"{count}_{suit}_{seat}", f"{count}({SEATS[seat]}, {suit})")
        for suit, seat in itertools.product(SUITS, SEATS)
    ]
    for count in SUIT_COUNTS
}


def dealt_by_dealer(condition):
    """Those of the same first deals that meet a condition, as PBN spells them."""
    dealer = shutil.which("dealer", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if dealer is None:
        pytest.skip("dealer is not installed")
    script = f"generate {DEALS} produce {DEALS} condition {condition} action printoneline\n"
    done = subprocess.run([dealer, "-v", "-s", "1"], input=script, capture_output=True, text=True, check=True)
    return [" ".join(line.split()[1::2]) for line in done.stdout.splitlines() if line.startswith("n ")]


@pytest.mark.parametrize("family", FAMILIES)
def test_each_column_selects_the_deals_that_dealer_does(kibitzer, tmp_path, family):
    deals = dealt_by_dealer("hcp(north) >= 0")
    assert len(deals) == DEALS
    boards = tmp_path / "deals.pbn"
    boards.write_text("".join(f'[Deal "N:{deal}"]\n\n' for deal in deals))
    for ours, theirs in FAMILIES[family]:
        untold = DEALS
        for value in range(14):
            expected = dealt_by_dealer(f"{theirs} == {value}")
            rows = rows_of(kibitzer("stats", boards, "--per-game", "-", "--where", f"0 + {ours} = {value}"))
            assert [deals[int(row["record"])] for row in rows] == expected, f"{ours} = {value}"
            untold -= len(expected)
            if untold == 0:
                break
        assert untold == 0
