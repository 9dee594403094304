"""Small courses, each built round one thing that the solver must cope with."""

from dataclasses import replace
from math import cos, sin

from engine.geometry import Shape, cos_sin
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.rng import Rng
from game.pieces import KINDS
from game.pieces.blinker import Blinker
from game.pieces.bounce import Bounce
from game.pieces.button import SignalButton
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.conveyor import Conveyor
from game.pieces.crumble import Crumble
from game.pieces.fan import Fan
from game.pieces.finish import Finish
from game.pieces.hazard import Hazard
from game.pieces.ice import Ice
from game.pieces.ladder import Ladder
from game.pieces.platform import Platform
from game.pieces.ramp import Ramp
from game.pieces.speed import SpeedPad
from game.pieces.sweeper import Sweeper
from game.pieces.teleporter import Teleporter
from game.pieces.turntable import Turntable
from game.pieces.zone import Zone
from game.sim.physics import Physics
from game.sim.piece_movement import Motion, Path, Turn

REACH = Physics().reach(0)


def slab(x, top, z, wide=4.0, deep=4.0, kind=Platform, thick=1.0, **fields):
    return kind(position=(x, top - thick / 2, z), size=(wide, thick, deep), **fields)


def wall(x, z, wide, deep, high=5.0, kind=Platform, **fields):
    return slab(x, high, z, wide, deep, kind, high, **fields)


def flag(x, top, z):
    return Finish(position=(x, top + 1, z), size=(2, 2, 2))


def island(x, top, z):
    return slab(x, top, z), flag(x, top, z)


def pad(x, top, z, **fields):
    return Checkpoint(position=(x, top + 0.05, z), size=(2, 0.1, 2), **fields)


def coin(x, y, z, **fields):
    return Coin(position=(x, y, z), **fields)


def course(*pieces, **plan):
    return FixedCourse(Plan(pieces=pieces, **plan))


START = slab(0, 0, 0)


def one_jump(gap, rise=0.0):
    return course(START, *island(0, rise, -4 - gap))


def winding(count, broken_after=None, moving=False):
    """Platforms that wander and climb, with one gap too wide if asked."""
    rng, x, y, z, pieces = Rng("winding"), 0.0, 0.0, 0.0, [START]
    for number in range(2, count + 1):
        x, y = x + rng.between(-3, 3), y + rng.between(-1, 1)
        z -= 14 if number - 1 == broken_after else rng.between(6, 7.8)
        motion = (
            Motion((2, 0, 0), rng.between(3, 6)) if moving and number % 3 == 0 and number < count else None
        )
        pieces.append(slab(x, y, z, motion=motion))
    return course(*pieces, flag(x, y, z))


def maze(side, cell=2.0):
    """A perfect maze of tall walls on one floor."""
    rng, seen, trail, doors = Rng("maze", side), {(0, 0)}, [(0, 0)], set()
    while trail:
        i, j = trail[-1]
        beside = (i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)
        if fresh := [c for c in beside if c not in seen and min(c) >= 0 and max(c) < side]:
            door = rng.pick(fresh)
            doors |= {((i, j), door), (door, (i, j))}
            seen.add(door)
            trail.append(door)
        else:
            trail.pop()
    walls = []
    for i in range(-1, side):
        for j in range(-1, side):
            if j >= 0 and ((i, j), (i + 1, j)) not in doors:
                walls.append(wall((i + 0.5) * cell, j * cell, 0.4, cell + 0.4))
            if i >= 0 and ((i, j), (i, j + 1)) not in doors:
                walls.append(wall(i * cell, (j + 0.5) * cell, cell + 0.4, 0.4))
    far = (side - 1) * cell
    goal = Finish(position=(far, 1, far), size=(1, 2, 1))
    return course(slab(far / 2, 0, far / 2, side * cell, side * cell), *walls, goal)


def _spiral():
    steps = [(6 * sin(i * 0.9), 1.2 * i, 6 * cos(i * 0.9) - 6) for i in range(22)]
    return course(*(slab(*at, 2.5, 2.5) for at in steps), wall(0, -6, 4, 4, 30), flag(*steps[-1]))


def _ride(kind=Platform, **motion):
    return slab(0, 0, -20, kind=kind, motion=Motion(**motion))


FERRY = Motion((0, 0, 13), 14, 0.4)
FAR = island(0, 0, -40)
HALL = slab(0, 0, -20, 5, 44)

