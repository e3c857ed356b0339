"""Games recorded from the real engines verify, unless the engine broke its own rules."""

import csv
import io
import itertools
import json
import os
import random
import re

import pytest

from kibitzer import Recorder
from support.engines import (
    RandomAgent,
    douzero_game,
    douzero_games,
    openspiel_finish,
    openspiel_game,
    rlcard_games,
)

GAMES = int(os.environ.get("KIBITZER_ENGINE_GAMES", "1000"))


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.fixture
def faults(kibitzer, log):
    """A function that records games, and returns the rule and move of each that is not legal, by place."""

    def judge(games):
        count = 0
        with Recorder(log) as recorder:
            for game in games:
                recorder.record(game)
                count += 1
        rows = list(csv.DictReader(io.StringIO(kibitzer("verify", log, "--csv", "-", exits=(0, 1)))))
        assert len(rows) == count > 0
        wrong = (row for row in rows if row["verdict"] != "legal")
        return {int(row["record"]): (row["rule"], int(row["event"])) for row in wrong}

    return judge


def records(log):
    return [json.loads(line) for line in log.read_text().splitlines()]


def test_rlcard(faults, kibitzer, log):
    winners = []

    def games():
        for env in rlcard_games(GAMES):
            winners.append("landlord" if env.get_payoffs()[0] else "peasants")
            yield env

    assert faults(games()) == {}
    rows = csv.DictReader(io.StringIO(kibitzer("stats", log, "--per-game", "-")))
    assert [row["winner"] for row in rows] == winners
    assert {(record["rules"], len(record["deal"]["kitty"])) for record in records(log)} == {("rlcard", 3)}


def test_rlcard_by_its_own_loop(faults):
    env = next(rlcard_games(1))
    agent = pytest.importorskip("rlcard.agents.random_agent").RandomAgent(env.num_actions)
    env.set_agents([agent] * 3)
    assert faults(env for _ in range(5) if env.run()) == {}


def test_rlcard_with_hands_that_the_user_has_set(faults, log):
    env = next(rlcard_games(1))
    env.reset()
    game = env.game
    landlord, down, up = game.players
    # The landlord keeps the deck's last three cards, but they are no longer a kitty.
    kitty = game.round.dealer.deck[-3:]
    hands = [down.current_hand + kitty, up.current_hand, game.round.dealer.deck[:17]]
    ranks = "3456789TJQKA2BR"
    for player, hand in zip(game.players, hands, strict=True):
        player.set_current_hand(sorted(hand, key=lambda card: ranks.index(card.rank or card.suit[0])))
    game.judger = type(game.judger)(game.players, game.np_random)
    expected = [game.get_state(seat)["current_hand"] for seat in range(3)]
    state = game.get_state(landlord.player_id)
    while not env.is_over():
        state, _ = game.step(min(state["actions"]))
    assert faults([env]) == {}
    deal = records(log)[0]["deal"]
    assert (list(deal["hands"].values()), deal["kitty"]) == (expected, [])


def test_douzero(faults, log):
    totals = []

    def games():
        for game in douzero_games(GAMES):
            totals.append(game.num_scores["landlord"])
            yield game

    assert faults(games()) == {}
    assert [record["scores"]["P1"] for record in records(log)] == totals


def test_douzero_by_its_training_environment(faults, log):
    env, agent = pytest.importorskip("douzero.env").Env("adp"), RandomAgent(1)
    pytest.importorskip("numpy").random.seed(1)
    env.reset()
    done = False
    while not done:
        _, reward, done, _ = env.step(agent.act(env.infoset))
    assert faults([env]) == {}
    assert records(log)[0]["scores"]["P2"] == -reward


def test_douzero_is_flagged_for_ranking_a_plane_by_its_twos(faults):
    high = [*[7, 8, 9] * 3, 10, 11, 12]
    low = [*[3, 4, 5] * 3, 17, 17, 17]
    rest = list(pytest.importorskip("douzero.env.env").deck)
    for card in high + low:
        rest.remove(card)
    script = [sorted(high), sorted(low)]

    class Scripted(RandomAgent):
        def act(self, infoset):
            move = script.pop(0) if script else super().act(infoset)
            assert move in infoset.legal_actions
            return move

    game = douzero_game(Scripted(1), high + rest[:8], low + rest[8:13], rest[13:])
    assert faults([game]) == {0: ("does_not_beat", 1)}


def bomb_on_rocket(state):
    """The place of a play that follows the rocket in its trick, going by OpenSpiel's own text."""
    moves = re.findall(r"Player \d played (.*)", str(state))
    if "(BWJ)(CJ)" in moves:
        rocket = moves.index("(BWJ)(CJ)")
        for place, move in enumerate(moves[rocket + 1 : rocket + 3], rocket + 1):
            if move != "Pass":
                assert move == move[0] * 4
                return place
    return None


def test_openspiel_dou_dizhu_is_flagged_exactly_where_a_bomb_beats_the_rocket(faults, log):
    chance = random.Random(1)
    states = [openspiel_game("dou_dizhu", chance) for _ in range(GAMES)]
    places = enumerate(map(bomb_on_rocket, states))
    expected = {game: ("does_not_beat", place) for game, place in places if place is not None}
    assert faults(states) == expected
    assert expected, "OpenSpiel no longer has this fault: update docs/python.md"
    assert [list(record["scores"].values()) for record in records(log)] == [s.returns() for s in states]
    assert ["pass"] * 3 in [record["moves"] for record in records(log)]


def test_openspiel_bridge_with_every_dealer_and_vulnerability(faults, log):
    chance = random.Random(1)
    boards = itertools.cycle(itertools.product(range(4), (False, True), (False, True), (1.0, 0.2, 0.1)))
    states = [
        openspiel_game(
            "bridge",
            chance,
            eagerness,
            dealer=dealer,
            dealer_vul=ours,
            non_dealer_vul=theirs,
            use_double_dummy_result=False,
        )
        for dealer, ours, theirs, eagerness in itertools.islice(boards, GAMES)
    ]
    assert faults(states) == {}
    assert [list(record["scores"].values()) for record in records(log)] == [s.returns() for s in states]


def test_openspiel_bridge_claims_its_double_dummy_result(faults, log):
    chance = random.Random(1)
    assert faults(openspiel_game("bridge", chance, eagerness) for eagerness in (1, 0.3, 0)) == {}
    *played, passed_out = (record["moves"] for record in records(log))
    assert all(moves[-1]["move"].startswith("claim ") for moves in played)
    assert passed_out == ["pass"] * 4


@pytest.mark.parametrize(
    "parameters",
    [{}, {"use_double_dummy_result": False}, {"dealer": 3, "dealer_vul": True, "non_dealer_vul": True}],
)
def test_openspiel_tournament_boards_have_their_own_dealer_and_vulnerability(faults, log, parameters):
    game = pytest.importorskip("pyspiel").load_game("bridge", parameters)
    chance = random.Random(1)
    boards = (game.new_initial_state(tournament_seed=7, board_number=number) for number in range(1, 33))
    states = [openspiel_finish(board, chance) for board in boards]
    assert faults(states) == {}
    # As in Law 2 of duplicate bridge.
    vulnerable = "None NS EW All NS EW All None EW All None NS All None NS EW"
    assert [record["deal"]["vulnerable"] for record in records(log)] == vulnerable.split() * 2
    assert [record["deal"]["dealer"] for record in records(log)] == list("NESW") * 8
    assert [list(record["scores"].values()) for record in records(log)] == [s.returns() for s in states]
