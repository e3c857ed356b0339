"""Measure every figure in the manual's tables of strength, and fail if one has dropped.

Usage: scripts/check strength [WORD...]

Only the rows that have every WORD are measured, and each is printed as the manual should have it. The games
are seeded, so the same players give the same figures. With KIBITZER_PERCENT below 100 there are fewer, and a
figure has dropped only if its whole interval is worse.
"""

import csv
import io
import math
import os
import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
SEED = "2026"
PERCENT = int(os.environ.get("KIBITZER_PERCENT", "100"))
# The figures that only a test can measure, each held to its bound by that test.
TESTS = {
    "contract-bridge real auctions": ["--test", "judges", "expert_plays_on_after_real_auctions"],
    "doudizhu bids and partner": ["--test", "judges", "doudizhu::"],
    "zhajinhua best response": ["--lib", "a_best_response_wins_little"],
    "zhajinhua habits and switches": ["--test", "judges", "expert_gains_from_every"],
}


class Figure(NamedTuple):
    mean: float
    margin: float
    # How the manual writes it.
    style: str
    less_is_better: bool = False

    def __str__(self) -> str:
        return f"{self.mean:{self.style}} ± {self.margin:{self.style.lstrip('+')}}"

    def is_worse_than(self, cell: str) -> bool:
        published = float(cell.split()[0])
        shortfall = float(f"{self.mean:{self.style}}") - published
        return (shortfall if self.less_is_better else -shortfall) > (self.margin if PERCENT < 100 else 0)


def kibitzer(arguments: list[str], log: str = "") -> str:
    command = [os.environ["KIBITZER_BINARY"], *arguments]
    return subprocess.run(command, input=log, stdout=subprocess.PIPE, text=True, check=True).stdout


def rows_of(table: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(table)))


def quoted(cell: str) -> list[str]:
    return re.findall("`([^`]+)`", cell)


def size(cell: str) -> int:
    return max(2, int(cell.replace(",", "")) * PERCENT // 100)


def match(row: dict[str, str]) -> dict[str, Figure]:
    rules = [f"--rule={word}" if "=" in word else f"--rules={word}" for word in quoted(row["rules"])]
    deals = ["-n", str(size(row["deals"])), "--seed", SEED]
    result = rows_of(kibitzer(["match", row["game"], *quoted(row["match"]), *rules, *deals, "--csv", "-"]))[0]

    def figure(mean: str, low: str, style: str) -> Figure:
        return Figure(float(result[mean]), float(result[mean]) - float(result[low] or result[mean]), style)

    return {
        "win rate": figure("win_rate", "win_low", ".3f"),
        "points": figure("points", "points_low", "+.2f"),
    }


def tricks_lost(row: dict[str, str]) -> dict[str, Figure]:
    """A board that is passed out has no decisions, and does not count."""
    boards = ["-n", str(size(row["boards"])), "--seed", SEED]
    log = kibitzer(["simulate", "contract-bridge", "-p", *quoted(row["table of"]), *boards, "--log", "-"])
    costs: dict[str, float] = {}
    for decision in rows_of(kibitzer(["review", "-", "--csv", "-"], log)):
        costs[decision["record"]] = costs.get(decision["record"], 0) + float(decision["cost"])
    margin = 1.96 * statistics.stdev(costs.values()) / math.sqrt(len(costs))
    return {"tricks lost": Figure(statistics.mean(costs.values()), margin, ".2f", less_is_better=True)}


# By the name of a table's last column.
MEASURES: dict[str, Callable[[dict[str, str]], dict[str, Figure]]] = {
    "points": match,
    "tricks lost": tricks_lost,
}


def manual_rows() -> Iterator[dict[str, str]]:
    """The rows of the tables right under the heading "Strength". An empty `game` is the one above it."""
    page = (ROOT / "docs/players.md").read_text(encoding="utf-8")
    section = page.split("\n## Strength\n")[1].split("\n#")[0]
    for table in re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE):
        header, _, *lines = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
        first = ""
        for cells in lines:
            first = cells[0] or first
            yield dict(zip(header, [first, *cells[1:]], strict=True))


def has_held(row: dict[str, str]) -> bool:
    figures = MEASURES[list(row)[-1]](row)
    dropped = [name for name, figure in figures.items() if figure.is_worse_than(row[name])]
    cells = [str(figures.get(name, cell)) for name, cell in row.items()]
    print(f"| {' | '.join(cells)} |", *(f"DROPPED: {name} was {row[name]}" for name in dropped), flush=True)
    return not dropped


def passes(test: list[str]) -> bool:
    command = ["cargo", "test", "--release", *test, "--", "--ignored", "--nocapture"]
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def main(words: list[str]) -> int:
    def is_wanted(text: str) -> bool:
        return all(word in text for word in words)

    results = [has_held(row) for row in manual_rows() if is_wanted(" ".join([*row, *row.values()]))]
    results += [passes(test) for name, test in TESTS.items() if is_wanted(name)]
    if not results:
        sys.exit(f"no figure has the words {' '.join(words)}")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
