"""Cutting the input of `verify`, `stats` and `review` by file."""

import os
from collections.abc import Sequence

from ._arguments import Request
from ._shard import Shard, Stamp, stamp

_USUAL_MOST_SHARDS = 1000
# Keeps a command line short.
_MOST_FILES_IN_SHARD = 100


def cut(request: Request, files: list[str], flags: Sequence[str], outputs: Sequence[str]) -> list[Shard]:
    size = min(-(-len(files) // (request.shards or _USUAL_MOST_SHARDS)), _MOST_FILES_IN_SHARD)
    groups = (tuple(files[first : first + size]) for first in range(0, len(files), size))
    arguments = (request.command, *request.passed_on, *flags)
    return [Shard(arguments, group, tuple(outputs), _stamps(group)) for group in groups]


def _stamps(files: Sequence[str]) -> tuple[Stamp, ...]:
    # No worker is to blame for a file that cannot be read here either.
    readable = (file for file in files if os.access(file, os.R_OK))
    return tuple(filter(None, map(stamp, readable)))
