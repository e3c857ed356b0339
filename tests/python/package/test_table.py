"""One game, move by move, and the description of a play."""

import copy
import json
import pickle

import numpy as np
import pytest

from kibitzer import IllegalMove, Table, describe, verify
from support.playing import GAMES, finished, positions


@pytest.mark.parametrize("game", GAMES)
def test_a_table_deals_and_records_as_simulate_does(kibitzer, tmp_path, game):
    log, moves = tmp_path / "game.jsonl", tmp_path / "moves.jsonl"
    kibitzer("simulate", game, "--seed=7", "--start=3", "-n1", "--log", log)
    kibitzer("convert", log, "--to=moves", "-o", moves)
    events = json.loads(log.read_text())["events"]

    table = Table(game, seed=7, index=3)
    for move in json.loads(moves.read_text())["moves"]:
        assert table.scores is None
        assert move in table.legal()
        table.play(move)

    assert table.to_act is None
    assert table.legal() == []
    assert table.scores == events[-1]["scores"]
    assert json.loads(table.to_json())["events"] == events
    assert verify(table.to_json()).verdict == "legal"


def test_an_unfinished_game_is_a_partial_record():
    table = Table("beast", seed=1)
    table.play("a1")
    assert verify(table.to_json()).verdict == "partial"


def test_rules_are_a_preset_or_switches():
    by_preset = Table("doudizhu", rules="douzero", seed=1)
    by_switches = Table("doudizhu", rules={"plays": "douzero", "bidding": "none", "spring": False}, seed=1)
    assert by_preset.to_act == "P1"
    assert by_preset.to_json() == by_switches.to_json() != Table("doudizhu", seed=1).to_json()
    assert Table("zhajinhua", {"seats": 2}).seats == ["P1", "P2"]


def test_switches_may_be_numpys():
    assert Table("zhajinhua", {"seats": np.int64(2), "special_235": np.True_}).seats == ["P1", "P2"]


@pytest.mark.parametrize(("game", "rules"), [*((game, None) for game in GAMES), ("doudizhu", "app")])
def test_a_pickled_table_is_the_same_game(game, rules):
    for table in positions(game, rules, games=3):
        twin = pickle.loads(pickle.dumps(table))
        assert (twin.to_json(), twin.legal(), twin.index) == (table.to_json(), table.legal(), table.index)


def test_a_drawn_seed_gives_the_game_again():
    table = Table("bridge")
    assert table.seed != Table("bridge").seed
    assert table.to_json() == Table("bridge", seed=table.seed).to_json()


def test_the_declarer_chooses_for_dummy():
    views = [table.view(table.to_act) for table in positions("contract-bridge") if table.to_act]
    for_dummy = [view for view in views if view["playing_for"] != view["seat"]]
    assert len(for_dummy) == 13
    assert all(view["seat"] == view["declarer"] for view in for_dummy)


@pytest.mark.parametrize("duplicate", [Table.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_played_on_alone(duplicate):
    table = Table("beast", seed=1)
    table.play("a1")
    before = table.to_json()
    twin = duplicate(table)
    assert twin.to_json() == before
    twin.play("b1")
    assert table.to_json() == before != twin.to_json()


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("pass", "leader_cannot_pass"),
        ("R", "card_not_held"),
        ("34", "not_a_play"),
        ("bid 1", "unexpected_event"),
        ("hello", "unreadable"),
        ("", "unreadable"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(move, rule):
    table = Table("doudizhu", "douzero", seed=1)
    before = table.to_json()
    with pytest.raises(IllegalMove) as caught:
        table.play(move)
    assert caught.value.rule == rule
    assert table.to_json() == before


@pytest.mark.parametrize("game", GAMES)
def test_no_move_follows_the_end(game):
    table = finished(game)
    with pytest.raises(IllegalMove, match=r"over|end"):
        table.play(Table(game).legal()[0])


def test_an_illegal_move_can_cross_from_a_worker_process():
    error = pickle.loads(pickle.dumps(IllegalMove("not_a_play", "34 is no play")))
    assert (error.rule, str(error)) == ("not_a_play", "34 is no play")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Table("chess"), ValueError, "chess"),
        (lambda: Table(3), TypeError, "game must be a str"),
        (lambda: Table("doudizhu", "house"), ValueError, "house"),
        (lambda: Table("doudizhu", {"sprong": True}), ValueError, "sprong"),
        (lambda: Table("zhajinhua", {"seats": 7}), ValueError, "seats"),
        (lambda: Table("doudizhu", ["douzero"]), TypeError, "rules must be"),
        (lambda: Table("beast", seed=-1), ValueError, "seed must be from 0"),
        (lambda: Table("beast", seed=1.0), TypeError, "seed must be an int"),
        (lambda: Table("beast", seed=np.array([1, 2])), TypeError, "seed must be an int"),
        (lambda: Table("zhajinhua", {"seats": {2}}), TypeError, "rules cannot hold a set"),
        (lambda: Table("beast", index=2**64), ValueError, "index must be from 0"),
        (lambda: Table("beast").view("P3"), ValueError, "P3"),
        (lambda: Table("beast").view(None), TypeError, "seat must be a str"),
        (lambda: Table("beast").observation("N"), ValueError, "N"),
        (lambda: Table("beast").play(0.5), TypeError, "move must be a str"),
        (lambda: describe("doudizhu", "34"), ValueError, "34"),
        (lambda: describe("doudizhu", "bid 1"), ValueError, "bid 1"),
        (lambda: describe("beast", "a1"), ValueError, "no kinds of play"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        ("pass", ("pass", 0, 0)),
        ("3", ("solo", 3, 1)),
        ("R", ("solo", 17, 1)),
        ("TTT33", ("trio_pair", 10, 1)),
        ("56789T", ("straight", 5, 6)),
        ("35JJJQQQ", ("plane_solos", 11, 2)),
        ("2222", ("bomb", 15, 1)),
        ("BR", ("rocket", 16, 1)),
    ],
)
def test_a_play_is_described(move, expected):
    play = describe("doudizhu", move)
    assert (play.kind, play.rank, play.length) == expected


def test_a_description_follows_the_rules():
    assert describe("doudizhu", "333344445678", rules="botzone").kind == "shuttle_solos"
    with pytest.raises(ValueError, match="standard"):
        describe("doudizhu", "333344445678")
