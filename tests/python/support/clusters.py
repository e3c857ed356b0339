"""Running `python -m kibitzer.cluster`, and real Dask clusters on 127.0.0.1."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress

CLUSTER = [sys.executable, "-m", "kibitzer.cluster"]
NO_DASHBOARD = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# On a slow machine, such a line may come between any two messages.
PROGRESS = re.compile(r" of [\d,]+ shards? done, ")


def start(program, *arguments, **options):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*program, *map(str, arguments)], **(pipes | options))


def outcome(process):
    """The exit code, the bytes of standard output, and the messages without progress."""
    try:
        output, messages = process.communicate(timeout=600)
    finally:
        process.kill()
    lines = messages.decode().splitlines(keepends=True)
    return process.returncode, output, "".join(line for line in lines if not PROGRESS.search(line))


def next_message(process):
    lines = (line.decode() for line in process.stderr)
    return next(line for line in lines if not PROGRESS.search(line))


def cluster(*arguments, **options):
    return outcome(start(CLUSTER, *arguments, **options))


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


def kill(process):
    """Ends a scheduler or a worker, with its process group, without warning, as a power cut would."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Dask:
    """A `dask scheduler`, and the workers added to it. They run in `folder`, and log to files there."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []
        contact = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", contact)
        wait_for(lambda: contact.exists() and contact.read_text().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def add_worker(self, **environment):
        log = self.folder / f"{len(self.processes)}.log"
        flags = ["--no-nanny", "--nthreads", 1, "--local-directory", self.folder]
        worker = self._start("worker", self.address, *flags, env=os.environ | environment)
        wait_for(lambda: "Registered to" in log.read_text())
        return worker

    def _start(self, *arguments, **options):
        with (self.folder / f"{len(self.processes)}.log").open("w") as log:
            options |= {"cwd": self.folder, "stdout": log, "stderr": log, "start_new_session": True}
            self.processes.append(start([sys.executable, "-m", "dask"], *arguments, *NO_DASHBOARD, **options))
        return self.processes[-1]

    def close(self):
        for process in self.processes:
            if process.returncode is None:
                kill(process)
