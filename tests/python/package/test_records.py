"""`read`, `verify` and a record's decisions agree with the commands, and with what a bot is sent."""

import csv
import gzip
import json
import pickle
import shlex
import sys

import numpy as np
import pytest

from kibitzer import read, verify
from support import ROOT
from support.playing import GAMES, finished

FIXTURES = ROOT / "fixtures"

# It plays at random, and adds each turn to a file.
ECHOING_BOT = """
import json, random, sys
import kibitzer

def choose(view, legal):
    move = random.choice(legal)
    with open(sys.argv[1], "a") as turns:
        print(json.dumps({"view": view, "legal": legal, "move": move}), file=turns)
    return move

kibitzer.run_bot(choose, name="echo")
""".strip()


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("name", ["legal", "illegal", "boards.pbn", "match.lin"])
def test_read_judges_as_the_command_does(kibitzer, name):
    rows = csv.DictReader(kibitzer("verify", FIXTURES / name, "--csv=-", exits=(0, 1, 2)).splitlines())
    for record, row in zip(read(FIXTURES / name), rows, strict=True):
        for field in "file", "line", "game", "verdict", "rule", "event":
            value = getattr(record, field)
            assert row[field] == ("" if value is None else str(value))
        # The command puts a board's number first.
        assert row["message"].endswith(record.message) if record.message else not row["message"]


def test_read_takes_several_paths_compression_and_an_encoding(tmp_path):
    record = json.loads(finished("beast").to_json())
    record |= {"players": {"P1": "小明", "P2": "Ann"}, "meta": {"room": 4}}
    path = tmp_path / "games.jsonl.gz"
    path.write_bytes(gzip.compress(json.dumps(record, ensure_ascii=False).encode("gbk")))
    first, *others = read(path, str(FIXTURES / "legal/bridge.jsonl"), encoding="gbk")
    assert (first.players, first.meta) == (record["players"], record["meta"])
    assert {other.game for other in others} == {"bridge"}


def test_verify_takes_text_bytes_or_a_dict():
    table = finished("doudizhu")
    text = table.to_json()
    for record in map(verify, [text, text.encode(), json.loads(text)]):
        assert (record.verdict, record.rule, record.event, record.message) == ("legal", None, None, None)
        assert record.scores == table.scores


@pytest.mark.parametrize("text", ["", "{", "[]", '{"game": "chess"}', b"\xff"])
def test_what_is_no_record_is_unreadable(text):
    record = verify(text)
    assert (record.verdict, record.scores, record.decisions()) == ("unreadable", None, [])
    assert record.message


def test_bad_input_names_its_cause(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        list(read(tmp_path / "absent.jsonl"))
    (tmp_path / "empty.jsonl").touch()
    with pytest.raises(ValueError, match="empty"):
        list(read(tmp_path / "empty.jsonl"))
    with pytest.raises(ValueError, match="klingon"):
        read(FIXTURES / "boards.pbn", encoding="klingon")
    with pytest.raises(TypeError, match="not int"):
        read(3)
    with pytest.raises(TypeError, match="not list"):
        verify([])


@pytest.mark.parametrize("game", GAMES)
def test_decisions_are_what_a_bot_was_sent(kibitzer, tmp_path, game):
    log, turns = tmp_path / "games.jsonl", tmp_path / "turns.jsonl"
    bot = "exec:" + shlex.join([sys.executable, "-c", ECHOING_BOT, str(turns)])
    kibitzer("simulate", game, "--seed=1", "-n3", "--jobs=1", "-p", bot, "--log", log)

    sent = iter(json_lines(turns.read_text()))
    for record, logged in zip(read(log), json_lines(log.read_text()), strict=True):
        for decision in record.decisions():
            turn = next(sent)
            seat = turn["view"]["seat"]
            event = logged["events"][decision.pop("event")]
            assert event["seat"] == turn["view"].get("playing_for", seat)
            assert decision == turn | {"seat": seat, "player": "echo", "score": record.scores[seat]}
    assert next(sent, None) is None


@pytest.mark.parametrize("skip_forced", [False, True])
@pytest.mark.parametrize("name", [*(f"legal/{game}.jsonl" for game in GAMES), "boards.pbn", "match.lin"])
def test_convert_writes_the_same_decisions(kibitzer, name, skip_forced):
    path = FIXTURES / name
    flags = ["--skip-forced"] if skip_forced else []
    expected = [
        {"file": str(path), "record": number, **decision}
        for number, record in enumerate(read(path))
        if record.verdict in ("legal", "partial")
        for decision in record.decisions(skip_forced)
    ]
    written = kibitzer("convert", path, "--to=decisions", *flags, "-o-", exits=(0, 1))
    assert json_lines(written) == expected != []


def test_only_forced_decisions_are_skipped():
    record = verify(finished("doudizhu").to_json())
    with_a_choice = [decision for decision in record.decisions() if len(decision["legal"]) > 1]
    assert record.decisions(skip_forced=True) == with_a_choice != record.decisions()


def test_an_illegal_record_has_decisions_up_to_its_fault_and_no_scores():
    whole = json.loads(finished("bridge").to_json())
    sound = verify(whole).decisions()
    whole["events"][3] = whole["events"][2]
    record = verify(whole)
    assert (record.verdict, record.event, record.scores) == ("illegal", 3, None)
    assert record.decisions() == [decision | {"score": None} for decision in sound[:2]]


def test_a_dict_may_hold_numpys_values():
    record = json.loads(finished("beast").to_json()) | {"meta": {"epoch": np.int64(3)}}
    assert verify(record).meta == {"epoch": 3}


def test_pickling_a_record_says_what_to_do_instead():
    with pytest.raises(TypeError, match="decisions"):
        pickle.dumps(verify(finished("beast").to_json()))


def test_a_log_is_read_through_a_map(tmp_path):
    maps = ROOT / "examples/maps"
    records = list(read(maps / "server.csv", map=maps / "server-csv.toml"))
    assert sorted(record.verdict for record in records) == ["illegal", "legal", "legal"]
    wrong = tmp_path / "wrong.toml"
    wrong.write_text('game = "doudizhu"\nsaets = [0, 1, 2]\n')
    with pytest.raises(ValueError, match=r"wrong\.toml:2"):
        read(maps / "server.csv", map=wrong)
