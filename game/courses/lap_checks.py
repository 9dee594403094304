"""Laps and shut finishes that have no checkpoint to wait for. A replay's course is checked for them too."""

from engine.geometry import Shape
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.problems import PieceRef, invalid
from game.pieces.piece import Piece
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS

MOST_FINISHES = 20  # that are compared with the checkpoints
CLOSING_PASSES = 4  # to find where two shapes are nearest


def check_laps(plan: Plan) -> None:
    """Raise CourseError if a lap could be run without leaving the finish, or a finish waits for nothing."""
    waiting = next((index for index, piece in enumerate(plan.pieces) if piece.needs_checkpoints), None)
    if plan.laps == 1 and waiting is None:
        return
    course = FixedCourse(plan)
    if plan.laps > 1 and not _leads_away(course):
        raise invalid("lap_without_checkpoint", "laps")
    if waiting is not None and len(course.checkpoints) == 1:
        raise invalid("nothing_needed", "needs", piece=PieceRef(waiting, "finish"))


def _leads_away(course: FixedCourse) -> bool:
    """Whether no finish has a pad of every stage within reach of it."""
    pads = [(stage, course.piece(index)) for index, stage in course.names.stages.items() if stage > 1]
    stages = {stage for stage, _ in pads}
    finishes = [course.piece(index) for index, piece in enumerate(course.plan.pieces) if piece.wins]
    return bool(stages) and all(
        stages != {stage for stage, pad in pads if _touch_together(pad, finish)}
        for finish in finishes[:MOST_FINISHES]
    )


def _touch_together(pad: Piece, finish: Piece) -> bool:
    """Whether one body could be in both, as the run begins."""
    one = pad.trigger_at(0)
    other = finish.trigger_at(0)
    assert one and other
    is_level = abs(one.y - other.y) < one.half_y + other.half_y + BODY_HEIGHT
    return is_level and _level_gap(one, other) < 2 * BODY_RADIUS


def _level_gap(one: Shape, other: Shape) -> float:
    x = other.x
    z = other.z
    for _ in range(CLOSING_PASSES):
        x, z = other.nearest(*one.nearest(x, z))
    return one.clearance(x, z)[0]
