"""Small courses with laps, a shut finish, abilities or power-ups, for what is built on the solver."""

from game.sim.piece_movement import Motion
from tests.game.sim.moves import ALL, piece
from tests.game.solver.layouts import START, course, flag, island, pad, slab, wall

SHUT = {"needs": "checkpoints"}


def ring(*extras, laps=3, moving=False, **plan):
    """Eight platforms round a hole, with two checkpoints. The spawn is in the finish."""
    spots = (0, 0), (0, -7), (0, -14), (7, -14), (14, -14), (14, -7), (14, 0), (7, 0)
    motion = Motion((0, 0, 2), 3) if moving else None
    floors = [slab(x, 0, z, motion=motion if (x, z) == (7, -14) else None) for x, z in spots]
    return course(*floors, pad(0, 0, -14), pad(14, 0, -7), flag(0, 0, 0), *extras, laps=laps, **plan)


def terraces(*order):
    """Floors that lead only down, with a checkpoint on each and stages in any order. The finish is shut."""
    floors = [slab(0, -5 * n, -7 * n, 10) for n in range(len(order) + 2)]
    pads = [pad(4 - 8 * (n % 2), -5 * n, -7 * n, stage=stage) for n, stage in enumerate(order, 1)]
    x, y, z = floors[-1].position
    return course(*floors, *pads, piece("finish", x, y + 2, z, **SHUT), ordered=False)


def detour(**plan):
    """A shut finish that is on the way to the only checkpoint."""
    return course(slab(0, 0, -8, 3, 20), piece("finish", 0, 1.5, -6, **SHUT), pad(0, 0, -15), **plan)


def chimneys():
    """A run-up, a climb between two walls, and a long gap from the top."""
    walls = wall(-2.5, -20, 1, 8, 10), wall(2.5, -20, 1, 8, 10)
    return course(slab(0, 0, -10, 4, 28), *walls, slab(0, 10, -30, 4, 12), *island(0, 10, -50), abilities=ALL)


def borrowed(lasts=20.0):
    """The last gap needs a double jump, which is lent in the stage before, above a drop."""
    lender = piece("powerup", 0, 1, -1.5, lasts=lasts)
    return course(START, slab(0, -8, -10, 4, 8), pad(0, -8, -10), *island(0, -8, -25), lender)
