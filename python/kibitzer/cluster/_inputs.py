"""Cutting the input of `verify` and `stats` by file."""

import os
import re
from collections.abc import Iterator, Sequence

from ._arguments import Request
from ._shard import Result, Shard, Stamp, stamp
from ._terminal import ClusterError, printable

_OUR_NAMES = re.compile(r"\.(jsonl|json|pbn|lin)(\.gz|\.zst)?\Z", re.IGNORECASE)
_USUAL_MOST_SHARDS = 1000
# Keeps a command line short.
_MOST_FILES_IN_SHARD = 100


def list_files(names: Sequence[str]) -> list[str]:
    """The files that the binary would read, in its order. What cannot be listed is left for it to report."""
    files = []
    for name in names:
        if name != "-" and os.path.isdir(name):
            files += list(_walk(name, ())) or [name]
        elif name == "-" or _is_stream(name):
            raise ClusterError(f"{name}: workers cannot read standard input or a pipe; save it to a file")
        else:
            files.append(name)
    return files


def _is_stream(name: str) -> bool:
    is_descriptor = name.startswith(("/dev/stdin", "/dev/fd/"))
    return is_descriptor or (os.path.exists(name) and not os.path.isfile(name))


def _walk(folder: str, ancestors: tuple[str, ...]) -> Iterator[str]:
    real = os.path.realpath(folder)
    if real in ancestors:
        return
    try:
        names = sorted(os.listdir(folder), key=os.fsencode)
    except OSError:
        yield folder
        return
    for path in (os.path.join(folder, name) for name in names):
        if os.path.isdir(path):
            yield from _walk(path, (*ancestors, real))
        elif _OUR_NAMES.search(path) and not _is_stream(path):
            yield path


def cut(request: Request, files: list[str], flags: Sequence[str], outputs: Sequence[str]) -> list[Shard]:
    size = min(-(-len(files) // (request.shards or _USUAL_MOST_SHARDS)), _MOST_FILES_IN_SHARD)
    groups = (tuple(files[first : first + size]) for first in range(0, len(files), size))
    arguments = (request.command, *request.passed_on, *flags)
    return [Shard(arguments, group, tuple(outputs), _stamps(group)) for group in groups]


def _stamps(files: Sequence[str]) -> tuple[Stamp, ...]:
    # No worker is to blame for a file that cannot be read here either.
    readable = (file for file in files if os.access(file, os.R_OK))
    return tuple(filter(None, map(stamp, readable)))


def found_nothing(result: Result) -> bool:
    """Whether a shard wrote nothing because its files hold no record, which does not stop the others."""
    about_its_files = tuple(printable(f"error: {file}:") for file in result.shard.operands)
    errors = [message for message in result.messages if message.startswith("error: ")]
    return bool(errors) and errors[-1].startswith(about_its_files)
