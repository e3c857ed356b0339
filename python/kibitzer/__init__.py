"""Kibitzer's engine in Python: play games, read logs, train on many games at once, and write bots.

The rules are all in the compiled extension, which also holds the `kibitzer` command.
"""

import importlib
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._arrays import Arrays, arrays
    from ._binary import find_binary
    from ._bot import run_bot
    from ._env import Env
    from ._recorder import Recorder
    from ._records import Decision, Record, read, verify
    from ._step import Step
    from ._table import IllegalMove, Play, Table, describe

__all__ = [
    "Arrays",
    "Decision",
    "Env",
    "IllegalMove",
    "Play",
    "Record",
    "Recorder",
    "Step",
    "Table",
    "arrays",
    "describe",
    "find_binary",
    "read",
    "run_bot",
    "verify",
]

# A process with another number is a forked child.
_IMPORTED_IN = os.getpid()

# Each is loaded when first used, so that a bot or the command does not wait for NumPy and the rest.
_MODULE_OF = {
    "find_binary": "_binary",
    "run_bot": "_bot",
    "Env": "_env",
    "Recorder": "_recorder",
    "Step": "_step",
    **dict.fromkeys(["Arrays", "arrays"], "_arrays"),
    **dict.fromkeys(["Decision", "Record", "read", "verify"], "_records"),
    **dict.fromkeys(["IllegalMove", "Play", "Table", "describe"], "_table"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("douzero", "pettingzoo"):
            return importlib.import_module(f"{__name__}.{name}")
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, *(name for name in globals() if name.startswith("_"))]
