"""What many games show at one step."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """What each of n games shows. The arrays are the caller's to keep.

    Attributes:
        seat: Who chooses, from 0.
        observation: That seat's view and nothing else, in the parts of `Env.layout`.
        actions: The legal actions of all games, in the order of legal moves.
        offsets: Game i may take `actions[offsets[i]:offsets[i + 1]]`.
        done: Whether this step ended a game. The fields above then show the next one.
        reward: Each seat's score in a game that this step ended, and else 0.
    """

    seat: NDArray[np.int32]
    observation: NDArray[np.int8]
    actions: NDArray[np.int32]
    offsets: NDArray[np.int32]
    done: NDArray[np.bool_]
    reward: NDArray[np.int64]
    _action_count: int = field(repr=False)

    def mask(self) -> NDArray[np.bool_]:
        """Return a row for each game, which is true at its legal actions."""
        return dense_mask(self.actions, self.offsets, self._action_count)

    def _only(self, games: NDArray[np.bool_]) -> "Step":
        """Return the step of the games that are marked."""
        counts = np.diff(self.offsets)
        offsets = np.append(0, np.cumsum(counts[games])).astype(np.int32)
        return replace(
            self,
            seat=self.seat[games],
            observation=self.observation[games],
            actions=self.actions[np.repeat(games, counts)],
            offsets=offsets,
            done=self.done[games],
            reward=self.reward[games],
        )


def dense_mask(
    actions: NDArray[np.int32], offsets: NDArray[np.int32] | NDArray[np.int64], action_count: int
) -> NDArray[np.bool_]:
    """Return a row for each list of actions, which is true at those actions."""
    count = len(offsets) - 1
    mask = np.zeros((count, action_count), dtype=np.bool_)
    mask[np.repeat(np.arange(count), np.diff(offsets)), actions] = True
    return mask
