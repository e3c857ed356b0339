"""A script that runs a command for only as long as a worker wants it: `_guard.py STATUS_FILE COMMAND...`.

Standard input is a pipe from the worker. The system closes it however the worker ends, even by SIGKILL.
The command's exit code goes to a file, so that it is never confused with a failure of this script.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

_SECONDS_TO_LEAVE = 5


def _main() -> None:
    status_file, *command = sys.argv[1:]
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    threading.Thread(target=_stop_when_abandoned, args=[process], daemon=True).start()
    status = process.wait()
    # The command may be a wrapper script, and have left children.
    _signal_all(process, signal.SIGTERM)
    with open(status_file, "w") as file:
        file.write(str(status))


def _stop_when_abandoned(process: subprocess.Popen[bytes]) -> None:
    os.read(sys.stdin.fileno(), 1)
    # SIGTERM comes first, since the binary then ends its bots.
    _signal_all(process, signal.SIGTERM)
    try:
        process.wait(_SECONDS_TO_LEAVE)
    except subprocess.TimeoutExpired:
        _signal_all(process, signal.SIGKILL)


def _signal_all(process: subprocess.Popen[bytes], number: int) -> None:
    if sys.platform == "win32":
        process.terminate()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, number)


if __name__ == "__main__":
    _main()
