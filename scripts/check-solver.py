#!/usr/bin/env python3
"""Compare `solve` and `review` with DDS, through the Python package endplay.

It checks the 20 results and par of random deals, and every card and claim of the PBN and LIN files of FOLDER.
With --time it compares speed instead, on one thread each; that needs a release build and a quiet machine.
"""

import argparse
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/python"))

from double_dummy import boards_of, check_review, check_tables
from endplay._dds import SetMaxThreads
from endplay.dds import analyse_play, calc_dd_table

SEED = 2026
Run = Callable[..., str]


def run_kibitzer(binary: Path, *arguments: object) -> str:
    done = subprocess.run([binary, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False)
    # Exit code 1 only says that some record is illegal.
    if done.returncode not in (0, 1):
        sys.exit(done.stderr or f"kibitzer died with status {done.returncode}")
    return done.stdout


def check_agreement(run: Run, deals: Path, files: list[Path]) -> int:
    total: Counter[str] = Counter()
    differences = 0
    for check, path in [(check_tables, deals), *((check_review, file) for file in files)]:
        try:
            compared = check(run, path)
        except AssertionError as difference:
            print(f"{path.name}: DIFFERS: {difference}", flush=True)
            differences += 1
        else:
            print(f"{path.name}: {in_words(compared)}", flush=True)
            total += compared
    print(f"Agreed: {in_words(total)}. Files that differ: {differences}.")
    return 1 if differences else 0


def in_words(compared: Counter[str]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in compared.items()) or "no play"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(run: Run, command: str, paths: list[Path], count: int, dds: Callable[[], object]) -> None:
    one, two = (seconds(partial(run, command, *paths, "--csv", "-", "--jobs", jobs)) for jobs in (1, 2))
    theirs = seconds(dds)
    print(
        f"{command}, {count:,} boards: {one:.2f} s, and DDS {theirs:.2f} s ({one / theirs:.2f} of its time); "
        f"--jobs 2 takes {two:.2f} s ({one / two:.2f} times as fast)",
        flush=True,
    )


def compare_speed(run: Run, deals: Path, files: list[Path]) -> None:
    """Kibitzer's time includes reading its input. That of DDS is only the solving."""
    SetMaxThreads(1)
    hands = [board.deal() for board in boards_of(run, deals).values()]
    race(run, "solve", [deals], len(hands), lambda: [calc_dd_table(deal) for deal in hands])
    boards = [board for file in files for board in boards_of(run, file).values() if board.played()]
    plays = [(board.before(0), board.cards()) for board in boards]
    if plays:
        race(run, "review", files, len(plays), lambda: [analyse_play(deal, cards) for deal, cards in plays])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", metavar="BINARY", type=Path)
    parser.add_argument("folder", metavar="FOLDER", type=Path, nargs="?")
    parser.add_argument("--deals", metavar="N", type=int, default=200, help="random deals; 200 by default")
    parser.add_argument("--time", action="store_true", help="compare speed, and not results")
    given = parser.parse_args()
    found = given.folder.rglob("*") if given.folder else []
    files = sorted(path for path in found if path.suffix.lower() in (".pbn", ".lin"))
    if given.folder and not files:
        parser.error(f"{given.folder} is not a folder with PBN or LIN files")
    run = partial(run_kibitzer, given.binary.resolve())
    with TemporaryDirectory() as folder:
        deals = Path(folder, "random-deals.jsonl")
        run("simulate", "contract-bridge", "-n", given.deals, "--seed", SEED, "--log", deals)
        if given.time:
            compare_speed(run, deals, files)
            return 0
        return check_agreement(run, deals, files)


if __name__ == "__main__":
    sys.exit(main())
