"""Small courses, each built round one thing that the solver must cope with."""

from dataclasses import replace
from math import cos, sin

from engine.geometry import Shape, cos_sin
from game.courses.dice import Dice
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.pieces import KINDS
from game.pieces.blinker import Blinker
from game.pieces.bounce import Bounce
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.conveyor import Conveyor
from game.pieces.crumble import Crumble
from game.pieces.finish import Finish
from game.pieces.hazard import Hazard
from game.pieces.ice import Ice
from game.pieces.platform import Platform
from game.pieces.ramp import Ramp
from game.pieces.speed import SpeedPad
from game.pieces.sweeper import Sweeper
from game.pieces.turntable import Turntable
from game.sim.movement import Motion
from game.sim.physics import Physics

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
    dice, x, y, z, pieces = Dice("winding"), 0.0, 0.0, 0.0, [START]
    for number in range(2, count + 1):
        x, y = x + dice.between(-3, 3), y + dice.between(-1, 1)
        z -= 14 if number - 1 == broken_after else dice.between(6, 7.8)
        motion = (
            Motion((2, 0, 0), dice.between(3, 6)) if moving and number % 3 == 0 and number < count else None
        )
        pieces.append(slab(x, y, z, motion=motion))
    return course(*pieces, flag(x, y, z))


def maze(side, cell=2.0):
    """A perfect maze of tall walls on one floor."""
    dice, seen, trail, doors = Dice("maze", side), {(0, 0)}, [(0, 0)], set()
    while trail:
        i, j = trail[-1]
        beside = (i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)
        if fresh := [c for c in beside if c not in seen and min(c) >= 0 and max(c) < side]:
            door = dice.pick(fresh)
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
    others = Dice(str(degrees)).shuffled([piece for piece in pieces if piece not in pads])
    return FixedCourse(replace(original.plan, pieces=(*others, *pads)))


def jumble(seed, count=14):
    """Pieces of every kind, thrown down at random. It may or may not be beatable."""
    dice = Dice("jumble", seed)

    def triple(*ranges):
        return tuple(dice.between(*limits) for limits in ranges)

    pieces = [
        dice.pick((Platform, Platform, *KINDS.values()))(
            position=triple((-7, 7), (-3, 3), (-22, 2)),
            size=triple((0.2, 6), (0.2, 2), (1.4, 6)),
            yaw=dice.pick((0, dice.between(0, 360))),
            spin=dice.pick((0, 0, 0, 60)),
            motion=dice.pick((None, None, Motion(triple((-3, 3), (-1, 1), (-3, 3))))),
        )
        for _ in range(count)
    ]
    return course(START, *pieces, *island(0, 0, -22))
