"""A game's seats, numbered moves and layout of observations."""

import functools
from typing import NamedTuple

from . import _native


class Spaces(NamedTuple):
    seats: tuple[str, ...]
    moves: tuple[str, ...]
    parts: tuple[tuple[str, int], ...]

    @property
    def width(self) -> int:
        return sum(length for _, length in self.parts)

    def layout(self) -> dict[str, slice]:
        """Return where each part of an observation lies in its row."""
        layout, start = {}, 0
        for name, length in self.parts:
            layout[name] = slice(start, start + length)
            start += length
        return layout


# Dou Dizhu has tens of thousands of moves, which take some milliseconds to spell.
@functools.lru_cache(maxsize=32)
def spaces_of(game: str, rules_json: str) -> Spaces:
    seats, moves, parts = _native.spaces(game, rules_json)
    return Spaces(tuple(seats), tuple(moves), tuple(parts))


@functools.lru_cache(maxsize=32)
def actions_of(game: str, rules_json: str) -> _native.Actions:
    return _native.Actions(game, rules_json)
