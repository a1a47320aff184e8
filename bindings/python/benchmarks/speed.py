"""Ticks a second through Gymnasium beside the command line's, and what a second thread gains the vector environment.

    python speed.py target/release/minmaxer

The first comparison is in CPU time. The second is in wall time, and needs two idle cores.
"""

import json
import os
import subprocess
import sys
import time

import gymnasium
import numpy as np
from numpy.typing import NDArray

from minmaxer import wars

SEEDS = {"whole": range(1, 2), "skirmish": range(1, 21)}
VECTOR_GAMES = 32
VECTOR_STEPS = 100


def cpu_time() -> float:
    """Of this process and its children."""
    return sum(os.times()[:4])


def command_line(program: str, scenario: str) -> float:
    ticks = 0
    start = cpu_time()
    for seed in SEEDS[scenario]:
        command = [program, "wars", "match", "rush", "rush", "--scenario", scenario, "--seed", str(seed), "--json"]
        ticks += json.loads(subprocess.check_output(command))["ticks"]
    return ticks / (cpu_time() - start)


def single(scenario: str) -> float:
    env = gymnasium.make("minmaxer/CodeWars-v0", opponent="rush", scenario=scenario, frame_skip=10)
    env.action_space.seed(1)
    ticks = 0
    start = cpu_time()
    for seed in SEEDS[scenario]:
        _, info = env.reset(seed=seed)
        while "won" not in info:
            info = env.step(env.action_space.sample())[-1]
        ticks += info["tick"]
    return ticks / (cpu_time() - start)


def read_clocks() -> NDArray[np.float64]:
    return np.array([time.perf_counter(), time.process_time(), time.thread_time()])


def vector(scenario: str, threads: int) -> tuple[float, float]:
    """Ticks a second, and the share of the CPU time that Python's own thread takes, during which the others wait."""
    envs = wars.CodeWarsVectorEnv(VECTOR_GAMES, opponent="rush", scenario=scenario, frame_skip=10, threads=threads)
    envs.action_space.seed(1)
    actions = [np.asarray(envs.action_space.sample()) for _ in range(VECTOR_STEPS)]
    envs.reset(seed=1)
    start = read_clocks()
    for batch in actions:
        envs.step(batch)
    wall, process, thread = read_clocks() - start
    return 10 * VECTOR_GAMES * VECTOR_STEPS / wall, thread / process


def main(program: str) -> None:
    for scenario in SEEDS:
        native = command_line(program, scenario)
        python = single(scenario)
        print(f"{scenario}: command line {native:.0f} ticks/s, Gymnasium {python:.0f} ({python / native:.2f} times)")
        one, _ = vector(scenario, 1)
        two, serial = vector(scenario, 2)
        print(f"{scenario}: vector on one thread {one:.0f} ticks/s, on two {two:.0f} ({two / one:.2f} times)")
        print(f"{scenario}: {serial:.1%} of the vector's work is on one thread")


if __name__ == "__main__":
    main(sys.argv[1])
