"""Adding the shards' tallies up with `kibitzer merge`."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .._binary import find_binary
from ._arguments import Request
from ._outputs import uses_stdout
from ._shard import Result
from ._terminal import TROUBLE

TALLY = "tally.json"


class Tallies:
    """They gather in a folder, so that the command line is short however many there are."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.count = 0

    def add(self, result: Result) -> None:
        with result.open(TALLY) as tally, (self._folder / f"{self.count}.json").open("wb") as copy:
            shutil.copyfileobj(tally, copy)
        self.count += 1

    def merge(self, request: Request, *, with_text: bool = True) -> int:
        """Write --csv and --tally, print the summary if standard output is free, and return an exit code."""
        totals = {flag: name for flag, name in request.outputs.items() if flag in ("--csv", "--tally")}
        has_stdout = uses_stdout(totals.values()) or (with_text and not uses_stdout(request.outputs.values()))
        flags = [f"{flag}={name}" for flag, name in totals.items()]
        done = subprocess.run(
            [str(find_binary()), "merge", str(self._folder), *flags],
            stdout=None if has_stdout else subprocess.DEVNULL,
            # An output may be one of the shell's descriptors, as with `--csv >(gzip)`.
            close_fds=False,
            check=False,
        )
        return TROUBLE if done.returncode else 0


@contextmanager
def gather_tallies() -> Iterator[Tallies]:
    with TemporaryDirectory() as folder:
        yield Tallies(Path(folder))
