"""`solve` and `review` agree with DDS. `scripts/check solver` compares more deals."""

import os
import random
from collections import Counter
from functools import partial
from pathlib import Path

import pytest

pytest.importorskip("endplay")

from endplay.parsers import pbn
from endplay.types import Deal

from support import ROOT, size
from support.double_dummy import (
    RANKS,
    SEATS,
    STRAINS,
    boards_of,
    check_position,
    check_review,
    check_table,
    check_tables,
    rows_of,
)

SHARED = os.environ.get("KIBITZER_SHARED")
GAMES = ["contract-bridge", "bridge"]


@pytest.fixture
def run(kibitzer):
    # Exit code 1 says that a board is illegal, as one of the fixtures' is.
    return partial(kibitzer, exits=(0, 1))


@pytest.fixture
def simulated(kibitzer, tmp_path):
    def simulate(game, games):
        log = tmp_path / "games.jsonl"
        kibitzer("simulate", game, "-n", games, "--seed", 7, "--log", log)
        return log

    return simulate


@pytest.fixture
def given_files(request):
    folder = request.config.getoption("boards")
    if not folder:
        pytest.skip("--boards names no folder")
    files = sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".pbn", ".lin"))
    assert files, f"{folder} is not a folder with PBN or LIN files"
    return files


def test_results_and_par_of_random_deals(run, simulated):
    deals = size(6, 200)
    assert check_tables(run, simulated("contract-bridge", deals))["deals"] == deals


def freak_deal(rng):
    """Each seat has a void, and often two."""
    while True:
        barred = [rng.sample(range(4), rng.choice([1, 1, 2])) for _ in SEATS]
        hands = [[] for _ in SEATS]
        for card in rng.sample(range(52), 52):
            takers = [hand for hand, suits in zip(hands, barred, strict=True) if card // 13 not in suits]
            if takers := [hand for hand in takers if len(hand) < 13]:
                rng.choice(takers).append(card)
        if all(len(hand) == 13 for hand in hands):
            return "N:" + " ".join(map(spelt_hand, hands))


def spelt_hand(cards):
    return ".".join(
        "".join(RANKS[card % 13] for card in sorted(cards, reverse=True) if card // 13 == suit)
        for suit in range(4)
    )


def test_results_and_par_of_freak_deals(run):
    rng = random.Random(3)
    for _ in range(size(1, 30)):
        hands = freak_deal(rng)
        (row,) = rows_of(run("solve", "--deal", hands, "--csv", "-"))
        check_table(row, Deal(hands), "N", "None")


@pytest.mark.parametrize(("dealer", "vulnerable"), [("N", "None"), ("E", "None"), ("S", "NS"), ("W", "All")])
def test_par_of_a_typed_deal_follows_dealer_and_vulnerability(run, dealer, vulnerable):
    # Each side can make a grand slam, so par is a sacrifice.
    hands = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    (row,) = rows_of(
        run("solve", "--deal", hands, "--dealer", dealer, "--vulnerable", vulnerable, "--csv", "-")
    )
    check_table(row, Deal(hands), dealer, vulnerable)


@pytest.mark.parametrize("game", GAMES)
def test_every_card_of_simulated_games(run, simulated, game):
    compared = check_review(run, simulated(game, 3))
    assert compared["boards"] == 3
    assert compared["mistakes"] > 0


def test_cards_and_claims_of_the_fixtures(run):
    assert check_review(run, ROOT / "fixtures/boards.pbn")["claims"] > 0


@pytest.mark.skipif(not SHARED, reason="KIBITZER_SHARED is not set")
@pytest.mark.parametrize("name", ["early-claim.lin", "pairs-evening.lin"])
def test_cards_and_claims_of_real_boards(run, name):
    assert check_review(run, Path(SHARED, "records", name))["claims"] > 0


def test_cards_and_claims_of_the_given_boards(run, given_files):
    compared = sum((check_review(run, file) for file in given_files), Counter())
    print(", ".join(f"{count:,} {what}" for what, count in compared.items()))
    assert compared["cards"] > 0


@pytest.mark.parametrize("game", GAMES)
def test_every_legal_card_of_a_position(run, simulated, game):
    log = simulated(game, 2)
    board = boards_of(run, log)[1]
    # A step of nine cards meets each place in a trick.
    for number in list(board.played())[::9]:
        check_position(run, log, 1, board, number)


def test_endplay_opens_solved_boards(run, simulated, tmp_path):
    solved = tmp_path / "solved.pbn"
    rows = rows_of(run("solve", simulated("contract-bridge", 2), "--csv", "-", "-o", solved))
    boards = pbn.loads(solved.read_text())
    assert len(boards) == 2
    for board, row in zip(boards, rows, strict=True):
        results = board.info["OptimumResultTable"]["rows"]
        written = {(declarer, strain): tricks for declarer, strain, tricks in results}
        assert written == {
            (seat, strain): row[f"tricks_{seat}_{strain}"] for seat in SEATS for strain in STRAINS
        }
        assert board.info["OptimumScore"] == f"NS {row['par']}"
