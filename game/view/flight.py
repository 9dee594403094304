"""Where a body in the air will come down, if it keeps going as it is."""

from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from engine.geometry import Vec3, above, bounds_of, grown
from game.courses.course import Course, Pieces
from game.sim.abilities import physics_of
from game.sim.physics import BODY_RADIUS, CHEST_METRES, STEP_METRES, TICKS_PER_SECOND
from game.sim.state import State
from game.sim.thrown import Throw

CHORDS = 6  # straight lines that stand for the arc, to find a wall in its way
PASSES = 2  # to find where a moving or sloping floor will be met


class Landing(NamedTuple):
    """A spot on a floor, and how soon the feet will be there."""

    seconds: float
    piece: int
    spot: Vec3


def arc_of(course: Course, state: State, floor: float) -> Throw:
    """The body's flight, until it falls to a height or, if it never gets so high, until its peak."""
    body = state.body
    vx, vy, vz = body.velocity
    gravity = (body.momentum and body.momentum.gravity) or physics_of(course, state).gravity
    arc = Throw(body.position, (vx + body.drift[0], vy, vz + body.drift[1]), gravity, 0.0)
    return arc._replace(seconds=_seconds_to(arc, floor))


def landing_of(course: Course, state: State, arc: Throw) -> Landing | None:
    """The first floor that an arc comes down on, unless a wall or a roof stops it first."""
    peak = arc.at(max(arc.velocity[1], 0.0) / -arc.gravity)
    solids = course.within(grown(bounds_of(arc.start, peak, arc.at(arc.seconds)), BODY_RADIUS, 0.0, 0.0))
    landings = (_landing_on(course, state, arc, index) for index, piece in solids if piece.can_be_solid())
    landing = min(filter(None, landings), default=None)
    return landing if landing and not _is_blocked(solids, state, arc, landing) else None


def _seconds_to(arc: Throw, height: float) -> float:
    rise = arc.velocity[1]
    spare = rise * rise + 2 * arc.gravity * (height - arc.start[1])
    return max((rise + sqrt(max(spare, 0.0))) / -arc.gravity, 0.0)


def _landing_on(course: Course, state: State, arc: Throw, index: int) -> Landing | None:
    piece = course.piece(index)
    seconds = 0.0
    x, y, z = arc.start
    for _ in range(PASSES):
        solid = piece.solid_at(state.tick + seconds * TICKS_PER_SECOND, state.timer(index))
        if not solid:
            return None
        top = solid.top(*solid.nearest(x, z))
        seconds = _seconds_to(arc, top)
        x, y, z = arc.at(seconds)
    solid = piece.solid_at(state.tick + seconds * TICKS_PER_SECOND, state.timer(index))
    if solid and 0.0 < seconds <= arc.seconds and y > top - 0.01 and solid.clearance(x, z)[0] < BODY_RADIUS:
        return Landing(seconds, index, (x, solid.top(*solid.nearest(x, z)), z))
    return None


def _is_blocked(pieces: Pieces, state: State, arc: Throw, landing: Landing) -> bool:
    chests = [above(arc.at(landing.seconds * n / CHORDS), CHEST_METRES) for n in range(CHORDS + 1)]
    lowest = min(chests[0][1], chests[-1][1]) - STEP_METRES
    for index, piece in pieces:
        is_firm = piece.bounds[4] > lowest and not (piece.is_one_way or piece.pace)
        solid = piece.solid_at(state.tick, state.timer(index)) if is_firm else None
        if solid and any(solid.crosses(*chord) for chord in pairwise(chests)):
            return True
    return False
