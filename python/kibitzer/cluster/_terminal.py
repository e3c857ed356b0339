"""Messages, text, progress and exit codes."""

import re
import sys
import time
from contextlib import suppress
from datetime import timedelta

TROUBLE = 2

_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SHORT_ESCAPES = {"\t": r"\t", "\n": r"\n", "\r": r"\r"}
_CLEAR_LINE = "\r\x1b[K"
_SECONDS_BETWEEN_LINES = 10


class ClusterError(Exception):
    """Ends the run with this message and exit code 2."""


class ReportedError(Exception):
    """Ends the run with exit code 2. The binary has said why."""


def check_ending(status: int) -> None:
    """Raise an error unless a binary that shares our standard error ended well."""
    if status == TROUBLE:
        raise ReportedError
    if status != 0:
        raise ClusterError(f"kibitzer died with status {status}")


def printable(line: str) -> str:
    """The line as the binary would show it, also if it holds a file name that is not UTF-8."""
    text = line.encode(errors="surrogateescape").decode(errors="replace")
    return _STEERING.sub(_escape, text)


def _escape(found: re.Match[str]) -> str:
    return _SHORT_ESCAPES.get(found[0], f"\\u{{{ord(found[0]):x}}}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clear_progress() -> None:
    if sys.stderr.isatty():
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


def say(line: str) -> None:
    clear_progress()
    print(printable(line), file=sys.stderr, flush=True)


def show(text: bytes) -> None:
    """Print text for a person. A reader that has gone away is no reason to lose the exit code."""
    clear_progress()
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as stdout:
        stdout.write(text)


class Progress:
    """One line that is rewritten on a terminal, and elsewhere a new line now and then."""

    def __init__(self, shards: int) -> None:
        self._shards = shards
        self._run = self.reused = 0
        self._started = self._last_line = time.monotonic()

    def advance(self, *, reused: bool) -> None:
        self.reused += reused
        self._run += not reused
        now = time.monotonic()
        done = self._run + self.reused
        line = f"{done:,} of {counted(self._shards, 'shard')} done"
        if self._run:
            left = (now - self._started) / self._run * (self._shards - done)
            line += f", {timedelta(seconds=round(left))} left"
        if sys.stderr.isatty():
            print(_CLEAR_LINE + line, end="", file=sys.stderr, flush=True)
        elif now - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = now
            say(line)
