"""The spots worth standing on and the jumps that join them, made as the search comes near."""

from collections import Counter
from dataclasses import dataclass, field
from math import atan2, ceil, dist, pi

from engine.geometry import Bounds, Shape, Vec2, Vec3, clamp, grown
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS
from game.sim.state import State
from game.solver.graph.flights import EASY_SHARE
from game.solver.graph.footprints import box_gap, corners, half_size
from game.solver.graph.jumps import Crossing, air_speed, apex
from game.solver.graph.kits import Kit
from game.solver.graph.obstacles import Obstacle, Passage, passage
from game.solver.graph.places import Place, Spot
from game.solver.graph.survey import Inventory, Survey
from game.solver.graph.ways.table import ways_on
from game.solver.graph.ways.walls import WallPerch
from game.solver.graph.ways.way import Way, WayLink
from game.solver.work import Work

INSET_METRES = 0.4  # spots keep this far from an edge
CLEARANCE_METRES = BODY_RADIUS + 0.12  # and this far from an obstacle
SPACING_METRES = 3.0
WALL_DROP_METRES = 5.0  # the furthest that it jumps down to a perch on a wall
MOST_SPOTS_A_SIDE = 6
# Without a limit on alike crossings, every tile of a floor would lead to hundreds of others,
# and every step of a tower to all those below it.
MOST_ALIKE = 3


@dataclass(eq=False, slots=True)
class Edge:
    """A crossing that might be made, with the spots at its ends and what may be in its way."""

    crossing: Crossing
    takeoff: Spot | None
    landing: Spot | None
    obstacles: list[Obstacle]
    kits: list[Kit]  # that are worth trying
    is_blocked: bool  # between the nearest points
    starts: dict[Spot, Vec3] = field(default_factory=dict)  # where the source's spots are, in its pose


