"""Trains a policy to win skirmishes against `rush`, with Stable-Baselines3's PPO.

pip install stable-baselines3
python train.py --minutes 15
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

from minmaxer import wars
from minmaxer.wars import Kind, Nearest, Order, Place, Player, Squad

Features = NDArray[np.float32]

ENEMIES = [Place(Place.ENEMY_ARRV + kind) for kind in Kind]
CHOICES = [
    (Order.WAIT, Place.EAST),
    (Order.GATHER, Place.EAST),
    (Order.MOVE, Place.NORTH_WEST),
    (Order.MOVE, Place.SOUTH_EAST),
    *((order, enemy) for order in (Order.MOVE, Order.STRIKE) for enemy in ENEMIES),
]
# Wiping out an army gives 1,000 points at once, which would drown all other rewards.
LARGEST_REWARD = 50


class SquadsInTurn(gymnasium.Wrapper[Features, int, wars.Observation, wars.Action]):
    """The squads take turns. The policy sees the game as the one whose turn it is, so one network serves all."""

    def __init__(self) -> None:
        super().__init__(gymnasium.make("minmaxer/CodeWars-v0", opponent="rush", scenario="skirmish", frame_skip=15))
        self.game: gymnasium.Env[Any, Any] = self.env
        self.observation_space = gymnasium.spaces.Box(-np.inf, np.inf, (25,))
        self.action_space = gymnasium.spaces.Discrete(len(CHOICES))  # type: ignore[assignment]
        self.squad = 0

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Features, dict[str, Any]]:
        seen, info = self.game.reset(seed=seed)
        self.squad = -1
        return self.next_turn(seen), info

    def step(self, action: int) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        seen, reward, is_over, _, info = self.game.step((self.squad, *CHOICES[action]))
        reward = min(max(float(reward), -LARGEST_REWARD), LARGEST_REWARD)
        return self.next_turn(seen), reward, is_over, False, info

    def next_turn(self, seen: wars.Observation) -> Features:
        alive = np.flatnonzero(seen["squads"][:, Squad.SIZE])
        self.squad = next((int(squad) for squad in (*alive[alive > self.squad], *alive)), 0)
        squad = seen["squads"][self.squad]
        nearest = seen["nearest"][self.squad]
        closeness = (nearest[:, Nearest.COUNT] > 0) * np.exp(-np.hypot(*nearest[:, [Nearest.DX, Nearest.DY]].T) / 100)
        players = seen["players"]
        parts = [
            np.arange(len(Kind)) == self.squad % len(Kind),
            closeness,
            nearest[:, Nearest.COUNT] / 50,
            squad[[Squad.SIZE, Squad.HEALTH, Squad.SPREAD]] / 50,
            squad[[Squad.X, Squad.Y]] / 200 - 2.5,
            players[:, Player.STRIKE_COOLDOWN] == 0,
            players[:, Player.SCORE].clip(max=400) / 100,
            seen["tick"] / 600,
        ]
        return np.concatenate(parts, dtype=np.float32)


def win_rate(policy: Callable[[Features], int], games: int) -> float:
    """On the seeds from 1,000 up, which training never meets."""
    env = SquadsInTurn()
    wins = 0
    for seed in range(1000, 1000 + games):
        features, info = env.reset(seed=seed)
        while "won" not in info:
            features, _, _, _, info = env.step(policy(features))
        wins += info["won"]
    return wins / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=15, help="of CPU time")
    parser.add_argument("--games", type=int, default=200, help="in which each policy is measured")
    options = parser.parse_args()
    # The network is too small to gain from more threads.
    torch.set_num_threads(1)
    envs = VecNormalize(make_vec_env(SquadsInTurn, n_envs=16, seed=1), norm_obs=False)
    model = PPO("MlpPolicy", envs, n_steps=128, batch_size=256, n_epochs=6, learning_rate=1e-3, gamma=0.97, seed=1)
    model.learn(10**9, callback=lambda *_: time.process_time() < 60 * options.minutes)
    model.save("skirmisher")
    print(f"After {model.num_timesteps} steps, in {options.games} skirmishes against rush:")
    trained = win_rate(lambda features: int(model.predict(features, deterministic=True)[0]), options.games)
    print(f"  the trained policy wins {trained:.0%}", flush=True)
    random = np.random.default_rng(1)
    print(f"  a random policy wins {win_rate(lambda _: int(random.integers(len(CHOICES))), options.games):.0%}")


if __name__ == "__main__":
    main()
