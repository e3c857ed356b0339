"""`kibitzer deal` against the program `dealer`, in deals tried.

Both look for the same deals on one thread, print each on a line, and are timed from start to exit.
"""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from timing import SEED, Comparison, Sample, Workload, run

# What each row is called, our conditions, and the same for Dealer.
QUESTIONS = [
    (
        "three conditions",
        ["hcp_S=15..17", "spades_N>=5", "hearts_N>=4"],
        "hcp(south) >= 15 and hcp(south) <= 17 and spades(north) >= 5 and hearts(north) >= 4",
    ),
    (
        "a splinter",
        [f"@{Path(__file__).parent.parent}/examples/conditions/splinter.txt"],
        """hcp(south) >= 12 and hcp(south) <= 19
        and not (shape(south, any 4333 + any 4432 + any 5332) and hcp(south) >= 15 and hcp(south) <= 17)
        and (spades(south) >= 5 and spades(south) >= hearts(south) and spades(north) >= 4
            or hearts(south) >= 5 and hearts(south) > spades(south) and hearts(north) >= 4)
        and (shape(north, any 0xxx) and hcp(north) >= 10 and hcp(north) <= 13
            or shape(north, any 1xxx - any 0xxx) and hcp(north) >= 11 and hcp(north) <= 14)""",
    ),
]


def searching(command_for: Callable[[int], list[str]], tried_pattern: str) -> Workload:
    """Runs the command that keeps so many deals, and reads from its output how many it tried."""

    def work(tens: int) -> Sample:
        command = command_for(10 * tens)
        started = time.perf_counter()
        done = run(command)
        seconds = time.perf_counter() - started
        (tried,) = re.findall(tried_pattern, done.stdout + done.stderr)
        return Sample(int(tried.replace(",", "")), seconds)

    return work


def dealing_comparisons(binary: str, folder: Path) -> Iterator[Comparison]:
    # Debian puts it in a folder that is not on every path.
    dealer = shutil.which("dealer", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if dealer is None:
        print("skipped `deal`: dealer is not installed", file=sys.stderr)
        return

    def ours(conditions: list[str], deals: int) -> list[str]:
        flags = [f"--where={condition}" for condition in conditions]
        return [binary, "deal", "contract-bridge", f"-n{deals}", f"--seed={SEED}", "--jobs=1", "-o-", *flags]

    def theirs(condition: str, deals: int) -> list[str]:
        script = folder / "dealer.txt"
        script.write_text(f"generate 1000000000 produce {deals} condition {condition} action printoneline\n")
        return [dealer, "-s", str(SEED), str(script)]

    for name, our_conditions, their_condition in QUESTIONS:
        yield Comparison(
            f"`deal contract-bridge`, {name}",
            "deals tried",
            searching(partial(ours, our_conditions), r"of ([\d,]+) deals met"),
            "`dealer`",
            searching(partial(theirs, their_condition), r"Generated (\d+) hands"),
        )
