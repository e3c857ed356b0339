"""Record games from RLCard, DouZero and OpenSpiel, and write bots, for the `kibitzer` command.

The rules are all in that command, which is installed with this package.
"""

from ._binary import find_binary
from ._bot import run_bot
from ._recorder import Recorder

__all__ = ["Recorder", "find_binary", "run_bot"]
