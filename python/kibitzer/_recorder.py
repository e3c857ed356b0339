"""Writing other engines' games to a log."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from . import _native
from ._engines import read_game
from ._engines.move_list import MoveList


class Recorder:
    """A log of games from RLCard, DouZero or OpenSpiel, as move lists.

    Each game is synced at once, as one whole line, so a loop that dies loses no recorded game. It goes to the
    file that has the name at that moment, so the log may be rotated.

    Args:
        path: The log, which is not compressed.
        mode: As for `open`: "x" refuses a file that exists, "a" adds to it and "w" replaces it.

    Raises:
        ValueError: The file to add to is no log of JSON Lines.
    """

    def __init__(self, path: str | os.PathLike[str], mode: Literal["x", "a", "w"] = "x") -> None:
        if mode not in ("x", "a", "w"):
            raise ValueError(f'mode must be "x", "a" or "w", not {mode!r}')
        path = Path(path)
        if path.suffix.lower() in (".gz", ".zst"):
            raise ValueError(f"{path}: a Recorder does not compress; `kibitzer convert` can afterwards")
        try:
            with path.open(f"{mode}b"):
                self._log: _native.Log | None = _native.Log(path)
        except FileExistsError:
            advice = 'pass mode="a" to add to it, or mode="w" to replace it'
            raise FileExistsError(f"{path} exists; {advice}") from None

    def record(
        self,
        game: object,
        *,
        players: Sequence[str] | Mapping[str, str] | None = None,
        meta: Mapping[Any, object] | None = None,
    ) -> None:
        """Write a game that has just finished, before its environment is reset.

        Args:
            game: An RLCard `doudizhu` environment, a DouZero `Env` or `GameEnv`,
                or an OpenSpiel state of `dou_dizhu` or `bridge`.
            players: Names in seat order, or by seat. DouZero's positions also serve as seats.
            meta: Data of your own. It must fit in JSON; NumPy's numbers and arrays do.
                A key that is a number is written as text.

        Raises:
            TypeError: `game` is from none of these engines, or `meta` does not fit in JSON.
            ValueError: The game is unfinished or of another kind, or `players` does not fit the seats,
                or the log was replaced by a file of another kind.
            OSError: The game could not be written. The log is then as it was.
        """
        if self._log is None:
            raise ValueError("this Recorder is closed")
        played = read_game(game)
        record = {
            "format": 1,
            "game": played.game,
            "rules": played.preset,
            "players": None if players is None else _names_by_seat(players, played),
            "meta": None if meta is None else _with_plain_keys(dict(meta)),
            "deal": played.deal,
            "moves": played.moves,
            "scores": played.scores,
        }
        present = {field: value for field, value in record.items() if value is not None}
        line = json.dumps(present, separators=(",", ":"), ensure_ascii=False, allow_nan=False, default=_plain)
        self._log.append(f"{line}\n".encode())

    def close(self) -> None:
        """Close the log. Leaving a `with` block does this."""
        self._log = None

    def __enter__(self) -> "Recorder":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _names_by_seat(players: Sequence[str] | Mapping[str, str], played: MoveList) -> dict[str, str]:
    seats = list(played.deal["hands"])
    if isinstance(players, Mapping):
        names = {played.seat_aliases.get(seat, seat): name for seat, name in players.items()}
    else:
        names = {} if isinstance(players, str) else dict(zip(seats, players, strict=False))
    fits = len(players) == len(seats) and all(isinstance(names.get(seat), str) for seat in seats)
    if not fits:
        raise ValueError(f"players must give a name to each of {', '.join(seats)}, not {players!r}")
    return {seat: names[seat] for seat in seats}


def _with_plain_keys(value: object) -> object:
    """Convert NumPy's keys at any depth, since `json` calls `_plain` only for values."""
    if isinstance(value, dict):
        return {_plain_key(key): _with_plain_keys(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_plain_keys(item) for item in value]
    return value


def _plain_key(key: Any) -> object:
    return key.tolist() if hasattr(key, "tolist") else key


def _plain(value: Any) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"meta holds a {type(value).__name__}, which does not fit in JSON")
