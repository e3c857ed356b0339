"""Times the two sides of a comparison, and makes a row of the table."""

import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

SEED = 42
OPENSPIEL_BRIDGE = "bridge(use_double_dummy_result=false)"


@dataclass(frozen=True)
class Sample:
    """So many games, turns or records in so many seconds."""

    units: float
    seconds: float

    @property
    def rate(self) -> float:
        return self.units / self.seconds


# Does an amount of work that is proportional to its argument.
Workload = Callable[[int], Sample]


@dataclass(frozen=True)
class Comparison:
    task: str
    unit: str
    ours: Workload
    baseline_name: str
    baseline: Workload


def run(command: list[str], *, keep_output: bool = True) -> subprocess.CompletedProcess[str]:
    """What the command says on standard error is shown only if it fails."""
    stdout = subprocess.PIPE if keep_output else subprocess.DEVNULL
    done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed with exit code {done.returncode}:\n{done.stderr}")
    return done


def timed(command: list[str]) -> float:
    started = time.perf_counter()
    run(command, keep_output=False)
    return time.perf_counter() - started


def size_for(workload: Workload, seconds: float) -> int:
    """The size at which a run lasts about this long. Finding it also warms the caches."""
    size = 1
    while (taken := workload(size).seconds) < seconds / 8:
        size *= 3
    return max(1, round(size * seconds / taken))


def two_figures(number: float) -> str:
    rounded = float(f"{number:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


def table_row(comparison: Comparison, runs: int, seconds: float) -> str:
    sides = [(side, size_for(side, seconds)) for side in (comparison.ours, comparison.baseline)]
    pairs = [[side(size).rate for side, size in sides] for _ in range(runs)]
    ours, baseline = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    ratio = statistics.median(our_rate / baseline_rate for our_rate, baseline_rate in pairs)
    return (
        f"| {comparison.task} | {comparison.unit} | {two_figures(ours)} "
        f"| {comparison.baseline_name} | {two_figures(baseline)} | {two_figures(ratio)} |"
    )
