"""Joining the shards' CSV tables under one header."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from ._outputs import Output, open_output


def read_row(table: IO[bytes]) -> bytes:
    row = table.readline()
    # A quoted cell may hold line ends.
    while row.count(b'"') % 2 and (more := table.readline()):
        row += more
    return row


class Table:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._header = b""
        self._has_rows = False

    def add(self, table: IO[bytes]) -> None:
        # A shard without rows does not know the game, so its header serves only if no shard has any.
        self._header = read_row(table)
        first_row = read_row(table)
        if first_row:
            self._output.copy(io.BytesIO(first_row if self._has_rows else self._header + first_row))
            self._output.copy(table)
            self._has_rows = True

    def finish(self) -> None:
        if not self._has_rows:
            self._output.copy(io.BytesIO(self._header))
        self._output.finish()


@contextmanager
def open_table(name: str | None) -> Iterator[Table | None]:
    with open_output(name) as output:
        yield None if output is None else Table(output)
