"""The entry point, which turns every way of ending into a message and an exit code."""

import os
import signal
import sys

from . import _review, _simulate, _stats, _verify
from ._arguments import parse
from ._terminal import TROUBLE, ClusterError, ReportedError, say

_COMMANDS = {"simulate": _simulate.run, "verify": _verify.run, "stats": _stats.run, "review": _review.run}
_INTERRUPTED = 130


def _main() -> int:
    request = parse(sys.argv[1:])
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _COMMANDS[request.command](request)
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt:
        kept = f"; the finished shards are in {request.keep}" if request.keep else ""
        say(f"Interrupted{kept}.")
        return _INTERRUPTED
    except ReportedError:
        pass
    except ClusterError as error:
        say(f"error: {error}")
    except OSError as error:
        say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
    return TROUBLE


if __name__ == "__main__":
    # All is written and closed by now. A Dask client that never connected would hang an ordinary exit.
    os._exit(_main())
