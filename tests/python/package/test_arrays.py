"""Logs as arrays, and an `Env` with given deals or a function as an opponent."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest

from kibitzer import Env, IllegalMove, Table, arrays, read
from support import ROOT
from support.playing import GAMES, contents, first_actions


@pytest.fixture
def simulated(kibitzer, tmp_path):
    def simulate(game, *flags, games=20):
        log = tmp_path / f"{game}{len(flags)}.jsonl"
        kibitzer("simulate", game, "--seed=1", f"-n{games}", "--log", log, *flags)
        return log

    return simulate


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("skip_forced", [False, True])
def test_the_arrays_are_the_decisions(simulated, game, skip_forced):
    log = simulated(game, games=4)
    found = arrays(log, skip_forced=skip_forced)
    decisions = [(record, each) for record in read(log) for each in record.decisions(skip_forced)]
    assert len(found) == len(decisions) > 0
    assert found.layout == Env(game).layout
    mask = found.mask()
    for row, (record, decision) in enumerate(decisions):
        legal = found.actions[found.offsets[row] : found.offsets[row + 1]]
        assert [found.moves[action] for action in legal] == decision["legal"]
        assert set(np.flatnonzero(mask[row])) == set(legal)
        assert found.moves[found.action[row]] == decision["move"]
        assert (found.seats[found.seat[row]], found.score[row]) == (decision["seat"], decision["score"])
        seen = record.table(decision["event"]).observation(decision["seat"])
        assert np.array_equal(found.observation[row], seen)


def test_batches_add_up_to_the_whole(simulated):
    log = simulated("bridge")
    parts = list(arrays(log, batch=100))
    assert [len(part) for part in parts] == [2 * 52] * 10
    assert np.array_equal(np.concatenate([part.observation for part in parts]), arrays(log).observation)
    assert all(part.offsets[0] == 0 and part.offsets[-1] == len(part.actions) for part in parts)


def test_bad_records_are_left_out_aloud_and_a_partial_one_has_no_score(simulated):
    log = simulated("bridge", games=1)
    partial = Table("bridge", seed=1)
    partial.play(partial.legal()[0])
    illegal = json.loads(log.read_text())
    illegal["events"].pop(1)
    log.write_text(f"{log.read_text()}{{\n{json.dumps(illegal)}\n{partial.to_json()}")
    with pytest.warns(UserWarning, match="left out 2 records"):
        found = arrays(log)
    assert np.isnan(found.score).tolist() == [False] * 52 + [True]


def test_records_of_other_layouts_are_refused_unless_conditions_choose(simulated):
    beast, four, two = simulated("beast"), simulated("zhajinhua"), simulated("zhajinhua", "--rule=seats=2")
    with pytest.raises(ValueError, match=r"zhajinhua0.jsonl:1.*earlier ones of beast"):
        arrays(beast, four)
    with pytest.raises(ValueError, match="other actions or seats"):
        arrays(four, two)
    assert len(arrays(four, beast, where="game = beast")) == len(arrays(beast))
    with pytest.raises(ValueError, match="no record"):
        arrays(beast, where="turns < 0")


def test_the_example_learns_to_beat_random(simulated, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    log = simulated("bridge", "-p", "greedy", games=2000)
    said = subprocess.check_output([sys.executable, ROOT / "examples/imitate.py", log], text=True)
    # Two random sides take 6.5 tricks each, give or take 0.07 over 1,000 games.
    assert float(re.findall(r"takes (\S+)", said)[0]) > 6.8


def events_of(log):
    return {record["index"]: record["events"] for record in map(json.loads, log.read_text().splitlines())}


@pytest.mark.parametrize("game", GAMES)
def test_a_function_plays_its_seat_as_the_caller_would(tmp_path, game):
    other = Table(game).seats[1]

    def opponent(step):
        assert len(step.seat) > 0
        assert (step.seat == 1).all()
        return step.actions[step.offsets[1:] - 1]

    env = Env(game, n=5, seed=1, opponents={other: opponent}, log=tmp_path / "games.jsonl")
    step, rewards = env.reset(), []
    for _ in range(300):
        assert 1 not in step.seat
        step = env.step(first_actions(step))
        assert not step.reward[~step.done].any()
        rewards += step.reward[step.done].tolist()

    scores = []
    for index, events in events_of(tmp_path / "games.jsonl").items():
        table, has_moved = Table(game, seed=1, index=index), False
        while table.to_act is not None:
            has_moved |= table.to_act != other
            table.play(table.legal()[-1 if table.to_act == other else 0])
        assert json.loads(table.to_json())["events"] == events
        scores += [list(table.scores.values())] * has_moved
    assert sorted(rewards) == sorted(scores) != []


@pytest.mark.parametrize(
    ("opponent", "error", "cause"),
    [
        (lambda step: [], ValueError, "the opponent P2: actions must have the shape"),
        (lambda step: np.full(len(step.seat), -1), IllegalMove, "the opponent P2: slot 0: -1"),
        (lambda step: 1 / 0, ZeroDivisionError, "zero"),
    ],
)
def test_a_failing_opponent_is_named_and_asks_for_a_reset(opponent, error, cause):
    env = Env("beast", n=2, seed=1, opponents={"P2": opponent})
    step = env.reset()
    with pytest.raises(error, match=cause):
        env.step(first_actions(step))
    with pytest.raises(RuntimeError, match="reset"):
        env.step(first_actions(step))


def test_functions_cannot_take_every_seat():
    with pytest.raises(ValueError, match="every seat is taken"):
        Env("beast", opponents={"P1": first_actions, "P2": "greedy"})


@pytest.mark.parametrize("game", GAMES)
def test_given_deals_go_round(simulated, tmp_path, game):
    deals, log = simulated(game, games=3), tmp_path / "played.jsonl"
    env = Env(game, n=2, seed=9, deals=deals, log=log)
    step = env.reset()
    assert contents(step) == contents(Env(game, n=2, seed=1).reset())
    for _ in range(600):
        step = env.step(first_actions(step))
    given, played = events_of(deals), events_of(log)
    assert len(played) > 3
    assert all(events[0] == given[index % 3][0] for index, events in played.items())
    assert {record.verdict for record in read(log)} == {"legal"}


def test_deals_that_do_not_fit_are_named_and_make_no_log(simulated, tmp_path):
    with pytest.raises(ValueError, match=r"beast0.jsonl:1.*not bridge"):
        Env("bridge", deals=simulated("beast"), log=tmp_path / "played.jsonl")
    assert not (tmp_path / "played.jsonl").exists()


def test_deals_that_never_reach_the_learner_are_an_error(simulated):
    deals = simulated("zhajinhua", "--rule=seats=2", games=1)
    first = next(read(deals)).table(1).to_act
    fold = Env("zhajinhua", rules={"seats": 2}).moves.index("fold")
    env = Env("zhajinhua", rules={"seats": 2}, deals=deals, opponents={first: lambda _: [fold]})
    with pytest.raises(ValueError, match="end every game"):
        env.reset()