BEATABLE = {
    "a turn, doubling back": lambda: course(
        START,
        slab(0, 0, -8),
        slab(0, 1, -16),
        slab(7, 2, -18),
        slab(13, 3, -12),
        slab(12, 4, -5),
        *island(6, 5.5, 1),
    ),
    "a dead end that points at the finish": lambda: course(
        START,
        *(slab(0, 0, -z) for z in (7, 14, 21)),
        *(
            slab(x, 0, z)
            for x, z in (
                (7, 4),
                (14, 4),
                (21, 0),
                (21, -8),
                (21, -16),
                (21, -24),
                (20, -32),
                (14, -38),
                (7, -40),
            )
        ),
        *FAR,
    ),
    "a false short cut under moving lava": lambda: course(
        START,
        slab(0, 0, -10, 2, 16),
        wall(0, -10, 9, 8, kind=Hazard, motion=Motion((0.5, 0, 0))),
        *(slab(x, 0, z) for x, z in ((7, 4), (14, 4), (20, -2), (20, -10), (20, -18), (14, -24), (7, -24))),
        *island(0, 0, -21),
    ),
    "checkpoints that lead away first": lambda: course(
        START, slab(0, 0, 8), slab(8, 0, 0), pad(8, 0, 0), pad(0, 0, 8), *island(0, 0, -8)
    ),
    "a finish in the way of a checkpoint": lambda: course(HALL, flag(0, 0, -10), pad(0, 0, -20)),
    "a spiral tower": _spiral,
    "shelves, one above another": lambda: course(
        START, *(slab(0, 2.1 * i, 0, thick=0.2) for i in (1, 2)), *[flag(0, 4.2, 0)]
    ),
    "a long drop": lambda: course(START, *island(3, -30, -14)),
    "a drop to a floor straight below": lambda: course(START, *island(0, -8, 0)),
    "a spawn in the air": lambda: course(slab(0, -12, -3), *island(0, -12, -10)),
    "a finish in mid-air": lambda: course(START, Finish(position=(0, 3, -6), size=(1, 1, 1))),
    "a checkpoint in mid-air": lambda: course(START, pad(0, 0, -4), *island(0, 0, -8)),
    "a low ceiling": lambda: course(START, slab(0, 3.6, -5, 12, 20), *island(0, 0, -7.6)),
    "a tunnel": lambda: course(HALL, slab(0, 8, -20, 9, 20, thick=6.1), flag(0, 0, -38)),
    "a wall with a door": lambda: course(
        slab(0, 0, 0, 20, 6), wall(-6, -4, 25, 1), wall(14, -4, 12, 1), slab(0, 0, -8, 20, 6), flag(0, 0, -9)
    ),
    "hurdles": lambda: course(HALL, *(wall(0, -z, 12, 0.5, 1.8) for z in (6, 12, 18)), flag(0, 0, -30)),
    "a maze": lambda: maze(6),
    "narrow beams": lambda: course(
        START,
        slab(0, 0, -8, 0.2, 12),
        slab(6, 0, -14, 12, 0.2),
        slab(16, 0, -20, 0.2, 10, yaw=-40),
        *island(21, 0, -29),
    ),
    "tiny blocks": lambda: course(
        START, *(slab(i % 2 * 2, i * 0.3, -2 - 4 * i, 0.2, 0.2) for i in range(1, 8)), *island(0, 2, -36)
    ),
    "ramps": lambda: course(
        START,
        Ramp(position=(0, 3, -7), size=(2, 6, 10)),
        slab(0, 6, -14),
        Ramp(position=(5, 10, -14), size=(2, 8, 6), yaw=-90),
        *island(10, 14, -14),
    ),
    "a jump of full reach": lambda: one_jump(REACH),
    "a jump that needs coyote time": lambda: one_jump(REACH + 1.3),
    "a jump of full height": lambda: one_jump(2.5, 2.25),
    "strips of lava": lambda: course(
        HALL, *(wall(0, -z, 9, 2.5, 0.3, Hazard) for z in range(5, 36, 5)), flag(0, 0, -40)
    ),
    "stones in a lake of lava": lambda: course(
        HALL,
        wall(0, -18, 9, 28, 0.2, Hazard),
        *(wall(z % 2, -z, 1, 1, 0.6) for z in range(7, 32, 5)),
        flag(0, 0, -40),
    ),
    "a row of sweepers": lambda: course(
        HALL,
        *(Sweeper(position=(0, 0.6, -z), spin=(-1) ** z * (100 + 3 * z)) for z in range(6, 37, 5)),
        flag(0, 0, -41),
    ),
    "sweepers too tall to jump": lambda: course(
        HALL,
        *(Sweeper(position=(0, 2, -z), size=(9, 4, 0.4), spin=70, yaw=z * 7) for z in (9, 19, 29)),
        flag(0, 0, -40),
    ),
    "crushers": lambda: course(
        HALL,
        *(
            wall(0, -z, 12, 3, 6, Hazard, motion=Motion((0, 3, 0), 2 + z / 20, z / 40))
            for z in range(6, 36, 5)
        ),
        flag(0, 0, -40),
    ),
    "pushers on a beam": lambda: course(
        slab(0, 0, -20, 1, 44),
        *(wall(0, -z, 4, 3, motion=Motion((5, 0, 0), 3, z / 37)) for z in range(6, 36, 5)),
        flag(0, 0, -40),
    ),
    "a ferry": lambda: course(START, slab(0, 0, -20, motion=FERRY), *FAR),
    "a slow ferry": lambda: course(START, slab(0, 0, -20, motion=Motion((0, 0, 13), 60, 0.4)), *FAR),
    "a ferry through lava": lambda: course(
        START, slab(0, 0, -20, motion=FERRY), wall(0, -20, 9, 0.5, 1, Hazard), *FAR
    ),
    "two ferries out of step": lambda: course(
        START,
        slab(0, 0, -12, motion=Motion((0, 0, 5), 5)),
        slab(0, 0, -29, motion=Motion((0, 0, 5), 7)),
        *FAR,
    ),
    "a checkpoint and a coin on a ferry": lambda: course(
        START,
        slab(0, 0, -20, motion=FERRY),
        pad(0, 0, -20, motion=FERRY),
        coin(1.5, 3.5, -20, motion=FERRY),
        *FAR,
    ),
    "a lift": lambda: course(START, slab(0, 8, -5, motion=Motion((0, 8, 0), 9, 0.1)), *island(0, 17, -11)),
    "a turning bridge": lambda: course(START, slab(0, 0, -20, 30, 1.5, spin=20), *FAR),
    "turntables": lambda: course(
        START, *(slab(0, 0, -z, 7, 7, Turntable, spin=(-1) ** (z // 10) * 110) for z in (10, 20, 30)), *FAR
    ),
    "a crumbling bridge": lambda: course(
        START, *(slab(z % 3, 0, -z, 2, 2, Crumble, holds=0.15) for z in range(5, 36, 5)), *FAR
    ),
    "crumbling blocks before a ferry": lambda: course(
        START,
        *(slab(0, 0, -z, 2, 2, Crumble, holds=0.3) for z in (6, 12, 18)),
        slab(0, 0, -29, 3, 3, motion=Motion((0, 0, 5), 9, 0.05)),
        *FAR,
    ),
    "blinkers": lambda: course(
        START,
        *(slab(0, 0, -z, 3, 3, Blinker, on=1.2, off=2.4, phase=-z / 26 % 1) for z in range(7, 36, 7)),
        *FAR,
    ),
    "a door that blinks": lambda: course(
        HALL, wall(0, -10, 30, 1, 9, Blinker, on=6, off=0.6), flag(0, 0, -20)
    ),
    "a bounce chain": lambda: course(
        START,
        *(slab(i % 2 * 4, 3 * i - 3, 2 - 8 * i, 2, 2, Bounce) for i in range(1, 6)),
        *island(0, 17, -47),
    ),
    "a bounce on to a ferry": lambda: course(
        START, slab(0, 0, -7, 3, 3, Bounce), slab(0, 4, -24, motion=Motion((0, 0, 10), 9)), *FAR
    ),
    "a bounce pad on the floor": lambda: course(
        slab(0, 0, 0, 20, 20), slab(6, 0.3, 6, 2, 2, Bounce, height=9), *island(6, 8, 0)
    ),
    "conveyors": lambda: course(
        START,
        slab(0, 0, -8, 3, 12, Conveyor, speed=6, yaw=90),
        slab(0, 0, -17, 2, 10, Conveyor, speed=9, yaw=180),
        slab(0, 0, -29, 2, 10, Conveyor, speed=12),
        *FAR,
    ),
    "a speed pad and a run-up": lambda: course(
        slab(0, 0, -4, 12, 16), slab(4, 0.05, -6, 2, 2, SpeedPad), *island(0, 0, -23)
    ),
    "speed pads": lambda: course(START, *(slab(0, 0, -z, 3, 3, SpeedPad) for z in (6, 17, 28)), *FAR),
    "ice with corners": lambda: course(
        START,
        slab(0, 0, -9, 1.5, 14, Ice),
        slab(7, 0, -16, 14, 1.5, Ice),
        slab(14, 0, -23, 1.5, 14, Ice),
        slab(9, 0, -34, 1, 1, Ice),
        slab(5, 0, -37, 1, 1, Ice),
        *FAR,
    ),
    "ice before a ferry": lambda: course(
        slab(0, 0, 0, 4, 6, Ice), slab(0, 0, -20, 3, 3, Ice, motion=FERRY), *FAR
    ),
    "coins off the line": lambda: course(
        START,
        coin(0, 1, 9),
        slab(0, 0, 8),
        coin(0, 3.8, -4),
        slab(0, 0, -8),
        slab(7, 1, -8, 1, 1, Crumble),
        coin(7, 2, -8),
        coin(-4, 2, -8),
        *island(0, 0, -16),
    ),
    "moon gravity": lambda: course(START, *island(9, 9, -30), physics=Physics(gravity=-4)),
    "top speed": lambda: course(
        START, slab(9, 0, -18, 1, 1), slab(-9, 0, -28, 1, 1), *FAR, physics=Physics(speed=30)
    ),
    "a floor ten kilometres wide": lambda: course(
        slab(0, 0, 0, 10_000, 10_000), wall(0, -20, 30, 1), flag(0, 0, -90)
    ),
}


def ladder(x, bottom, top, z, wide=1.4, deep=0.3, **fields):
    return slab(x, top, z, wide, deep, Ladder, top - bottom, **fields)


def button(x, top, z, signal="gate", **fields):
    return SignalButton(position=(x, top + 0.1, z), signal=signal, **fields)


def teleporter(x, top, z, to, **fields):
    return Teleporter(position=(x, top + 0.1, z), to=to, **fields)


def gate(z, signal="gate", **fields):
    return slab(0, 12, z, 40, 1, thick=24, unless=signal, **fields)


def lava(x, top, z, wide, deep, thick=1.0, **fields):
    return slab(x, top, z, wide, deep, Hazard, thick, **fields)


def wraparound(out, thick=1.0, z=0.0):
    """A wall across a ledge. It stands `out` beyond one side, and the other side is closed."""
    return (
        slab(0, 0, z, 2, 4),
        slab(-1.5, 7, z - 3, 1, 14, thick=10),
        slab(out / 2, 7, z - 2 - thick / 2, 2 + out, thick, thick=10),
        slab(0, 0, z - 4 - thick, 2, 4),
    )


def _dropper():
    """Three sheets of lava, each with a hole off to one side."""
    sheets = []
    for depth, x, z in (14, 0, -6), (34, 3.5, -7), (62, 1, -4.5):
        sheets += [lava(x + side * 16.3, -depth, z, 30, 62) for side in (-1, 1)]
        sheets += [lava(x, -depth, z + side * 16.3, 2.6, 30) for side in (-1, 1)]
    return course(START, *sheets, *island(0, -80, -3))


def _ride_through_walls():
    """The ferry goes under walls whose doorways are on one side, then the other."""
    walls = []
    for z, x in (-14, 1.3), (-20, -1.3), (-26, 1.3):
        walls += [slab(x + side * 10.7, 8, z, 20, 0.6, Hazard, 7.9) for side in (-1, 1)]
    return course(START, slab(0, 0, -20, motion=Motion((0, 0, 15), 16, 0.25)), *walls, *FAR)


def _shelters():
    """A block of lava fills the hall and outruns the player, who must step into the niches."""
    sweep = Path(((0, 0, 38),), speed=13)
    niches = (slab(3.4 * side, 0, -z, 1.6, 1.6) for side, z in ((1, 12), (-1, 23), (1, 34)))
    block = lava(0, 7, -43, 5, 3, 7, path=sweep)
    return course(slab(0, 0, -24, 3, 52), *niches, block, flag(0, 0, -48))


def _keys():
    """Each key is at the end of a row of jumps, and each door hides the next row."""
    pieces = [slab(0, 0, -27, 5, 58)]
    for number, side in enumerate((1, -1, 1)):
        z, name = -16 * number, f"key {number}"
        pieces += [slab(side * 7 * i, 0, z, 3, 3) for i in (1, 2)]
        pieces += button(side * 14, 0, z, name, marker="key"), replace(gate(z - 8, name), size=(60, 24, 1))
    return course(*pieces, flag(0, 0, -50))


def _branches(ordered, stages):
    """Two ways down, either side of a wall, each with a checkpoint."""
    sides = [(slab(x, -4, -8), pad(x, -4, -8, stage=stages), slab(x, -8, -17)) for x in (-5, 5)]
    between = slab(0, 10, -13, 1, 22, thick=30)
    end = slab(0, -12, -28, 14, 6), flag(0, -12, -29)
    return course(slab(0, 0, 0, 8, 4), *sides[0], *sides[1], between, *end, ordered=ordered)


CLIFF = slab(0, 8, -6, thick=9)

# What the map does not foresee, or needs more than jumps.
BEYOND_JUMPS = {
    "a wraparound": lambda: course(*wraparound(1.0), flag(0, 0, -6)),
    "a wraparound at the limit": lambda: course(*wraparound(1.5), flag(0, 0, -6)),
    "three wraparounds": lambda: course(
        *(piece for z in (0, -8, -16) for piece in wraparound(0.8, z=z)), flag(0, 0, -22)
    ),
    "a long fall through holes in lava": _dropper,
    "a bounce round an overhang": lambda: course(
        START, slab(0, 0, -6, 2, 2, Bounce, height=9), slab(0, 8, -6, 5.6, 5.6), flag(0, 8, -6)
    ),
    "a bounce out from under a roof": lambda: course(
        START,
        slab(0, 0, -7, 2, 2, Bounce, height=10),
        lava(0, 6, -6, 5, 5),
        slab(0, 7, -6, 3, 3),
        flag(0, 7, -6),
    ),
    "a ride through gaps in walls": _ride_through_walls,
    "a run for shelter": _shelters,
    "standing still on a turning beam": lambda: course(
        START,
        slab(0, 0, -17, 0.8, 29, spin=14),
        slab(0, 9, -17, 6, 6, Hazard, 8.9),
        lava(0, 3.2, -17, 40, 26),
        *island(0, 0, -34),
    ),
    "either of two checkpoints": lambda: _branches(False, None),
    "either of two pads of one stage": lambda: _branches(True, 2),
    "the pad of a stage that is not a dead end": lambda: course(
        START,
        *(slab(0, -5, -8), pad(0, -5, -8, stage=2)),
        *(slab(7, 0, 0), slab(14, 0, 0), pad(14, 0, 0, stage=2)),
        *island(21, 0, 0),
    ),
    "a ladder": lambda: course(START, CLIFF, ladder(0, 0, 8, -3.85), flag(0, 8, -6.5)),
    "a ladder round the back": lambda: course(
        slab(0, 0, -6, 16, 16), CLIFF, ladder(0, 0, 8, -8.15), flag(0, 8, -5.5)
    ),
    "from truss to truss under lava": lambda: course(
        START,
        *(ladder(i % 2 * 3, 5 * i, 5 * i + 9, -3 - 3 * i, 0.7, 0.7) for i in range(3)),
        *(lava(i % 2 * 3, 5 * i + 10, -3 - 3 * i, 1.5, 1.5) for i in range(2)),
        *island(0, 19, -13),
    ),
    "down a ladder in a shaft": lambda: course(
        START, ladder(0, -30, 0, -2.15), lava(0, -30, -2, 60, 60), slab(0, -27, 0.5, 3, 3), flag(0, -27, 0.5)
    ),
    "a door": lambda: course(HALL, button(1.5, 0, -3), gate(-20), flag(0, 0, -30)),
    "three keys": _keys,
    "a timed bridge": lambda: course(
        START, slab(0, 0, 7), button(0, 0, 7, lasts=6), slab(0, 0, -20, 2, 36, when="gate"), *FAR
    ),
    "a button that must be left alone": lambda: course(
        HALL,
        *(button(0, 0, -4, "trap"), slab(0, 12, -24, 40, 1, thick=24, when="trap")),
        *(button(0, 0, -12), gate(-20), flag(0, 0, -30)),
    ),
    "a key from before the checkpoint": lambda: course(
        START,
        *(slab(0, 0, 7), button(0, 0, 7, marker="key")),
        *(slab(0, -6, -20, 5, 30), pad(0, -6, -10), gate(-20), flag(0, -6, -30)),
    ),
    "a lift that is called": lambda: course(
        START,
        Zone(id="winch", position=(0, 40, 0), when="gate", path=Path(((0, 12, 0),), 3, repeat="once")),
        slab(0, 0, -6, parent="winch"),
        button(0, 0, -6, parent="winch"),
        *island(0, 12, -13),
    ),
    "teleporters": lambda: course(
        slab(0, 0, 0, 12, 12),
        *(teleporter(0, 0, -4, "pit"), slab(60, -5, 0, id="pit")),
        *(teleporter(4, 0, 4, "roof", id="cellar"), teleporter(-40, 20, 0, "cellar", id="roof")),
        *(slab(-40, 20, 0, 6, 6), *island(-40, 20, -9)),
    ),
    "fans": lambda: course(
        START,
        Fan(position=(0, 3, -6), size=(3, 12, 3)),
        Fan(position=(4, 12, -11), size=(3, 12, 3)),
        *island(4, 17, -17),
    ),
    "a tail wind": lambda: course(
        START, Fan(position=(0, 1, -8), size=(4, 8, 12), push=(0, 0, -12)), *island(0, 0, -17)
    ),
    "a bounce through a tail wind": lambda: course(
        START,
        slab(0, 0.2, 4, 2, 2, Bounce, height=18),
        Fan(position=(0, 6, 4), size=(3, 2, 3), push=(0, 0, -20)),
        *island(0, 10, -27),
    ),
    "a boost from far back": lambda: course(
        slab(0, 0, 0, 4, 84), slab(0, 0, 44, 4, 4, SpeedPad, boost=2, lasts=30), *island(0, 0, -55)
    ),
    "a boost that must be switched on": lambda: course(
        slab(0, 0, 0, 4, 12),
        *(slab(12, 0, 0, 20, 2), button(20, 0, 0)),
        slab(0, 0, 8, 4, 4, SpeedPad, boost=2, lasts=2, when="gate"),
        *island(0, 0, -19),
    ),
    "tilted planks and a rolling log": lambda: course(
        START,
        slab(0, 2.5, -7, 2, 10, thick=0.4, pitch=28),
        Platform(position=(0, 4, -19), size=(2, 10, 2), shape="round", pitch=90, turn=Turn((0, 0, 1), 40)),
        slab(0, 5, -28, 3, 4, thick=0.4, roll=30),
        *island(0, 5, -35),
    ),
}


def turned(original, degrees):
    """The same course turned about the spawn, with its pieces in another order."""
    frame = Shape(0, 0, 0, 0, 0, 0, *cos_sin(degrees))

    def turn(point):
        x, z = frame.to_world(point[0], point[2])
        return x, point[1], z

    pieces = [
        replace(
            p,
            position=turn(p.position),
            yaw=p.yaw + degrees,
            motion=p.motion and replace(p.motion, offset=turn(p.motion.offset)),
        )
        for p in original.plan.pieces
    ]
    pads = [piece for piece in pieces if isinstance(piece, Checkpoint)]
    others = Rng(str(degrees)).shuffled([piece for piece in pieces if piece not in pads])
    return FixedCourse(replace(original.plan, pieces=(*others, *pads)))


def jumble(seed, count=14):
    """Pieces of every kind, thrown down at random. It may or may not be beatable."""
    rng = Rng("jumble", seed)

    def triple(*ranges):
        return tuple(rng.between(*limits) for limits in ranges)

    pieces = [
        rng.pick((Platform, Platform, *KINDS.values()))(
            position=triple((-7, 7), (-3, 3), (-22, 2)),
            size=triple((0.2, 6), (0.2, 2), (1.4, 6)),
            yaw=rng.pick((0, rng.between(0, 360))),
            spin=rng.pick((0, 0, 0, 60)),
            motion=rng.pick((None, None, Motion(triple((-3, 3), (-1, 1), (-3, 3))))),
        )
        for _ in range(count)
    ]
    return course(START, *pieces, *island(0, 0, -22))
