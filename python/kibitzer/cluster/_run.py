"""Getting each shard's result from the --keep folder or from Dask, and giving it to the lead in order."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZipFile

from ._errors import ClusterError
from ._lead import Lead
from ._shard import planned
from ._store import Store, kept_seed

if TYPE_CHECKING:
    from ._dask import Pool


def serve(lead: Lead) -> None:
    order = lead.receive()
    if "keep_seed" in order:
        order = lead.ask({"seed": kept_seed(**order["keep_seed"])})
    _run(lead, **order["run"])


def _run(
    lead: Lead, shards: int, version: str, scheduler: str | None, keep: str | None, jobs: int | None
) -> None:
    if find_spec("distributed") is None:
        raise ClusterError("this needs Dask: install the extra `dask`, or pip install 'dask[distributed]'")
    from ._dask import Pool

    store = Store(keep, lead.folder, version)
    waiting: dict[int, Path] = {}
    due = 0
    # Leaving this block cancels what is still running.
    with ExitStack() as stack:
        pool = Pool(lead, scheduler, jobs, shards, version, stack)
        for place, path, was_kept in _as_finished(lead, shards, store, pool):
            lead.send({"finished": {"was_kept": was_kept}})
            waiting[place] = path
            while due in waiting:
                _have_joined(lead, waiting[due])
                store.release(waiting.pop(due))
                due += 1


def _as_finished(lead: Lead, shards: int, store: Store, pool: "Pool") -> Iterator[tuple[int, Path, bool]]:
    """Each shard's place, its result, and whether that was kept from an earlier run."""
    for place in range(shards):
        shard = planned(**lead.ask("wants_shard")["shard"])
        if path := store.find(shard):
            yield place, path, True
            continue
        while pool.is_full():
            yield _take(pool, store)
        pool.submit(place, shard)
    while not pool.is_empty():
        yield _take(pool, store)


def _take(pool: "Pool", store: Store) -> tuple[int, Path, bool]:
    place, shard, content = pool.take()
    return place, store.save(place, shard, content), False


def _have_joined(lead: Lead, result: Path) -> None:
    unpacked = lead.folder / "result"
    with ZipFile(result) as archive:
        archive.extractall(unpacked)
    lead.ask("result_ready")
    shutil.rmtree(unpacked)
