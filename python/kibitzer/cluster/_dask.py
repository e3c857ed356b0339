"""Handing shards to Dask, and handing them out again when a worker fails."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

import dask.config
from dask.system import CPU_COUNT
from distributed import Client, Future, KilledWorker, Scheduler, SpecCluster, Worker
from distributed import TimeoutError as DaskTimeoutError
from distributed.comm import inproc

from ._errors import ClusterError
from ._lead import Lead
from ._roster import SAME_PACKAGE, Roster
from ._shard import Shard
from ._worker import Failure, run_shard

_LOOPBACK = "127.0.0.1"
# Enough to keep every thread busy, and few enough that results do not pile up on the workers.
_SHARDS_PER_THREAD = 4
# A shard that crashes on more workers than this is itself at fault.
_MOST_CRASHES = 2
_SECONDS_BETWEEN_CHECKS = 1
_SECONDS_TO_FETCH = 10
_ALL_DIED = "every worker that tried it died"


@dataclass
class _Task:
    place: int
    shard: Shard
    # Those that Dask may give it to.
    workers: set[str] = field(default_factory=set)
    crashes: int = 0

    def count_crash(self, reason: str) -> None:
        self.crashes += 1
        if self.crashes > _MOST_CRASHES:
            raise ClusterError(f"a shard was given up, since {reason}")


class Pool:
    """Shards under way. The cluster is started or joined for the first, and left when `stack` closes."""

    def __init__(
        self, lead: Lead, scheduler: str | None, jobs: int | None, shards: int, version: str, stack: ExitStack
    ) -> None:
        self._lead = lead
        self._scheduler = scheduler
        self._version = version
        self._stack = stack
        threads = jobs or (1 if scheduler else CPU_COUNT)
        self._local_slots = min(threads, shards)
        self._jobs = threads if scheduler else threads // self._local_slots
        self._is_connected = False
        self._tasks: dict[Future[bytes | Failure], _Task] = {}
        self._finished: SimpleQueue[Future[bytes | Failure]] = SimpleQueue()

    def submit(self, place: int, shard: Shard) -> None:
        with _plain_errors():
            if not self._is_connected:
                self._connect()
            self._hand_out(_Task(place, shard))

    def is_full(self) -> bool:
        return self._is_connected and len(self._tasks) >= _SHARDS_PER_THREAD * self._roster.fit_threads()

    def is_empty(self) -> bool:
        return not self._tasks

    def take(self) -> tuple[int, Shard, bytes]:
        """Wait for any shard, and return it with its place and its archive."""
        with _plain_errors():
            while True:
                future = self._next_finished()
                task = self._tasks.pop(future)
                outcome = _fetch(future)
                future.release()
                if isinstance(outcome, bytes):
                    return task.place, task.shard, outcome
                if outcome is not None:
                    self._roster.leave_out(outcome.worker, outcome.problem)
                    if outcome.is_crash:
                        task.count_crash(f"it failed on {_MOST_CRASHES + 1} workers: {outcome.problem}")
                self._roster.refresh()
                self._hand_out(task)

    def _hand_out(self, task: _Task) -> None:
        # Dask would favour a bad worker, which fails at once and so is always free.
        task.workers = self._roster.fit_workers()
        arguments = (task.shard, self._version, os.getcwd(), self._jobs)
        future = self._client.submit(
            run_shard, *arguments, workers=sorted(task.workers), pure=False, priority=-task.place
        )
        self._tasks[future] = task
        future.add_done_callback(self._finished.put)

    def _next_finished(self) -> "Future[bytes | Failure]":
        while True:
            self._roster.refresh()
            self._move_stranded_tasks()
            try:
                future = self._finished.get(timeout=_SECONDS_BETWEEN_CHECKS)
            except Empty:
                continue
            # The old future of a moved task also ends up in the queue.
            if future in self._tasks:
                return future

    def _move_stranded_tasks(self) -> None:
        """Hand out again each task whose workers are all bad or gone. Dask would wait for them for ever."""
        fit = self._roster.fit_workers()
        for future, task in list(self._tasks.items()):
            if task.workers.isdisjoint(fit) and future.status == "pending":
                del self._tasks[future]
                future.cancel()
                if self._roster.have_all_gone(task.workers):
                    task.count_crash(_ALL_DIED)
                self._hand_out(task)

    def _connect(self) -> None:
        # Dask logs a traceback for each failure that is reported here in one line.
        logging.disable(logging.CRITICAL)
        cluster = self._scheduler or self._stack.enter_context(_local_cluster(self._local_slots))
        try:
            self._client: Client = self._stack.enter_context(Client(cluster, set_as_default=False))
        except (OSError, ValueError) as error:
            raise ClusterError(f"cannot reach the scheduler at {self._scheduler}: {error}") from error
        self._roster = Roster(self._client, self._lead, self._scheduler, self._version)
        self._roster.refresh()
        self._is_connected = True


def _fetch(future: "Future[bytes | Failure]") -> bytes | Failure | None:
    """A finished task's result, or None if its worker has died with it."""
    seconds = _SECONDS_TO_FETCH
    while future.status not in ("lost", "pending"):
        try:
            outcome: bytes | Failure = future.result(timeout=seconds)
            return outcome
        except DaskTimeoutError:
            # The result may just be large.
            seconds *= 2
    return None


def _local_cluster(slots: int) -> SpecCluster:
    """A cluster inside this process. Over TCP, every user of the machine could have it run code."""
    # Else Dask looks for a route to the internet, only to put that address into its names.
    inproc.global_manager._ip = _LOOPBACK
    # Dask opens a web server even without its dashboard. It gets no pages, and no fixed port.
    dask.config.set({"distributed.scheduler.http.routes": [], "distributed.worker.http.routes": []})
    private = {"protocol": "inproc://", "dashboard": False, "dashboard_address": f"{_LOOPBACK}:0"}
    # The work is done by child processes, so threads are enough to wait for them.
    worker = {"cls": Worker, "options": private | {"nthreads": slots, "memory_limit": 0}}
    return SpecCluster(workers={0: worker}, scheduler={"cls": Scheduler, "options": private})


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except ClusterError:
        raise
    except KilledWorker as error:
        raise ClusterError(f"a shard was given up, since {_ALL_DIED}") from error
    except Exception as error:
        cause = error.__cause__ or error
        if isinstance(cause, ImportError):
            raise ClusterError(f"{cause}; {SAME_PACKAGE}") from error
        raise ClusterError(f"the cluster failed: {' '.join(str(error).split()) or repr(error)}") from error
