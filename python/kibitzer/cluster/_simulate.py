"""`simulate`, cut by index range."""

import secrets
import shlex
import shutil
from collections.abc import Iterator
from contextlib import suppress

from ._arguments import LAST_INDEX, Request
from ._outputs import compression, open_output, uses_stdout
from ._plan import plan
from ._reports import Reports
from ._run import results_of, save_whole
from ._shard import Shard, Stamp, digest, stamp
from ._tallies import TALLY, gather_tallies
from ._terminal import TROUBLE, ClusterError, say, show

_USUAL_MOST_SHARDS = 10_000
# A shard's log passes through memory.
_MOST_LOGGED_GAMES = 10_000
_FORFEITS_SHOWN = 20


def run(request: Request) -> int:
    if request.start + request.games - 1 > LAST_INDEX:
        games = f"{request.games} games from index {request.start}"
        raise ClusterError(f"{games} would pass the last index, {LAST_INDEX}")
    plan(request)
    log_name = request.outputs.get("--log")
    size = shard_size(request)
    outputs = (TALLY,) if log_name is None else (TALLY, f"log{compression(log_name)}")
    tells = request.games == 1 and not uses_stdout(request.outputs.values())
    seed = _draw_seed(request) if request.seed is None else request.seed
    if request.seed is None and not tells:
        say(f"Seed {seed}")

    status = 0
    forfeits = _Forfeits()
    story = ""
    with open_output(log_name, is_packed=True) as log, gather_tallies() as tallies:
        with results_of(request, _cut(request, seed, size, outputs), -(-request.games // size)) as results:
            for result in results:
                forfeits.relay(result.reports)
                if result.status == TROUBLE:
                    return TROUBLE
                status = max(status, result.status)
                story = "".join(said.text for said in result.reports.texts)
                tallies.add(result)
                if log is not None:
                    log.copy(result.open(outputs[-1]))
        forfeits.finish()
        if log is not None:
            log.finish()
        status = max(status, tallies.merge(request, with_text=not tells))
    if tells:
        show(story.encode())
    return status


def shard_size(request: Request) -> int:
    """It does not depend on the cluster, so that kept shards fit a rerun on another."""
    shards = request.shards or min(round(request.games ** (1 / 3)), _USUAL_MOST_SHARDS)
    size: int = -(-request.games // shards)
    return min(size, _MOST_LOGGED_GAMES) if "--log" in request.outputs else size


def _cut(request: Request, seed: int, size: int, outputs: tuple[str, ...]) -> Iterator[Shard]:
    end = request.start + request.games
    commands = list(_bot_commands(request))
    bot_files = tuple(_named_files(commands))
    # No worker is to blame for a program that is missing here too.
    programs = tuple(words[0] for words in commands if words and shutil.which(words[0]))
    for first in range(request.start, end, size):
        games = (f"--seed={seed}", f"--start={first}", f"--games={min(size, end - first)}")
        arguments = ("simulate", *request.passed_on, *games)
        yield Shard(arguments, tuple(request.operands), outputs, bot_files=bot_files, programs=programs)


def _bot_commands(request: Request) -> Iterator[list[str]]:
    for flag in request.passed_on:
        if flag.startswith("--player="):
            # The binary reports a command that cannot be split.
            with suppress(ValueError):
                yield shlex.split(flag.partition(":")[2])


def _named_files(commands: list[list[str]]) -> Iterator[Stamp]:
    """The files named in the bots' commands, so that an edited bot's kept shards are not reused."""
    for words in commands:
        yield from filter(None, (stamp(word.rpartition("=")[2]) for word in words))


def _draw_seed(request: Request) -> int:
    """With --keep the seed is kept too, since a rerun with another could reuse nothing."""
    seed = secrets.randbelow(10**15)
    if request.keep is not None:
        path = (
            request.keep / f"{digest(request.operands, request.passed_on, request.start, request.games)}.seed"
        )
        with suppress(FileNotFoundError, ValueError):
            return int(path.read_text())
        save_whole(path, f"{seed}\n".encode())
    return seed


class _Forfeits:
    """Passes the shards' messages on, with the warnings of forfeits limited as in one run."""

    def __init__(self) -> None:
        self._count = 0

    def relay(self, reports: Reports) -> None:
        number = self._count
        for message in reports.messages:
            is_forfeit = message.topic == "forfeit"
            number += is_forfeit
            if not is_forfeit or number <= _FORFEITS_SHOWN:
                say(message.text)
        self._count += reports.forfeits

    def finish(self) -> None:
        if self._count > _FORFEITS_SHOWN:
            say(f"warning: {self._count:,} games were forfeited in all")
