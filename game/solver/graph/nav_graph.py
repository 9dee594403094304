"""The spots worth standing on and the crossings that join them, made as the search comes near."""

from collections import Counter
from collections.abc import Hashable
from math import atan2, ceil, pi
from typing import NamedTuple

from engine.geometry import Bounds, Vec2, around, clamp, grown
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS
from game.solver.graph.footprints import apart, ring
from game.solver.graph.jumps import Crossing, apex
from game.solver.graph.obstacles import BERTH_METRES, Obstacle, Way, way
from game.solver.graph.places import Place, Spot
from game.solver.graph.survey import Survey, Work

INSET_METRES = 0.4  # spots keep this far from an edge
SPACING_METRES = 3.0
MOST_SPOTS_A_SIDE = 6
# Without a limit on alike crossings, every tile of a floor would lead to hundreds of others,
# and every step of a tower to all those below it.
MOST_ALIKE = 3


class Edge(NamedTuple):
    """A crossing that might be made, with the spots at its ends and what may be in its way."""

    crossing: Crossing
    takeoff: Spot | None
    landing: Spot | None
    obstacles: list[Obstacle]


class NavGraph:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._spots: dict[Place, dict[tuple[int, int], Spot]] = {}
        self._arrivals: dict[Place, list[Edge]] = {}

    def spots(self, place: Place) -> Work[list[Spot]]:
        """A loose grid, and points around each obstacle: the shortest way past one touches its corners."""
        if place not in self._spots:
            self._spots[place] = {}
            rest = place.rest
            wide = rest.half_x + rest.radius
            deep = rest.half_z + rest.radius
            points = [(rest.x, rest.z), *(rest.to_world(u, v) for u in _rungs(wide) for v in _rungs(deep))]
            jumpable = rest.y + rest.half_y + apex(self.survey.physics, place.launch) + BODY_RADIUS
            for obstacle in self.survey.obstacles_on(place):
                points += ring(obstacle.shape, BERTH_METRES)[: 8 if obstacle.bounds[4] < jumpable else 4]
            for count, point in enumerate(points):
                self._add_spot(place, rest.to_local(*rest.nearest(*point, INSET_METRES)))
                if count % 8 == 7:
                    yield
        return list(self._spots[place].values())

    def arrivals(self, target: Place) -> Work[list[Edge]]:
        """The jumps into a place that perfect play might make."""
        if target in self._arrivals:
            return self._arrivals[target]
        yield from self.spots(target)
        survey = self.survey
        bounds = target.piece.bounds
        found = []
        nearby = sorted(
            survey.course.within(survey.catchment(bounds)),
            key=lambda entry: apart(entry[1].bounds, bounds) + abs(entry[1].bounds[4] - bounds[4]),
        )
        alike: Counter[Hashable] = Counter()
        for count, (index, _) in enumerate(nearby):
            if count % 16 == 0:
                yield
            source = survey.surface(index)
            if source is None or source is target:
                continue
            approach = self._approach(source, bounds)
            if alike[approach] < MOST_ALIKE and (crossing := survey.crossing(source, target)):
                if (yield from self.spots(source)):
                    alike[approach] += 1
                    found.append((yield from self._arrival(crossing)))
                yield
        self._arrivals[target] = found
        return found

    def supports(self, trigger: Place) -> Work[list[Place]]:
        """The places on which someone standing can touch a trigger."""
        arrivals = yield from self.arrivals(trigger)
        return [arrival.crossing.source for arrival in arrivals if arrival.crossing.is_flush]

    def _approach(self, source: Place, target: Bounds) -> Hashable:
        """The same for crossings that reach the same part of a target from the same side and height."""
        if source.moves or source.bounces or source.boost_ticks:
            return source
        (x, _, z) = source.piece.position
        height = self.survey.physics.jump_height
        part = (
            clamp(x, target[0], target[3]) // SPACING_METRES,
            clamp(z, target[2], target[5]) // SPACING_METRES,
        )
        side = atan2(x - (target[0] + target[3]) / 2, z - (target[2] + target[5]) / 2) / pi
        level = round((source.piece.bounds[4] - target[4]) / height)
        return (part, level, round(side * 4) % 8) if level <= 3 else (part, "far above")

    def _arrival(self, crossing: Crossing) -> Work[Edge]:
        source, target, a, b, takeoff, landing = crossing[:6]

        def add_ends(near_a: Vec2, near_b: Vec2) -> tuple[Spot | None, Spot | None]:
            on_a = a.nearest(*near_a, INSET_METRES)
            on_b = b.nearest(*near_b, INSET_METRES)
            return self._add_spot(source, a.to_local(*on_a)), self._add_spot(target, b.to_local(*on_b))

        ends = source.piece.bounds, target.piece.bounds
        box = around(ends[0][:3], ends[0][3:], ends[1][:3], ends[1][3:])
        obstacles = self.survey.obstacles_in(grown(box, BODY_RADIUS, 0.0, BODY_HEIGHT))
        level = a.top(*takeoff)
        height = apex(self.survey.physics, source.launch)
        line = (takeoff[0], level, takeoff[1]), (landing[0], level + crossing.rise, landing[1])
        if way(obstacles, *line, height, (source.index, target.index)) is Way.BLOCKED:
            # The nearest points will not do, so try beside whatever stands in the gap.
            for _, shape, bounds, _ in obstacles:
                if bounds[4] > level + height and all(apart(bounds, end) <= crossing.gap for end in ends):
                    for corner in ring(shape, BERTH_METRES)[:4]:
                        add_ends(corner, corner)
                    yield
        return Edge(crossing, *add_ends(takeoff, landing), obstacles)

    def _add_spot(self, place: Place, local: Vec2) -> Spot | None:
        """The spot at a point or close by; None if there is no room to stand there."""
        spots = self._spots[place]
        key = (round(local[0] * 3), round(local[1] * 3))
        if key not in spots:
            spot = Spot(place, *local)
            if self.survey.obstacles_on(place) and not place.climb_speed:
                point = spot.point(0)
                nearby = self.survey.obstacles_in(grown(around(point), BODY_RADIUS, 0.0, BODY_HEIGHT))
                if any(obstacle.piece != place.index and obstacle.fills(*point) for obstacle in nearby):
                    return None
            spots[key] = spot
        return spots[key]


def _rungs(half: float) -> list[float]:
    """Evenly spaced offsets from one side of a place to the other."""
    if half < 2 * INSET_METRES:
        return [0.0]
    gaps = min(ceil(2 * (half - INSET_METRES) / SPACING_METRES), MOST_SPOTS_A_SIDE - 1)
    return [half * (2 * i / gaps - 1) for i in range(gaps + 1)]
