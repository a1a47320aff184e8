import os
from collections.abc import Callable, Sequence
from typing import ClassVar, final

import numpy as np
from numpy.typing import NDArray

@final
class Settings:
    CHOICES: ClassVar[list[int]]
    def __new__(
        cls,
        scenario: str,
        rules: str,
        frame_skip: int,
        ticks: int | None,
        reward: str,
        built_in: Sequence[str | None],
    ) -> Settings: ...
    def layout(self) -> list[tuple[str, list[int], list[tuple[float, float]]]]: ...

@final
class Game:
    """The whole state of one game, its built-in opponent's mind included."""

    def __new__(cls, settings: Settings, seed: int) -> Game: ...
    def step(self, first: Sequence[float], second: Sequence[float]) -> list[float]: ...
    def observe(self, player: int) -> NDArray[np.float32]: ...
    def ignored(self, player: int) -> str | None: ...
    def has_settings(self, settings: Settings) -> bool: ...
    def clone(self) -> Game:
        """An independent copy."""
    def render(self) -> NDArray[np.uint8]:
        """The true state, with no fog, as 512 x 512 RGB pixels."""
    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Saves the game so far, for `minmaxer wars view` and `minmaxer wars replay`."""
    @property
    def seed(self) -> int: ...
    @property
    def tick(self) -> int: ...
    @property
    def scores(self) -> tuple[int, int]: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> int | None:
        """0 or 1; `None` for a draw, or while the game goes on."""
    @property
    def checksum(self) -> str:
        """Of the present state, as the command line prints it."""

@final
class Batch:
    def __new__(cls, settings: Settings, player: int, threads: int) -> Batch: ...
    def reset(self, seeds: Sequence[int]) -> NDArray[np.float32]: ...
    def step(
        self, actions: NDArray[np.float64], draw_seed: Callable[[int], int]
    ) -> tuple[NDArray[np.float32], NDArray[np.float64]]: ...
    def standings(self) -> NDArray[np.uint32]: ...
    def ignored(self) -> list[str | None]: ...
    def game(self, index: int) -> Game: ...

@final
class Client:
    def __new__(cls, host: str, port: int, token: str, settings: Settings) -> Client: ...
    def observe(self) -> NDArray[np.float32] | None: ...
    def act(self, row: Sequence[float]) -> None: ...
