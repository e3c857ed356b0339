"""Train a small Dou Dizhu policy by self-play, save it, and match it against `random`.

A network with one hidden layer guesses how a game will end after each legal move, and the policy takes the
best. It learns by Monte Carlo: it plays many games, and then moves each guess towards what really happened.
"""

import argparse
import shlex
import subprocess
import sys

import numpy as np

import kibitzer

RULES = "douzero"  # No bidding, so every move is a pass or some cards.
RANKS = "3456789TJQKA2BR"
SEATS = ["P1", "P2", "P3"]
# The parts of an observation that the policy reads. The hand comes first.
PARTS = ["hand", "left", "landlord", "to_beat_seat"]
INPUTS, HIDDEN = 40, 64
GAMES_AT_ONCE, STEPS_PER_ROUND, BATCH = 256, 200, 128
LEARNING_RATE, EXPLORATION = 0.02, 0.05


def counts(cards):
    """How many of each rank a hand or a move has."""
    return [cards.count(rank) for rank in RANKS]


def features(states, moves):
    """The network's input for each pair of a state and a move."""
    hand, left, roles = np.split(states, [15, 18], axis=1)
    is_pass = ~moves.any(axis=1, keepdims=True)
    return np.hstack([(hand - moves) / 2, moves / 2, left / 10, roles, is_pass], dtype=np.float32)


def forward(policy, inputs):
    """The hidden layer, and the guesses: 1 for a sure win and -1 for a sure loss."""
    hidden = np.maximum(inputs @ policy["first"], 0)
    return hidden, hidden @ policy["second"]


def learn(policy, inputs, outcomes):
    """One step of gradient descent on the squared error."""
    hidden, guesses = forward(policy, inputs)
    errors = (guesses - outcomes) / len(inputs)
    policy["first"] -= LEARNING_RATE * inputs.T @ (np.outer(errors, policy["second"]) * (hidden > 0))
    policy["second"] -= LEARNING_RATE * hidden.T @ errors


def self_play(env, policy, rng):
    """Plays a round. Returns the features of the moves made, and whether their seats won (1) or lost (-1)."""
    cards_of_action = np.array([counts(move) for move in env.moves], dtype=np.int8)
    slots = np.arange(env.n)
    turns = []
    step = env.reset()
    for _ in range(STEPS_PER_ROUND):
        # A row for each legal action of each game.
        slot_of_row = np.repeat(slots, np.diff(step.offsets))
        states = np.hstack([step.observation[:, env.layout[part]] for part in PARTS])
        inputs = features(states[slot_of_row], cards_of_action[step.actions])
        guesses = forward(policy, inputs)[1] + rng.normal(0, EXPLORATION, len(inputs))
        # Sorted by slot and then by guess, each slot's best row is its last.
        best = np.lexsort((guesses, slot_of_row))[step.offsets[1:] - 1]
        seats = step.seat
        step = env.step(step.actions[best])
        turns.append((inputs[best], seats, step.done, step.reward))

    # Going backwards, a game's end comes before its moves. An unfinished game keeps the score 0.
    scores = np.zeros_like(step.reward)
    all_inputs, outcomes = [], []
    for inputs, seats, done, reward in reversed(turns):
        scores[done] = reward[done]
        outcome = np.sign(scores[slots, seats])
        all_inputs.append(inputs[outcome != 0])
        outcomes.append(outcome[outcome != 0])
    return np.concatenate(all_inputs), np.concatenate(outcomes)


def train(steps, seed):
    rng = np.random.default_rng(seed)
    env = kibitzer.Env("doudizhu", n=GAMES_AT_ONCE, rules=RULES, seed=seed)
    policy = {"first": rng.normal(0, 0.2, (INPUTS, HIDDEN)), "second": rng.normal(0, 0.02, HIDDEN)}
    for _ in range(0, steps, STEPS_PER_ROUND):
        inputs, outcomes = self_play(env, policy, rng)
        for batch in np.array_split(rng.permutation(len(inputs)), len(inputs) // BATCH):
            learn(policy, inputs[batch], outcomes[batch])
    return policy


def state_of(view):
    """The same `PARTS`, from the view that a bot is sent. Their seats start with its own."""
    own = SEATS.index(view["seat"])
    seats = SEATS[own:] + SEATS[:own]
    to_beat_seat = view["to_beat"] and view["to_beat"]["seat"]
    return [
        *counts(view["hand"]),
        *(view["left"][seat] for seat in seats),
        *(seat == view["landlord"] for seat in seats),
        *(seat == to_beat_seat for seat in seats),
    ]


def play(policy):
    def choose(view, legal):
        inputs = features(np.array([state_of(view)] * len(legal)), np.array([counts(move) for move in legal]))
        return legal[forward(policy, inputs)[1].argmax()]

    kibitzer.run_bot(choose, name="trained")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--steps", type=int, default=10_000, help=f"steps of {GAMES_AT_ONCE} games to train for"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deals", type=int, default=200, help="the length of the match")
    parser.add_argument("--policy", default="policy.npz", help="where the policy is saved")
    parser.add_argument(
        "--play", action="store_true", help="do not train, but be a bot with the saved policy"
    )
    options = parser.parse_args()
    if options.play:
        play(dict(np.load(options.policy)))
        return

    policy = train(options.steps, options.seed)
    with open(options.policy, "wb") as file:
        np.savez(file, **policy)
    bot = "exec:" + shlex.join([sys.executable, __file__, "--play", f"--policy={options.policy}"])
    # Another seed, so that the match has deals that training never saw.
    flags = [f"--rules={RULES}", f"--seed={options.seed + 1}", f"-n{options.deals}"]
    subprocess.run([kibitzer.find_binary(), "match", "doudizhu", bot, "random", *flags], check=True)


if __name__ == "__main__":
    main()
