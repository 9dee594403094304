"""Small courses, each of which needs one ability, piece or rule of logic."""

from dataclasses import replace

from game.pieces.critter import Critter
from game.pieces.launcher import Launcher
from game.pieces.powerup import PowerUp
from game.pieces.rope import Rope
from game.pieces.zipline import ZipLine
from game.pieces.zone import Zone
from game.sim.piece_movement import Motion, Path
from tests.game.solver.layouts import (
    HALL,
    START,
    button,
    coin,
    course,
    flag,
    gate,
    island,
    lava,
    pad,
    slab,
    wall,
)

DOUBLE, KICK, DIVE = ("double_jump",), ("wall_jump",), ("dive",)
ALL = DOUBLE + KICK + DIVE


def gap(metres, rise, *pieces, **plan):
    return course(START, *island(0, rise, -4 - metres), *pieces, **plan)


def chimney(wide, high, *pieces, **plan):
    sides = (wall(side * (wide / 2 + 1.5), -6, 3, 4, high) for side in (-1, 1))
    return course(slab(0, 0, -3, 16, 12), *sides, flag(wide / 2 + 1.5, high, -6), *pieces, **plan)


def zip_line(x, y, z, *end, **fields):
    return ZipLine(position=(x, y, z), end=end, **fields)


def rope(x, top, z, long=6, **fields):
    return Rope(position=(x, top - long / 2, z), size=(0.3, long, 0.3), **fields)


def launcher(x, top, z, *target, **fields):
    return Launcher(position=(x, top + 0.15, z), target=target, **fields)


def power_up(x, top, z, gives, **fields):
    return PowerUp(position=(x, top + 1.1, z), gives=gives, **fields)


def critter(x, top, z, **fields):
    return Critter(position=(x, top + 0.55, z), **fields)


def carrier(*offset, period=8):
    return Zone(id="carrier", position=(0, 40, 0), motion=Motion(offset, period))


def aboard(original):
    """The same course, all of it on a parent that sails away."""
    ship = Zone(id="ship", position=(0, 60, 0), path=Path(((60, 0, -60),), speed=1.5, repeat="once"))
    pieces = (replace(piece, parent="ship") for piece in original.plan.pieces)
    return course(*pieces, ship, abilities=original.abilities)


