#!/usr/bin/env python3
"""Check `deal`, `solve --contract`, `audit --by player` and the memory of `rank`, at full size.

It needs a release build, the packages of tests/python/requirements.txt, chromium, chromedriver and GNU time.
"""

import argparse
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/python"))

import questions
from browser import start_chromium

MOST_MIB = 512


@dataclass
class Checks:
    """Each check raises an AssertionError, or else says what it found."""

    binary: Path
    folder: Path
    divisor: int

    def run(self, *arguments: object, exits: tuple[int, ...] = (0,)) -> str:
        command = [self.binary, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode in exits, done.stderr
        return done.stdout

    def size(self, full: int) -> int:
        return max(1, full // self.divisor)

    def shares(self) -> str:
        tries = self.size(10_000_000)
        errors = {
            name: questions.check_share(self.run, name, tries, self.folder) for name in questions.SHARES
        }
        listed = ", ".join(f"{name} {error:+.2f}" for name, error in errors.items())
        return f"standard errors from the exact value, over {tries:,} deals: {listed}"

    def uniformity(self) -> str:
        deals = self.size(200_000)
        of_places, of_splits = questions.check_uniformity(self.run, deals)
        return (
            f"over {deals:,} deals, p is {of_places:.3f} for each card's seat and {of_splits:.3f} for splits"
        )

    def endplay(self) -> str:
        deals = self.size(100)
        path = self.folder / "notrump.jsonl"
        questions.deal_for_notrump(self.run, deals, path)
        questions.check_leads(self.run, path)
        questions.check_contracts(self.run, path)
        questions.check_pbn(self.run, deals, self.folder)
        return f"leads, contracts and PBN agree on {deals} deals"

    def paper(self) -> str:
        page = self.folder / "boards.html"
        with start_chromium() as browser:
            for boards, sheets in ((18, 1), (19, 2), (36, 2)):
                self.run("deal", "contract-bridge", "--seed", 1, "-n", boards, "-o", page)
                assert questions.printed_pages(browser, page) == sheets, f"{boards} boards"
        return "18 boards to a sheet of A4"

    def fair(self) -> str:
        logs = self.size(1000)
        path = self.folder / "fair.jsonl"
        failed = 0
        for seed in range(logs):
            questions.write_server_log(self.run, path, seed, players=100, games_each=100)
            failed += bool(questions.failures(self.run, path, "--alpha", 0.05))
        finding = f"{failed} of {logs:,} fair logs fail at alpha 0.05"
        assert failed <= max(1, 0.065 * logs), finding
        return finding

    def favoured(self) -> str:
        logs = self.size(200)
        path = self.folder / "favoured.jsonl"
        named = 0
        for seed in range(logs):
            questions.write_server_log(self.run, path, seed, players=100, games_each=400, favoured="u7")
            named += {row["player"] for row in questions.failures(self.run, path)} - {""} == {"u7"}
        finding = f"the favoured player is named, alone, in {named} of {logs} logs"
        assert named >= 0.95 * logs, finding
        return finding

    def memory(self) -> str:
        games, players = self.size(1_000_000), self.size(100_000)
        peak, table = self.folder / "peak", self.folder / "players.csv"
        simulate = [self.binary, "simulate", "doudizhu", "-n", str(games), "--seed", "1", "--log", "-"]
        rank = ["/usr/bin/time", "-f", "%M", "-o", peak, self.binary, "rank", "-", "--csv", table]
        dice = random.Random(1)
        with (
            subprocess.Popen(simulate, stdout=subprocess.PIPE) as source,
            subprocess.Popen(rank, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as ranker,
        ):
            assert source.stdout and ranker.stdin
            for line in source.stdout:
                names = b'"players":{"P1":"u%d","P2":"u%d","P3":"u%d"}' % (*dice.sample(range(players), 3),)
                ranker.stdin.write(re.sub(rb'"players":\{.*?\}', names, line, count=1))
        assert source.returncode == ranker.returncode == 0
        ranked = len(table.read_bytes().splitlines()) - 1
        mebibytes = int(peak.read_text()) / 1024
        finding = f"{games:,} games among {ranked:,} players are ranked in {mebibytes:.0f} MiB"
        assert mebibytes < MOST_MIB and ranked > 0.99 * players, finding
        return finding


NAMES = ("shares", "uniformity", "endplay", "paper", "fair", "favoured", "memory")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--quick", action="store_true", help="run each check at a hundredth of its size")
    parser.add_argument("--only", choices=NAMES, action="append", help="run this check; repeatable")
    arguments = parser.parse_args()
    status = 0
    with TemporaryDirectory() as folder:
        checks = Checks(arguments.binary.resolve(), Path(folder), 100 if arguments.quick else 1)
        for name in arguments.only or NAMES:
            try:
                print(f"{name}: {getattr(checks, name)()}", flush=True)
            except AssertionError as failure:
                print(f"{name}: FAILED: {failure}", flush=True)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
