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
VECTOR_STEPS = 200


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


def vector(scenario: str) -> list[NDArray[np.float64]]:
    """The clocks' times for the same steps on one thread and on two. They take turns, to meet the same machine."""
    rivals = [
        wars.CodeWarsVectorEnv(VECTOR_GAMES, opponent="rush", scenario=scenario, frame_skip=10, threads=threads)
        for threads in (1, 2)
    ]
    for envs in rivals:
        envs.reset(seed=1)
    rivals[0].action_space.seed(1)
    times = [np.zeros(3), np.zeros(3)]
    for _ in range(VECTOR_STEPS):
        batch = np.asarray(rivals[0].action_space.sample())
        for envs, total in zip(rivals, times, strict=True):
            start = read_clocks()
            envs.step(batch)
            total += read_clocks() - start
    return times


def main(program: str) -> None:
    for scenario in SEEDS:
        native = command_line(program, scenario)
        python = single(scenario)
        print(f"{scenario}: command line {native:.0f} ticks/s, Gymnasium {python:.0f} ({python / native:.2f} times)")
        times = vector(scenario)
        one, two = (10 * VECTOR_GAMES * VECTOR_STEPS / wall for wall, _, _ in times)
        _, process, thread = times[1]
        print(f"{scenario}: vector on one thread {one:.0f} ticks/s, on two {two:.0f} ({two / one:.2f} times)")
        print(f"{scenario}: {thread / process:.1%} of the vector's work is on one thread")


if __name__ == "__main__":
    main(sys.argv[1])
