"""Learn a policy of simplified bridge from a log, and play it against `random`.

kibitzer simulate bridge -p greedy -n 5000 --log greedy.jsonl
python examples/imitate.py greedy.jsonl
"""

import sys

import numpy as np
from numpy.typing import NDArray

import kibitzer

ROUNDS = 3
RATE = 2.0


def preferences(seen: kibitzer.Arrays | kibitzer.Step) -> NDArray[np.float64]:
    """Return a number for each action, which is lowest for those that are not legal."""
    return np.where(seen.mask(), (seen.observation > 0) @ weights, -np.inf)


env = kibitzer.Env("bridge", n=1000, seed=1, opponents={"E": "random", "W": "random"})
step = env.reset()
weights = np.zeros((step.observation.shape[1], len(env.moves)))
for _ in range(ROUNDS):
    agreed = []
    for batch in kibitzer.arrays(sys.argv[1], batch=256, skip_forced=True):
        chances = np.exp(preferences(batch))
        agreed.append(np.mean(chances.argmax(axis=1) == batch.action))
        # The gradient of the log-likelihood of the logged actions
        errors = -chances / chances.sum(axis=1, keepdims=True)
        errors[np.arange(len(batch)), batch.action] += 1
        weights += RATE * (batch.observation > 0).T @ errors / len(batch)
    print(f"It foresaw {np.mean(agreed):.0%} of the choices.")

while not step.done.all():
    step = env.step(preferences(step).argmax(axis=1))
print(f"As North and South it takes {step.reward[:, ::2].sum(axis=1).mean():.2f} of the 13 tricks.")
