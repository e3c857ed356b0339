"""endplay, an independent reader, finds in our PBN the deals, contracts and results that we meant."""

import csv
import io
import json
import os
from pathlib import Path

import pytest

from support import ROOT

pbn = pytest.importorskip("endplay.parsers.pbn")

SHARED = os.environ.get("KIBITZER_SHARED")
FIXTURES = [ROOT / "fixtures" / name for name in ("legal/contract-bridge.jsonl", "boards.pbn", "match.lin")]
REAL_FILES = (
    sorted(p for p in Path(SHARED, "records").iterdir() if p.suffix in (".pbn", ".lin")) if SHARED else []
)

# In the order of endplay's enums.
SEATS = "NESW"
STRAINS = ("S", "H", "D", "C", "NT")
VULNERABLE = {"none": "None", "ns": "NS", "ew": "EW", "both": "All"}
DOUBLES = {"passed": "", "doubled": "X", "redoubled": "XX"}


def spelt(card):
    return STRAINS[card.suit] + card.rank.abbr


def check_board(board, deal, row):
    hands = {SEATS[seat]: sorted(map(spelt, hand)) for seat, hand in board.deal}
    assert hands == {seat: sorted(cards) for seat, cards in deal["hands"].items()}
    assert SEATS[board.dealer] == deal["dealer"]
    assert VULNERABLE[board.vul.name] == deal["vulnerable"]

    contract = board.contract
    if not row["contract"]:
        assert contract is None or contract.is_passout()
        return
    assert f"{contract.level}{STRAINS[contract.denom]}{DOUBLES[contract.penalty.name]}" == row["contract"]
    assert SEATS[contract.declarer] == row["declarer"]
    if row["declarer_tricks"]:
        assert contract.level + 6 + contract.result == int(row["declarer_tricks"])
        assert contract.score(board.vul) == int(row[f"score_{row['declarer']}"])


def check_file(kibitzer, path):
    def run(*arguments):
        # Exit code 1 says that an illegal board was left out, as one of the fixtures' is.
        return kibitzer(*arguments, exits=(0, 1))

    written = run("convert", path, "--to", "pbn", "-o", "-")
    boards = pbn.loads(written)
    lists = run("convert", path, "--to", "moves", "-o", "-").splitlines()
    rows = list(csv.DictReader(io.StringIO(run("stats", path, "--per-game", "-"))))
    assert rows
    for board, move_list, row in zip(boards, lists, rows, strict=True):
        check_board(board, json.loads(move_list)["deal"], row)


def test_simulated_games(kibitzer, tmp_path):
    log = tmp_path / "games.jsonl"
    kibitzer("simulate", "contract-bridge", "-n", "200", "--seed", "7", "--log", log)
    check_file(kibitzer, log)


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.name)
def test_fixtures(kibitzer, path):
    check_file(kibitzer, path)


@pytest.mark.skipif(not SHARED, reason="KIBITZER_SHARED is not set")
@pytest.mark.parametrize("path", REAL_FILES, ids=lambda path: path.name)
def test_real_files(kibitzer, path):
    check_file(kibitzer, path)
