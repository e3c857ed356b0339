"""DouZero's observations, so that its trained models play here, and a stand-in for its environment."""

import multiprocessing
import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _IMPORTED_IN, _native
from ._seed import Seed
from ._table import IllegalMove, Table

__all__ = ["Env", "observe"]

_RANK_OF = dict(zip([*range(3, 15), 17, 20, 30], "3456789TJQKA2BR", strict=True))
_OBJECTIVES = ("wp", "adp", "logadp")


def observe(table: Table) -> dict[str, Any]:
    """Return what DouZero's `get_obs` gives for the seat to act.

    `legal_actions` and the rows of `x_batch` are in the order of `table.legal()`.

    Raises:
        ValueError: The game is not Dou Dizhu, or is not in the play of its cards.
    """
    if not isinstance(table, Table):
        raise TypeError(f"table must be a kibitzer.Table, not {type(table).__name__}")
    return _native.douzero_observation(table._table)


class Env:
    """Stands in for `douzero.env.Env` in its training loop.

    Args:
        objective: What the landlord gains or loses: 1 for "wp", doubled by each bomb for "adp", and 1 more
            for each bomb for "logadp".
        seed: Its games are played in order. By default it is drawn from `numpy.random` at the first reset,
            but a worker process draws one of its own.

    Attributes:
        table: The game that is being played, or has just ended.
    """

    def __init__(self, objective: str, seed: int | None = None) -> None:
        if objective not in _OBJECTIVES:
            raise ValueError(f"objective must be one of {', '.join(_OBJECTIVES)}, not {objective!r}")
        self.objective = objective
        self.table: Table | None = None
        self._seed = None if seed is None else Seed(seed)

    def reset(self) -> dict[str, Any]:
        """Deal the next game, and return the landlord's observation."""
        index = 0 if self.table is None else self.table.index + 1
        if self._seed is None or self._seed.is_inherited:
            self._seed, index = _draw_seed(), 0
        self.table = Table("doudizhu", "douzero", self._seed.number, index)
        return observe(self.table)

    def step(self, action: Sequence[int]) -> tuple[dict[str, Any] | None, float, bool, dict[str, Any]]:
        """Play one of `legal_actions`. Return the next observation, the landlord's reward, done and `{}`."""
        if self.table is None:
            raise RuntimeError("call reset() first")
        try:
            move = "".join(_RANK_OF[card] for card in action)
        except KeyError as error:
            raise IllegalMove("unreadable", f"{error} is none of DouZero's cards") from None
        self.table.play(move or "pass")
        scores = self.table.scores
        if scores is None:
            return observe(self.table), 0.0, False, {}
        return None, self._reward(self.table.view("P1"), scores), True, {}

    def close(self) -> None:
        """Do nothing. DouZero's wrapper calls it."""

    def _reward(self, view: dict[str, Any], scores: dict[str, int]) -> float:
        bombs: int = view["bombs"]
        size = {"wp": 1.0, "adp": 2.0**bombs, "logadp": 1.0 + bombs}[self.objective]
        return size if scores[view["landlord"]] > 0 else -size


def _draw_seed() -> Seed:
    """Follow `numpy.random` as DouZero does, except in a worker: its siblings have the same state of that."""
    if os.getpid() != _IMPORTED_IN or multiprocessing.parent_process() is not None:
        return Seed(None)
    return Seed.drawn_as(int(np.random.randint(2**53, dtype=np.int64)))
