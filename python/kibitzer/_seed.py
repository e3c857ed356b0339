"""Seeds that forked workers do not share by accident."""

import os

from ._checks import seed_or_new


class Seed:
    """A seed that was given, or else one that was drawn for this process alone."""

    def __init__(self, given: object) -> None:
        self.number = seed_or_new(given)
        self._drawn_in = os.getpid() if given is None else None

    @classmethod
    def drawn_as(cls, number: int) -> "Seed":
        """Take a number that this process has drawn in another way."""
        seed = cls(None)
        seed.number = number
        return seed

    @property
    def is_inherited(self) -> bool:
        """Whether another process drew it, so that this one must draw its own."""
        return self._drawn_in is not None and self._drawn_in != os.getpid()
