"""`stats`, cut by file."""

import csv
import io
from contextlib import ExitStack

from ._arguments import Request
from ._inputs import cut, found_nothing, list_files
from ._outputs import check_outputs
from ._run import results_of
from ._shard import Result
from ._tables import open_table
from ._tallies import TALLY, gather_tallies
from ._terminal import TROUBLE, ClusterError, say

_TABLES = ("per-game", "per-event")
_NOTHING_COUNTED = "warning: no record was counted"
_LEFT_OUT = "warning: left out "


def run(request: Request) -> int:
    files = list_files(request.operands)
    check_outputs(request.outputs.values(), files)
    with ExitStack() as stack:
        opened = {name: stack.enter_context(open_table(request.outputs.get(f"--{name}"))) for name in _TABLES}
        tables = {name: table for name, table in opened.items() if table is not None}
        # Only the per-game table says which game the rows are of.
        shards = cut(request, files, [], [TALLY, *sorted({"per-game", *tables} if tables else ())])
        tallies = stack.enter_context(gather_tallies())
        status, game, counted_nothing = 0, None, True
        with results_of(request, shards, len(shards)) as results:
            for result in results:
                _relay(result)
                status = max(status, result.status)
                counted_nothing &= _NOTHING_COUNTED in result.messages
                if not result.has(TALLY):
                    if found_nothing(result):
                        continue
                    return TROUBLE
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
        say(_NOTHING_COUNTED)
    return status


def _relay(result: Result) -> None:
    first, *others = result.shard.operands
    files = f"{first} to {others[-1]}" if others else first
    for message in result.messages:
        if message.startswith(_LEFT_OUT):
            say(message.replace("warning:", f"warning: {files}:", 1))
        elif message != _NOTHING_COUNTED:
            say(message)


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