class NavGraph(Survey):
    """A survey, with spots on its places and edges between them."""

    def __init__(self, inventory: Inventory, state: State) -> None:
        super().__init__(inventory, state)
        self._spots: dict[Place, dict[tuple[int, int], Spot]] = {}
        self._edges: dict[Place, list[Edge]] = {}
        self._links: dict[tuple[Way, Place], dict[Spot, list[WayLink]]] = {}
        self.pieces_of = ways_on(self)
        self.ways = {index: way for way, pieces in self.pieces_of.items() for index in pieces}
        self.is_acrobatic = bool(self.ways or self.course.powers)

    def carrier(self, state: State) -> int | None:
        """The line or launcher that has the body, if any."""
        index = state.body.ground if state.held is None else state.held
        return index if index in self.ways and self.ways[index].replaces_jumps else None

    def spots(self, place: Place) -> Work[list[Spot]]:
        """A loose grid, and points around each obstacle: the shortest way past one touches its corners."""
        if place not in self._spots:
            self._spots[place] = {}
            rest = place.rest
            across, along = map(_grid_offsets, half_size(rest))
            points = [(rest.x, rest.z), *(rest.to_world(u, v) for u in across for v in along)]
            jumpable = rest.y + rest.half_y + self.kits_at(place)[-1].apex(place.launch) + BODY_RADIUS
            for obstacle in self.obstacles_on(place):
                points += corners(obstacle.shape, CLEARANCE_METRES, obstacle.bounds[4] < jumpable)
            for count, point in enumerate(points):
                self._add_spot(place, rest, point)
                if count % 8 == 7:
                    yield
        return list(self._spots[place].values())

    def all_spots(self, place: Place) -> Work[list[Spot]]:
        """A place's spots, with all those at which something arrives."""
        yield from self.edges_into(place)
        for way in self.pieces_of:
            if not way.detour_seconds and place.own_piece is not None:  # a perch has one spot anyway
                yield from self.links_into(place, way)
        return (yield from self.spots(place))

    def edges_into(self, target: Place) -> Work[list[Edge]]:
        """The jumps into a place that perfect play might make."""
        if target in self._edges:
            return self._edges[target]
        yield from self.spots(target)
        bounds = target.bounds
        found = []
        nearby = sorted(
            self.within(self._jump_range(bounds, isinstance(target, WallPerch))),
            key=lambda entry: box_gap(entry[1].bounds, bounds) + abs(entry[1].bounds[4] - bounds[4]),
        )
        alike = Counter[object]()
        for count, (index, _) in enumerate(nearby):
            if count % 16 == 0:
                yield
            source = self.surface(index)
            way = self.ways.get(index)
            if source is None or source is target or (way and way.replaces_jumps):
                continue
            approach = self._approach(source, bounds)
            crossing = self.crossing(source, target) if alike[approach] < MOST_ALIKE else None
            if crossing:
                if (yield from self.spots(source)):
                    alike[approach] += 1
                    found.append((yield from self._edge(crossing)))
                yield
        self._edges[target] = found
        return found

    def links_into(self, target: Place, way: Way) -> Work[dict[Spot, list[WayLink]]]:
        """A way's links into a place, by the spot at which they arrive."""
        if (way, target) not in self._links:
            found: dict[Spot, list[WayLink]] = {}
            for count, index in enumerate(self.pieces_of[way]):
                for link in way.links(index, target):
                    if spot := self._arrival(target, link.landing, is_late=bool(way.detour_seconds)):
                        found.setdefault(spot, []).append(link)
                    yield
                if count % 8 == 7:
                    yield
            self._links[way, target] = found
        return self._links[way, target]

    def _arrival(self, place: Place, local: Vec2, is_late: bool) -> Spot | None:
        """The spot for a landing. One that is added late would have no hops, so the nearest stands for it."""
        if is_late:
            return min(self._spots[place].values(), key=lambda spot: dist(spot.local, local), default=None)
        return self._add_spot(place, place.rest, place.rest.to_world(*local))

    def supports(self, trigger: Place) -> Work[list[Place]]:
        """The places on which someone standing can touch a trigger."""
        edges = yield from self.edges_into(trigger)
        return [edge.crossing.source for edge in edges if edge.crossing.is_flush]

    def _jump_range(self, target: Bounds, is_wall: bool) -> Bounds:
        """A box around everywhere from which the course's best launch and boost could reach a target."""
        best = self.inventory
        kit = self.best_kit
        top = min(best.top, target[4] + WALL_DROP_METRES) if is_wall else best.top
        _, seconds = kit.flight(best.launch, min(target[1] - BODY_HEIGHT - top, 0.0), self.physics.speed)
        below = kit.apex(best.launch) + BODY_HEIGHT
        return grown(target, best.speed * (seconds + 1.0), below + 1.0, max(top - target[4], 0.0))

    def _approach(self, source: Place, target: Bounds) -> object:
        """A key that is equal for crossings to the same part of a target from the same side and height."""
        if source.moves or source.bounces or source.boost_ticks:
            return source
        x, _, z = source.piece.position
        low_x, _, low_z, high_x, top, high_z = target
        part = clamp(x, low_x, high_x) // SPACING_METRES, clamp(z, low_z, high_z) // SPACING_METRES
        side = atan2(x - (low_x + high_x) / 2, z - (low_z + high_z) / 2) / pi
        level = round((source.bounds[4] - top) / self.physics.jump_height)
        return (part, level, round(side * 4) % 8) if level <= 3 else part

    def _edge(self, crossing: Crossing) -> Work[Edge]:
        """Add the spots that a crossing needs, and return it as an edge."""
        source, target, a, b, takeoff, landing, gap, rise = crossing
        ends = source.bounds, target.bounds
        obstacles = self.obstacles_near(*(corner for end in ends for corner in (end[:3], end[3:])))
        level = a.top(*takeoff)
        height = apex(self.physics, source.launch)
        line = (takeoff[0], level, takeoff[1]), (landing[0], level + rise, landing[1])
        is_blocked = passage(obstacles, *line, height, source.index, target.own_piece) is Passage.BLOCKED
        if is_blocked:
            # The nearest points will not do, so try beside whatever stands in the gap.
            for _, shape, bounds, _ in obstacles:
                if bounds[4] > level + height and all(box_gap(bounds, end) <= gap for end in ends):
                    for corner in corners(shape, CLEARANCE_METRES):
                        self._add_spot(source, a, corner)
                        self._add_spot(target, b, corner)
                    yield
        if isinstance(target, WallPerch):  # the nearest point may be behind its face
            out_x, out_z = target.column.outwards(target.since)
            takeoff = takeoff[0] + out_x, takeoff[1] + out_z
        spots = self._add_spot(source, a, takeoff), self._add_spot(target, b, landing)
        return Edge(crossing, *spots, obstacles, self._kits_for(crossing, is_blocked), is_blocked)

    def _kits_for(self, crossing: Crossing, is_blocked: bool) -> list[Kit]:
        """The kits for a crossing, without those that add nothing to one that makes it easily."""
        source = crossing.source
        if len(self.kits_at(source)) == 1:
            return [self.plain_kit]
        speed = air_speed(self.physics, crossing, 1.0)
        kits = list[Kit]()
        easy = list[Kit]()
        for kit in self.kits_at(source):
            if self.might_make(crossing, kit) and not any(self.outdoes(each, kit) for each in easy):
                kits.append(kit)
                _, carry = kit.flight(source.launch, crossing.rise, speed)
                if not is_blocked and crossing.gap < EASY_SHARE * speed * carry:
                    easy.append(kit)
        return kits

    def _add_spot(self, place: Place, pose: Shape, near: Vec2) -> Spot | None:
        """The spot on a posed place that is nearest to a point; None if there is no room to stand there."""
        spots = self._spots[place]
        u, v = pose.to_local(*pose.nearest(*near, INSET_METRES))
        key = round(u * 3), round(v * 3)
        if key not in spots:
            spot = Spot(place, (u, v))
            if self.obstacles_on(place) and not place.climb_speed:
                point = spot.point(0)
                if any(
                    each.piece != place.index and each.fills(*point) for each in self.obstacles_near(point)
                ):
                    return None
            spots[key] = spot
        return spots[key]


def _grid_offsets(half: float) -> list[float]:
    """Evenly spaced offsets from one side of a place to the other."""
    if half < 2 * INSET_METRES:
        return [0.0]
    gaps = min(ceil(2 * (half - INSET_METRES) / SPACING_METRES), MOST_SPOTS_A_SIDE - 1)
    return [half * (2 * i / gaps - 1) for i in range(gaps + 1)]
