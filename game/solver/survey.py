"""What a course holds, as the solver sees it: places to stand, goals, and obstacles that never move."""

from collections.abc import Generator, Iterator
from functools import cache
from math import hypot
from typing import TypeVar

from engine.geometry import Bounds, grown
from game.courses.course import Course
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, TICK_SECONDS
from game.sim.state import Body, EventKind, State
from game.solver.footprints import apart
from game.solver.jumps import Crossing, air_seconds, apex, leeway, measure, reach
from game.solver.obstacles import Obstacle
from game.solver.places import Place, sample_ticks

T = TypeVar("T")
Work = Generator[None, None, T]  # a job that yields every so often, so that its caller can pause it

TIMING_METRES = 20.0  # something further away than this is not worth waiting for


class Survey:
    """Run `scan` first. Everything else is worked out when it is first asked for."""

    def __init__(self, course: Course) -> None:
        self.course, self.physics = course, course.physics
        self.solids: list[int] = []
        self.coins: list[int] = []
        self.finishes: list[int] = []
        self._deadly: set[int] = set()
        # The best launch, the best boost and the highest top that the course offers.
        self._launch, self._boost, self._top = self.physics.jump, 1.0, course.spawn[1]
        self._speed = self.physics.speed  # and the most that a boost or a belt gives
        self.surface, self.trigger = cache(self._surface), cache(self._trigger)
        self.obstacles_on, self.pad_near = cache(self._obstacles_on), cache(self._pad_near)
        self.wait_ticks, self._fixed_parts = cache(self._wait_ticks), cache(self._find_fixed_parts)

    def scan(self) -> Work[None]:
        """Sort the pieces by what touching them reports."""
        course, probe = self.course, State(0, Body(self.course.spawn))
        for index, piece in course.loaded(course.spawn):
            if index % 32 == 0:
                yield
            kind = piece.touch(course, probe, index)[1]
            if kind is EventKind.COIN:
                self.coins.append(index)
            elif kind is EventKind.FINISH:
                self.finishes.append(index)
            if kind in (EventKind.HURT, EventKind.FINISH):  # finishing too soon spoils a run as well
                self._deadly.add(index)
            if any(piece.solid_at(tick, None) for tick in sample_ticks(piece)):
                self.solids.append(index)
                stood = piece.underfoot(probe.body, self.physics)
                self._launch = max(self._launch, stood.velocity[1])
                self._boost, self._top = max(self._boost, stood.boost), max(self._top, piece.bounds[4])
                self._speed = max(self._speed, self.physics.speed * stood.boost, hypot(*piece.belt(0)))

    def surfaces_in(self, bounds: Bounds) -> Iterator[Place]:
        return (place for index, _ in self.course.within(bounds) if (place := self.surface(index)))

    def obstacles_in(self, bounds: Bounds) -> list[Obstacle]:
        return [part for index, _ in self.course.within(bounds) for part in self._fixed_parts(index)]

    def catchment(self, target: Bounds) -> Bounds:
        """A box around everywhere from which the course's best launch and boost could reach a target."""
        physics = self.physics
        seconds = air_seconds(physics, self._launch, min(target[1] - BODY_HEIGHT - self._top, 0.0))
        below, above = apex(physics, self._launch) + BODY_HEIGHT, max(self._top - target[4], 0.0)
        return grown(target, self._speed * (seconds + 1.0), below + 1.0, above)

    def crossing(self, source: Place, target: Place) -> Crossing | None:
        """The jump between two places, unless even perfect play would fall short."""
        physics, a, b = self.physics, source.piece.bounds, target.piece.bounds
        seconds = air_seconds(physics, source.launch, b[1] - BODY_HEIGHT * target.is_trigger - a[4])
        furthest = self._speed * seconds + leeway(physics, source, self._boost)
        if not seconds or apart(a, b) > furthest:
            return None
        pad = self.pad_near(source)
        crossing, boost = measure(physics, source, target), pad.boost if pad else 1.0
        length = reach(physics, crossing, boost)
        return crossing if length and crossing.gap <= length + leeway(physics, source, boost) else None

    def _surface(self, index: int) -> Place | None:
        piece = self.course.piece(index)
        solid = any(piece.solid_at(tick, None) for tick in sample_ticks(piece))
        return Place(index, piece, self.physics) if solid else None

    def _trigger(self, index: int) -> Place:
        return Place(index, self.course.piece(index), self.physics, is_trigger=True)

    def _find_fixed_parts(self, index: int) -> list[Obstacle]:
        piece, surface, parts = self.course.piece(index), self.surface(index), []
        if surface and not (surface.moves or surface.blinks):
            parts.append(Obstacle(index, surface.rest, piece.bounds, False))
        if index in self._deadly and not ((danger := self.trigger(index)).moves or danger.blinks):
            parts.append(Obstacle(index, danger.rest, piece.bounds, True))
        return parts

    def _obstacles_on(self, place: Place) -> list[Obstacle]:
        """What stands on a place or hangs within a jump of it. Those of a moving place come and go."""
        if place.moves or place.is_trigger:
            return []
        rest, above = place.rest, BODY_HEIGHT + apex(self.physics, place.launch)
        floor = rest.y - rest.half_y if rest.wedge else rest.y + rest.half_y
        nearby = self.obstacles_in(grown(place.piece.bounds, BODY_RADIUS, 0.0, above))
        return [o for o in nearby if o.piece != place.index and o.bounds[4] > floor + 0.001]

    def _pad_near(self, place: Place) -> Place | None:
        """The best place that gives a boost which could last until this one."""
        if self._boost == 1.0:
            return None
        speed, bounds = self.physics.speed, place.piece.bounds
        pads = [
            pad
            for pad in self.surfaces_in(grown(bounds, 5 * speed, 2 * speed, 2 * speed))
            if pad.boost_ticks
            and apart(pad.piece.bounds, bounds) <= speed * pad.boost * pad.boost_ticks * TICK_SECONDS
        ]
        return max(pads, key=lambda pad: pad.boost, default=None)

    def _wait_ticks(self, place: Place) -> int:
        """The longest wait that could help on a place; 0 if nothing nearby changes."""
        nearby = self.course.within(grown(place.piece.bounds, *[TIMING_METRES] * 3))
        return max(max(piece.cycle_ticks, piece.timer_ticks) for _, piece in nearby)
