"""One policy against a built-in opponent, for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from minmaxer._native import Game, Settings
from minmaxer.wars.host import RENDER_METADATA, Host, against, fresh_seed
from minmaxer.wars.spaces import Action, Observation, action_row, action_space


class CodeWarsEnv(Host, gymnasium.Env[Observation, Action]):
    """`minmaxer/CodeWars-v0`. docs/wars-python.md describes the arguments."""

    metadata = RENDER_METADATA

    def __init__(
        self,
        *,
        opponent: str = "rush",
        player: int = 0,
        scenario: str = "skirmish",
        rules: str = "final",
        frame_skip: int = 10,
        ticks: int | None = None,
        reward: str = "score",
        actions: str = "squads",
        render_mode: str | None = None,
    ) -> None:
        settings = Settings(scenario, rules, frame_skip, ticks, reward, against(opponent, player))
        super().__init__(settings, actions, render_mode)
        self._player = player
        self.observation_space: gymnasium.Space[Any] = self._layout.space()
        self.action_space = action_space(actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the game that `minmaxer wars match --seed` would, or without a seed a fresh one."""
        super().reset(seed=seed)
        self._game = Game(self._settings, fresh_seed(self.np_random) if seed is None else seed)
        return self._report(self._player)

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        row = action_row(action)
        rewards = self.game.step([], row) if self._player == 1 else self.game.step(row, [])
        observation, info = self._report(self._player)
        return observation, rewards[self._player], self.game.is_over, False, info

    def restore_state(self, state: Game) -> tuple[Observation, dict[str, Any]]:
        """Goes back to a state from `clone_state`, and returns its observation and info."""
        self._restore(state)
        return self._report(self._player)

    def action_masks(self) -> NDArray[np.bool_]:
        """The observation's mask, under the name that sb3-contrib's `MaskablePPO` asks for."""
        return self._report(self._player)[0]["mask"].astype(np.bool_)

    def render(self) -> Any:
        return self._picture()
