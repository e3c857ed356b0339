"""The log of `kibitzer serve` loses no game, and ruins no file."""

import gzip
import json
import os
import resource
import shutil
import signal
import subprocess

import pytest

from support import ROOT
from support.other_json import OTHER_JSON, other_json
from support.serve_client import BEAST, assert_refused, pass_out, records_in


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


def assert_is_refused_untouched(binary, log):
    earlier = log.read_bytes()
    command = [binary, "serve", "--port", "0", "--log", log]
    done = subprocess.run(command, capture_output=True, text=True, timeout=20, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"error: {log}: " in done.stderr
    assert "games cannot be added to it" in done.stderr
    assert log.read_bytes() == earlier


def test_an_idle_table_closes_as_partial(serve, kibitzer, log):
    _, second = serve("--log", log, "--idle-time", 0.2).open("beast", "human")
    last = second.wait()
    assert (last["over"], last["scores"]) == (True, None)
    assert records_in(log) == [second.get("/record")]
    assert records_in(log)[0]["events"][-1] == {"type": "stop", "reason": "timeout", "seat": "P1"}
    assert "1 partial" in kibitzer("verify", log)


@pytest.mark.parametrize(
    ("name", "pack"),
    [("games.jsonl", bytes), ("unended.jsonl", bytes.rstrip), ("games.jsonl.gz", gzip.compress)],
)
def test_a_log_is_added_to_and_never_replaced(serve, kibitzer, tmp_path, name, pack):
    log = tmp_path / name
    log.write_bytes(pack(kibitzer("simulate", "bridge", "--log", "-").encode()))
    for total in (2, 3):
        earlier = log.read_bytes()
        server = serve("--log", log)
        pass_out(server)
        server.stop(signal.SIGKILL)
        assert log.read_bytes().startswith(earlier)
        assert f"{total} records: {total} legal" in kibitzer("verify", log)


@pytest.mark.parametrize(
    ("name", "form", "bytes_cut"), [("boards.pbn", "pbn", 0), ("games.jsonl.zst", "events", 9)]
)
def test_a_log_that_cannot_be_added_to_is_refused(binary, kibitzer, tmp_path, name, form, bytes_cut):
    log = tmp_path / name
    kibitzer("convert", ROOT / "fixtures/legal/contract-bridge.jsonl", "--to", form, "-o", log)
    whole = log.read_bytes()
    log.write_bytes(whole[: len(whole) - bytes_cut])
    assert_is_refused_untouched(binary, log)


@pytest.mark.parametrize(("name", "pack"), [("games.jsonl", bytes), ("games.jsonl.gz", gzip.compress)])
@pytest.mark.parametrize("kind", OTHER_JSON)
def test_json_that_is_no_log_of_lines_is_refused(binary, kibitzer, tmp_path, name, pack, kind):
    log = tmp_path / name
    log.write_bytes(pack(other_json(kibitzer, kind).encode()))
    assert_is_refused_untouched(binary, log)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_writes_open_games_as_partial(serve, kibitzer, log, how):
    server = serve("--log", log)
    pass_out(server)
    server.open("beast", "human")[0].move("c2")
    server.stop(how)
    assert server.process.returncode == -how
    assert records_in(log)[-1]["events"][-1] == {"type": "stop", "reason": "quit"}
    assert "2 records: 1 legal and 1 partial" in kibitzer("verify", log)
    assert json.loads(kibitzer("convert", log, "--game", "beast", "--to", "moves", "-o", "-"))["moves"] == [
        "c2"
    ]


def replace_by_a_copy(log):
    shutil.copy2(log, log.with_name("copy")).replace(log)


@pytest.mark.parametrize("name", ["games.jsonl", "games.jsonl.gz"])
@pytest.mark.parametrize(
    ("rotate", "games_left"),
    [
        pytest.param(os.remove, 0, id="removed"),
        pytest.param(lambda log: log.rename(log.with_name("old")), 0, id="renamed"),
        pytest.param(lambda log: os.truncate(log, 0), 0, id="emptied"),
        pytest.param(replace_by_a_copy, 1, id="replaced"),
    ],
)
def test_a_game_goes_to_the_file_that_has_the_name(serve, kibitzer, tmp_path, name, rotate, games_left):
    log = tmp_path / name
    server = serve("--log", log)
    log.chmod(0o600)
    pass_out(server)
    rotate(log)
    pass_out(server)
    assert f": {games_left + 1} legal." in kibitzer("verify", log)
    assert log.stat().st_mode & 0o777 == 0o600


def test_a_log_that_is_cut_in_mid_line_costs_only_the_cut_game(serve, kibitzer, log):
    server = serve("--log", log)
    pass_out(server)
    os.truncate(log, 100)
    pass_out(server)
    assert "1 legal and 1 unreadable" in kibitzer("verify", log, exits=(2,))


def test_games_wait_while_the_name_is_that_of_no_log(serve, kibitzer, log):
    server = serve("--log", log)
    tally = other_json(kibitzer, "tally")
    log.write_text(tally)
    records = [pass_out(server)[0].get("/record") for _ in range(2)]
    assert log.read_text() == tally
    assert str(log) in server.await_message("wait in memory")
    log.unlink()
    server.await_message("works again, and got 2 games")
    assert records_in(log) == records


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it needs Linux")
def test_games_wait_while_the_file_cannot_grow(serve, log):
    # Python ignores SIGXFSZ. If the server does too, a write past the limit fails as on a full disk.
    server = serve("--log", log, restore_signals=False)
    pass_out(server)
    earlier = log.read_bytes()
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (len(earlier) + 100, usual[1]))
    pass_out(server)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    pass_out(server)
    assert log.read_bytes() == earlier * 3
    assert "File too large" in server.stop()


def test_games_that_the_log_never_takes_are_printed_at_the_end(serve, log):
    server = serve("--log", log)
    log.write_text("precious")
    finished = pass_out(server)[0].get("/record")
    server.open("beast", "human")
    server.process.terminate()
    printed, said = server.process.communicate(timeout=120)
    first, second = map(json.loads, printed.splitlines())
    assert (first, second["game"]) == (finished, "beast")
    assert "standard output gets 2 games" in said
    assert log.read_text() == "precious"


def test_no_table_opens_while_1000_games_wait(serve, log):
    server = serve("--log", log)
    log.write_text("precious")
    seats = [server.open("zhajinhua", "human", rules={"seats": 2}, seed=1)[0] for _ in range(1000)]
    for seat in seats:
        assert seat.move("fold", 0).status == 200
    assert_refused(server.ask("/api/tables", server.key, BEAST), 503, "the log cannot be written")
    assert_refused(seats[0].ask("/next", {}), 503, "the log cannot be written")
    log.unlink()
    server.await_message("got 1,000 games")
    assert server.open("beast", "human")


def test_a_pipe_gets_every_game(serve, log):
    os.mkfifo(log)
    with subprocess.Popen(["cat", log], stdout=subprocess.PIPE, text=True) as reader:
        server = serve("--log", log)
        records = [pass_out(server)[0].get("/record") for _ in range(2)]
        server.stop()
        assert list(map(json.loads, reader.stdout)) == records
