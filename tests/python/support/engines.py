"""Random games in the real engines. Each function skips the test if its engine is absent."""

import random

import pytest


def rlcard_games(count):
    env = pytest.importorskip("rlcard").make("doudizhu", {"seed": 1})
    chance = random.Random(1)
    for _ in range(count):
        # The environment's own steps spend most of their time on features.
        state, _ = env.game.init_game()
        while not env.is_over():
            state, _ = env.game.step(chance.choice(sorted(state["actions"])))
        yield env


class RandomAgent(random.Random):
    def act(self, infoset):
        return self.choice(infoset.legal_actions)


def douzero_game(agent, landlord, landlord_down, landlord_up):
    """A game played as DouZero's evaluation does it."""
    hands = {"landlord": landlord, "landlord_down": landlord_down, "landlord_up": landlord_up}
    game = pytest.importorskip("douzero.env.game").GameEnv(dict.fromkeys(hands, agent))
    game.card_play_init({at: sorted(hand) for at, hand in hands.items()} | {"three_landlord_cards": []})
    while not game.game_over:
        game.step()
    return game


def douzero_games(count):
    deck, agent = list(pytest.importorskip("douzero.env.env").deck), RandomAgent(1)
    for _ in range(count):
        agent.shuffle(deck)
        yield douzero_game(agent, deck[:20], deck[20:37], deck[37:])


def openspiel_start(name, **parameters):
    return pytest.importorskip("pyspiel").load_game(name, parameters).new_initial_state()


def openspiel_game(name, chance, eagerness=1.0, **parameters):
    return openspiel_finish(openspiel_start(name, **parameters), chance, eagerness)


def openspiel_finish(state, chance, eagerness=1.0):
    """`eagerness` is how often a player who may pass picks among all its moves instead."""
    while not state.is_terminal():
        legal = state.legal_actions()
        passes = chance.random() > eagerness and state.action_to_string(legal[0]) == "Pass"
        state.apply_action(legal[0] if passes else chance.choice(legal))
    return state
