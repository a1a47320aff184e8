"""Plays the games on standard input, one a line, on a Dask cluster, and reports each as it finishes.

Arguments: the scheduler's address, and the minmaxer binary.
"""

import json
import os
import subprocess
import sys

CONNECT_SECONDS = 15
BAD_INPUT = 2


def play(job: str, program: str, folder: str) -> tuple[int, str]:
    """Runs on a worker. Returns the exit status, and the result or the message."""
    done = subprocess.run(
        [program if os.path.isfile(program) else "minmaxer", "wars", "work"],
        input=job,
        capture_output=True,
        encoding="utf-8",
        cwd=folder if os.path.isdir(folder) else None,
        check=False,
    )
    return done.returncode, done.stdout if done.returncode == 0 else done.stderr


def report(kind: str, content: object) -> None:
    print(json.dumps({kind: content}), flush=True)


def main(address: str, program: str) -> None:
    try:
        from distributed import Client, as_completed
    except ImportError:
        report("failed", f"{sys.executable} has no Dask; install it with `pip install distributed`, or give --python")
        return
    jobs = sys.stdin.buffer.read().decode("utf-8").split("\n")[:-1]
    with Client(address, timeout=CONNECT_SECONDS) as client:
        if not client.nthreads():
            print(f"Waiting for a worker to join {address}", file=sys.stderr)
        indices = {
            client.submit(play, job, program, os.getcwd(), pure=False, priority=-index, retries=2): index
            for index, job in enumerate(jobs)
        }
        for future in as_completed(indices):
            status, text = future.result()
            if status != 0:
                cause = text.strip().removeprefix("error: ") or f"a game ended with status {status}"
                report("bad_input" if status == BAD_INPUT else "failed", cause)
                return
            report("finished", [indices[future], json.loads(text)])


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception as error:  # noqa: BLE001 - whatever the cluster raises becomes the run's one-line error
        report("failed", str(error) or type(error).__name__)
