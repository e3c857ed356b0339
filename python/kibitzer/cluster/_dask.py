"""Handing shards to Dask, which schedules them and tries them again."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from dask.system import CPU_COUNT
from distributed import Client, Future, KilledWorker, LocalCluster, as_completed

from ._arguments import Request
from ._shard import Shard
from ._terminal import ClusterError, say
from ._worker import objection, run_shard

_LOOPBACK = "127.0.0.1"
_RETRIES = 2
# Enough to keep every thread busy, and few enough that results do not pile up on the workers.
_SHARDS_PER_THREAD = 4
_SAME_PACKAGE = "the scheduler and every worker need the same kibitzer-games as this machine"


class Pool:
    """Shards under way. The cluster is started or joined for the first, and left when `stack` closes."""

    def __init__(self, request: Request, shards: int, version: str, stack: ExitStack) -> None:
        self._scheduler, self._version, self._stack = request.scheduler, version, stack
        threads = request.jobs or (1 if request.scheduler else CPU_COUNT)
        self._local_slots = min(threads, shards)
        self._jobs = threads if request.scheduler else threads // self._local_slots
        self._client: Client | None = None
        self._places: dict[Future[bytes], int] = {}

    def __len__(self) -> int:
        return len(self._places)

    def submit(self, place: int, shard: Shard) -> None:
        with _plain_errors():
            if self._client is None:
                self._client = self._connect()
                self._finished = as_completed(loop=self._client.loop)
            arguments = (shard, self._version, os.getcwd(), self._jobs)
            future = self._client.submit(run_shard, *arguments, pure=False, retries=_RETRIES, priority=-place)
        self._places[future] = place
        self._finished.add(future)

    def is_full(self) -> bool:
        if self._client is None:
            return False
        with _plain_errors():
            return len(self) >= _SHARDS_PER_THREAD * max(sum(self._client.nthreads().values()), 1)

    def take(self) -> tuple[int, bytes]:
        """Wait for any shard, and return its place and its archive."""
        with _plain_errors():
            future = next(self._finished)
            archive = future.result()
        future.release()
        return self._places.pop(future), archive

    def _connect(self) -> Client:
        # Dask logs a traceback for each failure that is reported here in one line.
        logging.disable(logging.CRITICAL)
        cluster = self._scheduler or self._stack.enter_context(_local_cluster(self._local_slots))
        try:
            client: Client = self._stack.enter_context(Client(cluster, set_as_default=False))
        except (OSError, ValueError) as error:
            raise ClusterError(f"cannot reach the scheduler at {self._scheduler}: {error}") from error
        objections = client.run(objection, self._version, on_error="return")
        if not objections:
            say(f"Waiting for a worker to join {self._scheduler}.")
        for address, problem in objections.items():
            # A worker that cannot be reached is for Dask to drop.
            if problem is not None and not isinstance(problem, OSError):
                raise ClusterError(f"worker {address}: {problem}; {_SAME_PACKAGE}")
        return client


def _local_cluster(slots: int) -> LocalCluster:
    # Dask serves a status page even without its dashboard, by default on a fixed port.
    no_dashboard = {"dashboard": False, "dashboard_address": f"{_LOOPBACK}:0"}
    return LocalCluster(
        host=_LOOPBACK,
        protocol="tcp",
        dashboard_address=None,
        worker_dashboard_address=None,
        scheduler_kwargs=no_dashboard,
        # The work is done by child processes, so threads are enough to wait for them.
        processes=False,
        n_workers=1,
        threads_per_worker=slots,
        memory_limit=0,
    )


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except ClusterError:
        raise
    except KilledWorker as error:
        raise ClusterError("a shard was given up, since every worker that tried it died") from error
    except Exception as error:
        cause = error.__cause__ or error
        if isinstance(cause, ImportError):
            raise ClusterError(f"{cause}; {_SAME_PACKAGE}") from error
        raise ClusterError(f"the cluster failed: {' '.join(str(error).split()) or repr(error)}") from error
