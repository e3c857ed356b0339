"""`review`, cut by file."""

import json
import os
import subprocess
from tempfile import TemporaryFile
from typing import IO

from .._binary import find_binary
from ._arguments import Request
from ._inputs import cut
from ._outputs import uses_stdout
from ._plan import plan
from ._reports import Census
from ._run import results_of
from ._shard import Result
from ._tables import Table, open_table
from ._terminal import TROUBLE, check_ending, counted, say, show


class _Reviews:
    """The sums of the shards so far. They wait in a file, for the binary to join."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._told_game = ""
        self.records = 0

    def add(self, result: Result) -> None:
        costs = result.reports.costs
        self._file.write(json.dumps(costs).encode() + b"\n")
        records = sum(game["records"] for game in costs.values())
        if records == 1:
            self._told_game = "".join(said.text for said in result.reports.texts)
        self.records += records

    def show(self, worst: int) -> None:
        # A lone record is told whole, which its shard has done already.
        if self.records == 1:
            show(self._told_game.encode())
            return
        self._file.seek(0)
        command = [str(find_binary()), "cluster-review", f"--worst={worst}"]
        check_ending(subprocess.run(command, stdin=self._file, check=False).returncode)


def run(request: Request) -> int:
    files = plan(request, request.operands)
    shards = cut(request, files, [f"--worst={request.worst}"], ["csv"] if request.outputs else [])

    status = 0
    census = Census()
    with TemporaryFile() as file, open_table(request.outputs.get("--csv")) as table:
        reviews = _Reviews(file)
        with results_of(request, shards, len(shards)) as results:
            for result in results:
                _relay(result)
                status = max(status, result.status)
                if result.reports.census is None:
                    return TROUBLE
                if result.reports.census.records() == 0:
                    continue
                census.add(result.reports.census)
                reviews.add(result)
                if table is not None:
                    table.add(result.open("csv"))
        if census.records() and table is not None:
            _finish(table, request.outputs["--csv"], census)
        if not uses_stdout(request.outputs.values()):
            reviews.show(request.worst)
    _warn_of_whole_run(census, reviews.records, has_text=not uses_stdout(request.outputs.values()))
    return status


def _finish(table: Table, name: str, census: Census) -> None:
    if census.readable() == 0 and not uses_stdout([name]) and os.path.isfile(name):
        say(f"warning: no record is readable, so {name} is left as it was")
    else:
        table.finish()


def _relay(result: Result) -> None:
    for message in result.reports.messages:
        if message.topic == "left_out":
            say(result.naming_files(message.text))
        # These two are said once, of the whole run.
        elif message.topic not in ("nothing_counted", "illegal_records"):
            say(message.text)


def _warn_of_whole_run(census: Census, reviewed: int, has_text: bool) -> None:
    if reviewed == 0 and census.readable():
        say("warning: no record was reviewed")
    # A lone record is told with its fault.
    if census.verdicts["illegal"] and not (reviewed == 1 and has_text):
        say(
            f"warning: the input has {counted(census.verdicts['illegal'], 'illegal record')}; "
            "a review ends at the fault, and `kibitzer verify` says what that is"
        )
