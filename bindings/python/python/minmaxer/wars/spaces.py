"""The spaces of observations and actions, and the flat arrays as which both cross into native code."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray

from minmaxer._native import Settings
from minmaxer.wars.names import Kind, RawAction

Observation: TypeAlias = dict[str, NDArray[Any]]
Action: TypeAlias = Sequence[int] | NDArray[Any] | Mapping[str, Any] | None
"""(squad, order, place), the fields of one of the contest's raw actions, or `None` to wait."""

WORLD = 1024
HIGHEST_GROUP = 100
HIGHEST_FACILITY = 16
HIGHEST_VEHICLE = 8000
HIGHEST_SPEED = 1.2

# The fields of the contest's `Move`, in wire order: the value of one that is left out, and the range that is sampled.
RAW_FIELDS: dict[str, tuple[float, float, float]] = {
    "action": (RawAction.NONE, min(RawAction), max(RawAction)),
    "group": (0, 0, HIGHEST_GROUP),
    "left": (0.0, 0, WORLD),
    "top": (0.0, 0, WORLD),
    "right": (float(WORLD), 0, WORLD),
    "bottom": (float(WORLD), 0, WORLD),
    "x": (0.0, -WORLD, 2 * WORLD),
    "y": (0.0, -WORLD, 2 * WORLD),
    "angle": (0.0, -math.pi, math.pi),
    "factor": (0.0, 0.1, 10),
    "max_speed": (0.0, 0, HIGHEST_SPEED),
    "max_angular_speed": (0.0, 0, math.pi),
    "vehicle_type": (-1, -1, max(Kind)),
    "facility_id": (-1, -1, HIGHEST_FACILITY),
    "vehicle_id": (-1, -1, HIGHEST_VEHICLE),
}


class Layout:
    """Where each array of an observation lies in the flat one."""

    def __init__(self, settings: Settings) -> None:
        self._parts = settings.layout()
        self._cuts: list[tuple[str, slice, tuple[int, ...]]] = []
        start = 0
        for key, shape, _ in self._parts:
            # The table of vehicles comes last, and takes whatever is left.
            end = None if key == "vehicles" else start + math.prod(shape)
            self._cuts.append((key, slice(start, end), (-1, *shape[1:])))
            start += math.prod(shape)

    def space(self) -> spaces.Dict:
        parts: dict[str, Space[Any]] = {}
        for key, shape, bounds in self._parts:
            low, high = (np.broadcast_to(ends, shape) for ends in np.array(bounds, np.float32).T)
            parts[key] = spaces.MultiBinary(shape[0]) if key == "mask" else spaces.Box(low, high, dtype=np.float32)
        return spaces.Dict(parts)

    def split(self, flat: NDArray[np.float32]) -> Observation:
        """Cuts up one flat observation, or a row of them for each game, without copying."""
        observation: Observation = {
            key: flat[..., cut].reshape(flat.shape[:-1] + shape) for key, cut, shape in self._cuts
        }
        observation["mask"] = observation["mask"].astype(np.int8)
        return observation


def split_mask(mask: NDArray[np.int8]) -> tuple[NDArray[np.int8], ...]:
    """The masks of the squads, the orders and the places, as `action_space.sample` takes them."""
    squads, orders, _ = Settings.CHOICES
    return mask[..., :squads].copy(), mask[..., squads : squads + orders].copy(), mask[..., squads + orders :].copy()


def action_space(actions: str) -> Space[Any]:
    if actions == "squads":
        return spaces.MultiDiscrete(Settings.CHOICES)
    if actions == "raw":
        return spaces.Dict({name: _raw_field(*field) for name, field in RAW_FIELDS.items()})
    raise ValueError("the kinds of actions are squads and raw")


def _raw_field(default: float, low: float, high: float) -> Space[Any]:
    if isinstance(default, int):
        return spaces.Discrete(int(high - low) + 1, start=int(low))
    return spaces.Box(low, high, shape=(), dtype=np.float64)


def action_rows(action: Action) -> NDArray[np.float64]:
    """One action as a row of numbers, or a batch of them as a table."""
    if not isinstance(action, Mapping):
        return np.asarray(() if action is None else action, np.float64)
    if unknown := action.keys() - RAW_FIELDS.keys():
        raise ValueError(f"a raw action has no field {min(unknown)!r}; its fields are {', '.join(RAW_FIELDS)}")
    given = {name: value for name, value in action.items() if value is not None}
    fields = (np.asarray(given.get(name, default), np.float64) for name, (default, _, _) in RAW_FIELDS.items())
    return np.stack(np.broadcast_arrays(*fields), axis=-1)


def action_row(action: Action) -> list[float]:
    row: list[float] = action_rows(action).ravel().tolist()
    return row
