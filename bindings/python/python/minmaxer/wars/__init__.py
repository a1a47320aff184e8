"""CodeWars, the real-time strategy game of Russian AI Cup 2017, for training and for playing.

`parallel_env` is a PettingZoo environment for two policies. Importing this module registers `minmaxer/CodeWars-v0`
with Gymnasium, for one policy against a built-in opponent. `play` enters a policy in a match or a tournament.
"""

import gymnasium

from minmaxer._native import Game
from minmaxer.wars import draw
from minmaxer.wars.client import play
from minmaxer.wars.names import Facility, Kind, Nearest, Order, Place, Plane, Player, RawAction, Squad, Vehicle
from minmaxer.wars.parallel import CodeWarsParallelEnv, parallel_env
from minmaxer.wars.single import CodeWarsEnv
from minmaxer.wars.spaces import Action, Observation
from minmaxer.wars.vector import CodeWarsVectorEnv

__all__ = [
    "Action",
    "CodeWarsEnv",
    "CodeWarsParallelEnv",
    "CodeWarsVectorEnv",
    "Facility",
    "Game",
    "Kind",
    "Nearest",
    "Observation",
    "Order",
    "Place",
    "Plane",
    "Player",
    "RawAction",
    "Squad",
    "Vehicle",
    "draw",
    "parallel_env",
    "play",
]

gymnasium.register(
    "minmaxer/CodeWars-v0",
    entry_point="minmaxer.wars:CodeWarsEnv",
    vector_entry_point="minmaxer.wars:CodeWarsVectorEnv",
)
