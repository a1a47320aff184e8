"""Ticks a second through Gymnasium beside the command line's, and what a second thread gains the vector environment.

python speed.py target/release/minmaxer
"""

import json
import subprocess
import sys
import time

import gymnasium
import numpy as np

from minmaxer import wars

SEEDS = {"whole": range(1, 3), "skirmish": range(1, 21)}
VECTOR_GAMES = 32
VECTOR_STEPS = 100
ROUNDS = 3


def command_line(program: str, scenario: str) -> float:
    ticks = 0
    start = time.perf_counter()
    for seed in SEEDS[scenario]:
        command = [program, "wars", "match", "rush", "rush", "--scenario", scenario, "--seed", str(seed), "--json"]
        ticks += json.loads(subprocess.check_output(command))["ticks"]
    return ticks / (time.perf_counter() - start)


def single(scenario: str) -> float:
    env = gymnasium.make("minmaxer/CodeWars-v0", opponent="rush", scenario=scenario, frame_skip=10)
    env.action_space.seed(1)
    ticks = 0
    start = time.perf_counter()
    for seed in SEEDS[scenario]:
        _, info = env.reset(seed=seed)
        while "won" not in info:
            info = env.step(env.action_space.sample())[-1]
        ticks += info["tick"]
    return ticks / (time.perf_counter() - start)


def vector(scenario: str, threads: int) -> float:
    envs = wars.CodeWarsVectorEnv(VECTOR_GAMES, opponent="rush", scenario=scenario, frame_skip=10, threads=threads)
    envs.action_space.seed(1)
    actions = [np.asarray(envs.action_space.sample()) for _ in range(VECTOR_STEPS)]
    envs.reset(seed=1)
    start = time.perf_counter()
    for batch in actions:
        envs.step(batch)
    return 10 * VECTOR_GAMES * VECTOR_STEPS / (time.perf_counter() - start)


def main(program: str) -> None:
    for scenario in SEEDS:
        native = command_line(program, scenario)
        python = single(scenario)
        print(f"{scenario}: command line {native:.0f} ticks/s, Gymnasium {python:.0f} ({python / native:.2f} times)")
        one, two = np.max([[vector(scenario, threads) for threads in (1, 2)] for _ in range(ROUNDS)], axis=0)
        print(f"{scenario}: vector on one thread {one:.0f} ticks/s, on two {two:.0f} ({two / one:.2f} times)")


if __name__ == "__main__":
    main(sys.argv[1])
