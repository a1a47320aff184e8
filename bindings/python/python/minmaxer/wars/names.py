"""Names for the numbers in observations and actions. docs/wars-python.md says what each one holds."""

from enum import IntEnum


class Kind(IntEnum):
    """A vehicle's type. It is also the number of the first squad of that type; the others are 5 and 10 higher."""

    ARRV = 0
    FIGHTER = 1
    HELICOPTER = 2
    IFV = 3
    TANK = 4


class Order(IntEnum):
    """The second number of an action."""

    WAIT = 0
    MOVE = 1
    STOP = 2
    GATHER = 3
    SCATTER = 4
    STRIKE = 5
    MAKE_ARRV = 6
    MAKE_FIGHTER = 7
    MAKE_HELICOPTER = 8
    MAKE_IFV = 9
    MAKE_TANK = 10


class Place(IntEnum):
    """The third number of an action. `FACILITY + n` is the facility in row `n` of the observation."""

    EAST = 0
    SOUTH_EAST = 1
    SOUTH = 2
    SOUTH_WEST = 3
    WEST = 4
    NORTH_WEST = 5
    NORTH = 6
    NORTH_EAST = 7
    ENEMY_ARRV = 8
    ENEMY_FIGHTER = 9
    ENEMY_HELICOPTER = 10
    ENEMY_IFV = 11
    ENEMY_TANK = 12
    OWN_ARRV = 13
    OWN_FIGHTER = 14
    OWN_HELICOPTER = 15
    OWN_IFV = 16
    OWN_TANK = 17
    FACILITY = 18


class RawAction(IntEnum):
    """The contest's own actions, numbered as in its protocol."""

    NONE = 0
    CLEAR_AND_SELECT = 1
    ADD_TO_SELECTION = 2
    DESELECT = 3
    ASSIGN = 4
    DISMISS = 5
    DISBAND = 6
    MOVE = 7
    ROTATE = 8
    SCALE = 9
    SETUP_VEHICLE_PRODUCTION = 10
    TACTICAL_NUCLEAR_STRIKE = 11


class Plane(IntEnum):
    """The first index of `planes`."""

    OWN_ARRV = 0
    OWN_FIGHTER = 1
    OWN_HELICOPTER = 2
    OWN_IFV = 3
    OWN_TANK = 4
    ENEMY_ARRV = 5
    ENEMY_FIGHTER = 6
    ENEMY_HELICOPTER = 7
    ENEMY_IFV = 8
    ENEMY_TANK = 9
    SWAMP = 10
    FOREST = 11
    CLOUD = 12
    RAIN = 13
    FACTORY = 14
    CONTROL_CENTRE = 15
    OWN_CAPTURE = 16
    ENEMY_CAPTURE = 17
    OWN_STRIKE = 18
    ENEMY_STRIKE = 19
    SIGHT = 20


class Vehicle(IntEnum):
    """The columns of `vehicles`."""

    ID = 0
    MINE = 1
    KIND = 2
    X = 3
    Y = 4
    HEALTH = 5
    COOLDOWN = 6
    SELECTED = 7
    SQUAD = 8


class Squad(IntEnum):
    """The columns of `squads`."""

    SIZE = 0
    HEALTH = 1
    X = 2
    Y = 3
    SPREAD = 4
    VELOCITY_X = 5
    VELOCITY_Y = 6


class Nearest(IntEnum):
    """The columns of `nearest`."""

    COUNT = 0
    DX = 1
    DY = 2


class Facility(IntEnum):
    """The columns of `facilities`."""

    ID = 0
    IS_FACTORY = 1
    X = 2
    Y = 3
    OWNER = 4
    CAPTURE_POINTS = 5
    MAKING = 6
    PROGRESS = 7


class Player(IntEnum):
    """The columns of `players`."""

    SCORE = 0
    ACTION_COOLDOWN = 1
    STRIKE_COOLDOWN = 2
    STRIKE_LANDS_IN = 3
    STRIKE_X = 4
    STRIKE_Y = 5
