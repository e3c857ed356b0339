"""`stats`, cut by file."""

import csv
import io
from contextlib import ExitStack

from ._arguments import Request
from ._inputs import cut
from ._plan import plan
from ._run import results_of
from ._shard import Result
from ._tables import open_table
from ._tallies import TALLY, gather_tallies
from ._terminal import TROUBLE, ClusterError, say

_TABLES = ("per-game", "per-event")


def run(request: Request) -> int:
    files = plan(request, request.operands)
    with ExitStack() as stack:
        opened = {name: stack.enter_context(open_table(request.outputs.get(f"--{name}"))) for name in _TABLES}
        tables = {name: table for name, table in opened.items() if table is not None}
        # Only the per-game table says which game the rows are of.
        shards = cut(request, files, [], [TALLY, *sorted({"per-game", *tables} if tables else ())])
        tallies = stack.enter_context(gather_tallies())
        status = 0
        game = None
        counted_nothing = True
        with results_of(request, shards, len(shards)) as results:
            for result in results:
                _relay(result)
                status = max(status, result.status)
                reports = result.reports
                counted_nothing &= any(message.topic == "nothing_counted" for message in reports.messages)
                if reports.census is None:
                    return TROUBLE
                if reports.census.records() == 0:
                    continue
                tallies.add(result)
                game = _only_game(game, result) if tables else None
                for name, table in tables.items():
                    table.add(result.open(name))
        if tallies.count == 0:
            return status
        for table in tables.values():
            table.finish()
        status = max(status, tallies.merge(request))
    if counted_nothing:
        say("warning: no record was counted")
    return status


def _relay(result: Result) -> None:
    for message in result.reports.messages:
        if message.topic == "left_out":
            say(result.naming_files(message.text))
        elif message.topic != "nothing_counted":
            say(message.text)


def _only_game(earlier: str | None, result: Result) -> str | None:
    """The game of all the rows so far, if there are any."""
    # The cells up to the game's are short, unlike what the csv module may meet in `meta`.
    start = result.open("per-game").read(csv.field_size_limit()).decode(errors="replace")
    row = next(csv.DictReader(io.StringIO(start, newline="")), None)
    game = earlier if row is None else row["game"]
    if earlier not in (None, game):
        raise ClusterError(
            f"--per-game and --per-event take one game at a time, and the input has {earlier} and {game}; "
            "pick one with --game"
        )
    return game
