"""`run_bot`, in real matches."""

import csv
import io
import json
import shlex
import subprocess
import sys

import pytest

CHATTY = """
import os, random, kibitzer
print("loading")

def choose(view, legal):
    print("thinking")
    os.system("echo from a child")
    return random.choice(legal), f"{view['seat']} had {len(legal)}"

kibitzer.run_bot(choose, name="chatty", on_start=lambda seed: print("seed", seed))
"""
RANDOM = "import random, kibitzer; kibitzer.run_bot(lambda view, legal: random.choice(legal))"


@pytest.fixture
def bot(tmp_path, monkeypatch):
    """A function that saves a script, and returns it as a player."""
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)

    def save(source):
        script = tmp_path / "my_bot.py"
        script.write_text(source)
        return "exec:" + shlex.join([sys.executable, str(script)])

    return save


def simulate(binary, player):
    command = [binary, "simulate", "bridge", "--seed", "1", "-p", player, "-p", "random", "--log", "-"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("game", ["bridge", "contract-bridge", "doudizhu", "beast"])
def test_a_bot_that_uses_random_is_level_with_itself(kibitzer, bot, tmp_path, game):
    player, log = bot(RANDOM), tmp_path / "games.jsonl"
    table = kibitzer("match", game, player, player, "-n", 10, "--seed", 1, "--log", log, "--csv", "-")
    (row,) = csv.DictReader(io.StringIO(table))
    assert (row["forfeits"], float(row["points"])) == ("0", 0)
    assert f"{row['games']} legal." in kibitzer("verify", log)
    assert set(json.loads(log.read_text().splitlines()[0])["players"].values()) == {"my_bot"}


def test_notes_reach_the_log_and_prints_standard_error(binary, bot):
    done = simulate(binary, bot(CHATTY))
    assert done.returncode == 0, done.stderr
    record = json.loads(done.stdout)
    notes = [event["note"] for event in record["events"] if "note" in event]
    assert (record["players"]["N"], len(notes), notes[-1]) == ("chatty", 13, "N had 1")
    loading, seed, *turns = done.stderr.splitlines()
    assert (loading, turns) == ("loading", ["thinking", "from a child"] * 13)
    assert seed.removeprefix("seed ").isdigit()


@pytest.mark.parametrize(
    ("result", "message"),
    [("0", "must return a move or (move, note) as text, not 0"), ("1 / 0", "ZeroDivisionError")],
)
def test_a_faulty_function_forfeits_and_says_why(binary, bot, result, message):
    done = simulate(binary, bot(f"import kibitzer; kibitzer.run_bot(lambda view, legal: {result})"))
    assert done.returncode == 1
    assert message in done.stderr
    assert json.loads(done.stdout)["events"][-1]["reason"] == "crash"


DOUBLER = """
import json, kibitzer

def choose(view, legal):
    if view["phase"] == "doubling":
        return "double", json.dumps([legal, view["times"]])
    return {"bidding": "grab", "play": legal[0]}[view["phase"]]

kibitzer.run_bot(choose)
"""


def test_a_bot_grabs_and_sees_who_has_doubled(binary, bot):
    command = [binary, "simulate", "doudizhu", "--rules", "app", "-p", bot(DOUBLER), "--log", "-"]
    events = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["events"]
    assert events[5] == {"type": "landlord", "seat": "P1", "stake": 8}
    legal = ["times 1", "times 2", "times 4"]
    assert [json.loads(event["note"]) for event in events[6:9]] == [
        [legal, {"P1": None, "P2": None, "P3": None}],
        [legal, {"P1": None, "P2": 2, "P3": None}],
        [legal, {"P1": None, "P2": 2, "P3": 2}],
    ]
