"""Tests whether pieces that never move stand in the way of a straight run or jump."""

from enum import IntEnum
from typing import NamedTuple

from engine.geometry import Bounds, Shape, Vec3
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES
from game.sim.rules import LATEST
from game.solver.graph.footprints import span


class Obstacle(NamedTuple):
    """A solid or a deadly trigger that never moves or vanishes."""

    piece: int
    shape: Shape
    bounds: Bounds
    deadly: bool  # touching it ends the run, so it cannot be stepped on or slid along

    def fills(self, x: float, y: float, z: float) -> bool:
        """Whether it leaves no room to stand at a point."""
        shape = self.shape
        return (
            shape.y - shape.half_y < y + BODY_HEIGHT - 0.01
            and shape.clearance(x, z)[0] < BODY_RADIUS - 0.01
            and shape.top(x, z) > y + (0.001 if self.deadly else STEP_METRES)
        )


class Passage(IntEnum):
    """How open a straight line is."""

    CLEAR = 0
    HURDLE = 1  # something must be jumped over
    BLOCKED = 2


def passage(obstacles: list[Obstacle], start: Vec3, end: Vec3, height: float, *ignore: int | None) -> Passage:
    """How open the line is for a body that can jump `height` from its start, ignoring the given pieces."""
    x, y, z = start
    end_x, end_y, end_z = end
    low_x = min(x, end_x) - BODY_RADIUS
    high_x = max(x, end_x) + BODY_RADIUS
    low_z = min(z, end_z) - BODY_RADIUS
    high_z = max(z, end_z) + BODY_RADIUS
    feet = min(y, end_y)
    head = max(y, end_y) + BODY_HEIGHT - 0.01
    found = Passage.CLEAR
    for piece, shape, bounds, deadly in obstacles:
        if bounds[2] > high_z or bounds[5] < low_z or bounds[0] > high_x or bounds[3] < low_x:
            continue
        step_up = 0.001 if deadly else STEP_METRES
        if bounds[4] <= feet + step_up or shape.y - shape.half_y >= head or piece in ignore:
            continue
        # Sliding along a wall does no harm, so a wall may be shaved a little.
        if fractions := span(shape, (x, z), (end_x, end_z), BODY_RADIUS - (0.01 if deadly else 0.13)):
            enter, leave = fractions
            top = max(shape.top(x + (end_x - x) * share, z + (end_z - z) * share) for share in fractions)
            is_roof_over_drop = top <= y + step_up and end_y < top - BODY_HEIGHT and leave > 0.8
            if is_roof_over_drop or top > y + height + (0.0 if deadly else LATEST.ledge_metres):
                return Passage.BLOCKED
            if top > y + (end_y - y) * enter + step_up:
                found = Passage.HURDLE
    return found
