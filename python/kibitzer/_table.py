"""One game, move by move."""

from __future__ import annotations

import copy
import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from . import _native
from ._checks import LARGEST_SEED, Rules, as_json, rules_json, seed_or_new, text, whole_number
from ._spaces import spaces_of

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
        self._game, self._rules = text("game", game), rules_json(rules)
        self._table = _native.deal(self._game, self._rules, self.seed, self.index)
        self._is_sample = False

    @classmethod
    def from_deal(
        cls, game: str, deal: str | Mapping[str, Any], rules: Rules = None, seed: int | None = None
    ) -> Table:
        """Return a table at the start of a given deal.

        Args:
            game: Its name, such as "doudizhu".
            deal: The `deal` of a move list, as a dict or as JSON.
            rules: A preset's name, or a dict of switches.
            seed: It gives the built-in players their chance. By default a new one is drawn.
        """
        if not isinstance(deal, str | Mapping):
            raise TypeError(f"deal must be JSON text or a dict, not {type(deal).__name__}")
        given = deal if isinstance(deal, str) else as_json("deal", deal)
        game, switches, seed = text("game", game), rules_json(rules), seed_or_new(seed)
        return cls._around(_native.from_deal(game, switches, given, seed), game, switches, seed)

    @classmethod
    def _around(cls, native: _native.Table, game: str, rules: str, seed: int) -> Table:
        table = object.__new__(cls)
        table._table, table._game, table._rules, table._is_sample = native, game, rules, False
        table.seed, table.index = seed, 0
        return table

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

    def play(self, move: str | SupportsIndex) -> None:
        """Make a move for the seat to act. It is spelled, or is one of `Env`'s action numbers.

        Raises:
            IllegalMove: The move is not legal. The game is then as it was.
        """
        if refusal := self._table.play(move if isinstance(move, str) else self._move_of(move)):
            raise IllegalMove(*refusal)

    def _move_of(self, action: object) -> str:
        if isinstance(action, bool) or not hasattr(action, "__index__"):
            raise TypeError(f"move must be a str or an action's number, not {type(action).__name__}")
        moves = spaces_of(self._game, self._rules).moves
        return moves[whole_number("action", action, 0, len(moves) - 1)]

    def sample(self, seat: str, seed: int | None = None) -> Table:
        """Return a table that looks the same to a seat, with the cards that are hidden from it dealt anew.

        They fit the play so far, and are guessed as `search` guesses them. The sample has no record,
        and cannot be pickled.

        Args:
            seat: Whose knowledge is kept.
            seed: The same seed gives the same sample. By default a new one is drawn.
        """
        seed = seed_or_new(seed)
        sample = self._around(self._table.sample(text("seat", seat), seed), self._game, self._rules, seed)
        sample._is_sample = True
        return sample

    def ask(self, player: str = "expert") -> str:
        """Return, without playing it, the move of a built-in player such as "greedy" or "search:500".

        Raises:
            ValueError: The game has no such player, or is over.
        """
        return self._table.ask(text("player", player))

    def values(self, judge: str | None = None, effort: int | None = None) -> dict[str, float | None]:
        """Return what each legal move is worth to the side that is to act; None if the judge cannot say.

        Args:
            judge: As for `review --judge`. The default in both bridges is the solver, which sees every card.
            effort: As for `review --effort`.
        """
        name = None if judge is None else text("judge", judge)
        playouts = None if effort is None else whole_number("effort", effort, 100, 2**32 - 1)
        return dict(self._table.values(name, playouts))

    def to_json(self) -> str:
        """Return the record as one line of a log, with its newline. An unfinished game ends in a `stop`.

        Raises:
            ValueError: The table is a sample.
        """
        if self._is_sample:
            raise ValueError("a sample has no record, since its hidden cards are not those that were dealt")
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

    # The engine's game cannot be pickled, but its record gives it again.
    def __getstate__(self) -> tuple[dict[str, Any], str]:
        if self._is_sample:
            raise TypeError("a sample cannot be pickled; let each worker draw its own")
        return {name: value for name, value in vars(self).items() if name != "_table"}, self.to_json()

    def __setstate__(self, state: tuple[dict[str, Any], str]) -> None:
        attributes, record = state
        vars(self).update(attributes)
        self._table, _, _ = _native.verify(record.encode()).table(None, self.seed)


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
