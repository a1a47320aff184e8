"""Many games against a built-in opponent, stepped on all cores."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from minmaxer._native import Batch, Game, Settings
from minmaxer.wars.host import RENDER_METADATA, against, check_render_mode, final_info, fresh_seed
from minmaxer.wars.spaces import Action, Layout, Observation, action_rows, action_space


class CodeWarsVectorEnv(VectorEnv[Observation, Action, NDArray[Any]]):
    """What `gymnasium.make_vec("minmaxer/CodeWars-v0")` makes. It plays the same games as so many single environments.

    As Gymnasium's own vector environments do, it starts a new game in the step after one has ended.
    """

    metadata = RENDER_METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        *,
        threads: int | None = None,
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
        if num_envs < 1 or (threads is not None and threads < 1):
            raise ValueError("num_envs and threads must be at least 1")
        settings = Settings(scenario, rules, frame_skip, ticks, reward, against(opponent, player))
        self.num_envs = num_envs
        self.render_mode = check_render_mode(render_mode)
        self._player = player
        self._batch = Batch(settings, player, min(threads or 0, num_envs))
        self._layout = Layout(settings)
        self._randoms = [np.random.default_rng() for _ in range(num_envs)]
        self._has_games = False
        self.single_observation_space = self._layout.space()
        self.single_action_space = action_space(actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """With one seed, game `n` has `seed + n`."""
        if options and "reset_mask" in options:
            raise ValueError("a game restarts by itself, and for reset_mask make_vec needs vectorization_mode='sync'")
        if not isinstance(seed, Sequence):
            seed = [None if seed is None else int(seed) + index for index in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"there are {len(seed)} seeds for {self.num_envs} games")
        seeds = []
        for index, given in enumerate(seed):
            if given is not None:
                self._randoms[index] = seeding.np_random(given)[0]
            seeds.append(self._draw_seed(index) if given is None else given)
        flat = self._batch.reset(seeds)
        self._has_games = True
        return self._layout.split(flat), self._take_stock()[1]

    def step(self, actions: Action) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        if not self._has_games:
            raise ResetNeeded("there are no games until `reset` is called")
        rows = np.empty((self.num_envs, 0)) if actions is None else np.atleast_2d(action_rows(actions))
        flat, rewards = self._batch.step(rows, self._draw_seed)
        terminations, info = self._take_stock()
        return self._layout.split(flat), rewards, terminations, np.zeros(self.num_envs, np.bool_), info

    def clone_state(self, index: int) -> Game:
        """A copy of one game, to draw, to save as a replay, or to restore in a single environment."""
        return self._batch.game(index)

    def render(self) -> Any:
        return tuple(self.clone_state(index).render() for index in range(self.num_envs)) if self.render_mode else None

    def _draw_seed(self, index: int) -> int:
        return fresh_seed(self._randoms[index])

    def _take_stock(self) -> tuple[NDArray[np.bool_], dict[str, Any]]:
        standings = self._batch.standings().astype(np.int64)
        scores = standings[:, 1:3]
        are_over = standings[:, 3] == 1
        # Gymnasium's convention: `_key` says which games have a value under `key`.
        everywhere = np.ones(self.num_envs, np.bool_)
        info = {"tick": standings[:, 0], "_tick": everywhere, "scores": scores, "_scores": everywhere.copy()}
        for index, reason in enumerate(self._batch.ignored()):
            if reason:
                self._add_info(info, {"ignored": reason}, index)
        for index in np.flatnonzero(are_over).tolist():
            self._add_info(info, final_info(self._batch.game(index), self._player), index)
        return are_over, info
