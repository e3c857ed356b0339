"""Every game as a PettingZoo environment."""

import copy
import json
import pickle

import numpy as np
import pytest

from kibitzer import Env, IllegalMove, Table
from support.playing import GAMES

their_tests = pytest.importorskip("pettingzoo.test")

from kibitzer.pettingzoo import env as make_env  # noqa: E402


# Its advice on style, such as to name the agents `player_0`, comes as warnings.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_own_tests_pass(game):
    their_tests.api_test(make_env(game), num_cycles=200)
    their_tests.seed_test(lambda: make_env(game), num_cycles=200)


@pytest.mark.parametrize(("game", "rules"), [*((game, None) for game in GAMES), ("zhajinhua", {"seats": 2})])
def test_it_shows_the_games_of_env(game, rules):
    batch, env = Env(game, rules=rules, seed=3), make_env(game, rules=rules)
    step = batch.reset()
    for seed in 3, None:
        env.reset(seed=seed)
        final_rewards = {}
        for agent in env.agent_iter():
            seen, reward, is_over, _, _ = env.last()
            if is_over:
                final_rewards[agent] = reward
                env.step(None)
                continue
            assert (agent, reward) == (batch.seats[step.seat[0]], 0)
            assert np.array_equal(seen["observation"], step.observation[0])
            assert np.array_equal(seen["action_mask"], step.mask()[0])
            env.step(step.actions[-1])
            step = batch.step(step.actions[-1:])
        assert step.done[0]
        assert final_rewards == dict(zip(batch.seats, step.reward[0], strict=True))


def test_the_only_render_mode_is_none():
    env = make_env("beast", render_mode=None)
    env.reset()
    assert env.render_mode is None
    with pytest.warns(UserWarning, match="no render mode"):
        assert env.render() is None
    with pytest.raises(ValueError, match="render_mode must be None, not 'human'"):
        make_env("beast", render_mode="human")


def test_truncated_agents_leave_with_a_step_of_none():
    env = make_env("doudizhu")
    env.reset(seed=1)
    env.step(0)
    # This is what a wrapper with a limit on steps does.
    env.unwrapped.truncations = dict.fromkeys(env.agents, True)
    leavers = []
    for agent in env.agent_iter(10):
        leavers.append(agent)
        env.step(None)
    assert (sorted(leavers), env.agents) == (["P1", "P2", "P3"], [])
    assert json.loads(env.unwrapped.table.to_json())["events"][-1] == {"type": "stop", "reason": "unfinished"}


def test_a_seat_that_waits_has_no_actions():
    env = make_env("beast")
    env.reset(seed=1)
    assert not env.observe("P2")["action_mask"].any()


@pytest.mark.parametrize(
    ("action", "error", "cause"),
    [(16, IllegalMove, "a1"), (-1, ValueError, "from 0 to 207"), ("a1", TypeError, "must be an int")],
)
def test_a_bad_action_changes_nothing(action, error, cause):
    env = make_env("beast")
    env.reset(seed=1)
    with pytest.raises(error, match=cause):
        env.step(action)
    assert env.unwrapped.table.to_json() == Table("beast", seed=1).to_json()


def test_it_can_be_pickled_during_a_game():
    env = make_env("beast")
    env.reset(seed=1)
    env.step(0)
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        each.step(1)
    assert twin.unwrapped.table.to_json() == env.unwrapped.table.to_json()


def test_copies_without_a_seed_deal_different_games():
    env = make_env("bridge")
    twin = copy.deepcopy(env)
    env.reset()
    twin.reset()
    assert env.unwrapped.table.seed != twin.unwrapped.table.seed


def test_it_keeps_the_rules_that_it_was_made_with():
    rules = {"seats": 2}
    env = make_env("zhajinhua", rules)
    rules["seats"] = 6
    env.reset()
    assert env.unwrapped.table.seats == env.agents
