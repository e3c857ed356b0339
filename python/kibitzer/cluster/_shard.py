"""A piece of the work, with the files that it depends on."""

import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote_to_bytes


class Stamp(NamedTuple):
    """Enough about a file to tell that it has changed."""

    path: str
    size: int
    modified: int
    # Unlike the time above, this one cannot be set back.
    changed: int


@dataclass(frozen=True)
class Shard:
    """One run of the command. Its fields decide its result, so they also name it in the --keep folder."""

    # The command and its flags.
    arguments: list[str]
    files: list[str]
    # The files to bring back. `log.gz` is what `--log` writes, compressed.
    outputs: list[str]
    # Files that the worker must see as they are here.
    inputs: list[Stamp]
    # Files that the bots' commands name. The worker must have them, but may have its own copy.
    bot_files: list[Stamp]
    # The bots' programs, which the worker must be able to start.
    programs: list[str]


def planned(arguments: list[str], files: list[str], outputs: list[str], bots: list[list[str]]) -> Shard:
    """The shard that the lead describes. No worker is to blame for what is missing here too."""
    names = [file_name(file) for file in files]
    bot_files = _stamps(word.rpartition("=")[2] for words in bots for word in words)
    programs = [words[0] for words in bots if shutil.which(words[0])]
    maps = [flag.removeprefix("--map=") for flag in arguments if flag.startswith("--map=")]
    return Shard(arguments, names, outputs, _stamps(names + maps), bot_files, programs)


def file_name(encoded: str) -> str:
    return os.fsdecode(unquote_to_bytes(encoded))


def _stamps(paths: Iterable[str]) -> list[Stamp]:
    readable = {path: os.stat(path) for path in paths if os.path.isfile(path) and os.access(path, os.R_OK)}
    return [Stamp(path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for path, stat in readable.items()]
