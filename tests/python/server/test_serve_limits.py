"""`kibitzer serve` on a system that is short of descriptors or threads."""

import json
import os
import resource
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from support.serve_client import BEAST, assert_refused, pass_out, records_in

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it needs Linux")


def hold_connections(server, count):
    held = ExitStack()
    for _ in range(count):
        held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
    return held


def test_a_low_soft_limit_on_open_files_is_raised(serve):
    server = serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 512)))
    assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (512, 512)
    with hold_connections(server, 100):
        assert pass_out(server)[0].get()["over"]
    assert "warning" not in server.stop()


def test_without_descriptors_the_server_warns_and_still_logs(serve, tmp_path):
    log = tmp_path / "games.jsonl"
    server = serve("--log", log, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
    first, _ = server.open("zhajinhua", "human", rules={"seats": 2}, seed=1)
    with closing(HTTPConnection(server.host, timeout=120)) as early:
        early.connect()
        with hold_connections(server, 100):
            assert "Too many open files" in server.await_message(
                "warning: a connection could not be accepted"
            )
            log.unlink()
            move = json.dumps({"move": "fold", "version": 0})
            early.request("POST", "/api/seat/move", move, {"Authorization": f"Bearer {first.token}"})
            assert early.getresponse().status == 200
    assert first.get()["over"]
    server.stop()
    assert len(records_in(log)) == 1


def test_without_threads_the_server_warns_and_the_open_tables_go_on(serve):
    stack = 2**30
    server = serve(env=os.environ | {"RUST_MIN_STACK": str(stack)})
    first, _ = server.open("beast", "human")
    # There is now room for anything but another stack.
    pages = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[0])
    room = pages * resource.getpagesize() + stack // 2
    resource.prlimit(server.process.pid, resource.RLIMIT_AS, (room, room))
    assert_refused(server.ask("/api/tables", server.key, BEAST), 502, "could not be started")
    assert first.move("a1").status == 200
    assert "warning: a thread for a game could not be started" in server.stop()
