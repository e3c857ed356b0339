"""Comparing `deal`, `solve --contract` and `audit --by player` with exact chances and with endplay.

Each `check_` function raises an AssertionError at the first difference. `run` runs kibitzer, as the fixture
`kibitzer` does.
"""

import json
import random
import re
from collections import Counter, defaultdict
from itertools import product
from math import comb, prod, sqrt
from statistics import mean

from endplay.dds import solve_board
from endplay.parsers import pbn
from endplay.types import Contract, Denom, Player, Vul
from scipy import stats

from support.double_dummy import STRAINS, TRICKS, VULNERABLE, Board, are_partners, player, rows_of

HANDS = comb(52, 13)
WEST = "QJ84.K7532.86.J4"
# The least difference in score for each number of IMPs.
IMP_SCALE = (20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300, 1500, 1750)
IMP_SCALE += (2000, 2250, 2500, 3000, 3500, 4000)
ROCKET_CHANCE = comb(52, 15) / comb(54, 17)


def records_of(log):
    return [json.loads(line) for line in log.splitlines()]


def where(*conditions):
    return [word for condition in conditions for word in ("--where", condition)]


def holdings_by_points(length):
    """How many holdings of one suit, of this length, have each number of points."""
    counts = Counter()
    for held in product((0, 1), repeat=4):
        if sum(held) <= length:
            points = sum(value * is_held for value, is_held in enumerate(held, 1))
            counts[points] += comb(9, length - sum(held))
    return counts


def chance_of_hand(has_shape, points=range(38)):
    """The chance of a bridge hand with such points, whose lengths from spades down pass `has_shape`."""
    hands = 0
    for shape in product(range(14), repeat=4):
        if sum(shape) == 13 and has_shape(shape):
            for suits in product(*(holdings_by_points(length).items() for length in shape)):
                if sum(in_suit for in_suit, _ in suits) in points:
                    hands += prod(count for _, count in suits)
    return hands / HANDS


def chance_of_lengths(has_shape):
    shapes = (shape for shape in product(range(14), repeat=4) if sum(shape) == 13 and has_shape(shape))
    return sum(prod(comb(13, length) for length in shape) for shape in shapes) / HANDS


def is_balanced(shape):
    return sorted(shape) in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])


def chance_of_side(least_points):
    """The chance that two bridge hands have at least so many points."""
    ways = 0
    for held in product(range(5), repeat=4):
        if sum(value * count for value, count in enumerate(held, 1)) >= least_points:
            ways += prod(comb(4, count) for count in held) * comb(36, 26 - sum(held))
    return ways / comb(52, 26)


# A game, some conditions, and a function that gives their exact chance.
SHARES = {
    "notrump": (
        "contract-bridge",
        ["hcp_S=15..17", "balanced_S=1"],
        lambda: chance_of_hand(is_balanced, range(15, 18)),
    ),
    "long major": (
        "contract-bridge",
        ["spades_N>=7 or hearts_N>=7"],
        lambda: chance_of_lengths(lambda shape: max(shape[:2]) >= 7),
    ),
    "slam points": ("contract-bridge", ["hcp_EW>=31"], lambda: chance_of_side(31)),
    "three-suiter": (
        "bridge",
        ["pattern_W=4-4-4-1"],
        lambda: chance_of_lengths(lambda shape: sorted(shape) == [1, 4, 4, 4]),
    ),
    "rocket": ("doudizhu", ["rocket_P2=1"], lambda: ROCKET_CHANCE),
    # Each suit has twelve runs of three cards.
    "flush": ("zhajinhua", ["kind_P2=flush"], lambda: 4 * (comb(13, 3) - 12) / comb(52, 3)),
}


def check_share(run, name, tries, folder):
    """Return how many standard errors the share that meets some conditions is from its exact value."""
    game, conditions, exact = SHARES[name]
    limits = ["-n", tries, "--tries", tries, "-o", folder / "kept.jsonl.zst"]
    printed = run("deal", game, "--seed", 1, *limits, *where(*conditions), exits=(2,))
    kept = int(re.search(rf"([\d,]+) of {tries:,} deals met", printed)[1].replace(",", ""))
    chance = exact()
    errors = (kept / tries - chance) / sqrt(chance * (1 - chance) / tries)
    assert abs(errors) < 4, f"{name}: {kept} of {tries}, and the chance is {chance}"
    return errors


