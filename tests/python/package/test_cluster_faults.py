"""`python -m kibitzer.cluster` when a worker, the scheduler or the user gives up.

`KIBITZER_CLUSTER_GAMES` enlarges the runs that are compared with the plain command.
"""

import os
import pty
import re
import signal
import socket
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from support.clusters import CLUSTER, Dask, cluster, kill, next_message, outcome, start, wait_for

pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")

RUN = ["simulate", "doudizhu", "-n", os.environ.get("KIBITZER_CLUSTER_GAMES", "30000"), "--seed", 9]
SHORT = ["simulate", "beast", "-n", 400, "--seed", 1, "--log", "-"]
ENDLESS = ["simulate", "doudizhu", "-n", "1e15", "--seed", 9]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def dask(tmp_path_factory):
    with closing(Dask(tmp_path_factory.mktemp("dask"))) as dask:
        yield dask


@pytest.fixture
def impatient(monkeypatch):
    """Shortens the wait for a scheduler, and for a good worker."""
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "3s")


@pytest.fixture
def launch():
    """A function that starts our command, which is ended after the test even if that fails."""
    processes = []

    def run(*arguments, **options):
        processes.append(start(CLUSTER, *arguments, **options))
        return processes[-1]

    yield run
    for process in processes:
        process.terminate()
        process.wait()


@pytest.fixture(scope="module")
def plain(kibitzer):
    return kibitzer(*RUN, "--csv", "-").encode()


@pytest.fixture
def wrapped(binary, tmp_path):
    """A function that gives the environment for a binary that runs some shell code first."""

    def wrap(code):
        script = tmp_path / "wrapper"
        script.write_text(f'#!/bin/sh\n{code}\nexec "{binary}" "$@"\n')
        script.chmod(0o755)
        return {"KIBITZER_BINARY": str(script)}

    return wrap


def simulators(process):
    """The children of a process that are running a shard."""
    try:
        children = psutil.Process(process.pid).children()
        return [child for child in children if "--json-reports" in child.cmdline()]
    except psutil.NoSuchProcess:
        return []


def test_a_local_cluster_prints_the_plain_bytes_and_shows_progress(plain, launch):
    screen, terminal = pty.openpty()
    process = launch(*RUN, "--csv", "-", stderr=terminal, env=os.environ | {"TERM": "xterm"})
    assert (process.communicate()[0], process.returncode) == (plain, 0)
    assert re.search(rb"\d+ of \d+ shards done, \w+ left", os.read(screen, 4096))


def test_a_worker_killed_in_mid_run_changes_nothing(plain, dask, wrapped, launch):
    # This worker finishes two shards and stalls in its third, so it is sure to die with work in hand.
    stall = '[ "$1" = simulate ] && echo >> begun && [ $(wc -l < begun) = 3 ] && touch stalled && sleep 600'
    victim = dask.add_worker(**wrapped(stall))
    dask.add_worker()
    process = launch(*RUN, "--csv", "-", "--scheduler", dask.address)
    wait_for(Path("stalled").exists)
    assert process.poll() is None
    kill(victim)
    assert outcome(process) == (0, plain, "")


def test_a_killed_binary_is_run_again(kibitzer, wrapped):
    run = ["simulate", "beast", "-n", 8, "--seed", 1]
    dies_once = wrapped('[ "$1" = simulate ] && mkdir died && kill -9 $$')
    assert cluster(*run, "-j", 1, env=os.environ | dies_once)[:2] == (0, kibitzer(*run).encode())
    assert Path("died").exists()


BAD_BINARIES = {
    "another version": ("echo kibitzer 0.0.1; exit", "it has kibitzer 0.0.1"),
    "crashing binary": ('[ "$1" = simulate ] && kill -9 $$', "kibitzer died with status -9"),
    # Under this limit a write fails as on a full disk.
    "full scratch": ("trap '' XFSZ; ulimit -f 1", "File too large"),
}


