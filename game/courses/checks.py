"""The mistakes that show only in a course as a whole.

What can never work is refused. The doubtful, such as a sweeper that passes over a checkpoint now and then,
only gets a warning, from `doubts`. Whether there is a route is the solver's question.
"""

from collections.abc import Iterator
from itertools import chain
from math import inf

from engine.geometry import Bounds, Vec3, around, grown
from game.courses.course import Course, Pieces
from game.courses.fixed import FixedCourse
from game.courses.links import parents
from game.courses.plan import Plan
from game.courses.schema import CourseError, piece_label
from game.pieces.checkpoint import Checkpoint
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece
from game.sim.collision import Nearby, floor_under, overlaps, tread
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES
from game.sim.respawn import point_on_pad
from game.sim.state import Body, State

MOMENTS = 48  # how often a spot among moving pieces is tried, over their longest cycle
MOST_LOOKS = 100_000  # at pieces, in all: thousands of pads in one heap are let through, not waited for
SEARCH_LOOKS = 10  # what finding the pieces around a pad counts as
TURNED_LOOKS = 15  # and one look at a piece that tilts or has a path
CORE_METRES = 0.05  # a body whose middle is clear of a wall is simply pushed out of it

Dangers = Iterator[str | None]  # of appearing at one spot, moment by moment


def check_course(plan: Plan) -> None:
    """Raises CourseError."""
    course = FixedCourse(plan)
    if not course.has_finish:
        raise CourseError('it has no finish; add a [[piece]] with kind = "finish" and a position')
    check_spots(course)


def check_spots(course: Course) -> None:
    """Where the player starts and comes back. Raises CourseError."""
    plan = course.plan
    if course.fall_height > plan.spawn[1]:
        raise CourseError(
            f"it must be below the spawn, which is at y = {plan.spawn[1]:g}; lower it", "fall_height"
        )
    if problem := _embedded(_spawn_column(course), plan.spawn, 0) or _always(spawn_dangers(course)):
        raise CourseError(f"the player would start {problem}", "spawn")
    for label, dangers in pad_dangers(course):
        if problem := _always(dangers):
            raise CourseError(f"the player would respawn {problem}", label, "position")


def looks_at(pieces: Nearby) -> int:
    return sum(1 if piece.simple else TURNED_LOOKS for _, piece in pieces)


def _spawn_column(course: Course) -> Pieces:
    return _column(course.under(State(0, Body(course.spawn))), around(course.spawn))


def spawn_dangers(course: Course) -> Dangers:
    pieces = _spawn_column(course)
    moments = _moments(pieces) if looks_at(pieces) * MOMENTS < MOST_LOOKS else [0]
    return (_danger(course, pieces, course.spawn, tick) for tick in moments)


def pad_dangers(course: Course) -> Iterator[tuple[str, Dangers]]:
    def dangers(pad: Checkpoint, pieces: Pieces, moments: list[int]) -> Dangers:
        for tick in moments:
            point = point_on_pad(pad.shape_at(tick), pieces, State(tick, Body(pad.position)))
            yield _danger(course, pieces, point, tick)

    looks = 0
    for index in course.names.stages:
        if isinstance(pad := course.piece(index), Checkpoint):
            pieces = [entry for entry in _column(course, pad.bounds) if _is_there_for(entry[1], pad)]
            moments = _moments([*pieces, (index, pad)] if pad.parent else pieces)
            looks += SEARCH_LOOKS + looks_at(pieces) * len(moments)
            if looks > MOST_LOOKS:
                return
            yield piece_label(index, pad.kind), dangers(pad, pieces, moments)


def _is_there_for(piece: Piece, pad: Checkpoint) -> bool:
    """What a signal switches may be a pad's floor. Anything else was out of the way when it was touched."""
    is_floor = piece.position[1] < pad.position[1] and not isinstance(piece, Lethal)
    return is_floor or not piece.switched


def _column(course: Course, spot: Bounds) -> Pieces:
    """The pieces that a body in `spot` could meet, there or on the way down."""
    pieces = course.within(grown(spot, BODY_RADIUS, inf, BODY_HEIGHT + STEP_METRES))
    # A respawn sends a one-way path back to its start, so lava that rises counts only where it begins.
    return [(i, p.joined(None, inf) if _is_rising(course, p) else p) for i, p in pieces]


def _is_rising(course: Course, piece: Piece) -> bool:
    family = chain([piece], parents(piece, course.plan.pieces, course.names.ids))
    return isinstance(piece, Lethal) and any(each.one_way for each in family)


def _moments(pieces: Pieces) -> list[int]:
    cycle = max((piece.cycle_ticks for _, piece in pieces), default=0)
    return sorted({cycle * moment // MOMENTS for moment in range(MOMENTS)}) if cycle else [0]


def _always(problems: Dangers) -> str | None:
    """The first problem, if there is no moment without one."""
    first = next(problems)
    return first if first and all(problems) else None


def _floor(pieces: Pieces, point: Vec3, tick: int) -> float | None:
    floor = floor_under(pieces, (point[0], point[1] + STEP_METRES, point[2]), State(tick, Body(point)))
    return floor[0] if floor else None


def _embedded(pieces: Pieces, point: Vec3, tick: int) -> str | None:
    """What a body that appears at a point would be inside of."""
    x, y, z = point
    floor = _floor(pieces, point, tick)
    feet = point if floor is None or floor < y - STEP_METRES else (x, floor, z)
    for index, piece in pieces:
        if isinstance(piece, Lethal) and overlaps(piece.trigger_at(tick), feet):
            return f"inside {piece_label(index, piece.kind)}; move them apart"
        if (solid := piece.solid_at(tick, None)) and overlaps(solid, feet, CORE_METRES):
            top = solid.top(x, z) if not piece.tilts else round((tread(solid, x, z) or y) + 0.005, 2)
            remedy = f"raise it to y = {top:g}, or move it aside"
            return f"inside {piece_label(index, piece.kind)}; {remedy}"
    return None


def _danger(course: Course, pieces: Pieces, point: Vec3, tick: int) -> str | None:
    """Why a body that appears at a point would not come to rest on the ground below."""
    if problem := _embedded(pieces, point, tick):
        return problem
    x, y, z = point
    floor = _floor(pieces, point, tick)
    if floor is None:
        return f"over nothing, at [{x:g}, {y:g}, {z:g}]; put a platform under it, or move it"
    if floor < course.fall_height:
        return f"on ground at y = {floor:g}, which is below fall_height; lower fall_height"
    for index, piece in pieces:
        if isinstance(piece, Lethal):
            shape = piece.trigger_at(tick)
            if overlaps(shape, (x, max(floor, min(y, shape.y - shape.half_y)), z)):
                return f"above {piece_label(index, piece.kind)}, and drop into it; move them apart"
    return None
