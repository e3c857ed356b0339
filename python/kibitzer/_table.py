"""One game, move by move."""

from __future__ import annotations

import copy
import json
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._checks import LARGEST_SEED, Rules, rules_json, seed_or_new, text, whole_number

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class IllegalMove(ValueError):  # noqa: N818
    """A move that the rules refuse.

    Attributes:
        rule: The rule's name in `verify --csv`, or `unreadable` if it is no move at all.
    """

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule

    def __str__(self) -> str:
        return str(self.args[1])


class Table:
    """A game in progress. It accepts only legal moves, and keeps the record as it goes.

    Args:
        game: Its name, such as "doudizhu".
        rules: A preset's name, or a dict of switches.
        seed: With `index` it gives the deal, as in `kibitzer simulate`. By default a new one is drawn.
        index: The game's number in its seed.
    """

    def __init__(self, game: str, rules: Rules = None, seed: int | None = None, index: int = 0) -> None:
        self.seed = seed_or_new(seed)
        self.index = whole_number("index", index, 0, LARGEST_SEED)
        self._deal = (text("game", game), rules_json(rules), self.seed, self.index)
        self._table = _native.deal(*self._deal)

    @property
    def seats(self) -> list[str]:
        """The seats, in order of play."""
        return self._table.seats()

    @property
    def to_act(self) -> str | None:
        """The seat that chooses next, or None once the game is over. The declarer chooses for dummy."""
        return self._table.to_act()

    @property
    def scores(self) -> dict[str, int] | None:
        """Each seat's score, once the game is over."""
        scores = self._table.scores()
        return None if scores is None else dict(zip(self.seats, scores, strict=True))

    def legal(self) -> list[str]:
        """Return the distinct legal moves, in an order that never changes."""
        return self._table.legal()

    def view(self, seat: str) -> dict[str, Any]:
        """Return what a seat knows, as a bot is sent it."""
        view: dict[str, Any] = json.loads(self._table.view(text("seat", seat)))
        return view

    def observation(self, seat: str) -> NDArray[np.int8]:
        """Return what a seat knows, as a row of `Env`'s observation."""
        return self._table.observation(text("seat", seat))

    def play(self, move: str) -> None:
        """Make a move for the seat to act.

        Raises:
            IllegalMove: The move is not legal. The game is then as it was.
        """
        if refusal := self._table.play(text("move", move)):
            raise IllegalMove(*refusal)

    def to_json(self) -> str:
        """Return the record as one line of a log, with its newline. An unfinished game ends in a `stop`."""
        return self._table.to_json()

    def copy(self) -> Table:
        """Return a table that can be played on without touching this one."""
        return copy.copy(self)

    def __copy__(self) -> Table:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _table=self._table.copy())
        return twin

    def __deepcopy__(self, memo: object) -> Table:
        return self.copy()

    # The engine's game cannot be pickled, but its deal and its moves give it again.
    def __getstate__(self) -> tuple[dict[str, Any], list[str]]:
        attributes = {name: value for name, value in vars(self).items() if name != "_table"}
        return attributes, [decision["move"] for decision in self.view(self.seats[0])["history"]]

    def __setstate__(self, state: tuple[dict[str, Any], list[str]]) -> None:
        attributes, moves = state
        vars(self).update(attributes)
        self._table = _native.deal(*self._deal)
        for move in moves:
            if refusal := self._table.play(move):
                raise IllegalMove(*refusal)


class Play(NamedTuple):
    """A play beats one of the same kind and length that has a lower rank. Bombs and the rocket beat more."""

    kind: str
    """As in a log, such as `trio_solo`; or `pass`, whose rank and length are 0."""
    rank: int
    """The lowest of the body: 3 to 10, then J, Q, K, A, 2 and the jokers as 11 to 17."""
    length: int
    """How many ranks the body has."""


def describe(game: str, move: str, rules: Rules = None) -> Play:
    """Return the kind, rank and length of a play of Dou Dizhu, as a log has it when it is led.

    Raises:
        ValueError: The cards are no play under these rules, or the game has no kinds of play.
    """
    return Play(*_native.describe(text("game", game), rules_json(rules), text("move", move)))
