"""Many games at once."""

import copy
import json
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kibitzer import Env, IllegalMove, Table, read
from support.playing import GAMES, contents, first_actions, random_steps


def test_the_arrays_have_their_shapes_and_types():
    step = Env("doudizhu", n=5, seed=1).reset()
    assert (step.seat.shape, step.seat.dtype) == ((5,), np.int32)
    assert (step.observation.shape, step.observation.dtype) == ((5, 308), np.int8)
    assert (step.actions.shape, step.actions.dtype) == ((20,), np.int32)
    assert (step.offsets.tolist(), step.offsets.dtype) == ([0, 4, 8, 12, 16, 20], np.int32)
    assert (step.done.tolist(), step.done.dtype) == ([False] * 5, np.bool_)
    assert (step.reward.tolist(), step.reward.dtype) == ([[0, 0, 0]] * 5, np.int64)


@pytest.mark.parametrize(("game", "rules"), [*((game, None) for game in GAMES), ("doudizhu", "app")])
def test_each_slot_shows_the_tables_of_its_indexes(game, rules):
    env = Env(game, n=35, rules=rules, seed=5)
    tables = [Table(game, rules, seed=5, index=slot) for slot in range(env.n)]
    chance = np.random.RandomState(1)
    step = env.reset()
    while min(table.index for table in tables) < 2 * env.n:
        for slot, table in enumerate(tables):
            legal = step.actions[step.offsets[slot] : step.offsets[slot + 1]]
            assert env.seats[step.seat[slot]] == table.to_act
            assert [env.moves[action] for action in legal] == table.legal()
            assert np.array_equal(step.observation[slot], table.observation(table.to_act))

        actions = step.actions[chance.randint(step.offsets[:-1], step.offsets[1:])]
        step = env.step(actions)

        for slot, table in enumerate(tables):
            table.play(env.moves[actions[slot]])
            scores = table.scores or dict.fromkeys(env.seats, 0)
            assert step.done[slot] == (table.to_act is None)
            assert step.reward[slot].tolist() == list(scores.values())
            if step.done[slot]:
                tables[slot] = Table(game, rules, seed=5, index=table.index + env.n)


def test_the_mask_is_the_dense_form_of_the_actions():
    env = Env("beast", n=8, seed=1)
    *_, step = random_steps(env, 20)
    mask = step.mask()
    assert (mask.shape, mask.dtype) == ((8, len(env.moves)), np.bool_)
    for row, legal in zip(mask, np.split(step.actions, step.offsets[1:-1]), strict=True):
        assert np.flatnonzero(row).tolist() == sorted(legal)


@pytest.mark.parametrize("game", GAMES)
def test_the_log_verifies_and_nothing_depends_on_the_threads(kibitzer, tmp_path, game):
    def run(threads):
        log = tmp_path / f"{threads}.jsonl"
        steps = list(random_steps(Env(game, n=70, seed=1, threads=threads, log=log), 80))
        return log.read_bytes(), list(map(contents, steps))

    log, steps = run(1)
    assert run(2) == (log, steps)
    assert run(5) == (log, steps)

    kibitzer("verify", tmp_path / "1.jsonl")
    rewards = [step["reward"][slot] for step in steps for slot in np.flatnonzero(step["done"])]
    assert [list(record.scores.values()) for record in read(tmp_path / "1.jsonl")] == rewards != []


@pytest.mark.parametrize("name", ["games.jsonl.gz", "games.jsonl.zst"])
def test_a_compressed_log_is_whole_after_every_step(tmp_path, name):
    env = Env("zhajinhua", n=4, seed=1, log=tmp_path / name)
    ended = sum(step.done.sum() for step in random_steps(env, 30))
    assert [record.verdict for record in read(tmp_path / name)] == ["legal"] * ended
    assert not (tmp_path / name).read_bytes().startswith(b"{")


