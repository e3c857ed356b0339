"""Output files that are whole or absent, and never overwrite an input."""

import gzip
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ._terminal import ClusterError, clear_progress, printable, say

if sys.platform != "win32":
    import fcntl

_STDOUT_NAMES = ("-", "/dev/stdout")
_CHUNK = 1 << 20


def uses_stdout(names: Iterable[str]) -> bool:
    return any(name in _STDOUT_NAMES for name in names)


def compression(name: str) -> str:
    suffix = Path(name).suffix.lower()
    return suffix if suffix in (".gz", ".zst") else ""


def check_outputs(names: Iterable[str], inputs: Iterable[str] = ()) -> None:
    """Refuse now what would otherwise fail, or do harm, after all the work."""
    read = {_identity(os.stat(file)) for file in inputs if os.path.isfile(file)}
    taken: set[Path | None] = set()
    for name in names:
        if name in _STDOUT_NAMES:
            if None in taken:
                raise ClusterError("only one output can go to standard output")
            taken.add(None)
            written = [os.fstat(sys.stdout.fileno())]
        elif (path := _regular_path(name)) is not None:
            paths = {path, _partial_of(path)}
            if paths & taken:
                raise ClusterError(f"{name}: two outputs would write this file")
            taken |= paths
            written = [path.stat() for path in paths if path.is_file()]
        else:
            continue
        if read.intersection(map(_identity, written)):
            raise ClusterError(f"{name}: this output is also an input; nothing was written")


def _identity(about: os.stat_result) -> tuple[int, int]:
    return about.st_dev, about.st_ino


def _regular_path(name: str) -> Path | None:
    """Where a regular file is to be, behind any symlinks. A device or a pipe has no such place."""
    if os.path.isdir(name):
        raise ClusterError(f"{name}: this is a folder, not a file")
    if name.startswith(("/dev/fd/", "/dev/stderr")) or (os.path.exists(name) and not os.path.isfile(name)):
        return None
    path = Path(os.path.realpath(name))
    if not path.parent.is_dir():
        raise ClusterError(f"{name}: its folder does not exist")
    if not os.access(path.parent, os.W_OK):
        raise ClusterError(f"{name}: its folder cannot be written to")
    return path


def _partial_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


class Output:
    """A file being written. A regular one is `NAME.partial` until `finish`."""

    def __init__(self, name: str, file: IO[bytes], path: Path | None) -> None:
        self._name, self._file, self._path = name, file, path

    def copy(self, source: IO[bytes], *, is_packed: bool = False) -> None:
        """Add the rest of `source`. `is_packed` says that it is already compressed as the name asks."""
        try:
            self._write(source, is_packed)
        except OSError as error:
            error.filename = self._name
            raise

    def _write(self, source: IO[bytes], is_packed: bool) -> None:
        if self._file.isatty():
            clear_progress()
            lines = (printable(line.decode(errors="replace").removesuffix("\n")) for line in source)
            self._file.writelines(f"{line}\n".encode() for line in lines)
        elif compression(self._name) and not is_packed:
            while chunk := source.read(_CHUNK):
                self._file.write(gzip.compress(chunk, compresslevel=3, mtime=0))
        else:
            shutil.copyfileobj(source, self._file, _CHUNK)
        self._file.flush()

    def finish(self) -> None:
        self._file.close()
        if self._path is not None:
            _partial_of(self._path).replace(self._path)
            self._path = None

    def discard(self) -> None:
        with suppress(OSError):
            self._file.close()
        if self._path is not None:
            _partial_of(self._path).unlink(missing_ok=True)


@contextmanager
def open_output(name: str | None) -> Iterator[Output | None]:
    """An output that is removed at the end of the block unless it was finished."""
    if name is None:
        yield None
        return
    is_stdout = name in _STDOUT_NAMES
    path = None if is_stdout else _regular_path(name)
    if path is not None and _partial_of(path).is_symlink():
        _partial_of(path).unlink()
    target = os.dup(sys.stdout.fileno()) if is_stdout else _partial_of(path) if path else name
    with open(target, "ab") as file:
        if path is not None:
            _lock(file, name)
            if file.tell() > 0:
                say(f"warning: starting afresh over {name}.partial")
            file.truncate(0)
            with suppress(OSError):
                shutil.copymode(path, _partial_of(path))
        output = Output(name, file, path)
        try:
            yield output
        finally:
            output.discard()


def _lock(file: IO[bytes], name: str) -> None:
    if sys.platform != "win32":
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ClusterError(f"{name}: another run is writing this file") from None
        except OSError:
            pass  # Some network disks have no locks.