NEW_MOVES = {
    "a double jump across": lambda: gap(9.5, 0, abilities=DOUBLE),
    "a double jump up": lambda: gap(2, 3.7, abilities=DOUBLE),
    "a double jump over lava": lambda: course(
        HALL, lava(0, 3, -9, 40, 1, 3), flag(0, 0, -16), abilities=DOUBLE
    ),
    "a dive": lambda: gap(9.5, 0, abilities=DIVE),
    "a dive out of a double jump": lambda: gap(14, 0, abilities=ALL),
    "a chimney": lambda: chimney(3, 14, abilities=KICK),
    "a wide chimney": lambda: chimney(5.5, 9, abilities=KICK),
    "a chimney with every ability": lambda: chimney(4, 16, abilities=ALL),
    "kicks along a wall": lambda: gap(16, 0, slab(3, 8, -10, 1, 14, thick=12), abilities=KICK),
    "a kick on to a rope": lambda: course(
        START, slab(0, 9, -5.5, 4, 1, thick=12), rope(0, 12, -1.5), *island(0, 6, 9), abilities=KICK
    ),
    "a detour for a power-up": lambda: gap(9.5, 0, slab(8, 0, 0), power_up(8, 0, 0, "double_jump", lasts=4)),
    "the power-up that lasts long enough": lambda: course(
        HALL,
        power_up(0, 0, -3, "dive", lasts=1),
        slab(8, 0, -20),
        power_up(8, 0, -20, "dive", lasts=6),
        *island(0, 0, -53),
    ),
    "a power-up in mid-air": lambda: gap(9, 0, power_up(0, 1, -6, "double_jump", lasts=1)),
    "two power-ups at once": lambda: gap(
        13.5, 0, slab(0, 0, 6, 8), power_up(3, 0, 6, "double_jump"), power_up(-3, 0, 6, "dive")
    ),
    "a borrowed wall jump": lambda: chimney(3, 10, power_up(6, 0, 1, "wall_jump")),
    "low gravity": lambda: gap(7, 4, slab(0, 0, 6), power_up(0, 0, 6, "low_gravity")),
    "a zip line": lambda: gap(26, -4, zip_line(0, 3.2, -2, 0, -4, -28)),
    "off a zip line part way": lambda: course(START, zip_line(0, 3.2, -2, 0, -4, -50), *island(5, -3, -30)),
    "from line to line": lambda: course(
        START, zip_line(0, 3.2, -2, 0, -2, -20), zip_line(-6, 1, -27, 36, -2, 0), *island(31, -5, -27)
    ),
    "a checkpoint on a zip line": lambda: gap(26, -4, zip_line(0, 3.2, -2, 0, -4, -28), pad(0, 0, -16)),
    "a rope": lambda: gap(16, 0, rope(0, 8, -6)),
    "three ropes": lambda: gap(34, 0, *(rope(0, 8, -z) for z in (6, 16, 26))),
    "a rope round a corner": lambda: course(START, rope(0, 8, -6), *island(14, 1, -8)),
    "a launcher": lambda: gap(26, 6, slab(0, 0, 5), launcher(0, 0, 5, 0, 6, -35)),
    "launcher to launcher": lambda: course(
        START, launcher(0, 0, -5, 20, 3, 0), launcher(20, 3, -5, 0, 3, -20), *island(20, 6, -25)
    ),
    "a launcher to a zip line": lambda: course(
        START, launcher(0, 0, -5, 0, 8, -10), zip_line(-3, 10, -15, 30, -3, 0), *island(27, 3, -15)
    ),
    "a launcher to be stepped round": lambda: course(
        slab(0, 0, -8, 6, 20), launcher(0, 0, -6, 30, 0, 0), flag(0, 0, -14)
    ),
    "critters in a lane": lambda: course(
        slab(0, 0, -14, 1.5, 32),
        *(critter(0, 0, -z, path=Path(((0, 0, -5),), speed=2 + z / 10)) for z in (4, 11, 18)),
        flag(0, 0, -28),
    ),
    "a bounce off a critter": lambda: course(
        slab(0, 0, -3, 8, 10), critter(-2, 0, -5, path=Path(((4, 0, 0),), speed=2)), *island(0, 4, -10)
    ),
    "up through one-way platforms": lambda: course(
        START, *(slab(0, 2 * i, 0, 30, 30, thick=0.3, one_way=True) for i in range(1, 5)), flag(0, 8, 0)
    ),
    "a door for three buttons": lambda: course(
        HALL,
        *(button(x, 0, -z, f"b{z}") for x, z in ((1.5, 3), (-1.5, 8), (1.5, 13))),
        *(gate(-20, f"b{z}") for z in (3, 8, 13)),
        flag(0, 0, -30),
    ),
    "a bridge for two timed buttons": lambda: gap(
        16,
        0,
        slab(0, 0, 4, 16),
        button(-7, 0, 4, "a", lasts=8),
        button(7, 0, 4, "b", lasts=8),
        slab(0, 0, -10, 2, 16, when=("a", "b")),
    ),
    "a door that opens late": lambda: course(
        HALL, button(0, 0, -3, delay=5, lasts=1), gate(-9), flag(0, 0, -14)
    ),
    "a sequence of steps": lambda: gap(
        24,
        0,
        *(button(0, 0, -1.5, f"s{i}", delay=1.5 * i, lasts=2.2) for i in (1, 2, 3)),
        *(slab(0, 0, -7 * i, 3, 3, when=f"s{i}") for i in (1, 2, 3)),
    ),
    "a swaying zip line": lambda: gap(
        26, -4, carrier(5, 0, 0), zip_line(0, 3.2, -2, 0, -4, -28, parent="carrier")
    ),
    "a rope on a crane": lambda: gap(32, 0, carrier(0, 0, 10, period=12), rope(0, 8, -15, parent="carrier")),
    "a launcher on a ferry": lambda: gap(
        30, 4, carrier(9, 0, 0), launcher(0, 0, -6, 0, 4, -28, parent="carrier")
    ),
    "a chimney on a ship": lambda: aboard(chimney(3, 10, abilities=KICK)),
    "a rope on a ship": lambda: aboard(gap(16, 0, rope(0, 8, -6))),
    "coins along a zip line": lambda: gap(
        26, -4, zip_line(0, 3.2, -2, 0, -4, -28), coin(0, 1.2, -9), coin(0, 0.2, -16)
    ),
}
