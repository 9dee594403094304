"""The mistakes that show only in a course as a whole.

What can never work is refused. The doubtful, such as a sweeper that passes over a checkpoint now and then,
only gets a warning, from `warnings`. Whether there is a route is the solver's question.
"""

from collections.abc import Iterator
from itertools import chain
from math import inf

from engine.geometry import Bounds, Vec3, bounds_of, grown
from game.courses.course import Course, Pieces
from game.courses.fixed import FixedCourse
from game.courses.links import parents
from game.courses.plan import Plan
from game.courses.problems import PieceRef, Problem, invalid
from game.pieces.checkpoint import Checkpoint
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece
from game.sim.collision import Nearby, floor_under, overlaps, standing_height
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES
from game.sim.respawn import point_on_pad
from game.sim.state import Body, State

SAMPLES = 48  # the ticks at which a spot among moving pieces is tried, over their longest cycle
# Work is counted in looks at a piece. Past this much, such as in a heap of pads, the rest go unchecked.
MOST_WORK = 100_000
SEARCH_WORK = 10  # to find the pieces around a pad
TURNED_WORK = 15  # to look at a piece that tilts or has a path
CORE_METRES = 0.05  # a body whose middle is clear of a wall is simply pushed out of it

Dangers = Iterator[Problem | None]  # what would go wrong on appearing at one spot, at each sampled tick


def check_course(plan: Plan) -> None:
    """Raise CourseError if the course has no finish, or its spawn or a checkpoint is never safe."""
    course = FixedCourse(plan)
    if not course.has_finish:
        raise invalid("no_finish")
    check_spawn_points(course)


def check_spawn_points(course: Course) -> None:
    """Raise CourseError if the spawn or a checkpoint is never safe."""
    spawn = course.spawn
    if course.fall_height > spawn[1]:
        raise invalid("high_fall_height", "fall_height", y=spawn[1])
    if danger := _embedded(_spawn_column(course), spawn, 0) or _always(spawn_dangers(course)):
        raise invalid("unsafe_spawn", "spawn", detail=danger)
    for pad, dangers in pad_dangers(course):
        if danger := _always(dangers):
            raise invalid("unsafe_checkpoint", "position", piece=pad, detail=danger)


def work_for(pieces: Nearby) -> int:
    """The work of one look at each of these pieces."""
    return sum(1 if piece.simple else TURNED_WORK for _, piece in pieces)


def _spawn_column(course: Course) -> Pieces:
    return _column(course.under(State(0, Body(course.spawn))), bounds_of(course.spawn))


def spawn_dangers(course: Course) -> Dangers:
    """The dangers of appearing at the spawn."""
    pieces = _spawn_column(course)
    ticks = _sample_ticks(pieces) if work_for(pieces) * SAMPLES < MOST_WORK else [0]
    return (_danger(course, pieces, course.spawn, tick) for tick in ticks)


def pad_dangers(course: Course) -> Iterator[tuple[PieceRef, Dangers]]:
    """Each checkpoint, with the dangers of respawning there."""

    def dangers(pad: Checkpoint, pieces: Pieces, ticks: list[int]) -> Dangers:
        for tick in ticks:
            point = point_on_pad(pad.shape_at(tick), pieces, State(tick, Body(pad.position)))
            yield _danger(course, pieces, point, tick)

    work = 0
    for index in course.names.stages:
        pad = course.piece(index)
        if isinstance(pad, Checkpoint):
            pieces = [entry for entry in _column(course, pad.bounds) if _is_there_for(entry[1], pad)]
            ticks = _sample_ticks([*pieces, (index, pad)] if pad.parent else pieces)
            work += SEARCH_WORK + work_for(pieces) * len(ticks)
            if work > MOST_WORK:
                return
            yield PieceRef(index, pad.kind), dangers(pad, pieces, ticks)


def _is_there_for(piece: Piece, pad: Checkpoint) -> bool:
    """Whether a piece counts at a pad.

    A switched piece may be its floor. Any other switched piece was out of the way when the pad was touched.
    """
    is_floor = piece.position[1] < pad.position[1] and not isinstance(piece, Lethal)
    return is_floor or not piece.switched


def _column(course: Course, spot: Bounds) -> Pieces:
    """The pieces that a body in `spot` could meet, there or on the way down."""
    pieces = course.within(grown(spot, BODY_RADIUS, inf, BODY_HEIGHT + STEP_METRES))
    # A respawn sends a one-way path back to its start, so lava that rises counts only where it begins.
    return [(i, p.joined(None, inf) if _is_rising(course, p) else p) for i, p in pieces]


def _is_rising(course: Course, piece: Piece) -> bool:
    family = chain([piece], parents(piece, course.plan.pieces, course.names.ids))
    return isinstance(piece, Lethal) and any(each.goes_once for each in family)


def _sample_ticks(pieces: Pieces) -> list[int]:
    """Ticks that are spread over the pieces' longest cycle."""
    cycle = max((piece.cycle_ticks for _, piece in pieces), default=0)
    return sorted({cycle * sample // SAMPLES for sample in range(SAMPLES)}) if cycle else [0]


def _always(dangers: Dangers) -> Problem | None:
    """The first danger, if there is no tick without one."""
    first = next(dangers)
    return first if first and all(dangers) else None


def _floor(pieces: Pieces, point: Vec3, tick: int) -> float | None:
    floor = floor_under(pieces, (point[0], point[1] + STEP_METRES, point[2]), State(tick, Body(point)))
    return floor[0] if floor else None


def _embedded(pieces: Pieces, point: Vec3, tick: int) -> Problem | None:
    """The problem, if a body that appears at a point would be inside a piece."""
    x, y, z = point
    floor = _floor(pieces, point, tick)
    feet = point if floor is None or floor < y - STEP_METRES else (x, floor, z)
    for index, piece in pieces:
        if isinstance(piece, Lethal) and overlaps(piece.trigger_at(tick), feet):
            return Problem("in_hazard", other=PieceRef(index, piece.kind))
        solid = None if piece.is_one_way else piece.solid_at(tick, None)
        if solid and overlaps(solid, feet, CORE_METRES):
            top = (
                solid.top(x, z) if not piece.tilts else round((standing_height(solid, x, z) or y) + 0.005, 2)
            )
            return Problem("in_solid", other=PieceRef(index, piece.kind), y=top)
    return None


def _danger(course: Course, pieces: Pieces, point: Vec3, tick: int) -> Problem | None:
    """Why a body that appears at a point would not come to rest on the ground below."""
    if problem := _embedded(pieces, point, tick):
        return problem
    x, y, z = point
    floor = _floor(pieces, point, tick)
    if floor is None:
        return Problem("over_nothing", point=point)
    if floor < course.fall_height:
        return Problem("below_fall_height", y=floor)
    for index, piece in pieces:
        if isinstance(piece, Lethal):
            shape = piece.trigger_at(tick)
            if overlaps(shape, (x, max(floor, min(y, shape.y - shape.half_y)), z)):
                return Problem("over_hazard", other=PieceRef(index, piece.kind))
    return None
