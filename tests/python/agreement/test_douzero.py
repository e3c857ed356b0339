"""DouZero's observations and the stand-in, against DouZero itself."""

import os
import random

import numpy as np
import pytest

from kibitzer import IllegalMove, Table, verify
from kibitzer.douzero import Env, observe
from support.playing import finished

GAMES = int(os.environ.get("KIBITZER_DOUZERO_GAMES", "1000"))
CARD_OF = dict(zip("3456789TJQKA2BR", [*range(3, 15), 17, 20, 30], strict=True))


def cards(ranks):
    return [] if ranks == "pass" else [CARD_OF[rank] for rank in ranks]


def original_with_the_deal_of(table, objective):
    original = pytest.importorskip("douzero.env").Env(objective)
    landlord = table.seats.index(table.to_act)
    seats = table.seats[landlord:] + table.seats[:landlord]
    hands = [cards(table.view(seat)["hand"]) for seat in seats]
    deal = dict(zip(["landlord", "landlord_down", "landlord_up"], hands, strict=True))
    original._env.card_play_init(deal | {"three_landlord_cards": cards(table.view("P1")["kitty"])})
    original.infoset = original._game_infoset
    return original


def assert_same_bits(ours, theirs):
    assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape)
    assert ours.tobytes() == theirs.tobytes()


def compare(ours, theirs):
    """Checks two observations, and returns the actions that both list."""
    assert list(ours) == list(theirs)
    assert ours["position"] == theirs["position"]
    for key in "x_no_action", "z":
        assert_same_bits(ours[key], theirs[key])
    shared = [action for action in ours["legal_actions"] if action in theirs["legal_actions"]]
    our_rows, their_rows = ([each["legal_actions"].index(one) for one in shared] for each in (ours, theirs))
    for key in "x_batch", "z_batch":
        assert len(ours[key]) == len(ours["legal_actions"])
        assert_same_bits(ours[key][our_rows], theirs[key][their_rows])
    return shared


@pytest.mark.parametrize(("objective", "games"), [("adp", GAMES), ("wp", 20), ("logadp", 20)])
def test_observations_and_rewards_are_douzeros(objective, games):
    get_obs = pytest.importorskip("douzero.env.env").get_obs
    stand_in, chance = Env(objective, seed=1), random.Random(1)
    rewards, listed, shared = set(), 0, 0
    for _ in range(games):
        ours = stand_in.reset()
        original = original_with_the_deal_of(stand_in.table, objective)
        theirs = get_obs(original.infoset)
        while ours is not None:
            actions = compare(ours, theirs)
            listed += len(ours["legal_actions"])
            shared += len(actions)
            action = chance.choice(actions)
            ours, *outcome = stand_in.step(action)
            theirs, *their_outcome = original.step(action)
            # As text, 1 differs from 1.0.
            assert repr(outcome) == repr(their_outcome)
        assert theirs is None
        rewards.add(outcome[0])
    assert shared > 0.999 * listed
    assert min(rewards) < 0 < max(rewards)
    assert (len(rewards) > 2) == (objective != "wp")


def test_legal_actions_are_in_the_order_of_the_table():
    table = Table("doudizhu", "douzero", seed=1)
    assert observe(table)["legal_actions"] == list(map(cards, table.legal()))


def test_positions_count_from_whoever_won_the_bidding():
    table = Table("doudizhu", seed=1)
    for move in "pass", "bid 3":
        table.play(move)
    get_obs = pytest.importorskip("douzero.env.env").get_obs
    assert compare(observe(table), get_obs(original_with_the_deal_of(table, "wp").infoset))


def test_the_stand_in_plays_the_games_of_its_seed():
    env = Env("wp", seed=4)
    for index in range(2):
        observation = env.reset()
        assert env.table.to_json() == Table("doudizhu", "douzero", seed=4, index=index).to_json()
        while observation is not None:
            observation, *_ = env.step(observation["legal_actions"][-1])
        assert verify(env.table.to_json()).verdict == "legal"
    env.close()


def test_without_a_seed_the_stand_in_follows_numpys():
    def first_deal(seed):
        np.random.seed(seed)
        return Env("wp").reset()["legal_actions"]

    assert first_deal(1) == first_deal(1) != first_deal(2)


@pytest.mark.parametrize(("action", "rule"), [([], "leader_cannot_pass"), ([15], "unreadable")])
def test_an_illegal_action_changes_nothing(action, rule):
    env = Env("adp", seed=1)
    env.reset()
    before = env.table.to_json()
    with pytest.raises(IllegalMove) as caught:
        env.step(action)
    assert (caught.value.rule, env.table.to_json()) == (rule, before)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: observe(Table("beast")), ValueError, "only doudizhu"),
        (lambda: observe(Table("doudizhu")), ValueError, "only the play"),
        (lambda: observe(finished("doudizhu")), ValueError, "over"),
        (lambda: observe({}), TypeError, "not dict"),
        (lambda: Env("points"), ValueError, "points"),
        (lambda: Env("wp").step([3]), RuntimeError, "reset"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
