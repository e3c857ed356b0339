"""Forked workers play different games, unless they were given one seed."""

import json
import multiprocessing

import numpy as np
import pytest

import kibitzer.douzero
from kibitzer import Env, Table, read
from support.playing import contents, first_actions

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

WORKERS = 4


def in_workers(work):
    """What `work` returns in each of some forked children, which run at once."""
    fork = multiprocessing.get_context("fork")
    results = fork.Queue()
    for _ in range(WORKERS):
        fork.Process(target=lambda: results.put(work()), daemon=True).start()
    return [results.get(timeout=60) for _ in range(WORKERS)]


def count_distinct(results):
    return len(set(map(repr, results)))


def test_each_child_of_an_env_plays_the_games_of_its_own_seed():
    env = Env("bridge", n=2)
    parents_seed = env.seed
    results = in_workers(lambda: (env.seed, contents(env.reset())))
    assert len({parents_seed, *(seed for seed, _ in results)}) == WORKERS + 1
    for seed, shown in results:
        assert shown == contents(Env("bridge", n=2, seed=seed).reset())
    assert env.seed == parents_seed


def test_a_seed_that_was_given_is_kept():
    env = Env("bridge")
    env.reset(seed=1)
    table = Table("bridge", seed=1, index=1)

    def next_observation():
        return env.reset().observation[0].tolist()

    results = in_workers(next_observation)
    assert results == [table.observation(table.to_act).tolist()] * WORKERS


@pytest.mark.parametrize("name", ["games.jsonl", "games.jsonl.gz", "games.jsonl.zst"])
def test_children_finish_the_games_under_way_and_share_the_log(tmp_path, name):
    slots, rounds = 40, 20
    env = Env("zhajinhua", n=slots, rules={"seats": 2}, threads=2, log=tmp_path / name)
    env.reset()

    def fold_every_game():
        for _ in range(rounds):
            env.step([env.moves.index("fold")] * slots)
        return env.seed

    assert count_distinct([env.seed, *in_workers(fold_every_game)]) == WORKERS + 1
    # The referee also compares each deal with the seed that its record names.
    assert [record.verdict for record in read(tmp_path / name)] == ["legal"] * (WORKERS * slots * rounds)


def test_a_child_that_only_steps_gets_its_own_games():
    env = Env("bridge")
    inherited = env.reset()

    def next_deal():
        step = inherited
        while not step.done[0]:
            step = env.step(first_actions(step))
        return contents(step)

    assert count_distinct(in_workers(next_deal)) == WORKERS


@pytest.mark.parametrize("made", ["in the child", "before the fork", "and reset before the fork"])
def test_each_child_of_douzeros_stand_in_has_its_own_games(made):
    np.random.seed(1)
    env = None if made == "in the child" else kibitzer.douzero.Env("wp")
    if made == "and reset before the fork":
        env.reset()
    results = in_workers(lambda: (env or kibitzer.douzero.Env("wp")).reset()["legal_actions"])
    assert count_distinct(results) == WORKERS


@pytest.mark.parametrize(("seed", "distinct"), [(None, WORKERS), (1, 1)])
def test_each_child_of_a_pettingzoo_env_without_a_seed_has_its_own_games(seed, distinct):
    pytest.importorskip("pettingzoo")
    env = kibitzer.pettingzoo.env("bridge")
    env.reset(seed=seed)

    def next_deal():
        env.reset()
        return json.loads(env.unwrapped.table.to_json())["events"][0]

    assert count_distinct(in_workers(next_deal)) == distinct
