"""Games stepped from Python, with an observation at every step.

Both sides choose uniformly among the legal actions, on the clock. OpenSpiel's dealing is left off it.
"""

import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import douzero.env
import numpy as np
import pyspiel  # type: ignore[import-not-found]
from timing import OPENSPIEL_BRIDGE, SEED, Comparison, Sample, Workload

import kibitzer
import kibitzer.douzero
import kibitzer.pettingzoo

GAMES_AT_ONCE = 1024


def batched(game: str, rules: str | None = None, threads: int = 1) -> Workload:
    env = kibitzer.Env(game, GAMES_AT_ONCE, rules, SEED, threads)
    rng = np.random.default_rng(SEED)
    # The games go on from run to run, so that a short run does not see only their openings.
    step = env.reset()

    def work(steps: int) -> Sample:
        nonlocal step
        started = time.perf_counter()
        for _ in range(steps):
            starts, ends = step.offsets[:-1], step.offsets[1:]
            places = (rng.random(env.n) * (ends - starts)).astype(np.intp)
            step = env.step(step.actions[starts + places])
        return Sample(steps * env.n, time.perf_counter() - started)

    return work


def douzero_loop(env: Any) -> Workload:
    """`env` is DouZero's own, or the stand-in."""
    rng = random.Random(SEED)

    def work(games: int) -> Sample:
        steps, started = 0, time.perf_counter()
        for _ in range(games):
            observation, done = env.reset(), False
            while not done:
                observation, _, done, _ = env.step(rng.choice(observation["legal_actions"]))
                steps += 1
        return Sample(steps, time.perf_counter() - started)

    return work


def openspiel_raw_state(name: str) -> Workload:
    game = pyspiel.load_game(name)
    rng = random.Random(SEED)

    def work(games: int) -> Sample:
        steps, seconds = 0, 0.0
        for _ in range(games):
            state = game.new_initial_state()
            while state.is_chance_node():
                state.apply_action(rng.choice(state.legal_actions()))
            started = time.perf_counter()
            while not state.is_terminal():
                state.observation_tensor()
                state.apply_action(rng.choice(state.legal_actions()))
                steps += 1
            seconds += time.perf_counter() - started
        return Sample(steps, seconds)

    return work


def pettingzoo_loop(game: str) -> Workload:
    env = kibitzer.pettingzoo.env(game)
    env.reset(seed=SEED)
    rng = random.Random(SEED)

    def work(games: int) -> Sample:
        steps, started = 0, time.perf_counter()
        for _ in range(games):
            env.reset()
            for _ in env.agent_iter():
                seen, _, is_over, _, _ = env.last()
                env.step(
                    None
                    if is_over or seen is None
                    else rng.choice(seen["action_mask"].view(bool).nonzero()[0])
                )
                steps += not is_over
        return Sample(steps, time.perf_counter() - started)

    return work


def array_comparisons(doudizhu_log: Path) -> Iterator[Comparison]:
    def work(copies: int) -> Sample:
        started = time.perf_counter()
        rows = sum(len(part) for _ in range(copies) for part in kibitzer.arrays(doudizhu_log, batch=10_000))
        return Sample(rows, time.perf_counter() - started)

    yield Comparison("`kibitzer.arrays`, doudizhu", "steps", work, "`Env`", batched("doudizhu"))


def stepping_comparisons() -> Iterator[Comparison]:
    np.random.seed(SEED)  # DouZero deals with it.
    original = douzero_loop(douzero.env.Env("adp"))
    one_thread = batched("doudizhu", "douzero")
    yield Comparison("`Env`, 1,024 games of doudizhu", "steps", one_thread, "DouZero's `Env`", original)
    yield Comparison(
        "`Env`, 1,024 games of contract-bridge",
        "steps",
        batched("contract-bridge"),
        "OpenSpiel `bridge`, raw state",
        openspiel_raw_state(OPENSPIEL_BRIDGE),
    )
    two_threads = batched("doudizhu", "douzero", threads=2)
    yield Comparison("`Env`, doudizhu, 2 threads", "steps", two_threads, "1 thread", one_thread)
    stand_in = douzero_loop(kibitzer.douzero.Env("adp", SEED))
    yield Comparison("`kibitzer.douzero.Env`", "steps", stand_in, "DouZero's `Env`", original)
    yield Comparison(
        "PettingZoo, contract-bridge",
        "steps",
        pettingzoo_loop("contract-bridge"),
        "OpenSpiel `bridge`, raw state",
        openspiel_raw_state(OPENSPIEL_BRIDGE),
    )