def check_uniformity(run, deals):
    """With West's hand fixed, test where the other cards go and how the spades split. Return p for each."""
    log = run("deal", "contract-bridge", "--seed", 1, "-n", deals, "--hand", f"W={WEST}", "-o", "-")
    fixed = {suit + rank for suit, ranks in zip("SHDC", WEST.split("."), strict=True) for rank in ranks}
    places = defaultdict(Counter)
    splits = Counter()
    for line in log.splitlines():
        hands = json.loads(line)["events"][0]["hands"]
        assert set(hands["W"]) == fixed
        for seat in "NES":
            places[seat].update(hands[seat])
        splits[tuple(sum(card[0] == "S" for card in hands[seat]) for seat in "NES")] += 1

    counts = [count for seat in "NES" for count in places[seat].values()]
    assert len(counts) == 3 * 39
    # Every deal fills each hand exactly, which takes a 39th off the statistic.
    of_places = stats.chi2.sf(stats.chisquare(counts).statistic * 38 / 39, 2 * 38)
    expected = {
        split: deals * prod(comb(13, length) for length in split) / comb(39, 9)
        for split in product(range(10), repeat=3)
        if sum(split) == 9
    }
    common = [split for split, count in expected.items() if count >= 10]
    cells = [(splits[split], expected[split]) for split in common]
    cells.append(tuple(deals - sum(column) for column in zip(*cells, strict=True)))
    of_splits = stats.chisquare(*zip(*cells, strict=True)).pvalue
    assert min(of_places, of_splits) > 0.001, (of_places, of_splits)
    return of_places, of_splits


def deal_for_notrump(run, deals, path):
    """Write deals on which West, with a fixed hand, leads against a sound 3NT."""
    conditions = where("hcp_S=15..17", "balanced_S=1", "hcp_N=10..14")
    run("deal", "contract-bridge", "--seed", 1, "-n", deals, "--hand", f"W={WEST}", *conditions, "-o", path)


def boards_in(path):
    return [Board(record) for record in records_of(path.read_text(encoding="utf-8"))]


def tricks_by_lead(board, contract):
    """The defence's tricks after each opening lead, by DDS."""
    bid, declarer = contract.split("-")
    deal = board.deal()
    deal.trump = Denom(STRAINS.index(bid[1:].rstrip("X")))
    deal.first = player(declarer).lho
    return dict(solve_board(deal))


def assert_figures(row, expected):
    for column, figure in expected.items():
        assert abs(float(row[column]) - figure) < 1e-3, f"{column} is {figure}, but the row is {row}"


def check_leads(run, path):
    by_board = [tricks_by_lead(board, "3NT-S") for board in boards_in(path)]
    tricks = {str(card): [leads[card] for leads in by_board] for card in by_board[0]}
    rows = rows_of(run("solve", path, "--contract", "3NT-S", "--leads", "--csv", "-"))
    assert len(rows) == len(tricks) == 13
    for row in rows:
        taken = tricks[str(Board({"game": "contract-bridge"}).card(row["lead"]))]
        beaten = mean(count >= 5 for count in taken)
        assert_figures(row, {"deals": len(taken), "beaten": beaten, "tricks": mean(taken)})
    shares = [float(row["beaten"]) for row in rows]
    assert shares == sorted(shares, reverse=True)


def play(board, contract):
    """The declarer's tricks over the target, all its tricks, and its score, by endplay."""
    bid, declarer = contract.split("-")
    tricks = TRICKS - max(tricks_by_lead(board, contract).values())
    played = Contract(f"{bid.rstrip('X')}{declarer}{'x' * bid.count('X')}=")
    played.result = tricks - 6 - played.level
    return played.result, tricks, played.score(VULNERABLE[board.events[0]["vulnerable"]])


def imps(difference):
    return sum(abs(difference) >= step for step in IMP_SCALE) * (1 if difference > 0 else -1)


