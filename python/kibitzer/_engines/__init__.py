"""Reading a finished game out of an engine's own objects. No engine is imported."""

from . import douzero, openspiel, rlcard
from .move_list import MoveList

_READERS = {"rlcard": rlcard.read, "douzero": douzero.read, "pyspiel": openspiel.read}


def read_game(game: object) -> MoveList:
    # A user's subclass belongs to the engine of its base.
    for base in type(game).__mro__:
        reader = _READERS.get(base.__module__.partition(".")[0])
        if reader is not None:
            return reader(game)
    raise TypeError(
        f"cannot record a {type(game).__name__}; pass an RLCard or DouZero environment, or an OpenSpiel state"
    )
