"""What the environments for one policy and for two have in common: the game that they hold."""

import os
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from minmaxer._native import Game, Settings
from minmaxer.wars.spaces import Layout, Observation, split_mask

RENDER_METADATA = {"render_modes": ["rgb_array"], "render_fps": 30}
# Gymnasium's vector environments gather the winners in an array of integers, which cannot hold `None`.
DRAW = -1


def check_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "rgb_array"):
        raise ValueError("the only render_mode is rgb_array")
    return render_mode


def against(opponent: str, player: int) -> tuple[str | None, str | None]:
    """The built-in player of each side."""
    if player not in (0, 1):
        raise ValueError("the players are 0 and 1")
    return (opponent, None) if player == 1 else (None, opponent)


def fresh_seed(random: np.random.Generator) -> int:
    """Far above any seed that a person would type, so that training never meets the games of a test."""
    return int(random.integers(2**32, 2**53))


def final_info(game: Game, player: int) -> dict[str, Any]:
    """What the last step of a game adds to a player's info."""
    winner = DRAW if game.winner is None else game.winner
    return {"winner": winner, "won": winner == player, "checksum": game.checksum}


class Host:
    """Holds one game at a time."""

    def __init__(self, settings: Settings, actions: str, render_mode: str | None) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._settings = settings
        self._actions = actions
        self._layout = Layout(settings)
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        """The game under way."""
        if self._game is None:
            raise ResetNeeded("there is no game until `reset` is called")
        return self._game

    def clone_state(self) -> Game:
        """A copy of the game as it stands, which can be restored any number of times."""
        return self.game.clone()

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Saves the game so far, for `minmaxer wars view` and `minmaxer wars replay`."""
        self.game.save_replay(path)

    def _restore(self, state: Game) -> None:
        if not state.has_settings(self._settings):
            raise ValueError("this state comes from an environment with other settings")
        self._game = state.clone()

    def _picture(self) -> NDArray[np.uint8] | None:
        return self.game.render() if self.render_mode else None

    def _report(self, player: int) -> tuple[Observation, dict[str, Any]]:
        game = self.game
        observation = self._layout.split(game.observe(player))
        info: dict[str, Any] = {"tick": game.tick, "scores": game.scores}
        if self._actions == "squads":
            info["action_mask"] = split_mask(observation["mask"])
        if reason := game.ignored(player):
            info["ignored"] = reason
        if game.is_over:
            info |= final_info(game, player)
        return observation, info