@pytest.mark.parametrize("opponent", ["random", "greedy"])
def test_opponents_play_as_in_simulate(kibitzer, tmp_path, opponent):
    simulated, stepped = tmp_path / "simulated.jsonl", tmp_path / "stepped.jsonl"
    kibitzer("simulate", "doudizhu", "--seed=1", "-n5", "-p", opponent, "--log", simulated)

    env = Env("doudizhu", seed=1, opponents={"P2": opponent, "P3": opponent}, log=stepped)
    step = env.reset()
    for record in read(simulated):
        for decision in record.decisions():
            if decision["seat"] == "P1":
                assert step.seat[0] == 0
                step = env.step([env.moves.index(decision["move"])])

    ours, theirs = (list(map(json.loads, log.read_text().splitlines())) for log in (stepped, simulated))
    assert [record["events"] for record in ours] == [record["events"] for record in theirs]
    assert ours[0]["players"] == theirs[0]["players"] | {"P1": "python"}


def test_a_game_that_ends_before_the_learner_moves_is_only_logged(tmp_path):
    log = tmp_path / "games.jsonl"
    env = Env("zhajinhua", rules={"seats": 2}, seed=1, opponents={"P1": "random"}, log=log)
    ended = sum(step.done.sum() for step in random_steps(env, 200))
    deciders = [{decision["seat"] for decision in record.decisions()} for record in read(log)]
    assert sum("P2" in seats for seats in deciders) == ended < len(deciders)
    assert [json.loads(line)["index"] for line in log.read_text().splitlines()] == list(range(len(deciders)))


def test_a_reset_moves_on_unless_it_has_a_seed():
    env = Env("bridge", n=2, seed=1)
    first = contents(env.reset())
    table = Table("bridge", seed=1, index=3)
    assert np.array_equal(env.reset().observation[1], table.observation(table.to_act))
    assert contents(env.reset(seed=1)) == first
    assert contents(env.reset(seed=2)) == contents(Env("bridge", n=2, seed=2).reset()) != first


def test_returned_arrays_are_the_callers():
    kept = list(random_steps(Env("doudizhu", n=4, seed=1), 80))
    copied_at_once = map(contents, random_steps(Env("doudizhu", n=4, seed=1), 80))
    assert list(map(contents, kept)) == list(copied_at_once)


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([0, 0, 9], IllegalMove, "slot 2: action 9"),
        ([0, -1, 0], IllegalMove, "slot 1: -1 is not an action"),
        ([2**40, 0, 0], IllegalMove, f"slot 0: {2**40} is not an action"),
        (np.array([0, 2**64 - 1, 0], np.uint64), IllegalMove, f"slot 1: {2**64 - 1} is not an action"),
        ([0, 0], ValueError, r"shape \(3,\), not \(2,\)"),
        ([[0], [0], [0]], ValueError, r"shape \(3,\), not \(3, 1\)"),
        (None, ValueError, "shape"),
        ([0.0, 0.0, 0.0], TypeError, "integers, not float64"),
        ([False, False, False], TypeError, "integers, not bool"),
        (["pass"] * 3, TypeError, "integers"),
    ],
)
def test_bad_actions_change_no_game(actions, error, cause):
    env, untouched = Env("doudizhu", n=3, seed=1), Env("doudizhu", n=3, seed=1)
    env.reset()
    untouched.reset()
    with pytest.raises(error, match=cause):
        env.step(actions)
    assert contents(env.step([1, 1, 1])) == contents(untouched.step([1, 1, 1]))


def test_an_illegal_action_names_its_rule():
    env = Env("doudizhu", rules="douzero", seed=1)
    env.reset()
    with pytest.raises(IllegalMove) as caught:
        env.step([env.moves.index("pass")])
    assert caught.value.rule == "leader_cannot_pass"


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.uint64, ">i4"])
def test_actions_may_be_any_integers_with_any_stride(dtype):
    env = Env("beast", n=3, seed=1)
    env.reset()
    step = env.step(np.arange(6, dtype=dtype)[::2])
    assert step.observation[:, env.layout["face_down"]].argmin(axis=1).tolist() == [0, 2, 4]


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"game": "chess"}, ValueError, "chess"),
        ({"rules": "house"}, ValueError, "house"),
        ({"n": 0}, ValueError, "n must be from 1"),
        ({"n": "8"}, TypeError, "n must be an int"),
        ({"threads": 0}, ValueError, "threads must be from 1"),
        ({"opponents": ["greedy"]}, TypeError, "opponents must be a dict"),
        ({"opponents": {"P3": "greedy"}}, ValueError, "P3"),
        ({"opponents": {"P2": "clever"}}, ValueError, "`clever` is not built in"),
        ({"opponents": {"P2": "exec:bot"}}, ValueError, "not built in"),
        ({"opponents": {"P1": "random", "P2": "random"}}, ValueError, "every seat is taken"),
        ({"log": "absent/games.jsonl"}, FileNotFoundError, "absent"),
    ],
)
def test_bad_arguments_name_their_cause_and_leave_no_log(tmp_path, monkeypatch, arguments, error, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error, match=cause):
        Env(**{"game": "beast", "log": "games.jsonl"} | arguments)
    assert list(tmp_path.iterdir()) == []


