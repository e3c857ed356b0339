"""A client of `kibitzer serve` without a browser. It starts each server itself, on the loopback."""

import json
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from support import ROOT

SEAT_ORDER = ["N", "E", "S", "W", "P1", "P2", "P3", "P4"]
BEAST = {"game": "beast", "seats": ["human"]}


def receive(connection):
    with closing(connection):
        response = connection.getresponse()
        text = response.read().decode()
    body = json.loads(text) if response.headers["Content-Type"] == "application/json" else None
    return SimpleNamespace(status=response.status, headers=response.headers, text=text, body=body)


class Server:
    def __init__(self, binary, *flags, **options):
        command = [binary, "serve", "--port", "0", *map(str, flags)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()[1]
        parts = urlsplit(self.address)
        self.key = parts.fragment
        if "--origin" in flags:
            parts = urlsplit(self.process.stderr.readline().split()[-1])
        self.host, self.port = parts.netloc, parts.port

    def send(self, path, secret=None, body=None, method=None, **headers):
        """Sends by default a GET, or a POST if there is a body, and leaves the answer to be received."""
        if secret is not None:
            headers["Authorization"] = f"Bearer {secret}"
        if isinstance(body, dict):
            body = json.dumps(body).encode()
        connection = HTTPConnection(self.host, timeout=120)
        connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
        return connection

    def ask(self, path, secret=None, body=None, **headers):
        return receive(self.send(path, secret, body, **headers))

    def open(self, game, *seats, **fields):
        """The people's seats at a new table."""
        answer = self.ask("/api/tables", self.key, {"game": game, "seats": seats, **fields})
        assert answer.status == 201, answer.text
        tokens = answer.body["tokens"]
        return [Seat(self, tokens[seat]) for seat in SEAT_ORDER if seat in tokens]

    def await_message(self, words):
        """The next line of standard error that has these words."""
        deadline = threading.Timer(60, self.process.kill)
        deadline.start()
        line = next((line for line in self.process.stderr if words in line), None)
        deadline.cancel()
        assert line, f"the server never said `{words}`"
        return line

    def stop(self, how=signal.SIGINT):
        """Returns what was written to standard error."""
        self.process.send_signal(how)
        return self.process.communicate(timeout=120)[1]


class Seat:
    def __init__(self, server, token):
        self.server, self.token = server, token

    def ask(self, route, body=None):
        return self.server.ask(f"/api/seat{route}", self.token, body)

    def get(self, route=""):
        answer = self.ask(route)
        assert answer.status == 200, answer.text
        return answer.body

    def move(self, move, version=None):
        version = self.get()["version"] if version is None else version
        return self.ask("/move", {"move": move, "version": version})

    def wait(self):
        """The state once this seat is due or the game is over."""
        state = self.get()
        while not state["legal"] and not state["over"]:
            state = self.get(f"?after={state['version']}")
        return state

    def play_out(self):
        """Makes the first legal move until the game is over."""
        while not (state := self.wait())["over"]:
            assert self.move(state["legal"][0], state["version"]).status == 200
        return state


@pytest.fixture
def serve(binary):
    """A function that starts a server with some flags, and any options of `Popen`."""
    servers = []

    def start(*flags, **options):
        servers.append(Server(binary, *flags, **options))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.returncode is None:
            assert "panicked" not in server.stop()


def records_in(log):
    return [json.loads(line) for line in log.read_text().splitlines()]


def faulty_bot(mode):
    return "mine=" + shlex.join([sys.executable, str(ROOT / "tests/bots/faulty.py"), mode])


def pass_out(server):
    """The shortest game: three people pass in Dou Dizhu."""
    seats = server.open("doudizhu", "human", seed=1)
    for seat in seats:
        assert seat.move("pass").status == 200
    return seats


def assert_refused(answer, status, cause):
    assert answer.status == status, answer.text
    assert cause in answer.body["message"]
