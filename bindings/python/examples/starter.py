"""A whole bot: `minmaxer wars match "exec:python starter.py" tornado --replay game.mmwars`."""

import numpy as np

from minmaxer import wars
from minmaxer.wars import Facility, Kind, Nearest, Order, Place, Player, Squad

PREY = {Kind.FIGHTER: Kind.HELICOPTER, Kind.HELICOPTER: Kind.TANK, Kind.IFV: Kind.HELICOPTER, Kind.TANK: Kind.IFV}


def policy(seen: wars.Observation) -> wars.Action:
    squads = np.flatnonzero(seen["squads"][:, Squad.SIZE])
    squad = squads[int(seen["tick"][0]) // 10 % len(squads)]  # The squads take turns.
    kind = Kind(squad % len(Kind))
    at = seen["squads"][squad, [Squad.X, Squad.Y]]
    if kind in PREY and (prey := seen["nearest"][squad, PREY[kind]])[Nearest.COUNT] > 0:
        wars.draw.line(seen, kind.name, at, at + prey[[Nearest.DX, Nearest.DY]], "#ff8800")
        can_strike = kind == Kind.FIGHTER and seen["players"][0, Player.STRIKE_COOLDOWN] == 0
        is_clear = 70 < np.hypot(prey[Nearest.DX], prey[Nearest.DY]) < 100
        return squad, Order.STRIKE if can_strike and is_clear else Order.MOVE, Place.ENEMY_ARRV + PREY[kind]
    wars.draw.clear(seen, kind.name)
    for row, facility in enumerate(seen["facilities"]):
        if facility[Facility.OWNER] == 1 and facility[Facility.IS_FACTORY] and facility[Facility.MAKING] < 0:
            return squad, Order.MAKE_TANK, Place.FACILITY + row
        if facility[Facility.ID] and facility[Facility.OWNER] != 1:
            return squad, Order.MOVE, Place.FACILITY + row
    return squad, Order.MOVE, Place.SOUTH_EAST


wars.play(policy)
