"""docs/audit.md is enough to recompute an audit. Keep this file true to the docs, not the source."""

import csv
import json
import math
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats

COMPASS = "NESW"
PLAYERS = ("P1", "P2", "P3")
ANIMALS = ("rat", "cat", "dog", "wolf", "leopard", "tiger", "lion", "elephant")
BALANCED = ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])
ADJACENT = [(a, b) for a in range(16) for b in range(a) if abs(a % 4 - b % 4) + abs(a // 4 - b // 4) == 1]

DEALS = 600
# The share of deals whose lowest cards stay on top. The last takes p-values below 1e-200.
every_bias = pytest.mark.parametrize("bias", [0, 0.1, 0.27])


def decks(cards, bias):
    """Distinct orders of the cards."""
    dice = random.Random(1)
    for _ in range(DEALS):
        kept = len(cards) // 4 if dice.random() < bias else 0
        yield cards[:kept] + dice.sample(cards[kept:], len(cards) - kept)


def crosstab(pairs):
    return stats.contingency.crosstab(*zip(*pairs, strict=True)).count


def chi_squared(pairs, cards):
    pearson = stats.chi2_contingency(crosstab(pairs), correction=False)
    statistic = pearson.statistic * (cards - 1) / cards
    return statistic, stats.chi2.sf(statistic, pearson.dof)


def binomial(seen, trials, chance):
    tails = stats.binom.cdf(seen, trials, chance), stats.binom.sf(seen - 1, trials, chance)
    return seen, np.minimum(1, 2 * np.minimum(*tails))


def normal(seen, mean, variance):
    return seen, 2 * stats.norm.sf(abs(seen - mean * DEALS) / math.sqrt(variance * DEALS))


def common_tests(deals, coincidence=0, carries_over=True):
    """A deal is a list of (card, place). One of them is taken to have come again."""
    pairs, cards = [pair for deal in deals for pair in deal], len(deals[0])
    table = crosstab(pairs)
    _, cells = binomial(table, table.sum(axis=1, keepdims=True), table.sum(axis=0) / table.sum())
    tests = {
        "places": chi_squared(pairs, cards),
        "worst_cell": (table.flat[cells.argmin()], min(1, cells.min() * table.size)),
        "repeats": (1, stats.poisson.sf(0, (2**-64 + coincidence) * math.comb(DEALS + 1, 2))),
    }
    if carries_over:
        places = pairwise(map(dict, deals))
        tests["carry_over"] = chi_squared([(old[c], new[c]) for old, new in places for c in old], cards)
    return tests


@pytest.fixture
def check(kibitzer, tmp_path):
    """A function that audits some deals, with a second copy of the first, and compares every figure."""

    def run(header, deals, expected):
        log = tmp_path / "deals.jsonl"
        lines = [json.dumps({**header, "deal": deal, "moves": [], "stop": "dealt"}) for deal in deals]
        log.write_text("\n".join([*lines, lines[0]]), encoding="utf-8")
        rows = list(csv.DictReader(kibitzer("audit", log, "--csv", "-", exits=(1,)).splitlines()))
        assert sorted(row["test"] for row in rows) == sorted(expected)
        for row in rows:
            statistic, p_value = expected[row["test"]]
            assert int(row["deals"]) == DEALS + (row["test"] == "repeats")
            assert float(row["statistic"]) == pytest.approx(statistic, abs=1e-6), row
            slack = 1e-6 if p_value >= 0.001 else 1e-300
            assert float(row["p_value"]) == pytest.approx(p_value, rel=1e-6, abs=slack), row
            assert row["verdict"] == ("fail" if p_value <= 0.001 / len(rows) else "pass"), row

    return run


@every_bias
@pytest.mark.parametrize("game", ["bridge", "contract-bridge"])
def test_bridges(check, game, bias):
    ranks = range(1, 14) if game == "bridge" else "23456789TJQKA"
    deals, placed, from_dealer, balanced = [], [], [], 0
    for turn, deck in enumerate(decks([f"{suit}{rank}" for suit in "CDHS" for rank in ranks], bias)):
        hands = {COMPASS[(turn + block) % 4]: deck[13 * block : 13 * block + 13] for block in range(4)}
        deals.append({"dealer": COMPASS[turn % 4], "leader": "N", "vulnerable": "None", "hands": hands})
        placed.append([(card, seat) for seat, hand in hands.items() for card in hand])
        from_dealer += [(card, at // 13) for at, card in enumerate(deck)]
        balanced += sum(sorted(Counter(c[0] for c in hand).values()) in BALANCED for hand in hands.values())
    own = {"from_dealer": chi_squared(from_dealer, 52), "balanced": normal(balanced, 1.9041661, 1.167248)}
    check({"game": game}, deals, common_tests(placed) | own)


@every_bias
def test_beast(check, bias):
    pieces = [f"{colour}_{animal}" for colour in ("red", "black") for animal in ANIMALS]
    boards = list(decks(pieces, bias))
    placed = [[(piece, square) for square, piece in enumerate(board)] for board in boards]
    alike = sum(board[a][0] == board[b][0] for board in boards for a, b in ADJACENT)
    expected = common_tests(placed, 1 / math.factorial(16)) | {"neighbours": normal(alike, 11.2, 5.349744)}
    check({"game": "beast"}, [{"board": board} for board in boards], expected)


def chance_of_a_bomb(sizes):
    """By inclusion and exclusion over the number of bombs in each hand."""
    total = 0
    for bombs in np.ndindex(*(size // 4 + 1 for size in sizes)):
        ranks = math.perm(13, sum(bombs)) / math.prod(map(math.factorial, bombs))
        slots = math.prod(math.perm(size, 4 * count) for size, count in zip(sizes, bombs, strict=True))
        total += (-1) ** sum(bombs) * ranks * slots / math.perm(54, 4 * sum(bombs))
    return 1 - total


@every_bias
@pytest.mark.parametrize(
    ("suits", "sizes", "coincidence"),
    [
        ("CDHS", (17, 17, 17), 0),
        ("CDHS", (20, 17, 17), 0),
        ([""] * 4, (17, 17, 17), 2.31e-14),
        ([""] * 4, (20, 17, 17), 1.76e-12),
    ],
)
def test_doudizhu(check, suits, sizes, coincidence, bias):
    deals, placed, bombs, rockets = [], [], 0, 0
    for deck in decks([suit + rank for rank in "3456789TJQKA2" for suit in suits] + ["B", "R"], bias):
        *hands, kitty = [list(block) for block in np.split(deck, np.cumsum(sizes))]
        deals.append({"first": "P1", "hands": dict(zip(PLAYERS, hands, strict=True)), "kitty": kitty})
        placed.append([(card, place) for place, block in enumerate([*hands, kitty]) for card in block])
        bombs += any(4 in Counter(card[-1] for card in hand).values() for hand in hands)
        rockets += any({"B", "R"} <= set(hand) for hand in hands)
    expected = common_tests(placed, coincidence, carries_over=bool(suits[0] and kitty)) | {
        "bombs": binomial(bombs, DEALS, round(chance_of_a_bomb(sizes), 8)),
        "rockets": binomial(rockets, DEALS, sum(math.comb(size, 2) for size in sizes) / math.comb(54, 2)),
    }
    check({"game": "doudizhu", "rules": "rlcard"}, deals, expected)
