"""Drawings for the viewer, from a policy that `play` runs. `minmaxer wars match --replay` keeps them.

Places are in the bot's own frame, and a colour is written `#rrggbb`. A layer shows what was drawn on it in one tick
until it is next drawn on.
"""

from collections.abc import Iterable

from minmaxer.wars.spaces import Observation

Point = Iterable[float]

# A line may have 1,000 bytes, and a character takes up to four.
LONGEST_TEXT = 200


def line(observation: Observation, layer: str, start: Point, end: Point, colour: str = "") -> None:
    _print(observation, layer, "line", (*start, *end), colour)


def rect(observation: Observation, layer: str, corner: Point, opposite: Point, colour: str = "") -> None:
    _print(observation, layer, "rect", (*corner, *opposite), colour)


def circle(observation: Observation, layer: str, centre: Point, radius: float, colour: str = "") -> None:
    _print(observation, layer, "circle", (*centre, radius), colour)


def text(observation: Observation, layer: str, at: Point, words: str, colour: str = "") -> None:
    _print(observation, layer, "text", at, f"{colour} {' '.join(words.split())[:LONGEST_TEXT]}")


def clear(observation: Observation, layer: str) -> None:
    _print(observation, layer, "clear", (), "")


def _print(observation: Observation, layer: str, figure: str, numbers: Iterable[float], rest: str) -> None:
    tick = int(observation["tick"][0])
    print("draw", tick, "_".join(layer.split()), figure, *(f"{number:.1f}" for number in numbers), rest, flush=True)
