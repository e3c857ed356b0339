"""The command line. Values that only the binary needs are passed on unread, for it to judge."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any, NoReturn

from ._terminal import TROUBLE

LAST_INDEX = 2**64 - 1
_MOST_JOBS = 1024
_MOST_WORST = 10_000
_PROGRAM = "python -m kibitzer.cluster"
_EXAMPLES = f"""examples:
  {_PROGRAM} simulate doudizhu -n 2000000 --seed 9 --csv summary.csv
  {_PROGRAM} verify archive/ --csv verdicts.csv --keep kept/
  {_PROGRAM} review archive/ --player mybot --csv costs.csv
  {_PROGRAM} stats archive/ --by player --scheduler tcp://127.0.0.1:8786"""

_PASSED_ON = {
    "simulate": [["--rules"], ["--rule"], ["-p", "--player"], ["--move-time"], ["--encoding"]],
    "verify": [["--meta"], ["--encoding"]],
    "stats": [["--by"], ["--game"], ["--where"], ["--meta"], ["--encoding"]],
    "review": [
        ["--judge"],
        ["--effort"],
        ["--nodes"],
        ["--player"],
        ["--seat"],
        ["--game"],
        ["--where"],
        ["--meta"],
        ["--encoding"],
    ],
}
_OUTPUTS = {
    "simulate": ["--log", "--csv", "--tally"],
    "verify": ["--csv"],
    "stats": ["--csv", "--tally", "--per-game", "--per-event"],
    "review": ["--csv"],
}
_REFUSED = {
    "simulate": {
        "--deals": "--deals cannot be split, since its file is read from the start; use `kibitzer simulate`",
        "--resume": "--resume cannot be split; with --keep FOLDER, a rerun does only the unfinished shards",
    },
    "review": {
        "--record": "--record cannot be split, since it picks one record; use `kibitzer review`",
        "--html": "--html cannot be split, since its page shows one record; use `kibitzer review`",
    },
}


@dataclass(frozen=True)
class Request:
    command: str
    # The game, or the files.
    operands: list[str]
    # Each is `--flag=value`, or a flag that takes none.
    passed_on: list[str]
    # File names, by flag.
    outputs: dict[str, str]
    scheduler: str | None = None
    keep: Path | None = None
    shards: int | None = None
    jobs: int | None = None
    games: int = 1
    start: int = 0
    seed: int | None = None
    explain: int = 20
    worst: int = 10


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(TROUBLE, f"error: {message}\n\nFor more information, try '{self.prog} --help'.\n")


class _Once(argparse.Action):
    """Stores a value and, as the binary does, refuses a second one."""

    def __call__(
        self, parser: argparse.ArgumentParser, found: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        if getattr(found, self.dest, None) is not None:
            parser.error(f"{flag} cannot be used more than once")
        setattr(found, self.dest, value)


def parse(arguments: Sequence[str]) -> Request:
    top = _new_parser(_PROGRAM, "Run a kibitzer command on Dask. Each command has its own --help.")
    top.add_argument("command", choices=list(_OUTPUTS))
    command = top.parse_args(arguments[:1]).command
    parser = _command_parser(command)
    # Operands after `--` are set aside, since argparse loses that mark when it allows them among flags.
    end = arguments.index("--") if "--" in arguments else len(arguments)
    found = vars(parser.parse_intermixed_args(arguments[1:end]))
    operands = [*found.pop("operands"), *arguments[end + 1 :]]
    if command == "simulate" and len(operands) != 1:
        parser.error("name one GAME")
    if not operands:
        parser.error("name at least one FILE")
    for flag, reason in _REFUSED.get(command, {}).items():
        if found.pop(flag, None) is not None:
            parser.error(reason)
    flags = [names[-1] for names in _PASSED_ON[command]]
    passed_on = [f"{flag}={value}" for flag in flags for value in found.pop(flag, [])]
    outputs = {flag: found.pop(flag) for flag in _OUTPUTS[command] if flag in found}
    if found.pop("deal_columns", False):
        if "--per-game" not in outputs:
            parser.error("--deal-columns needs --per-game")
        passed_on.append("--deal-columns")
    return Request(command, operands, passed_on, outputs, **found)


def _new_parser(program: str, description: str) -> _Parser:
    return _Parser(
        program,
        description=description,
        epilog=_EXAMPLES,
        allow_abbrev=False,
        argument_default=argparse.SUPPRESS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _command_parser(command: str) -> _Parser:
    parser = _new_parser(f"{_PROGRAM} {command}", f"Run `kibitzer {command}` in shards on Dask.")
    parser.register("action", None, _Once)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="use this cluster, and start no local one")
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="save finished shards, and reuse them")
    parser.add_argument("--shards", metavar="N", type=_whole(1), help="cut the work into about N pieces")
    jobs = "threads in all; with --scheduler, threads for each shard"
    parser.add_argument("-j", "--jobs", metavar="J", type=_whole(1, _MOST_JOBS), help=jobs)

    own = parser.add_argument_group(f"as in `kibitzer {command} --help`")
    operand = "GAME" if command == "simulate" else "FILE"
    own.add_argument("operands", metavar=operand, nargs="*", action="store", default=[])
    if command == "simulate":
        own.add_argument("-n", "--games", metavar="N", type=_whole(1))
        own.add_argument("--seed", metavar="S", type=_whole(0))
        own.add_argument("--start", metavar="I", type=_whole(0))
    if command == "verify":
        own.add_argument("--explain", metavar="N", type=_whole(0))
    if command == "stats":
        own.add_argument("--deal-columns", action="store_true")
    if command == "review":
        own.add_argument("--worst", metavar="N", type=_whole(0, _MOST_WORST))
    for flag in _REFUSED.get(command, {}):
        own.add_argument(flag, dest=flag, nargs="?", const="", help=argparse.SUPPRESS)
    for names in _PASSED_ON[command]:
        own.add_argument(*names, dest=names[-1], metavar=names[-1][2:].upper(), action="append")
    for flag in _OUTPUTS[command]:
        own.add_argument(flag, dest=flag, metavar="FILE")
    return parser


def _whole(least: int, most: int = LAST_INDEX) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            number = Decimal(text)
            if least <= number <= most and number == int(number):
                return int(number)
        except InvalidOperation:
            pass
        raise argparse.ArgumentTypeError(f"`{text}` is not a whole number from {least} to {most}")

    return read
