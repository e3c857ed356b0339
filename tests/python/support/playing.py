"""Seeded random play on a `Table` and on an `Env`."""

import random

import numpy as np

from kibitzer import Table

GAMES = ["bridge", "contract-bridge", "doudizhu", "beast", "zhajinhua"]


def positions(game, rules=None, games=1):
    """Yields the table of each game of seed 1 before every move, and once more at its end."""
    chance = random.Random(1)
    for index in range(games):
        table = Table(game, rules, seed=1, index=index)
        yield table
        while table.to_act is not None:
            legal = table.legal()
            # Of Python's draws, only `random()` is promised to stay the same.
            table.play(legal[int(chance.random() * len(legal))])
            yield table


def finished(game, rules=None):
    *_, table = positions(game, rules)
    return table


def first_actions(step):
    return step.actions[step.offsets[:-1]]


def random_steps(env, count):
    """Yields the step of a reset, and `count` more."""
    # Unlike NumPy's newer generators, this one is frozen.
    chance = np.random.RandomState(1)
    step = env.reset()
    yield step
    for _ in range(count):
        step = env.step(step.actions[chance.randint(step.offsets[:-1], step.offsets[1:])])
        yield step


def contents(step):
    """A copy of all that a step shows, which `==` can compare."""
    fields = ["seat", "observation", "actions", "offsets", "done", "reward"]
    return {field: getattr(step, field).tolist() for field in fields}
