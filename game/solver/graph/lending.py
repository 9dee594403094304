"""How far each power-up's loan can be carried. Beyond that the graph need not think of its power."""

from collections.abc import Iterator, Sequence
from math import dist

from engine.geometry import Bounds, bounds_of
from game.courses.course import Course
from game.sim.physics import TICK_SECONDS
from game.sim.thrown import Thrown, throw_from
from game.solver.graph.footprints import box_gap

HASTE = 1.25  # the most by which a run may beat its top speed, over a long way


class Lending:
    """Each loan spreads at a run from its power-up, and from the far end of any ride that it gets to."""

    def __init__(self, course: Course, power_ups: Sequence[int], speed: float) -> None:
        self.speed = speed * HASTE
        self._sources: list[tuple[str, Bounds, float]] = []  # a power, a box, and the seconds left there
        rides = list(_rides(course)) if power_ups else []
        for piece in map(course.piece, power_ups):
            if piece.lends in course.abilities:
                continue
            waiting = [(piece.bounds, piece.timer_ticks * TICK_SECONDS)]
            while waiting:
                box, seconds = waiting.pop()
                if seconds > self.seconds_left(box).get(piece.lends, 0.0) or box is piece.bounds:
                    self._sources.append((piece.lends, box, seconds))
                    waiting += [
                        (end, seconds - box_gap(box, start) / self.speed - ride) for start, end, ride in rides
                    ]

    def seconds_left(self, box: Bounds) -> dict[str, float]:
        """The most time that could be left on each power that can be brought to a box."""
        left = dict[str, float]()
        for power, source, seconds in self._sources:
            seconds -= box_gap(source, box) / self.speed
            if seconds > left.get(power, 0.0):
                left[power] = seconds
        return left


def _rides(course: Course) -> Iterator[tuple[Bounds, Bounds, float]]:
    """The ways that may be quicker than running: where each begins and ends, and its least seconds."""
    for _, piece in course.loaded(course.spawn):
        if piece.leads_to in course.names.ids:
            yield piece.bounds, course.piece(course.names.ids[piece.leads_to]).bounds, TICK_SECONDS
        elif piece.starts_mode == Thrown.name:
            throw = throw_from(piece, piece.position, 0, course.physics)
            yield piece.bounds, bounds_of(piece.target_at(0)), throw.seconds / 2
        elif piece.line_speed:
            yield piece.bounds, piece.bounds, dist(*piece.line_at(0)) / piece.line_speed / 2
