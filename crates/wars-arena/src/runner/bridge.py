"""Plays the games on standard input, one a line, on a Dask cluster, and reports each as it finishes.

Arguments: the scheduler's address, and the minmaxer binary.
"""

import itertools
import json
import os
import subprocess
import sys
import time

CONNECT_SECONDS = 15
BAD_INPUT = 2
RETRIES = 5
# A worker that is shutting down has this long to leave, so that it is not handed the same game again.
RETRY_PAUSE_SECONDS = 1
# The games that are submitted ahead of the results, for each thread of the cluster and at least.
AHEAD_PER_THREAD = 3
LEAST_AHEAD = 16


def play(job: str, program: str, folder: str) -> tuple[str, str]:
    """Runs on a worker. Returns the kind of report, and the result or the message."""
    done = subprocess.run(
        [program if os.path.isfile(program) else "minmaxer", "wars", "work"],
        input=job,
        capture_output=True,
        encoding="utf-8",
        cwd=folder if os.path.isdir(folder) else None,
        check=False,
    )
    if done.returncode == 0:
        return "finished", done.stdout
    cause = done.stderr.strip().removeprefix("error: ") or f"status {done.returncode}"
    if done.returncode == BAD_INPUT:
        return "bad_input", cause
    # The game was interrupted or killed, and Dask tries again only a task that raises.
    time.sleep(RETRY_PAUSE_SECONDS)
    raise RuntimeError(f"a game failed {1 + RETRIES} times; the last time: {cause}")


def report(kind: str, content: object) -> None:
    print(json.dumps({kind: content}), flush=True)


def main(address: str, program: str) -> None:
    try:
        from distributed import Client, as_completed
    except ImportError:
        report("failed", f"{sys.executable} has no Dask; install it with `pip install distributed`, or give --python")
        return
    jobs = enumerate(line.decode("utf-8") for line in sys.stdin.buffer)
    with Client(address, timeout=CONNECT_SECONDS) as client:
        running = as_completed()
        indices: dict[str, int] = {}

        def top_up() -> None:
            ahead = max(LEAST_AHEAD, AHEAD_PER_THREAD * sum(client.nthreads().values()))
            for index, job in itertools.islice(jobs, max(0, ahead - len(indices))):
                future = client.submit(play, job, program, os.getcwd(), pure=False, priority=-index, retries=RETRIES)
                indices[future.key] = index
                running.add(future)

        if not client.nthreads():
            print(f"Waiting for a worker to join {address}", file=sys.stderr)
        top_up()
        for future in running:
            kind, text = future.result()
            if kind != "finished":
                report(kind, text)
                return
            report(kind, [indices.pop(future.key), json.loads(text)])
            top_up()


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception as error:  # noqa: BLE001 - whatever the cluster raises becomes the run's one-line error
        report("failed", str(error) or type(error).__name__)
