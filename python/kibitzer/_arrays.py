"""The decisions of logs as arrays, in the layout of `Env`."""

import os
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._checks import text, whole_number
from ._spaces import spaces_of
from ._step import dense_mask

_Path: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True, slots=True, eq=False)
class Arrays:
    """Decisions of one game, in the order of the log.

    Attributes:
        observation: What the seat knew, in the parts of `layout`.
        action: What it chose.
        actions: The legal actions of all decisions, in the order of legal moves.
        offsets: Decision i could take `actions[offsets[i]:offsets[i + 1]]`.
        seat: Who chose, as a place in `seats`.
        score: That seat's final score, or NaN if the record stops before the end.
        seats: The seats' names, by their number.
        moves: Each action in move notation.
        layout: Where each part of an observation lies in its row.
    """

    observation: NDArray[np.int8]
    action: NDArray[np.int32]
    actions: NDArray[np.int32]
    offsets: NDArray[np.int64]
    seat: NDArray[np.int32]
    score: NDArray[np.float64]
    seats: tuple[str, ...] = field(repr=False)
    moves: tuple[str, ...] = field(repr=False)
    layout: dict[str, slice] = field(repr=False)

    def __len__(self) -> int:
        return len(self.action)

    def mask(self) -> NDArray[np.bool_]:
        """Return a row for each decision, which is true at its legal actions."""
        return dense_mask(self.actions, self.offsets, len(self.moves))


@overload
def arrays(
    path: _Path,
    *more_paths: _Path,
    batch: None = None,
    where: str | None = None,
    skip_forced: bool = False,
    encoding: str | None = None,
    map: _Path | None = None,
) -> Arrays: ...
@overload
def arrays(
    path: _Path,
    *more_paths: _Path,
    batch: int,
    where: str | None = None,
    skip_forced: bool = False,
    encoding: str | None = None,
    map: _Path | None = None,
) -> Iterator[Arrays]: ...
def arrays(
    path: _Path,
    *more_paths: _Path,
    batch: int | None = None,
    where: str | None = None,
    skip_forced: bool = False,
    encoding: str | None = None,
    map: _Path | None = None,  # noqa: A002, since it is named as the flag is
) -> Arrays | Iterator[Arrays]:
    """Return every decision in files and folders of any format that the commands read.

    Records that are unreadable, illegal or without a whole deal are left out, with a `UserWarning`.

    Args:
        path: A file or a folder.
        more_paths: Any others.
        batch: If it is given, the result is an iterator. Each part ends with the game in which it reaches so
            many decisions.
        where: Conditions on the records, as for `--where`, one to a line.
        skip_forced: Whether to leave out the decisions with one legal move.
        encoding: As for `--encoding`.
        map: As for `--map`.

    Raises:
        OSError: A file cannot be read to its end.
        ValueError: No record can be used, or the records differ in their game, actions or seats.
    """
    rows = sys.maxsize if batch is None else whole_number("batch", batch, 1, sys.maxsize)
    reader = _native.ArrayReader(
        [os.fspath(each) for each in (path, *more_paths)],
        encoding,
        None if map is None else os.fspath(map),
        None if where is None else text("where", where),
        bool(skip_forced),
    )
    return _read(reader, rows)[0] if batch is None else _batches(reader, rows)


def _batches(reader: _native.ArrayReader, rows: int) -> Iterator[Arrays]:
    has_more = True
    while has_more:
        part, has_more = _read(reader, rows)
        if len(part) > 0:
            yield part


def _read(reader: _native.ArrayReader, rows: int) -> tuple[Arrays, bool]:
    has_more = reader.read(rows)
    for warning in reader.take_warnings():
        warnings.warn(warning, stacklevel=3)
    game = reader.game()
    if game is None:
        raise ValueError("no record is legal or partial, has a whole deal and meets the conditions")
    spaces = spaces_of(*game)
    observation, action, actions, offsets, seat, score = reader.take()
    rows_of_observations = observation.reshape(-1, spaces.width)
    names = spaces.seats, spaces.moves, spaces.layout()
    return Arrays(rows_of_observations, action, actions, offsets, seat, score, *names), has_more
