"""Which of a cluster's workers may be given shards."""

import time

import dask.config
from dask.utils import parse_timedelta
from distributed import Client

from ._errors import ClusterError
from ._lead import Lead
from ._worker import binary_problem

SAME_PACKAGE = "the scheduler and every worker need the same kibitzer-games as this machine"
_SECONDS_BETWEEN_LOOKS = 0.5


class Roster:
    """Each worker is checked before its first shard, and left out for the rest of the run once it fails."""

    def __init__(self, client: Client, lead: Lead, scheduler: str | None, version: str) -> None:
        self._lead = lead
        self._client = client
        self._scheduler = scheduler
        self._version = version
        timeout = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
        # The seconds to wait for a good worker while there are only bad ones. None joins a local cluster.
        self._patience = timeout if scheduler else 0
        # A worker is known by its address.
        self._threads: dict[str, int] = {}
        self._checked: set[str] = set()
        self._problems: dict[str, str] = {}

    def fit_workers(self) -> set[str]:
        return self._threads.keys() - self._problems.keys()

    def fit_threads(self) -> int:
        return sum(self._threads[worker] for worker in self.fit_workers())

    def have_all_gone(self, workers: set[str]) -> bool:
        return self._threads.keys().isdisjoint(workers)

    def leave_out(self, worker: str, problem: str) -> None:
        if worker not in self._problems:
            self._problems[worker] = problem
            self._lead.say("warning", f"leaving out worker {worker}: {problem}")

    def refresh(self) -> None:
        """Learn who has joined and who has gone. If no worker is fit, wait for one."""
        self._look()
        if not self._threads:
            self._lead.say("remark", f"Waiting for a worker to join {self._scheduler}.")
        deadline = time.monotonic() + self._patience
        while not self.fit_workers():
            if not self._threads:
                # An empty cluster may be waiting for its machines, which can take any time.
                deadline = time.monotonic() + self._patience
            elif time.monotonic() >= deadline:
                worker = next(iter(self._threads))
                raise ClusterError(f"worker {worker}: {self._problems[worker]}; no other worker is fit")
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            self._look()

    def _look(self) -> None:
        self._threads = self._client.nthreads()
        newcomers = sorted(self._threads.keys() - self._checked)
        if not newcomers:
            return
        self._checked.update(newcomers)
        answers = self._client.run(binary_problem, self._version, workers=newcomers, on_error="return")
        for worker, problem in answers.items():
            if isinstance(problem, OSError):
                self.leave_out(worker, f"it cannot be reached: {problem}")
            elif problem is not None:
                self.leave_out(worker, f"{problem}; {SAME_PACKAGE}")
