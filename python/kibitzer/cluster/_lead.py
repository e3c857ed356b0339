"""The `kibitzer` command that leads a run: it parses, plans, joins and prints.

`src/run/cluster/link.rs` is the other end of this talk, and lists what each side may say.
"""

import json
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from .._binary import command_line
from ._errors import TROUBLE, ClusterError

_SECONDS_BETWEEN_LOOKS = 0.001


class LeadEndedError(Exception):
    """The lead has ended, and has said all that there is to say."""


class Lead:
    def __init__(self, arguments: list[str], folder: Path) -> None:
        self.folder = folder
        # Its standard output and error are the user's, and a file is the one other way back on every system.
        self._orders = (folder / "orders").open("w+b")
        self._process = subprocess.Popen(
            [*command_line(), "--lead-cluster", str(folder), *arguments],
            stdin=subprocess.PIPE,
            # An output may be one of the shell's descriptors, as with `--csv >(gzip)`.
            close_fds=False,
            # It must outlive Ctrl-C, in order to remove its partial files.
            start_new_session=True,
        )

    def receive(self) -> dict[str, Any]:
        line = self._orders.readline()
        while not line.endswith(b"\n"):
            if self._process.poll() is not None:
                raise LeadEndedError
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            line += self._orders.readline()
        order: dict[str, Any] = json.loads(line)
        return order

    def send(self, news: object) -> None:
        assert self._process.stdin is not None
        # The next `receive` notices a lead that has ended.
        with suppress(BrokenPipeError):
            self._process.stdin.write(json.dumps(news).encode() + b"\n")
            self._process.stdin.flush()

    def ask(self, news: object) -> dict[str, Any]:
        self.send(news)
        return self.receive()

    def say(self, kind: Literal["remark", "warning", "failure"], message: str) -> None:
        # The message may name a file whose name is not UTF-8.
        self.send({kind: message.encode(errors="surrogateescape").decode(errors="replace")})

    def exit_code(self) -> int:
        status = self._process.wait()
        if not 0 <= status <= TROUBLE:
            raise ClusterError(f"kibitzer died with status {status}")
        return status

    def close(self) -> None:
        """Hang up. A lead that is still at work takes that for an interruption."""
        self._process.communicate()
        self._orders.close()
