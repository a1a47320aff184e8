"""A policy as an `exec:` bot."""

import io
import sys
from collections.abc import Callable

from minmaxer._native import Client, Settings
from minmaxer.wars.spaces import Action, Layout, Observation, action_row

# Where the contest's kits connect when they are started by hand, and where the player `listen` waits.
BY_HAND = ("127.0.0.1", 31001, "0000000000000000")


def play(
    policy: Callable[[Observation], Action],
    *,
    frame_skip: int = 10,
    scenario: str = "whole",
    rules: str = "final",
    ticks: int | None = None,
    server: tuple[str, int, str] | None = None,
) -> None:
    """Plays one game over the contest protocol, calling `policy` with each observation as an environment would.

    `server` is the host, port and token. By default they are the last three arguments of the command line, which
    `exec:` adds. `scenario`, `rules` and `ticks` only give the table of vehicles the height that it had in training.
    """
    # The referee reads what a bot prints as UTF-8, whatever the system's own encoding is.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    settings = Settings(scenario, rules, frame_skip, ticks, "score", (None, None))
    layout = Layout(settings)
    client = Client(*(server or _named_server()), settings)
    while (flat := client.observe()) is not None:
        client.act(action_row(policy(layout.split(flat))))


def _named_server() -> tuple[str, int, str]:
    match sys.argv[1:]:
        case [*_, host, port, token] if port.isdecimal():
            return host, int(port), token
    return BY_HAND
