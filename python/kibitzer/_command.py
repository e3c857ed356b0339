"""The `kibitzer` command that pip installs."""

import signal
import sys

from . import _native


def main() -> int:
    # The command hears Ctrl-C itself. One that is ignored, as under a script's `&`, stays ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command_line(["kibitzer", *sys.argv[1:]])
