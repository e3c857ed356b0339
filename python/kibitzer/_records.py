"""Reading and judging records."""

import json
import os
import warnings
from collections.abc import Iterator, Mapping
from typing import Any, NoReturn, TypedDict

from . import _native
from ._checks import as_json, seed_or_new, whole_number
from ._table import Table


class Decision(TypedDict):
    """One choice of a player, as in `kibitzer convert --to decisions`."""

    event: int
    seat: str
    player: str | None
    view: dict[str, Any]
    legal: list[str]
    move: str
    score: int | None


class Record:
    """A record that the referee has judged. One that cannot be read is a record too, with that verdict.

    Attributes:
        verdict: `legal`, `partial`, `illegal` or `unreadable`.
        rule: The first rule that an illegal record breaks, by its name in `verify --csv`.
        event: Where it breaks it: a place in `events`, or in `moves`, where the deal is -1.
        message: Why it is illegal or unreadable, in a sentence whose wording may change.
        game: The game's name, if the record gets as far as naming one.
        scores: Each seat's score, in a legal record.
        players: Each seat's player, if the record names them.
        file: The file that `read` found it in.
        line: The line on which it starts, from 1.
    """

    def __init__(self, record: _native.Record, file: str | None = None) -> None:
        self._record = record
        self.verdict = record.verdict()
        self.rule = record.rule()
        self.event = record.event()
        self.message = record.message()
        self.game = record.game()
        seats, scores = record.seats(), record.scores()
        self.scores = None if scores is None else dict(zip(seats, scores, strict=True))
        self.players = dict(zip(seats, record.players(), strict=False))
        self.file = file
        self.line = record.line()

    @property
    def meta(self) -> dict[str, Any]:
        """The record's own notes, such as a PBN file's tags."""
        meta: dict[str, Any] = json.loads(self._record.meta() or "{}")
        return meta

    def decisions(self, skip_forced: bool = False) -> list[Decision]:
        """Return the players' choices, up to any fault. Only those of a legal record have a score.

        Args:
            skip_forced: Whether to leave out those with one legal move.

        Raises:
            ValueError: The record has moves, but gives only a part of its deal.
        """
        return [json.loads(line) for line in self._record.decisions(skip_forced).splitlines()]

    def table(self, event: int | None = None, seed: int | None = None) -> Table:
        """Return the game just before an event, to look at or to play on.

        Args:
            event: Its place among the record's events, as in `decisions()`. By default the table is where the
                record ends, stops or breaks a rule.
            seed: It gives the built-in players their chance. By default a new one is drawn.

        Raises:
            ValueError: The record has no such event, or no sound and whole deal.
        """
        place = None if event is None else whole_number("event", event, 1, 2**32)
        seed = seed_or_new(seed)
        return Table._around(*self._record.table(place, seed), seed)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Record cannot be copied or pickled; send its decisions(), or let each worker read")

    def __repr__(self) -> str:
        cause = f": {self.message}" if self.message else ""
        return f"<kibitzer.Record, {self.verdict}{cause}>"


def verify(record: str | bytes | Mapping[str, Any]) -> Record:
    """Judge one record of events or of moves, given as JSON or as a dict."""
    if isinstance(record, Mapping):
        record = as_json("record", record)
    if isinstance(record, str):
        record = record.encode()
    if not isinstance(record, bytes):
        raise TypeError(f"record must be JSON text or a dict, not {type(record).__name__}")
    return Record(_native.verify(record))


def read(
    path: str | os.PathLike[str],
    *more_paths: str | os.PathLike[str],
    encoding: str | None = None,
    map: str | os.PathLike[str] | None = None,  # noqa: A002, since it is named as the flag is
) -> Iterator[Record]:
    """Judge the records of files and folders, in any format that the commands read, one at a time.

    What the commands warn of is a `UserWarning`.

    Args:
        path: A file or a folder.
        more_paths: Any others.
        encoding: As for `--encoding`, such as "gbk". The default is UTF-8.
        map: As for `--map`, the file that says what the lines of a log of your own mean.

    Raises:
        OSError: A file cannot be read to its end. This comes after the records that it has.
        ValueError: A file has no record, or the map is wrong.
    """
    paths = [os.fspath(each) for each in (path, *more_paths)]
    return _records_of(_native.Reader(paths, encoding, None if map is None else os.fspath(map)))


def _records_of(reader: _native.Reader) -> Iterator[Record]:
    while True:
        found = reader.next()
        for warning in reader.take_warnings():
            warnings.warn(warning, stacklevel=2)
        if found is None:
            return
        yield Record(*found)