@pytest.fixture
def add_bad_worker(dask, wrapped, tmp_path):
    """A function that adds a worker with a fault, and returns what should be said of it."""

    def add(fault):
        if fault == "no binary":
            dask.add_worker(KIBITZER_BINARY="/no/such/program")
            return "/no/such/program, which is not a program"
        if fault == "no package":
            (tmp_path / "broken").mkdir()
            (tmp_path / "broken/kibitzer.py").write_text("raise ImportError('no kibitzer here')")
            dask.add_worker(PYTHONPATH=str(tmp_path / "broken"))
            return "no kibitzer here"
        if fault == "no scratch":
            others = set(dask.folder.glob("*/worker-*/"))
            dask.add_worker()
            (scratch,) = set(dask.folder.glob("*/worker-*/")) - others
            scratch.rename(tmp_path / "moved")
            return "No such file or directory"
        code, problem = BAD_BINARIES[fault]
        dask.add_worker(**wrapped(code))
        return problem

    return add


@pytest.mark.parametrize("fault", ["no binary", "no package", "no scratch", *BAD_BINARIES])
def test_one_bad_worker_is_left_out(kibitzer, dask, add_bad_worker, launch, monkeypatch, fault):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "120s")
    problem = add_bad_worker(fault)
    process = launch(*SHORT, "--scheduler", dask.address, bufsize=0)
    # The good worker comes second, so the bad one is sure to be tried.
    warning = next_message(process)
    assert warning.startswith("warning: leaving out worker tcp://127.0.0.1:")
    assert problem in warning
    dask.add_worker()
    assert outcome(process) == (0, kibitzer(*SHORT).encode(), "")


def test_a_worker_without_the_bots_program_is_left_out(kibitzer, dask, tmp_path, monkeypatch):
    dask.add_worker()
    bot = tmp_path / "first-move"
    bot.write_text(f"#!{sys.executable}\nimport kibitzer\nkibitzer.run_bot(lambda _, legal: legal[0])\n")
    bot.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    dask.add_worker()
    run = ["simulate", "bridge", "-n", 64, "--seed", 1, "-p", "exec:first-move", "--csv", "-"]
    status, table, message = cluster(*run, "--scheduler", dask.address)
    assert (status, table.decode()) == (0, kibitzer(*run))
    assert message.endswith("the bot's program first-move is missing there\n")


def test_a_worker_without_the_bots_script_is_left_out(kibitzer, dask, launch):
    script = Path("bot.py")
    script.write_text("import kibitzer; kibitzer.run_bot(lambda _, legal: legal[0])")
    run = ["simulate", "bridge", "--seed", 1, "-p", f"exec:{sys.executable} bot.py", "--csv", "-"]
    process = launch(*run, "--scheduler", dask.address, bufsize=0)
    assert next_message(process).startswith("Waiting for a worker")
    script.rename("elsewhere")
    dask.add_worker()
    assert next_message(process).endswith("the bot's file bot.py is missing there\n")
    Path("elsewhere").rename(script)
    dask.add_worker()
    assert outcome(process) == (0, kibitzer(*run).encode(), "")


