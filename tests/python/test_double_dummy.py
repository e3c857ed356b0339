"""`solve` and `review` agree with DDS. scripts/check-solver.py compares far more deals."""

import os
from functools import partial
from pathlib import Path

import pytest

pytest.importorskip("endplay")

from double_dummy import (
    SEATS,
    STRAINS,
    boards_of,
    check_position,
    check_review,
    check_table,
    check_tables,
    rows_of,
)
from endplay.parsers import pbn
from endplay.types import Deal

ROOT = Path(__file__).resolve().parents[2]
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


def test_results_and_par_of_random_deals(run, simulated):
    assert check_tables(run, simulated("contract-bridge", 6))["deals"] == 6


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
