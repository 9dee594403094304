"""A map of a course: its places, the spots on them and the crossings between them, made on demand."""

from collections.abc import Generator, Iterator
from functools import cache
from math import ceil, hypot
from typing import NamedTuple, TypeVar

from engine.geometry import Bounds, Vec2
from game.courses.course import Course
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, TICK_SECONDS
from game.sim.state import Body, Happened, State
from game.solver.footprints import pull_inside, ring
from game.solver.jumps import Crossing, air_seconds, apex, leeway, measure, reach
from game.solver.obstacles import Obstacle, Way, way
from game.solver.places import Place, Spot, sample_ticks

T = TypeVar("T")
Work = Generator[None, None, T]  # a job that yields every so often, so that its caller can pause it

INSET_METRES = 0.4  # spots keep this far from an edge
BERTH_METRES = BODY_RADIUS + 0.12  # and this far from an obstacle
SPACING_METRES = 3.0
MOST_SPOTS_A_SIDE = 6
MOST_DEEP_DROPS = 5  # into one place; without a limit, every step of a tower would lead to all below it
TIMING_METRES = 20.0  # something further away than this is not worth waiting for


class Arrival(NamedTuple):
    """A crossing that might be made, with the spots at its ends and what may be in its way."""

    crossing: Crossing
    takeoff: Spot | None
    landing: Spot | None
    obstacles: list[Obstacle]


