#!/usr/bin/env python3
"""Play many tables at once on a `kibitzer serve` of its own, and compare the log with what the clients saw.

Usage: scripts/check-serve.py BINARY [TABLES]

Every move races with a second request: a copy, another move, or one with an old version. Just one of the two
must be accepted, and the log must have it in its place. A second round kills the server in mid-play, after
which the log must hold every game that a client saw end. TABLES is 200 by default. Needs Linux, for /proc.
"""

import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

MOST_MEBIBYTES = 200
Json = dict[str, Any]


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {fault}")


@dataclass
class Server:
    process: subprocess.Popen[str]
    host: str
    key: str

    def send(self, path: str, secret: str, body: object = None) -> HTTPConnection:
        connection = HTTPConnection(self.host, timeout=120)
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        connection.request(method, path, text, {"Authorization": f"Bearer {secret}"})
        return connection

    def ask(self, path: str, secret: str, body: object = None) -> Json:
        status, answer = receive(self.send(path, secret, body))
        require(status in (200, 201), f"{path} answered {status}: {answer}")
        return answer

    def peak_mebibytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) / 1024


def receive(connection: HTTPConnection) -> tuple[int, Json]:
    with closing(connection):
        response = connection.getresponse()
        return response.status, json.loads(response.read())


@contextmanager
def serving(binary: str, log: Path) -> Iterator[Server]:
    command = [binary, "serve", "--port", "0", "--log", str(log)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = urlsplit(process.stdout.readline().strip())
            require(address.fragment, "the server did not start")
            yield Server(process, address.netloc, address.fragment)
        finally:
            process.kill()


@dataclass
class Table:
    """What a client knows of its table."""

    # The name of its first player, by which its record is found.
    name: str
    tokens: dict[str, str]
    # The moves that the server accepted, each after its place among all the moves of the game.
    accepted: list[tuple[int, str]] = field(default_factory=list)
    last_state: Json | None = None


def open_tables(server: Server, count: int) -> list[Table]:
    games = server.ask("/api/games", server.key)["games"]
    tables = []
    for number in range(count):
        lap, place = divmod(number, len(games))
        game, name = games[place], f"table {number}"
        # At half of the tables, every second seat is a built-in player's.
        pair = ["human", "greedy" if lap % 2 else "human"]
        seats = [pair[seat % 2] for seat in range(game["usual_seats"])]
        order = {"game": game["name"], "seats": seats, "seed": number, "names": [name]}
        tables.append(Table(name, server.ask("/api/tables", server.key, order)["tokens"]))
    return tables


def race(server: Server, table: Table, state: Json, chance: random.Random) -> None:
    """Sends two moves before it reads either answer."""
    move = {"move": chance.choice(state["legal"]), "version": state["version"]}
    rivals = [move, move | {"move": chance.choice(state["legal"])}]
    if state["version"] > 0:
        rivals.append(move | {"version": state["version"] - 1})
    offers = chance.sample([move, chance.choice(rivals)], 2)
    connections = [server.send("/api/seat/move", table.tokens[state["seat"]], offer) for offer in offers]
    statuses = [receive(connection)[0] for connection in connections]
    require(sorted(statuses) == [200, 409], f"{table.name}: {offers} were answered {statuses}")
    winner = offers[statuses.index(200)]
    require(winner["version"] == state["version"], f"{table.name}: an old version was accepted")
    table.accepted.append((len(state["view"]["history"]), winner["move"]))


def play(server: Server, table: Table) -> None:
    chance = random.Random(table.name)
    token = next(iter(table.tokens.values()))
    state = server.ask("/api/seat", token)
    while not state["over"]:
        if state["legal"]:
            race(server, table, state, chance)
        elif state["to_act"] in table.tokens:
            race(server, table, server.ask("/api/seat", table.tokens[state["to_act"]]), chance)
        state = server.ask(f"/api/seat?after={state['version']}", token)
    table.last_state = state


def read_log(binary: str, log: Path) -> dict[str, Json]:
    """The games as move lists, by the names of their tables. `convert` fails unless all are legal."""
    # A kill can cut short the line that is being written. No client has seen that game end.
    whole_lines = log.read_bytes().rpartition(b"\n")[0]
    command = [binary, "convert", "-", "--to", "moves", "-o", "-"]
    done = subprocess.run(command, input=whole_lines, capture_output=True, check=False)
    require(done.returncode == 0, f"the log is not sound: {done.stderr.decode()}")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    by_name = {next(iter(record["players"].values())): record for record in records}
    require(len(by_name) == len(records), "a game is in the log twice")
    return by_name


def compare(table: Table, records: dict[str, Json]) -> None:
    require(table.name in records, f"{table.name} is not in the log")
    record, history = records[table.name], table.last_state["view"]["history"]
    require(record["scores"] == table.last_state["scores"], f"{table.name}: the log has other scores")
    require(record["moves"] == [turn["move"] for turn in history], f"{table.name}: the log has other moves")
    logged = [pair for pair in enumerate(record["moves"]) if history[pair[0]]["seat"] in table.tokens]
    require(logged == table.accepted, f"{table.name}: {table.accepted} were accepted, and {logged} logged")


def start_playing(pool: ThreadPoolExecutor, server: Server, tables: list[Table]) -> Iterator[Future[None]]:
    return as_completed([pool.submit(play, server, table) for table in tables])


def check_full_games(binary: str, count: int, log: Path) -> None:
    with ThreadPoolExecutor(count) as pool, serving(binary, log) as server:
        start = time.monotonic()
        tables = open_tables(server, count)
        for game in start_playing(pool, server, tables):
            game.result()
        seconds, peak = time.monotonic() - start, server.peak_mebibytes()
    records = read_log(binary, log)
    for table in tables:
        compare(table, records)
    moves = sum(len(table.accepted) for table in tables)
    print(f"{count} tables at once: {moves:,} moves in {seconds:.0f} s, none lost or doubled.")
    print(f"The server's peak memory: {peak:.0f} MiB, of {MOST_MEBIBYTES} allowed.", flush=True)
    require(peak <= MOST_MEBIBYTES, "the server took too much memory")


def check_kill(binary: str, count: int, log: Path) -> None:
    with ThreadPoolExecutor(count) as pool, serving(binary, log) as server:
        tables = open_tables(server, count)
        games = start_playing(pool, server, tables)
        for _ in range(max(count // 3, 1)):
            next(games).result()
        server.process.kill()
        for game in games:
            # The other clients lose their connections.
            if not isinstance(game.exception(), OSError | HTTPException):
                game.result()
    ended = [table for table in tables if table.last_state]
    records = read_log(binary, log)
    for table in ended:
        compare(table, records)
    print(f"Killed with {count - len(ended)} tables in play: the log has all {len(ended)} games seen to end.")


def main(binary: str, tables: str = "200") -> None:
    with TemporaryDirectory() as folder:
        check_full_games(binary, int(tables), Path(folder, "full.jsonl"))
        check_kill(binary, int(tables), Path(folder, "killed.jsonl"))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
