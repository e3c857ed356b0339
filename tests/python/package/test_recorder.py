"""What a `Recorder` does with its file, with names and `meta`, and with what it cannot record."""

import gzip
import json
import os

import pytest

from kibitzer import Recorder
from support.engines import douzero_games, openspiel_start, rlcard_games
from support.other_json import OTHER_JSON, other_json


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.fixture
def recorder(log):
    with Recorder(log) as recorder:
        yield recorder


@pytest.fixture(scope="module")
def game():
    return next(douzero_games(1))


def test_a_game_is_in_the_file_before_it_is_closed(recorder, game, log, kibitzer):
    recorder.record(game)
    assert log.read_text().endswith("}\n")
    assert kibitzer("verify", log).startswith("1 record: 1 legal.")


def test_an_existing_log_is_replaced_only_on_request(log):
    log.write_text("precious\n")
    with pytest.raises(FileExistsError, match='mode="a"'):
        Recorder(log)
    assert log.read_text() == "precious\n"
    Recorder(log, "w").close()
    assert log.read_text() == ""


def test_adding_to_a_cut_log_costs_only_the_cut_game(game, log, kibitzer):
    log.write_text('{"game":"doud')
    for _ in range(2):
        with Recorder(log, "a") as recorder:
            recorder.record(game)
    assert len(log.read_text().splitlines()) == 3
    assert "2 legal and 1 unreadable" in kibitzer("verify", log, exits=(2,))


@pytest.mark.parametrize(("name", "mode"), [("games.jsonl.gz", "x"), ("games.jsonl", "r")])
def test_compression_and_other_modes_are_refused(tmp_path, name, mode):
    with pytest.raises(ValueError, match=r"does not compress|mode must be"):
        Recorder(tmp_path / name, mode)
    assert not list(tmp_path.iterdir())


def test_text_is_not_added_to_a_compressed_file_of_any_name(tmp_path):
    path, packed = tmp_path / "games.jsonl", gzip.compress(b"{}")
    path.write_bytes(packed)
    with pytest.raises(ValueError, match="no log of JSON Lines"):
        Recorder(path, "a")
    assert path.read_bytes() == packed


@pytest.mark.parametrize("kind", OTHER_JSON)
def test_json_that_is_no_log_of_lines_is_not_added_to(recorder, game, log, kibitzer, kind):
    other = other_json(kibitzer, kind)
    log.write_text(other)
    with pytest.raises(ValueError, match="games cannot be added to it"):
        Recorder(log, "a")
    with pytest.raises(ValueError, match="games cannot be added to it"):
        recorder.record(game)
    assert log.read_text() == other


@pytest.mark.parametrize("rotate", [os.remove, lambda log: os.truncate(log, 0)], ids=["removed", "emptied"])
def test_a_game_goes_to_the_file_that_has_the_name(recorder, game, log, rotate):
    recorder.record(game)
    one_game = log.read_bytes()
    rotate(log)
    recorder.record(game)
    assert log.read_bytes() == one_game


def test_the_log_stays_where_it_is_when_the_program_changes_its_folder(game, log, monkeypatch):
    monkeypatch.chdir(log.parent)
    with Recorder(log.name) as recorder:
        os.mkdir("elsewhere")
        os.chdir("elsewhere")
        recorder.record(game)
    assert len(log.read_text().splitlines()) == 1


def test_a_closed_recorder_takes_no_game(recorder, game):
    recorder.close()
    with pytest.raises(ValueError, match="closed"):
        recorder.record(game)


@pytest.mark.parametrize(
    "players",
    [
        ["地主", "b", "c"],
        {"P3": "c", "P2": "b", "P1": "地主"},
        {"landlord": "地主", "landlord_up": "c", "landlord_down": "b"},
    ],
)
def test_players_and_meta_reach_the_tables(recorder, game, log, kibitzer, players):
    numpy = pytest.importorskip("numpy")
    recorder.record(game, players=players, meta={"step": numpy.int64(7), "odds": numpy.ones(2)})
    row = kibitzer("stats", log, "--per-game", "-", "--meta", "step").splitlines()[1]
    assert ",地主,b,c," in row
    assert row.endswith(",7")
    assert json.loads(log.read_bytes())["meta"]["odds"] == [1, 1]


def test_numpy_integers_serve_as_keys_at_any_depth(recorder, game, log):
    numpy = pytest.importorskip("numpy")
    recorder.record(game, meta={numpy.int64(7): "a", "counts": [{numpy.uint8(3): numpy.int32(4)}]})
    assert json.loads(log.read_bytes())["meta"] == {"7": "a", "counts": [{"3": 4}]}


@pytest.mark.parametrize("players", ["abc", ["a", "b"], list("abcd"), [1, 2, 3], dict.fromkeys("NES", "a")])
def test_players_must_fit_the_seats(recorder, game, players):
    with pytest.raises(ValueError, match="a name to each of P1, P2, P3"):
        recorder.record(game, players=players)


@pytest.mark.parametrize(("value", "error"), [(object(), TypeError), (float("nan"), ValueError)])
def test_meta_that_is_not_json_writes_nothing(recorder, game, log, value, error):
    with pytest.raises(error, match="JSON"):
        recorder.record(game, meta={"loss": value})
    assert log.read_text() == ""


def rlcard_after_reset():
    env = next(rlcard_games(1))
    env.reset()
    return env


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: pytest.importorskip("rlcard").make("doudizhu"), ValueError, "not finished"),
        (rlcard_after_reset, ValueError, "not finished"),
        (lambda: pytest.importorskip("douzero.env").Env("wp"), ValueError, "not finished"),
        (lambda: openspiel_start("dou_dizhu"), ValueError, "not finished"),
        (lambda: pytest.importorskip("rlcard").make("uno"), ValueError, "RLCard's uno"),
        (lambda: openspiel_start("hearts"), ValueError, "OpenSpiel's hearts"),
        (lambda: next(rlcard_games(1)).game, TypeError, "pass RLCard's environment"),
        (lambda: next(douzero_games(1)).game_infoset, TypeError, "pass DouZero's Env"),
        (lambda: openspiel_start("bridge").get_game(), TypeError, "pass OpenSpiel's state"),
        (dict, TypeError, "cannot record a dict"),
    ],
)
def test_what_cannot_be_recorded_is_explained(recorder, log, make, error, message):
    game = make()
    with pytest.raises(error, match=message):
        recorder.record(game)
    assert log.read_text() == ""
