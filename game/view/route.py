"""The direction in which a course leads, from its camera route or its checkpoints."""

from itertools import chain, pairwise
from math import atan2, degrees, dist

import numpy as np

from engine.geometry import Vec3, subtract
from engine.rotation import shortest_turn, yaw_of
from game.courses.course import Course
from game.pieces.finish import Finish
from game.sim.state import State
from game.sim.world import current_pad

AHEAD_METRES = 7.0
SAME_PART_METRES = 8.0  # along the route
EARLIER_PART = 1.6  # how many times nearer an earlier part must be, for the camera to go back to it
ASIDE_DEGREES = 60.0
RING_GAP = 0.6  # the most, between the ends of a ring, as a share of its length


class Route:
    """The line of points that a maker drew along a course."""

    def __init__(self, points: tuple[Vec3, ...], has_laps: bool = False) -> None:
        """On a course with laps, a route that comes back towards its start is a ring."""
        metres = sum(dist(*leg) for leg in pairwise(points))
        self._is_ring = has_laps and dist(points[-1], points[0]) < RING_GAP * metres
        self._points = np.array((*points, points[0]) if self._is_ring else points, float)
        self._legs = np.diff(self._points, axis=0)
        self._lengths = np.linalg.norm(self._legs, axis=1).clip(1e-6)
        self._along = np.concatenate([[0], np.cumsum(self._lengths)])

    def metres_along(self, position: Vec3, before: float | None = None) -> float:
        """The distance along the route of its nearest point to a position.

        Points well short of `before` count as further off, since a player seldom goes far back.
        """
        offsets = position - self._points[:-1]
        fractions = (np.einsum("ij,ij->i", offsets, self._legs) / self._lengths**2).clip(0, 1)
        misses = (offsets - self._legs * fractions[:, None]) * (1, 2, 1)  # a floor above or below is not near
        squares = np.einsum("ij,ij->i", misses, misses)
        along = self._along[:-1] + fractions * self._lengths
        if before is not None:
            back = before - along
            if self._is_ring:  # the shorter way round
                half = self._along[-1] / 2
                back = (back + half) % (2 * half) - half
            squares[back > SAME_PART_METRES] *= EARLIER_PART**2
        return float(along[squares.argmin()])

    def heading(self, metres_along: float) -> float:
        """The yaw from a point of the route to one a little further on."""
        span = np.array((metres_along - 0.5, metres_along + AHEAD_METRES))
        if self._is_ring:
            span %= self._along[-1]
        (x0, x1), (z0, z1) = (np.interp(span, self._along, self._points[:, axis]) for axis in (0, 2))
        return degrees(atan2(x0 - x1, z0 - z1))


def onward_yaw(course: Course, state: State) -> float:
    """The yaw in which a course goes on from a checkpoint.

    Where the pad does not say, it is forward, or the quarter turn towards a next goal that lies well aside.
    """
    index = current_pad(course, state)
    checkpoint = state.progress.checkpoint
    if index is None or checkpoint <= 1:
        return course.forward
    pad = course.piece(index)
    if pad.yaw or course.plan.camera.route:
        return pad.yaw
    later = [course.piece(other) for other in course.checkpoints[checkpoint:][:1] if other is not None]
    goal = next(chain(later, (piece for piece in course.plan.pieces if isinstance(piece, Finish))), pad)
    dx, _, dz = subtract(goal.position, pad.position)
    turn = shortest_turn(course.forward, yaw_of((dx, dz))) if dx or dz else 0.0
    return course.forward + (90 * round(turn / 90) if abs(turn) > ASIDE_DEGREES else 0)