def test_a_log_that_exists_is_left_alone(tmp_path):
    log = tmp_path / "games.jsonl"
    log.write_text("mine")
    with pytest.raises(FileExistsError):
        Env("beast", log=log)
    assert log.read_text() == "mine"


def test_a_game_goes_to_the_file_that_has_the_name(tmp_path):
    log = tmp_path / "games.jsonl"
    env = Env("zhajinhua", n=4, seed=1, log=log)
    list(random_steps(env, 30))
    log.unlink()
    ended = sum(step.done.sum() for step in random_steps(env, 30))
    assert len(list(read(log))) == ended > 0


def test_games_that_could_not_be_logged_wait_for_the_next_step(tmp_path):
    log = tmp_path / "games.jsonl"
    env = Env("zhajinhua", n=3, rules={"seats": 2}, seed=1, log=log)
    env.reset()
    log.write_text("precious")
    with pytest.raises(ValueError, match="games cannot be added to it"):
        env.step([env.moves.index("fold")] * 3)
    assert log.read_text() == "precious"
    log.unlink()
    env.reset()
    assert [record.verdict for record in read(log)] == ["legal"] * 3


def test_a_step_needs_a_reset():
    with pytest.raises(RuntimeError, match="reset"):
        Env("beast").step([0])


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_an_env_is_not_copied(duplicate):
    with pytest.raises(TypeError, match="make one in each process"):
        duplicate(Env("beast"))


def test_a_second_thread_is_refused_during_a_step():
    env = Env("beast", seed=1)
    env.reset()
    with ThreadPoolExecutor(1) as other:

        class Actions:
            # The step calls this, so it is under way.
            def __array__(self, dtype=None, copy=None):
                for call in [other.submit(env.step, [0]), other.submit(env.reset)]:
                    assert "another thread" in str(call.exception())
                return np.array([0])

        env.step(Actions())
        assert other.submit(env.step, [1]).exception() is None


def test_other_threads_run_during_a_step():
    env = Env("beast", n=64, seed=1)
    step = env.reset()
    may_run, has_run = threading.Event(), threading.Event()
    threading.Thread(target=lambda: may_run.wait() and has_run.set()).start()
    usual_interval = sys.getswitchinterval()
    # Python now never takes the GIL from this thread, so only a step can let the other run.
    sys.setswitchinterval(1000)
    try:
        may_run.set()
        for _ in range(100_000):
            if not has_run.is_set():
                step = env.step(first_actions(step))
        assert has_run.is_set()
    finally:
        sys.setswitchinterval(usual_interval)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_steps_without_its_parents_threads():
    env = Env("beast", n=100, seed=1, threads=2)
    actions = first_actions(env.reset())
    receiver, sender = multiprocessing.Pipe(duplex=False)
    fork = multiprocessing.get_context("fork")
    fork.Process(target=lambda: sender.send(contents(env.step(actions))), daemon=True).start()
    assert receiver.poll(60), "the child hangs"
    assert receiver.recv() == contents(env.step(actions))


INTERRUPTED = """
import signal
import kibitzer

signal.signal(signal.SIGINT, signal.default_int_handler)
env = kibitzer.Env("doudizhu", n=256, seed=1, threads=2, opponents={"P2": "greedy"})
step = env.reset()
try:
    print("stepping", flush=True)
    while True:
        step = env.step(step.actions[step.offsets[:-1]])
except KeyboardInterrupt:
    print(len(env.reset().seat))
"""


def test_ctrl_c_raises_and_the_env_can_go_on():
    with subprocess.Popen([sys.executable, "-c", INTERRUPTED], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "stepping\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "256\n"
        finally:
            child.kill()
    assert child.returncode == 0
