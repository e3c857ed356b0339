"""Joining the shards' CSV tables under one header."""

import csv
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


def _shared_columns(headers: set[bytes]) -> bytes:
    """The header of a table without rows, whose shards may each have seen another game."""
    first, *others = (
        next(csv.reader(io.StringIO(header.decode(), newline=""))) for header in sorted(headers)
    )
    shared = [column for column in first if all(column in other for other in others)]
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(shared)
    return line.getvalue().encode()


class Table:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._headers: set[bytes] = set()
        self._has_rows = False

    def add(self, table: IO[bytes]) -> None:
        header = read_row(table)
        self._headers.add(header)
        first_row = read_row(table)
        if first_row:
            self._output.copy(io.BytesIO(first_row if self._has_rows else header + first_row))
            self._output.copy(table)
            self._has_rows = True

    def finish(self) -> None:
        if not self._has_rows:
            self._output.copy(io.BytesIO(_shared_columns(self._headers)))
        self._output.finish()


@contextmanager
def open_table(name: str | None) -> Iterator[Table | None]:
    with open_output(name) as output:
        yield None if output is None else Table(output)
