"""Two policies against one another, for PettingZoo."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import Space
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from minmaxer._native import Game, Settings
from minmaxer.wars.host import RENDER_METADATA, Host, fresh_seed
from minmaxer.wars.spaces import Action, Observation, action_row, action_space

AGENTS = ("player_0", "player_1")

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class CodeWarsParallelEnv(Host, ParallelEnv):  # type: ignore[misc]
    """Both agents see the game as if they had started at the top left. docs/wars-python.md describes the arguments."""

    metadata = RENDER_METADATA | {"name": "codewars_v0", "is_parallelizable": True}

    def __init__(
        self,
        *,
        scenario: str = "skirmish",
        rules: str = "final",
        frame_skip: int = 10,
        ticks: int | None = None,
        reward: str = "score",
        actions: str = "squads",
        render_mode: str | None = None,
    ) -> None:
        super().__init__(Settings(scenario, rules, frame_skip, ticks, reward, (None, None)), actions, render_mode)
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._layout.space() for agent in AGENTS}
        self.action_spaces = {agent: action_space(actions) for agent in AGENTS}
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        """Starts the game that `minmaxer wars match --seed` would, or without a seed a fresh one."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._game = Game(self._settings, fresh_seed(self._random) if seed is None else seed)
        return self._reports()

    def step(
        self, actions: Mapping[str, Action]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent that is given no action waits."""
        if unknown := actions.keys() - set(AGENTS):
            raise ValueError(f"there is no agent {unknown.pop()!r}; the agents are {' and '.join(AGENTS)}")
        rewards = self.game.step(*(action_row(actions.get(agent)) for agent in AGENTS))
        observations, infos = self._reports()
        terminations = dict.fromkeys(AGENTS, self.game.is_over)
        return observations, dict(zip(AGENTS, rewards, strict=True)), terminations, dict.fromkeys(AGENTS, False), infos

    def restore_state(self, state: Game) -> tuple[Observations, Infos]:
        """Goes back to a state from `clone_state`, and returns its observations and infos."""
        self._restore(state)
        return self._reports()

    def render(self) -> NDArray[np.uint8] | None:
        return self._picture()

    def _reports(self) -> tuple[Observations, Infos]:
        self.agents = [] if self.game.is_over else list(AGENTS)
        observations: Observations = {}
        infos: Infos = {}
        for player, agent in enumerate(AGENTS):
            observations[agent], infos[agent] = self._report(player)
        return observations, infos


parallel_env = CodeWarsParallelEnv
