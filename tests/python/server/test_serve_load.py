"""Many tables at once on one server, whose log is compared with what the clients saw.

Every move races with a second request: a copy, another move, or one with an old version. Just one of the two
must be accepted, and the log must have it in its place. `scripts/check serve` plays 200 tables.
"""

import json
import random
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPException
from pathlib import Path

from support import size
from support.serve_client import Seat, receive

TABLES = size(10, 200)
MOST_MEBIBYTES = 200


@dataclass
class Table:
    """What a client knows of its table."""

    # The name of its first player, by which its record is found.
    name: str
    seats: dict[str, Seat]
    # The moves that the server accepted, each after its place among all the moves of the game.
    accepted: list[tuple[int, str]] = field(default_factory=list)
    # The seconds that each took to be answered.
    waits: list[float] = field(default_factory=list)
    last_state: dict | None = None


def open_tables(server):
    games = server.ask("/api/games", server.key).body["games"]
    tables = []
    for number in range(TABLES):
        lap, place = divmod(number, len(games))
        game, name = games[place], f"table {number}"
        # At half of the tables, every second seat is a built-in player's.
        pair = ["human", "greedy" if lap % 2 else "human"]
        players = [pair[seat % 2] for seat in range(game["usual_seats"])]
        seats = server.open(game["name"], *players, seed=number, names=[name])
        tables.append(Table(name, {seat.get()["seat"]: seat for seat in seats}))
    return tables


def race(table, state, chance):
    """Sends two moves before it reads either answer."""
    move = {"move": chance.choice(state["legal"]), "version": state["version"]}
    rivals = [move, move | {"move": chance.choice(state["legal"])}]
    if state["version"] > 0:
        rivals.append(move | {"version": state["version"] - 1})
    offers = chance.sample([move, chance.choice(rivals)], 2)
    seat = table.seats[state["seat"]]
    started = time.perf_counter()
    connections = [seat.server.send("/api/seat/move", seat.token, offer) for offer in offers]
    statuses = [receive(connection).status for connection in connections]
    table.waits.append(time.perf_counter() - started)
    assert sorted(statuses) == [200, 409], f"{table.name}: {offers}"
    winner = offers[statuses.index(200)]
    assert winner["version"] == state["version"], f"{table.name}: an old version was accepted"
    table.accepted.append((len(state["view"]["history"]), winner["move"]))


def play(table):
    chance = random.Random(table.name)
    first_seat = next(iter(table.seats.values()))
    state = first_seat.get()
    while not state["over"]:
        if state["legal"]:
            race(table, state, chance)
        elif state["to_act"] in table.seats:
            race(table, table.seats[state["to_act"]].get(), chance)
        state = first_seat.get(f"?after={state['version']}")
    table.last_state = state


@contextmanager
def playing(server, tables):
    """Gives the games as they end. Then it kills the server, which frees any client that still waits."""
    with ThreadPoolExecutor(len(tables)) as pool:
        try:
            yield as_completed([pool.submit(play, table) for table in tables])
        finally:
            server.process.kill()
            assert "panicked" not in server.process.communicate()[1]


def peak_mebibytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) / 1024


def read_log(binary, log):
    """The games as move lists, by the names of their tables. `convert` fails unless all are legal."""
    # A kill can cut short the line that is being written. No client has seen that game end.
    whole_lines = log.read_bytes().rpartition(b"\n")[0]
    command = [binary, "convert", "-", "--to", "moves", "-o", "-"]
    records = list(map(json.loads, subprocess.check_output(command, input=whole_lines).splitlines()))
    by_name = {next(iter(record["players"].values())): record for record in records}
    assert len(by_name) == len(records), "a game is in the log twice"
    return by_name


def assert_logged(tables, records):
    for table in tables:
        record, history = records[table.name], table.last_state["view"]["history"]
        assert record["scores"] == table.last_state["scores"], table.name
        assert record["moves"] == [turn["move"] for turn in history], table.name
        assert all(record["moves"][place] == move for place, move in table.accepted), table.name
        # The declarer also plays dummy's cards.
        if record["game"] != "contract-bridge":
            of_clients = [place for place, turn in enumerate(history) if turn["seat"] in table.seats]
            assert of_clients == [place for place, _ in table.accepted], table.name


def test_racing_clients_lose_and_double_no_move(serve, binary, tmp_path):
    log = tmp_path / "games.jsonl"
    server = serve("--log", log)
    tables = open_tables(server)
    with playing(server, tables) as games:
        for game in games:
            game.result()
        peak = peak_mebibytes(server)
    assert_logged(tables, read_log(binary, log))
    print(f"{TABLES} tables, {sum(len(table.accepted) for table in tables):,} moves, {peak:.0f} MiB at most")
    assert peak <= MOST_MEBIBYTES


def test_a_kill_loses_no_game_that_a_client_saw_end(serve, binary, tmp_path):
    log = tmp_path / "games.jsonl"
    server = serve("--log", log)
    tables = open_tables(server)
    with playing(server, tables) as games:
        for _ in range(TABLES // 3):
            next(games).result()
    for game in games:
        # The other clients lose their connections.
        if not isinstance(game.exception(), OSError | HTTPException):
            game.result()
    ended = [table for table in tables if table.last_state]
    assert_logged(ended, read_log(binary, log))
    print(f"killed with {TABLES - len(ended)} tables in play, and {len(ended)} seen to end")


def test_tables_of_experts_lose_no_move(serve, binary, tmp_path):
    log = tmp_path / "games.jsonl"
    server = serve("--log", log)
    games = server.ask("/api/games", server.key).body["games"]
    tables = []
    for number in range(TABLES):
        name = f"table {number}"
        [seat] = server.open(games[number % len(games)]["name"], "human", "expert", seed=number, names=[name])
        tables.append(Table(name, {seat.get()["seat"]: seat}))
    with playing(server, tables) as ending:
        for game in ending:
            game.result()
        peak = peak_mebibytes(server)
    assert_logged(tables, read_log(binary, log))
    waits = sorted(wait for table in tables for wait in table.waits)
    median, slow = (1000 * waits[int(share * len(waits))] for share in (0.5, 0.99))
    print(
        f"{len(waits):,} moves, answered in {median:.0f} ms and 99% in {slow:.0f} ms; {peak:.0f} MiB at most"
    )


def test_a_move_is_answered_while_every_core_thinks_for_other_tables(serve):
    server = serve("--jobs", 1)
    # Each of these thinks for a second or more, and all of them would take minutes.
    busy = [server.open("beast", "expert:500000", "human")[0] for _ in range(100)]
    [seat] = server.open("beast", "human", "greedy")
    assert seat.play_out()["over"]
    assert not busy[-1].get()["legal"], "it has not yet had its turn to think"
