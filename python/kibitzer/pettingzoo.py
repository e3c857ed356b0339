"""Every game as a PettingZoo AEC environment with action masks. It needs the extra `pettingzoo`."""

import json
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._checks import Rules, rules_json, text, whole_number
from ._seed import Seed
from ._spaces import actions_of, spaces_of
from ._table import Table

try:
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install kibitzer-games[pettingzoo]", name=error.name) from error

__all__ = ["env"]

_Observation: TypeAlias = dict[str, NDArray[np.int8]]
_HOW_TO_WATCH = "`kibitzer replay` shows the record from `unwrapped.table.to_json()`"


def env(game: str, rules: Rules = None, render_mode: None = None) -> "AECEnv[str, Any, Any]":
    """Return an environment whose agents are the seats, with the actions and observations of `kibitzer.Env`.

    `reset(seed=s)` deals game 0 of that seed, and `reset()` the next one. An illegal action raises
    `IllegalMove`. `unwrapped.table` is the game, and `unwrapped.moves` has each action's move.
    It draws nothing, so `render_mode` can only be None.
    """
    if render_mode is not None:
        raise ValueError(f"render_mode must be None, not {render_mode!r}; {_HOW_TO_WATCH}")
    return _InOrder(_Game(game, rules))


class _InOrder(OrderEnforcingWrapper[str, Any, Any]):
    """PettingZoo's check of the order of calls. What every step reads goes past its slow `__getattr__`."""

    @property
    def agents(self) -> list[str]:  # type: ignore[override]
        return self.env.agents

    @property
    def agent_selection(self) -> str:  # type: ignore[override]
        return self.env.agent_selection

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


class _Game(AECEnv[str, Any, Any]):
    def __init__(self, game: str, rules: Rules) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._rules_json = rules_json(rules)
        numbers = spaces_of(text("game", game), self._rules_json)
        seats, moves, width = list(numbers.seats), numbers.moves, numbers.width
        self.metadata = {"name": f"kibitzer_{game}", "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.possible_agents = seats
        self.moves = moves
        self.table = Table(game, rules)
        self._game = game
        # A copy, since the spaces would not follow a change to the caller's dict.
        self._rules: Rules = json.loads(rules_json(rules))
        # A missing seed is drawn only at a reset, so that copies do not all deal the same games.
        self._seed: Seed | None = None

        self.action_spaces = {seat: spaces.Discrete(len(moves)) for seat in seats}
        self.observation_spaces = {
            seat: spaces.Dict(
                observation=spaces.Box(0, 127, (width,), np.int8),
                action_mask=spaces.Box(0, 1, (len(moves),), np.int8),
            )
            for seat in seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        index = self.table.index + 1
        if seed is not None or self._seed is None or self._seed.is_inherited:
            self._seed, index = Seed(seed), 0
        self.table = Table(self._game, self._rules, self._seed.number, index)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {seat: {} for seat in self.agents}
        # A reset may come while finished agents are still being stepped.
        self._skip_agent_selection = None  # type: ignore[assignment]
        self._follow_table()

    def observe(self, agent: str) -> _Observation:
        actions = actions_of(self._game, self._rules_json)
        observation, mask = self.table._table.observation_and_mask(text("seat", agent), actions)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: int | None) -> None:
        # No game truncates itself, but a wrapper may.
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.table.play(self.moves[whole_number("action", action, 0, len(self.moves) - 1)])
        self._follow_table()

    def render(self) -> None:
        logger.warn(f"there is no render mode; {_HOW_TO_WATCH}")

    def close(self) -> None:
        """There is nothing to release."""

    def _follow_table(self) -> None:
        self.agent_selection = self.table.to_act or self.agents[0]
        if scores := self.table.scores:
            self.rewards = dict(scores)
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