def test_a_binary_that_always_dies_ends_the_run(wrapped):
    dies = wrapped('[ "$1" = simulate ] && kill -INT $$')
    status, text, message = cluster(*SHORT, env=os.environ | dies)
    assert (status, text) == (2, b"")
    assert message.endswith("kibitzer died with status -2; no other worker is fit\n")


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGKILL), (os.kill, signal.SIGTERM)]
)
def test_a_killed_worker_leaves_no_process(dask, launch, send, number):
    worker = dask.add_worker()
    # This bot never reads, so it does not notice that the binary has gone.
    launch(*ENDLESS, "-p", "exec:sh -c 'touch started; sleep 600'", "--scheduler", dask.address)
    wait_for(Path("started").exists)
    descendants = psutil.Process(worker.pid).children(recursive=True)
    try:
        send(worker.pid, number)
        wait_for(lambda: not any(map(is_alive, descendants)), seconds=15)
    finally:
        for process in descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def test_a_new_worker_takes_over_from_the_only_one(kibitzer, dask, wrapped, launch):
    victim = dask.add_worker(**wrapped('[ "$1" = simulate ] && touch stalled && sleep 600'))
    process = launch(*SHORT, "--scheduler", dask.address)
    wait_for(Path("stalled").exists)
    kill(victim)
    dask.add_worker()
    assert outcome(process)[:2] == (0, kibitzer(*SHORT).encode())


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize("joins_late", [False, True])
def test_a_worker_with_another_version_is_refused(dask, wrapped, launch, joins_late):
    old = wrapped("echo kibitzer 0.0.1; exit")
    if not joins_late:
        dask.add_worker(**old)
    process = launch(*RUN, "--scheduler", dask.address)
    if joins_late:
        assert next_message(process).startswith("Waiting for a worker")
        dask.add_worker(**old)
    status, text, message = outcome(process)
    assert (status, text) == (2, b"")
    assert message.splitlines()[-1].startswith("error: worker tcp://127.0.0.1:")
    assert "it has kibitzer 0.0.1, and this machine has kibitzer" in message


def test_a_local_cluster_is_private_and_ctrl_c_leaves_nothing_behind(launch):
    process = launch(*ENDLESS, "--csv", "summary.csv", start_new_session=True)
    running = wait_for(lambda: simulators(process))
    sockets = psutil.Process(process.pid).net_connections()
    listening = [each.laddr for each in sockets if each.status == "LISTEN"]
    assert {address.ip for address in listening} == {"127.0.0.1"}
    # These are Dask's web servers, without a page. None speaks the protocol that runs code.
    for address in listening:
        with closing(HTTPConnection(*address, timeout=60)) as web:
            web.request("GET", "/health")
            assert web.getresponse().status == 404
    os.killpg(process.pid, signal.SIGINT)
    assert outcome(process) == (130, b"", "Interrupted.\n")
    assert not any(child.is_running() for child in running)
    assert not list(Path().iterdir())


def test_workers_stop_with_the_run_and_the_run_with_the_scheduler(dask, launch):
    worker = dask.add_worker()
    process = launch(*ENDLESS, "--scheduler", dask.address)
    wait_for(lambda: simulators(worker))
    process.terminate()
    assert outcome(process)[0] == 130
    wait_for(lambda: not simulators(worker), seconds=20)

    impatient = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}
    process = launch(*ENDLESS, "--scheduler", dask.address, "--log", "games.jsonl", env=impatient)
    wait_for(lambda: simulators(worker))
    kill(dask.scheduler)
    status, _, message = outcome(process)
    assert (status, message.count("\n"), list(Path().iterdir())) == (2, 1, [])
    assert message.startswith("error: the cluster failed")


def test_an_unreachable_scheduler_gets_one_line(monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "1s")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        status, _, message = cluster(*RUN, "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}")
    assert (status, message.count("\n")) == (2, 1)
    assert message.startswith("error: cannot reach the scheduler at 127.0.0.1:")


@pytest.mark.usefixtures("impatient")
def test_a_worker_without_the_package_is_refused(dask, tmp_path):
    Path("kibitzer.py").write_text("raise ImportError('no kibitzer here')")
    dask.add_worker(PYTHONPATH=str(tmp_path))
    status, _, message = cluster(*RUN, "--scheduler", dask.address, cwd=dask.folder)
    assert (status, message.count("error: ")) == (2, 1)
    assert "every worker need the same kibitzer-games" in message


@pytest.mark.usefixtures("impatient")
def test_a_worker_that_sees_another_file_is_refused(dask, launch):
    log = Path("games.jsonl")
    log.write_text("{}")
    process = launch("verify", log, "--scheduler", dask.address)
    assert next_message(process).startswith("Waiting for a worker")
    log.write_text("{} {}")
    dask.add_worker()
    status, _, message = outcome(process)
    assert status == 2
    assert "games.jsonl is missing or different there" in message
