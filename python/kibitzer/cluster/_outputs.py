"""Output files, which the binary writes, so that they are whole or absent as any command's are."""

import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from .._binary import find_binary
from ._terminal import check_ending, clear_progress

_STDOUT_NAMES = ("-", "/dev/stdout")
_CHUNK = 1 << 20


def uses_stdout(names: Iterable[str]) -> bool:
    return any(name in _STDOUT_NAMES for name in names)


def compression(name: str) -> str:
    suffix = Path(name).suffix.lower()
    return suffix if suffix in (".gz", ".zst") else ""


class Output:
    """A running `kibitzer cluster-write`."""

    def __init__(self, writer: subprocess.Popen[bytes], pipe: IO[bytes]) -> None:
        self._writer = writer
        self._pipe = pipe

    def copy(self, source: IO[bytes]) -> None:
        """Add the rest of `source`."""
        clear_progress()
        # Whole lines, since a terminal is shown each piece by itself.
        while lines := source.readlines(_CHUNK):
            self._send(b"".join(lines))

    def finish(self) -> None:
        self._send(b"")
        check_ending(self._writer.wait())

    def _send(self, piece: bytes) -> None:
        try:
            self._pipe.write(len(piece).to_bytes(8, "little") + piece)
            self._pipe.flush()
        except BrokenPipeError:
            # A writer that ends early and well has found standard output closed.
            check_ending(self._writer.wait())
            raise


@contextmanager
def open_output(name: str | None, *, is_packed: bool = False) -> Iterator[Output | None]:
    """An output that is removed at the end of the block unless it was finished.

    `is_packed` says that what it gets is already compressed as the name asks.
    """
    if name is None:
        yield None
        return
    flags = ["--packed"] if is_packed else []
    writer = subprocess.Popen(
        [str(find_binary()), "cluster-write", *flags, "--", name],
        stdin=subprocess.PIPE,
        # The output may be one of the shell's descriptors.
        close_fds=False,
        # The writer must outlive Ctrl-C, in order to remove its partial file.
        start_new_session=True,
    )
    assert writer.stdin is not None
    try:
        yield Output(writer, writer.stdin)
    finally:
        with suppress(BrokenPipeError):
            writer.stdin.close()
        writer.wait()
