"""A piece of the work, and what comes back from it."""

import hashlib
import os
from dataclasses import dataclass
from typing import IO, NamedTuple
from zipfile import ZipFile

from ._reports import Reports


class Stamp(NamedTuple):
    """Enough about a file to tell that it has changed."""

    path: str
    size: int
    modified: int
    # Unlike the time above, this one cannot be set back.
    changed: int


def stamp(path: str) -> Stamp | None:
    if not os.path.isfile(path):
        return None
    about = os.stat(path)
    return Stamp(path, about.st_size, about.st_mtime_ns, about.st_ctime_ns)


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Shard:
    """One run of the binary. Its fields decide its result, so they also name it in the --keep folder."""

    # The command and its flags.
    arguments: tuple[str, ...]
    # The game, or the files.
    operands: tuple[str, ...]
    # The files to bring back. `log.gz` is what `--log` writes, compressed.
    outputs: tuple[str, ...]
    # Files that the worker must see as they are here.
    inputs: tuple[Stamp, ...] = ()
    # Files of which the worker may have its own copy.
    bot_files: tuple[Stamp, ...] = ()
    # The bots' programs, which the worker must be able to start.
    programs: tuple[str, ...] = ()


class Result:
    """A finished shard: a zip archive of its outputs, `stdout`, `stderr` and `status`."""

    def __init__(self, shard: Shard, archive: ZipFile) -> None:
        self.shard = shard
        self.status = int(archive.read("status"))
        self.reports = Reports(archive.read("stdout"), archive.read("stderr"))
        self._archive = archive

    def naming_files(self, message: str) -> str:
        """A message that holds for this shard only, with the shard's files after its label."""
        first, *others = self.shard.operands
        files = f"{first} to {others[-1]}" if others else first
        label, _, words = message.partition(": ")
        return f"{label}: {files}: {words}"

    def open(self, output: str) -> IO[bytes]:
        return self._archive.open(output)
