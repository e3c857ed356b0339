"""Trained models depend on the action numbers and the observations, so nothing here may ever change."""

import hashlib
import json

import pytest

from kibitzer import Env
from support.playing import contents, random_steps

# A game and its rules; its actions and their digest; its width and its layout's digest; a digest of games.
FROZEN = [
    ("bridge", None, 52, "43321be12f90", 372, "e3471230defc", "b53a1b01e5f0"),
    ("contract-bridge", None, 90, "b45058ea3312", 894, "c9b1a69db40b", "6aeeaba2348e"),
    ("doudizhu", "standard", 27478, "7a67239c6f1e", 308, "b64da24ee87a", "897d19b62ec8"),
    ("doudizhu", "rlcard", 27478, "7a67239c6f1e", 308, "b64da24ee87a", "117d04bce9c4"),
    ("doudizhu", "douzero", 29991, "0bd3d6d1c578", 308, "b64da24ee87a", "4c49a14adffb"),
    ("doudizhu", "openspiel", 25668, "2f6b20a24728", 308, "b64da24ee87a", "5b41680f1c4a"),
    ("doudizhu", "botzone", 34330, "32889361b471", 308, "b64da24ee87a", "03967d7c2f3b"),
    ("doudizhu", "app", 27478, "7a67239c6f1e", 308, "b64da24ee87a", "df616ca1e6c6"),
    ("beast", None, 208, "1b97bd3370cb", 305, "54bd08cff9ad", "b9a8297b77c4"),
    ("beast", "plain", 208, "1b97bd3370cb", 305, "54bd08cff9ad", "a883bd2408eb"),
    ("zhajinhua", None, 11, "f47e09a9279d", 90, "b562248e8c53", "3b97393f1208"),
    ("zhajinhua", {"seats": 6, "max_stake": 9}, 17, "9b492a3b7f2c", 108, "13737d9f6dac", "d204585a46c7"),
]


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def measure(game, rules):
    env = Env(game, n=8, rules=rules, seed=1)
    layout = [(name, part.start, part.stop) for name, part in env.layout.items()]
    steps = list(map(contents, random_steps(env, 200)))
    return len(env.moves), digest(env.moves), layout[-1][-1], digest(layout), digest(steps)


@pytest.mark.parametrize("row", FROZEN, ids=lambda row: f"{row[0]} {row[1]}")
def test_actions_layouts_and_observations_stay(row):
    assert measure(*row[:2]) == row[2:]


@pytest.mark.parametrize(
    ("game", "landmarks"),
    [
        ("bridge", {0: "C1", 12: "C13", 13: "D1", 51: "S13"}),
        ("contract-bridge", {0: "C2", 51: "SA", 52: "pass", 53: "X", 54: "XX", 55: "1C", 89: "7NT"}),
        ("doudizhu", {0: "pass", 1: "bid 1", 4: "times 1", 6: "times 4", 7: "3", 21: "R", 22: "33"}),
        ("beast", {0: "a1", 1: "b1", 15: "d4", 16: "a1-b1", 19: "a1-a2", 112: "a1xb1", 207: "d4xc4"}),
        ("zhajinhua", {0: "look", 1: "fold", 2: "call", 3: "raise 2", 7: "compare P1", 10: "compare P4"}),
    ],
)
def test_actions_are_numbered_as_documented_and_distinct(game, landmarks):
    moves = Env(game).moves
    assert {action: moves[action] for action in landmarks} == landmarks
    assert len(set(moves)) == len(moves)


def sets_of_cards(plays):
    return {"".join(sorted(play)) for play in plays}


def our_plays(rules):
    # The pass, the bids and the `times` come first.
    return Env("doudizhu", rules=rules).moves[7:]


def test_the_openspiel_rules_number_openspiels_plays():
    game = pytest.importorskip("pyspiel").load_game("dou_dizhu")
    state = game.new_initial_state()
    # Its pass and three bids come first.
    names = [state.action_to_string(0, action) for action in range(4, game.num_distinct_actions())]
    theirs = [name.replace("(BWJ)", "B").replace("(CJ)", "R").replace("-", "") for name in names]
    ours = our_plays("openspiel")
    assert (len(theirs), len(sets_of_cards(theirs)), len(ours)) == (26_053, 25_661, 25_661)
    assert sets_of_cards(ours) == sets_of_cards(theirs)


def test_the_rlcard_rules_number_rlcards_plays():
    actions = pytest.importorskip("rlcard.games.doudizhu.utils").ID_2_ACTION
    theirs = [action for action in actions if action != "pass"]
    ours = our_plays("rlcard")
    assert len(ours) == len(theirs) == 27_471
    assert sets_of_cards(ours) == sets_of_cards(theirs)