class Survey:
    """Run `scan` first. Everything else is worked out when it is first asked for."""

    def __init__(self, course: Course) -> None:
        self.course, self.physics = course, course.physics
        self.solids: list[int] = []
        self.coins: list[int] = []
        self.finishes: list[int] = []
        self._deadly: set[int] = set()
        self._launch, self._boost, self._top = self.physics.jump, 1.0, course.spawn[1]
        self._spots: dict[Place, dict[tuple[int, int], Spot]] = {}
        self._arrivals: dict[Place, list[Arrival]] = {}
        self.surface, self.trigger = cache(self._surface), cache(self._trigger)
        self.obstacles_on, self.pad_near = cache(self._obstacles_on), cache(self._pad_near)
        self.wait_ticks, self._fixed_parts = cache(self._wait_ticks), cache(self._find_fixed_parts)

    def scan(self) -> Work[None]:
        """Sort the pieces by what touching them reports."""
        course, probe = self.course, State(0, Body(self.course.spawn))
        for index, piece in enumerate(course.plan.pieces):
            if index % 32 == 0:
                yield
            happened = piece.touch(course, probe, index)[1]
            if happened is Happened.COIN:
                self.coins.append(index)
            elif happened is Happened.FINISH:
                self.finishes.append(index)
            if happened in (Happened.HURT, Happened.FINISH):  # finishing too soon spoils a run as well
                self._deadly.add(index)
            if any(piece.solid(tick, None) for tick in sample_ticks(piece)):
                self.solids.append(index)
                stood = piece.underfoot(probe.body, self.physics)
                self._launch = max(self._launch, stood.velocity[1])
                self._boost, self._top = max(self._boost, stood.boost), max(self._top, piece.bounds[4])

    def surfaces_in(self, bounds: Bounds) -> Iterator[Place]:
        return (place for index, _ in self.course.within(bounds) if (place := self.surface(index)))

    def obstacles_in(self, bounds: Bounds) -> list[Obstacle]:
        return [part for index, _ in self.course.within(bounds) for part in self._fixed_parts(index)]

    def spots(self, place: Place) -> Work[list[Spot]]:
        """A loose grid, and points around each obstacle: the shortest way past one touches its corners."""
        if place not in self._spots:
            self._spots[place] = {}
            rest = place.rest
            wide, deep = rest.half_x + rest.radius, rest.half_z + rest.radius
            points = [(rest.x, rest.z), *(rest.to_world(u, v) for u in _rungs(wide) for v in _rungs(deep))]
            height = apex(self.physics, place.launch)
            for obstacle in self.obstacles_on(place):
                low = obstacle.bounds[4] < rest.y + rest.half_y + height + BODY_RADIUS
                points += ring(obstacle.shape, BERTH_METRES)[: 8 if low else 4]
            for count, point in enumerate(points):
                self._add_spot(place, rest.to_local(*pull_inside(rest, *point, INSET_METRES)))
                if count % 8 == 7:
                    yield
        return list(self._spots[place].values())

    def arrivals(self, target: Place) -> Work[list[Arrival]]:
        """Every jump into a place that perfect play might make."""
        if target in self._arrivals:
            return self._arrivals[target]
        yield from self.spots(target)
        physics, bounds, found, deep_drops = self.physics, target.piece.bounds, [], 0
        seconds = air_seconds(physics, self._launch, min(bounds[1] - BODY_HEIGHT - self._top, 0.0))
        wide = physics.speed * self._boost * (seconds + 1.0)
        below = apex(physics, self._launch) + BODY_HEIGHT + 1.0
        nearby = self.course.within(grown(bounds, wide, below, self._top - bounds[4] + 1.0))
        yield
        for count, (index, piece) in enumerate(sorted(nearby, key=lambda entry: entry[1].bounds[4])):
            if count % 16 == 0:
                yield
            deep = piece.bounds[1] > bounds[4] + 3 * physics.jump_height
            if deep and deep_drops == MOST_DEEP_DROPS:
                continue
            source = self.surface(index)
            if source and source is not target and (crossing := self.crossing(source, target)):
                if (yield from self.spots(source)):
                    deep_drops += deep
                    found.append((yield from self._arrival(crossing)))
                yield
        self._arrivals[target] = found
        return found

    def crossing(self, source: Place, target: Place) -> Crossing | None:
        """The jump between two places, unless even perfect play would fall short."""
        physics, a, b = self.physics, source.piece.bounds, target.piece.bounds
        apart = hypot(max(a[0] - b[3], b[0] - a[3], 0.0), max(a[2] - b[5], b[2] - a[5], 0.0))
        seconds = air_seconds(physics, source.launch, b[1] - BODY_HEIGHT * target.is_trigger - a[4])
        if not seconds or apart > physics.speed * self._boost * seconds + leeway(
            physics, source, self._boost
        ):
            return None
        pad = self.pad_near(source)
        crossing, boost = measure(physics, source, target), pad.boost if pad else 1.0
        length = reach(physics, crossing, boost)
        return crossing if length and crossing.gap <= length + leeway(physics, source, boost) else None

    def _arrival(self, crossing: Crossing) -> Work[Arrival]:
        source, target, a, b, takeoff, landing = crossing[:6]

        def add_ends(near_a: Vec2, near_b: Vec2) -> tuple[Spot | None, Spot | None]:
            on_a, on_b = pull_inside(a, *near_a, INSET_METRES), pull_inside(b, *near_b, INSET_METRES)
            return self._add_spot(source, a.to_local(*on_a)), self._add_spot(target, b.to_local(*on_b))

        both = tuple(zip(source.piece.bounds, target.piece.bounds, strict=True))
        box = (*map(min, both[:3]), *map(max, both[3:]))
        obstacles = self.obstacles_in(grown(box, BODY_RADIUS, 0.0, BODY_HEIGHT))
        level, height = a.top(*takeoff), apex(self.physics, source.launch)
        line = (takeoff[0], level, takeoff[1]), (landing[0], level + crossing.rise, landing[1])
        if way(obstacles, *line, height, (source.index, target.index)) is Way.BLOCKED:
            # The nearest points will not do, so try beside whatever stands in the gap.
            for obstacle in obstacles:
                between = all(
                    _meet(obstacle.bounds, end.piece.bounds, crossing.gap) for end in (source, target)
                )
                if between and obstacle.bounds[4] > level + height:
                    for corner in ring(obstacle.shape, BERTH_METRES)[:4]:
                        add_ends(corner, corner)
                    yield
        return Arrival(crossing, *add_ends(takeoff, landing), obstacles)

    def _add_spot(self, place: Place, local: Vec2) -> Spot | None:
        spots, key = self._spots[place], (round(local[0] * 3), round(local[1] * 3))
        if key not in spots:
            spot = Spot(place, *local)
            x, y, z = spot.point(0)
            if self.obstacles_on(place):
                box = grown((x, y, z, x, y, z), BODY_RADIUS, 0.0, BODY_HEIGHT)
                if any(o.piece != place.index and o.fills(x, y, z) for o in self.obstacles_in(box)):
                    return None
            spots[key] = spot
        return spots[key]

    def _surface(self, index: int) -> Place | None:
        piece = self.course.piece(index)
        solid = any(piece.solid(tick, None) for tick in sample_ticks(piece))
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
            and _meet(pad.piece.bounds, bounds, speed * pad.boost * pad.boost_ticks * TICK_SECONDS)
        ]
        return max(pads, key=lambda pad: pad.boost, default=None)

    def _wait_ticks(self, place: Place) -> int:
        """The longest wait that could help on a place; 0 if nothing nearby changes."""
        nearby = self.course.within(grown(place.piece.bounds, *[TIMING_METRES] * 3))
        return max(max(piece.cycle_ticks, piece.timer_ticks) for _, piece in nearby)


def grown(box: tuple[float, ...], sideways: float, down: float, up: float) -> Bounds:
    return (
        box[0] - sideways,
        box[1] - down,
        box[2] - sideways,
        box[3] + sideways,
        box[4] + up,
        box[5] + sideways,
    )


def _meet(a: Bounds, b: Bounds, metres: float) -> bool:
    return max(a[0] - b[3], b[0] - a[3], a[2] - b[5], b[2] - a[5]) <= metres


def _rungs(half: float) -> list[float]:
    """Evenly spaced offsets from one side of a place to the other."""
    if half < 2 * INSET_METRES:
        return [0.0]
    gaps = min(ceil(2 * (half - INSET_METRES) / SPACING_METRES), MOST_SPOTS_A_SIDE - 1)
    return [half * (2 * i / gaps - 1) for i in range(gaps + 1)]
