"""Many games at once, as arrays."""

import os
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._checks import Rules, rules_json, text, whole_number
from ._seed import Seed
from ._spaces import spaces_of
from ._step import Step
from ._table import IllegalMove

# More games could list more actions than an int32 offset reaches.
_MOST_GAMES = 2**20
_MOST_THREADS = 1024
# The action that leaves a game as it is.
_WAIT = -1

Policy: TypeAlias = Callable[[Step], ArrayLike]


class Env:
    """Steps n games at once. Slot i plays the indexes i, i + n, i + 2n and so on of the seed.

    Args:
        game: Its name, such as "doudizhu".
        n: How many games are played side by side.
        rules: A preset's name, or a dict of switches.
        seed: As in `kibitzer simulate`. By default a new one is drawn, and again in each forked child.
        threads: How many share a step. The games are the same for any number.
        opponents: Seats that others take: a built-in player, as in `{"P2": "greedy"}`, or a function. That
            gets a `Step` of the games in which the seat is due, and returns an action for each.
        log: A new file, to which each game is added as it ends. `.gz` or `.zst` compresses.
        deals: A file or folder of records, whose deals are played in place of the seed's, round and round.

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
        opponents: Mapping[str, str | Policy] | None = None,
        log: str | os.PathLike[str] | None = None,
        deals: str | os.PathLike[str] | None = None,
    ) -> None:
        self.n = whole_number("n", n, 1, _MOST_GAMES)
        self._seed = Seed(seed)
        threads = whole_number("threads", threads, 1, _MOST_THREADS)
        spaces = spaces_of(text("game", game), rules_json(rules))
        self.seats, self.moves, self.layout = spaces.seats, spaces.moves, spaces.layout()
        self._width = spaces.width

        if log is not None and Path(log).is_file():
            raise FileExistsError(f"{log} exists; remove it, or name another log")
        names, policies = _seated(opponents)
        self._games = _native.Env(game, rules_json(rules), self.n, threads, names, deals, log)
        self._policies = {self._games.place_of(seat): policy for seat, policy in policies.items()}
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
            if not self._has_games:
                raise RuntimeError("call reset() first, and again after a step that was interrupted")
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

    def _checked(self, actions: ArrayLike, moves: NDArray[np.bool_] | None = None) -> NDArray[np.int64]:
        """Return an action for each game. Those given are for the games that `moves` marks, or for all."""
        given = np.asarray(actions)
        count = self.n if moves is None else int(moves.sum())
        if given.shape != (count,):
            raise ValueError(f"actions must have the shape ({count},), not {given.shape}")
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}; `moves.index` gives a move's")
        # A copy, which no other thread can change between the check and the step.
        numbers = given.astype(np.int64)
        if moves is not None:
            numbers = np.full(self.n, _WAIT, dtype=np.int64)
            numbers[moves] = given
        slot = self._games.first_refused(numbers, moves)
        if slot is not None:
            place = slot if moves is None else int(moves[:slot].sum())
            raise IllegalMove(*self._games.refusal(slot, int(given[place])))
        return numbers

    def _advance(self, actions: NDArray[np.int64] | None) -> Step:
        # After Ctrl-C, a full disk or an opponent's error, the caller has not seen where the games are.
        self._has_games = False
        step = self._make(actions)
        if self._policies:
            step = self._let_policies_move(step, has_learner_moved=actions is not None)
        self._has_games = True
        return step

    def _make(self, actions: NDArray[np.int64] | None) -> Step:
        observation = np.empty((self.n, self._width), dtype=np.int8)
        seat, legal, offsets, done, reward = self._games.advance(actions, observation)
        return Step(seat, observation, legal, offsets, done, reward.reshape(self.n, -1), len(self.moves))

    def _let_policies_move(self, step: Step, has_learner_moved: bool) -> Step:
        """Step on until the learner is due in every game. Only a game that it moved in gives a reward."""
        done, reward = step.done.copy(), step.reward.copy()
        games_ended = np.zeros(self.n, dtype=np.int64)
        while (actions := self._choices_of_policies(step)) is not None:
            step = self._make(actions)
            is_learners_end = step.done & ~done & has_learner_moved
            reward[is_learners_end] = step.reward[is_learners_end]
            done |= is_learners_end
            games_ended += step.done
            if games_ended.max() > _native.MOST_GAMES_WITHOUT_THE_LEARNER:
                raise ValueError("the opponents end every game before one of your seats moves")
        return replace(step, done=done, reward=reward)

    def _choices_of_policies(self, step: Step) -> NDArray[np.int64] | None:
        actions = None
        for seat, policy in self._policies.items():
            is_due = step.seat == seat
            if not is_due.any():
                continue
            answer = policy(step._only(is_due))
            try:
                chosen = self._checked(answer, is_due)
            except IllegalMove as refusal:
                raise IllegalMove(refusal.rule, f"the opponent {self.seats[seat]}: {refusal}") from None
            except (TypeError, ValueError) as error:
                raise type(error)(f"the opponent {self.seats[seat]}: {error}") from None
            actions = chosen if actions is None else np.maximum(actions, chosen)
        return actions


def _seated(opponents: object) -> tuple[list[tuple[str, str | None]], dict[str, Policy]]:
    """Return each seat with the name of its player, if that is built in, and the seats of the functions."""
    if opponents is None:
        return [], {}
    if not isinstance(opponents, Mapping):
        raise TypeError(f"opponents must be a dict of seats and players, not {type(opponents).__name__}")
    names: list[tuple[str, str | None]] = []
    for seat, player in opponents.items():
        if not callable(player) and not isinstance(player, str):
            raise TypeError(f"an opponent must be a str or a function, not {type(player).__name__}")
        names.append((text("a seat of opponents", seat), None if callable(player) else player))
    return names, {seat: player for seat, player in opponents.items() if callable(player)}
