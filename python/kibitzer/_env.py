"""Many games at once, as arrays."""

import os
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._checks import Rules, rules_json, text, whole_number
from ._seed import Seed
from ._table import IllegalMove

# More games could list more actions than an int32 offset reaches.
_MOST_GAMES = 2**20
_MOST_THREADS = 1024


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """What each of n games shows. The arrays are the caller's to keep.

    Attributes:
        seat: Who chooses, from 0.
        observation: That seat's view and nothing else, in the parts of `Env.layout`.
        actions: The legal actions of all games, in the order of legal moves.
        offsets: Game i may take `actions[offsets[i]:offsets[i + 1]]`.
        done: Whether this step ended a game. The fields above then show the next one.
        reward: Each seat's score in a game that this step ended, and else 0.
    """

    seat: NDArray[np.int32]
    observation: NDArray[np.int8]
    actions: NDArray[np.int32]
    offsets: NDArray[np.int32]
    done: NDArray[np.bool_]
    reward: NDArray[np.int64]
    _action_count: int = field(repr=False)

    def mask(self) -> NDArray[np.bool_]:
        """Return a row for each game, which is true at its legal actions."""
        games = np.repeat(np.arange(len(self.seat)), np.diff(self.offsets))
        mask = np.zeros((len(self.seat), self._action_count), dtype=np.bool_)
        mask[games, self.actions] = True
        return mask


class Env:
    """Steps n games at once. Slot i plays the indexes i, i + n, i + 2n and so on of the seed.

    Args:
        game: Its name, such as "doudizhu".
        n: How many games are played side by side.
        rules: A preset's name, or a dict of switches.
        seed: As in `kibitzer simulate`. By default a new one is drawn, and again in each forked child.
        threads: How many share a step. The games are the same for any number.
        opponents: Seats that a built-in player takes, such as `{"P2": "greedy"}`.
        log: A new file, to which each game is added as it ends. `.gz` or `.zst` compresses.

    Attributes:
        seats: The seats' names, by their number.
        moves: Each action in move notation.
        layout: Where each part of an observation lies in its row.
    """

    def __init__(
        self,
        game: str,
        n: int = 1,
        rules: Rules = None,
        seed: int | None = None,
        threads: int = 1,
        opponents: Mapping[str, str] | None = None,
        log: str | os.PathLike[str] | None = None,
    ) -> None:
        self.n = whole_number("n", n, 1, _MOST_GAMES)
        self._seed = Seed(seed)
        threads = whole_number("threads", threads, 1, _MOST_THREADS)
        seats, moves, parts = _native.spaces(text("game", game), rules_json(rules))
        self.seats = tuple(seats)
        self.moves = tuple(moves)
        self.layout: dict[str, slice] = {}
        self._width = 0
        for name, length in parts:
            self.layout[name] = slice(self._width, self._width + length)
            self._width += length

        if log is not None and Path(log).is_file():
            raise FileExistsError(f"{log} exists; remove it, or name another log")
        self._games = _native.Env(game, rules_json(rules), self.n, threads, _seated(opponents), log)
        self._games.start_over(self._seed.number)
        self._has_games = False
        # Reentrant, so that a thread is not shut out if Ctrl-C kept it from releasing the lock.
        self._in_use = threading.RLock()

    @property
    def seed(self) -> int:
        """The seed of the next games."""
        self._replace_inherited_seed()
        return self._seed.number

    def reset(self, seed: int | None = None) -> Step:
        """Start each slot's next game. Unfinished games are dropped, and not logged.

        Args:
            seed: If it is given, each slot starts again with its first index of this seed.
        """
        self._claim()
        try:
            if seed is not None:
                self._seed = Seed(seed)
                self._games.start_over(self._seed.number)
            self._replace_inherited_seed()
            return self._advance(None)
        finally:
            self._in_use.release()

    def step(self, actions: ArrayLike) -> Step:
        """Take one action in each game, and then let any opponents move.

        Raises:
            IllegalMove: An action is not legal. No game is changed.
        """
        self._claim()
        try:
            self._replace_inherited_seed()
            return self._advance(self._checked(actions))
        finally:
            self._in_use.release()

    def __reduce__(self) -> NoReturn:
        # `copy.copy` comes here too. Its copy would step the same games.
        raise TypeError("an Env cannot be copied or pickled; make one in each process, with its own seed")

    def _claim(self) -> None:
        # No other thread may move a game between the check of its action and the step.
        if not self._in_use.acquire(blocking=False):
            raise RuntimeError("another thread is using this Env; give each thread its own")

    def _replace_inherited_seed(self) -> None:
        if self._seed.is_inherited:
            self._seed = Seed(None)
            # The caller has seen the games under way, and may already have chosen actions for them.
            self._games.change_seed(self._seed.number)

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        if not self._has_games:
            raise RuntimeError("call reset() first, and again after a step that was interrupted")
        given = np.asarray(actions)
        if given.shape != (self.n,):
            raise ValueError(f"actions must have the shape ({self.n},), not {given.shape}")
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}; `moves.index` gives a move's")
        # A copy, which no other thread can change between the check and the step.
        numbers = given.astype(np.int64)
        slot = self._games.first_refused(numbers)
        if slot is not None:
            raise IllegalMove(*self._games.refusal(slot, int(given[slot])))
        return numbers

    def _advance(self, actions: NDArray[np.int64] | None) -> Step:
        observation = np.empty((self.n, self._width), dtype=np.int8)
        # After Ctrl-C or a full disk the games have moved on, and the caller has not seen where to.
        self._has_games = False
        seat, legal, offsets, done, reward = self._games.advance(actions, observation)
        step = Step(seat, observation, legal, offsets, done, reward.reshape(self.n, -1), len(self.moves))
        self._has_games = True
        return step


def _seated(opponents: object) -> list[tuple[str, str]]:
    if opponents is None:
        return []
    if not isinstance(opponents, Mapping):
        raise TypeError(f"opponents must be a dict of seats and players, not {type(opponents).__name__}")
    return [
        (text("a seat of opponents", seat), text("an opponent", name)) for seat, name in opponents.items()
    ]
