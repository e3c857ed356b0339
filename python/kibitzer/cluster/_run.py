"""Getting each shard's result, in order, from the --keep folder or from Dask."""

import io
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from zipfile import BadZipFile, ZipFile

from .._binary import binary_version
from ._arguments import Request
from ._reports import JSON_REPORTS
from ._shard import Result, Shard, digest
from ._terminal import TROUBLE, ClusterError, Progress, clear_progress, counted, say

if TYPE_CHECKING:
    from ._dask import Pool


@contextmanager
def results_of(request: Request, shards: Iterable[Shard], count: int) -> Iterator[Iterator[Result]]:
    """Each result can be read until the next is taken. Leaving the block cancels what is still running."""
    if find_spec("distributed") is None:
        raise ClusterError("this needs Dask: install the extra `dask`, or pip install 'dask[distributed]'")
    from ._dask import Pool

    version = binary_version()
    progress = Progress(count)
    with ExitStack() as stack:
        stack.callback(clear_progress)
        store = _Store(request.keep, Path(stack.enter_context(TemporaryDirectory())), version)
        yield _in_order(_as_finished(shards, store, Pool(request, count, version, stack), progress), store)
    if progress.reused:
        say(f"Reused {progress.reused:,} of {counted(count, 'shard')} from {request.keep}.")


def save_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class _Store:
    """Where archives wait for their turn: in the --keep folder, or else in a temporary one."""

    def __init__(self, keep: Path | None, scratch: Path, version: str) -> None:
        self._keep = keep
        self._scratch = scratch
        self._version = version
        if keep is not None:
            keep.mkdir(parents=True, exist_ok=True)

    def find(self, shard: Shard) -> Path | None:
        path = self._kept_path(shard)
        if path is None:
            return None
        try:
            with ZipFile(path) as archive:
                return path if archive.testzip() is None else None
        except (OSError, EOFError, BadZipFile, RuntimeError, zlib.error):
            return None

    def save(self, place: int, shard: Shard, content: bytes) -> Path:
        with ZipFile(io.BytesIO(content)) as archive:
            # Trouble, such as a disk that failed to read, may be gone next time.
            is_final = Result(shard, archive).status != TROUBLE
        path = (self._kept_path(shard) if is_final else None) or self._scratch / str(place)
        save_whole(path, content)
        return path

    def release(self, path: Path) -> None:
        if path.parent == self._scratch:
            path.unlink()

    def _kept_path(self, shard: Shard) -> Path | None:
        return (
            None if self._keep is None else self._keep / f"{digest(self._version, JSON_REPORTS, shard)}.zip"
        )


def _as_finished(
    shards: Iterable[Shard], store: _Store, pool: "Pool", progress: Progress
) -> Iterator[tuple[int, Shard, Path]]:
    running: dict[int, Shard] = {}

    def take() -> tuple[int, Shard, Path]:
        place, content = pool.take()
        shard = running.pop(place)
        progress.advance(reused=False)
        return place, shard, store.save(place, shard, content)

    for place, shard in enumerate(shards):
        if path := store.find(shard):
            progress.advance(reused=True)
            yield place, shard, path
            continue
        while pool.is_full():
            yield take()
        running[place] = shard
        pool.submit(place, shard)
    while running:
        yield take()


def _in_order(finished: Iterable[tuple[int, Shard, Path]], store: _Store) -> Iterator[Result]:
    early = {}
    due = 0
    for place, shard, path in finished:
        early[place] = (shard, path)
        while due in early:
            due_shard, due_path = early.pop(due)
            with ZipFile(due_path) as archive:
                yield Result(due_shard, archive)
            store.release(due_path)
            due += 1