def check_contracts(run, path, contracts=("3NT-S", "4S-N", "2HX-W")):
    boards = boards_in(path)
    flags = [word for contract in contracts for word in ("--contract", contract)]
    rows = rows_of(run("solve", path, *flags, "--csv", "-"))
    assert [row["contract"] for row in rows] == list(contracts)
    results = [[play(board, contract) for board in boards] for contract in contracts]
    first_scores = [score for _, _, score in results[0]]
    for contract, row, played in zip(contracts, rows, results, strict=True):
        over, tricks, scores = zip(*played, strict=True)
        sign = 1 if are_partners(player(contract[-1]), player(contracts[0][-1])) else -1
        swings = [imps(score - sign * first) for score, first in zip(scores, first_scores, strict=True)]
        made = mean(count >= 0 for count in over)
        assert_figures(
            row, {"made": made, "tricks": mean(tricks), "score": mean(scores), "imps": mean(swings)}
        )


def tags(path, name):
    return re.findall(rf'\[{name} "(.*)"\]', path.read_text(encoding="utf-8"))


def check_pbn(run, deals, folder):
    """endplay must find the hands of the JSON in the PBN, as a set of boards."""
    arguments = ["deal", "contract-bridge", "--seed", 1, "-n", deals, *where("spades_S=6", "hcp_S=5..10")]
    run(*arguments, "-o", folder / "set.jsonl")
    run(*arguments, "-o", folder / "set.pbn")
    theirs = pbn.loads((folder / "set.pbn").read_text(encoding="utf-8"))
    assert len(theirs) == deals
    for number, (board, ours) in enumerate(zip(theirs, boards_in(folder / "set.jsonl"), strict=True), 1):
        assert board.deal.to_pbn() == ours.deal().to_pbn()
        assert board.board_num == number
    # endplay can take these from the board's number, so the tags themselves are read.
    dealers = [Player.find(name) for name in tags(folder / "set.pbn", "Dealer")]
    vulnerable = [VULNERABLE[name] for name in tags(folder / "set.pbn", "Vulnerable")]
    assert dealers == [Player.from_board(number) for number in range(1, deals + 1)]
    assert vulnerable == [Vul.from_board(number) for number in range(1, deals + 1)]


def with_players(line, names):
    """A line of `deal`, which names nobody, with these players of Dou Dizhu."""
    players = dict(zip(("P1", "P2", "P3"), names, strict=True))
    return f'{{"players":{json.dumps(players)},{line[1:]}\n'


def write_server_log(run, path, seed, players, games_each, favoured=None):
    """Deals of Dou Dizhu for `u0`, `u1` and so on. `favoured` gets the rocket three times too often."""
    dice = random.Random(seed)
    names = [f"u{number}" for number in range(players)]
    others = [name for name in names if name != favoured]

    def deals(count, start, *conditions):
        arguments = ["--seed", seed, "--start", start, "-n", count, *where(*conditions)]
        return run("deal", "doudizhu", *arguments, "-o", "-").splitlines()

    rigged = games_each if favoured else 0
    fair = deals(players * games_each // 3 - rigged, 0)
    lines = [with_players(line, dice.sample(others, 3)) for line in fair]
    # The favoured player takes each seat in turn, and is dealt from indexes that no other deal has.
    seatings = Counter((game % 3, int(dice.random() < 3 * ROCKET_CHANCE)) for game in range(rigged))
    for block, ((seat, has_rocket), count) in enumerate(seatings.items(), 1):
        for line in deals(count, block * 10**9, f"rocket_P{seat + 1}={has_rocket}"):
            table = dice.sample(others, 2)
            table.insert(seat, favoured)
            lines.append(with_players(line, table))
    dice.shuffle(lines)
    path.write_text("".join(lines), encoding="utf-8")


def failures(run, path, *arguments):
    """The rows of `audit --by player` that fail."""
    rows = rows_of(run("audit", path, "--by", "player", *arguments, "--csv", "-", exits=(0, 1)))
    return [row for row in rows if row["verdict"] == "fail"]
