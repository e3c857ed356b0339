"""Times the bridge solver beside DDS, on one thread each, and checks that they agree on all that is timed.

Usage: scripts/check solver-speed [--deals N] [--seed S] [ARCHIVE...]

The times are processor times. Kibitzer's include starting the program and reading its input, and those
of DDS only the solving. An ARCHIVE is a PBN or LIN file of played boards.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/python"))

from endplay._dds import SetMaxThreads
from endplay.dds import analyse_play, calc_dd_table, solve_board
from endplay.types import Deal, Denom, Player

from support.double_dummy import Board, boards_of, check_position, check_review, check_table, rows_of

HARD_DEAL = "N:.AK8743.Q97.Q954 QT73.JT962.T.KT2 AJ962..J8632.A83 K854.Q5.AK54.J76"
OPENING_LEADER = "W=QJ84.K7532.86.J4"
# The boards take turns at being compared before each of their first cards.
CARDS_COMPARED = 24
# The manual has the ratios that were measured. A run fails if one is below this.
LEAST_RATIO = 2.0


def run(*arguments: object) -> str:
    command = [os.environ["KIBITZER_BINARY"], *map(str, arguments), "--jobs", "1"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return done.stdout


def processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    start = processor_time()
    return work(*arguments), processor_time() - start


def report(work: str, ours: float, theirs: float) -> float:
    print(f"| {work} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.1f} |", flush=True)
    return theirs / ours


def time_table(deal: Deal, dealer: str, vulnerable: str) -> tuple[float, float]:
    flags = ["--deal", deal.to_pbn(), "--dealer", dealer, "--vulnerable", vulnerable]
    output, ours = timed(run, "solve", *flags, "--csv", "-")
    table, theirs = timed(calc_dd_table, deal)
    check_table(rows_of(output)[0], deal, dealer, vulnerable, table)
    return ours, theirs


def time_tables(boards: list[Board], folder: Path) -> list[float]:
    """It also compares the values of the cards at one point of each board, which is not timed."""
    times = []
    for place, board in enumerate(boards):
        times.append(time_table(board.deal(), board.events[0]["dealer"], board.events[0]["vulnerable"]))
        if board.played():
            (folder / "board.jsonl").write_text(json.dumps(board.record))
            check_position(
                run, folder / "board.jsonl", 0, board, list(board.played())[place % CARDS_COMPARED]
            )
    ours, theirs = map(sorted, zip(*times, strict=True))
    slowest = max(1, len(boards) // 100)
    return [
        report(f"The tables of {len(boards):,} random deals", sum(ours), sum(theirs)),
        report(
            f"The {slowest} of them that are slowest for each", sum(ours[-slowest:]), sum(theirs[-slowest:])
        ),
    ]


def time_review(name: str, path: Path) -> float:
    plays = [(board.before(0), board.cards()) for board in boards_of(run, path).values() if board.played()]
    _, ours = timed(run, "review", path, "--csv", "-")
    _, theirs = timed(lambda: [analyse_play(deal, cards) for deal, cards in plays])
    check_review(run, path)
    return report(f"`review` of {len(plays):,} boards {name}", ours, theirs)


def time_leads(path: Path, deals: int, contract: str) -> float:
    run("deal", "contract-bridge", "-n", deals, "--seed", 9, "--hand", OPENING_LEADER, "-o", path)
    positions = [board.deal() for board in boards_of(run, path).values()]
    for position in positions:
        position.trump, position.first = Denom.find(contract[1:]), Player.west
    _, ours = timed(run, "solve", path, "--contract", f"{contract}-S", "--leads")
    _, theirs = timed(lambda: [solve_board(position) for position in positions])
    return report(f"`solve --leads` against {contract}, {deals:,} deals", ours, theirs)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/check solver-speed")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("archives", nargs="*", type=Path, metavar="ARCHIVE")
    arguments = parser.parse_args()
    SetMaxThreads(1)
    few = max(1, arguments.deals // 10)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        log, short_log = folder / "games.jsonl", folder / "few.jsonl"
        for path, games in [(log, arguments.deals), (short_log, few)]:
            run(
                "simulate",
                "contract-bridge",
                "-p",
                "greedy",
                "-n",
                games,
                "--seed",
                arguments.seed,
                "--log",
                path,
            )
        print("| work | Kibitzer | DDS | ratio |\n|---|--:|--:|--:|")
        ratios = [time_review(f"of {path.name}", path) for path in arguments.archives]
        ratios.append(time_review("that share no deal", short_log))
        ratios += [time_leads(folder / "leads.jsonl", few, contract) for contract in ("3NT", "4S")]
        ratios.append(report("The table of one hard deal", *time_table(Deal(HARD_DEAL), "N", "None")))
        ratios += time_tables(list(boards_of(run, log).values()), folder)
    return 0 if min(ratios) >= LEAST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
