"""`kibitzer deal` against the program `dealer`, in deals tried.

Both look for the same deals on one thread, print each on a line, and are timed from start to exit.
"""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from timing import SEED, Comparison, Sample, Workload, run

# South opens 1NT, and North has length in both majors: about one deal in 300.
OUR_CONDITIONS = ["hcp_S=15..17", "spades_N>=5", "hearts_N>=4"]
THEIR_CONDITION = "hcp(south) >= 15 and hcp(south) <= 17 and spades(north) >= 5 and hearts(north) >= 4"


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

    def ours(deals: int) -> list[str]:
        conditions = [f"--where={condition}" for condition in OUR_CONDITIONS]
        return [
            binary,
            "deal",
            "contract-bridge",
            f"-n{deals}",
            f"--seed={SEED}",
            "--jobs=1",
            "-o-",
            *conditions,
        ]

    def theirs(deals: int) -> list[str]:
        script = folder / "dealer.txt"
        script.write_text(
            f"generate 1000000000 produce {deals} condition {THEIR_CONDITION} action printoneline\n"
        )
        return [dealer, "-s", str(SEED), str(script)]

    yield Comparison(
        "`deal contract-bridge`, three conditions",
        "deals tried",
        searching(ours, r"of ([\d,]+) deals met"),
        "`dealer`",
        searching(theirs, r"Generated (\d+) hands"),
    )
