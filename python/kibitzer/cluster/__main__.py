"""The entry point. The `kibitzer` command leads the run, and this package has its shards run on Dask."""

import os
import signal
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ._errors import TROUBLE, ClusterError, explained
from ._lead import Lead, LeadEndedError
from ._run import serve

_INTERRUPTED = 130


def _run() -> int:
    with TemporaryDirectory() as folder, closing(Lead(sys.argv[1:], Path(folder))) as lead:
        try:
            serve(lead)
        except LeadEndedError:
            pass
        except (ClusterError, OSError) as error:
            lead.say("failure", explained(error))
        return lead.exit_code()


def _main() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _run()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (ClusterError, OSError) as error:
        # There is no lead to say it.
        print(f"error: {explained(error)}", file=sys.stderr, flush=True)
        return TROUBLE


if __name__ == "__main__":
    # All is written and closed by now. A Dask client that never connected would hang an ordinary exit.
    os._exit(_main())
