"""Prices each way of getting to a hop: a walk, a jump from another floor, or a link."""

from functools import cache
from math import atan2, dist, hypot, inf, pi, sqrt

from engine.geometry import Vec3
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICK_SECONDS
from game.solver.graph.footprints import span
from game.solver.graph.frontier import Frontier
from game.solver.graph.hops import (
    BLOCKED_SECONDS,
    HURDLE_SECONDS,
    JUMP_SECONDS,
    LOAN_SECONDS,
    MID_AIR_SECONDS,
    REBOUND_SECONDS,
    SEAM_SECONDS,
    TIMING_SECONDS,
    NextHop,
    label_of,
)
from game.solver.graph.jumps import Crossing, air_speed, leeway, risk_seconds
from game.solver.graph.kits import Kit
from game.solver.graph.nav_graph import INSET_METRES, Edge, NavGraph
from game.solver.graph.needs import NO_NEEDS, Needs
from game.solver.graph.obstacles import Passage, passage
from game.solver.graph.places import Spot
from game.solver.graph.ways.walls import WallPerch
from game.solver.graph.ways.way import Way, WayLink
from game.solver.work import Work

NEIGHBOURS_A_DIRECTION = 5
NEAR_METRES = 2.5


class Approaches:
    """Offers those ways to a frontier."""

    def __init__(self, graph: NavGraph, frontier: Frontier) -> None:
        self.graph = graph
        self.frontier = frontier
        self._span = cache(_span)

    def jumps_to(self, hop: NextHop, borrows: bool) -> Work[None]:
        """Offer the jumps to a hop that need one more loan than it does, or else all the others."""
        graph = self.graph
        had = {*graph.course.abilities, *dict(hop.needs.loans)}
        for edge in (yield from graph.edges_into(hop.spot.place)):
            boost = graph.boost_near(edge.crossing.source).factor
            for kit in edge.kits:
                if kit.moves & hop.needs.unspent or borrows == (kit.powers <= had):
                    continue
                if not hop.boost_seconds:
                    yield from self._cross(edge, hop, kit, 1.0)
                if boost != 1.0:
                    yield from self._cross(edge, hop, kit, boost)

    def links_to(self, hop: NextHop, way: Way, detour: float) -> Work[None]:
        """Offer a way's links to a hop."""
        for link in (yield from self.graph.links_into(hop.spot.place, way)).get(hop.spot, ()):
            if not link.kit.moves & hop.needs.unspent:
                yield from self._follow(link._replace(cost=link.cost + detour), hop)

    def _follow(self, link: WayLink, hop: NextHop) -> Work[None]:
        """Offer the way to a hop by a link."""
        source = link.source
        target = hop.spot.place
        way = self.graph.ways[source.index]
        needs: Needs | None = self._needs(hop, link.seconds, link.kit, way.power)
        cost = link.cost + _price(hop, needs or NO_NEEDS)
        if needs and not way.restores:
            needs = needs._replace(unspent=link.kit.moves | hop.needs.unspent)
        if needs and source.is_trigger:
            needs = needs.before_taking(source.piece.lends, source.piece.timer_ticks * TICK_SECONDS)
        if needs is None:
            return
        seconds = hop.seconds + link.seconds + cost + TIMING_SECONDS * (target.moves or target.blinks)
        seconds += MID_AIR_SECONDS * (target.is_trigger and link.jump)
        for spot in (
            yield from self.graph.all_spots(source) if source.is_trigger else self.graph.spots(source)
        ):
            self.frontier.offer(
                NextHop(seconds, spot, hop, link.jump, 0.0, 0.0, needs, link.kit, link.hurdle)
            )

    def _needs(self, hop: NextHop, seconds: float, kit: Kit, power: str = "") -> Needs:
        """The needs on a foothold, some seconds before a hop, if a kit and a power are used in between."""
        course = self.graph.course
        if not course.powers:
            return NO_NEEDS
        borrowed = course.powers.intersection([*kit.powers, power]).difference(course.abilities)
        return Needs(hop.needs.earlier(seconds, borrowed).loans)

    def walks_to(self, hop: NextHop) -> Work[None]:
        """Offer the ways to a hop from other spots on the same place."""
        graph = self.graph
        end = hop.spot
        place = end.place
        physics = graph.physics
        best = self.frontier.best[hop.label]
        speed = physics.speed * (graph.boost_near(place).factor if hop.boost_seconds else 1.0)
        obstacles = graph.obstacles_on(place)
        for spot in _neighbours((yield from graph.spots(place)), end):
            metres = dist(spot.local, end.local)
            seconds = hop.seconds + metres / speed + REBOUND_SECONDS * place.bounces
            if seconds >= best.get(spot, inf) - 1e-9:
                continue
            needed = hop.boost_seconds and hop.boost_seconds + metres / speed
            for kit in graph.kits_at(place):
                found = Passage.CLEAR
                if obstacles:
                    found = passage(obstacles, spot.point(0), end.point(0), kit.apex(place.launch))
                    yield
                length = speed * kit.flight(place.launch, 0.0, speed)[1] if found else 0.0
                cost = 0.0
                if found is Passage.HURDLE and metres <= length + leeway(physics, place.drift, 1.0) / 2:
                    cost = HURDLE_SECONDS + risk_seconds(max(metres - 2 * INSET_METRES, 0.0) / length)
                elif found and kit is graph.plain_kit:
                    cost = BLOCKED_SECONDS + metres  # so that it goes right up to the blockage
                elif found:
                    continue
                needs = self._needs(hop, metres / speed, kit)
                jump = bool(found)
                total = seconds + cost + kit.seconds + _price(hop, needs)
                self.frontier.offer(NextHop(total, spot, hop, jump, metres, needed, needs, kit, jump))
                if cost < 2 * HURDLE_SECONDS:
                    break
        yield

    def _cross(self, edge: Edge, hop: NextHop, kit: Kit, boost: float) -> Work[None]:
        """Offer the ways to a hop from the spots of another place."""
        crossing = edge.crossing
        source, target, a, b, _, _, gap, rise = crossing
        speed, spare, furthest, height = self._span(edge, kit, boost)
        landing = b.to_world(*hop.spot.local)
        if hop.spot is not edge.landing and a.clearance(*landing)[0] > furthest:
            return
        spots = yield from self.graph.spots(source)
        if kit.powers or not (target.is_floor or target.hang):
            # There are many such flights, and long ones, so only those near the shortest are looked at.
            metres = NEAR_METRES * (2 if edge.is_blocked else 1)
            if edge.landing and dist(hop.spot.local, edge.landing.local) > metres:
                return
            spots = [
                each for each in spots if not edge.takeoff or dist(each.local, edge.takeoff.local) <= metres
            ]
        needs = self._needs(hop, 0.0, kit)
        if needs.loans and not needs.fit(self.graph.loans_at(source)):
            return
        rivals = self.frontier.rivals(label_of(needs, boost > 1.0 and not source.boost_ticks))
        base = (
            hop.seconds + _price(hop, needs) + kit.seconds + TIMING_SECONDS * (target.moves or target.blinks)
        )
        base += MID_AIR_SECONDS * (target.is_trigger and not crossing.is_flush)
        starts = edge.starts
        wall = target.column if isinstance(target, WallPerch) else None
        for spot in spots:
            to_beat = inf
            for best in rivals:
                if spot in best and best[spot] < to_beat:
                    to_beat = best[spot]
            if base >= to_beat:
                continue
            if spot not in starts:
                x, z = a.to_world(*spot.local)
                starts[spot] = x, a.top(x, z), z
            x, _, z = start = starts[spot]
            if not target.climb_speed and base + dist((x, z), landing) / speed >= to_beat:
                continue
            if wall and not (target.moves or wall.is_before((x, z), 0)):
                continue
            end, climb = target.entry(b, landing, start)
            metres = dist((x, z), end[::2])
            closest = spot is edge.takeoff and hop.spot is edge.landing
            walking = base + climb + metres / speed
            if walking >= to_beat:
                continue
            flight, carry = kit.flight(source.launch, rise if closest else end[1] - start[1], speed)
            if not flight or (metres > speed * carry + spare and not closest):
                continue
            jump = bool(kit.moves or wall) or not _can_walk(crossing, start, end)
            overhang = _overhang_seconds(crossing, start, end)
            risk = risk_seconds(max(gap, metres - 2.5 * INSET_METRES) / (speed * carry)) + JUMP_SECONDS
            jumping = base + climb + max(flight, metres / speed) + risk + overhang
            if jump and jumping >= to_beat:
                continue
            found = passage(edge.obstacles, start, end, height, source.index, target.own_piece)
            if jump or found:
                jump = True
                seconds = jumping + (0.0, HURDLE_SECONDS, BLOCKED_SECONDS)[found]
            else:
                seconds = walking + (overhang + SEAM_SECONDS)
            needed = hop.boost_seconds + max(metres / speed * 0.8, 0.01) if boost > 1.0 else 0.0
            needs = self._needs(hop, max(metres / speed, flight / 2 * jump), kit)
            self.frontier.offer(NextHop(seconds, spot, hop, jump, metres, needed, needs, kit, bool(found)))
            yield


def _span(edge: Edge, kit: Kit, boost: float) -> tuple[float, float, float, float]:
    """A jump's speed, the metres that come free, a bound on its length, and its height."""
    source, target, a, b, *_ = edge.crossing
    physics = source.physics
    speed = air_speed(physics, edge.crossing, boost)
    spare = leeway(physics, source.drift, boost) + 2 * INSET_METRES
    least_rise = b.y - b.half_y - target.hang - (a.y + a.half_y)
    furthest = inf if target.climb_speed else speed * kit.flight(source.launch, least_rise, speed)[1] + spare
    return speed, spare, furthest, kit.apex(source.launch)


def _price(hop: NextHop, needs: Needs) -> float:
    """The cost of the loans that a way to a hop needs, and the hop itself does not."""
    return LOAN_SECONDS * (len(needs.loans) - len(hop.needs.loans))


def _can_walk(crossing: Crossing, start: Vec3, end: Vec3) -> bool:
    """Whether walking is enough: over a seam, up a step or off an edge."""
    source, target, a, b, *_ = crossing
    if source.bounces or crossing.rise > STEP_METRES:
        return False
    line = start[::2], end[::2]
    _, leave = span(a, *line) or (0.0, 0.0)
    enter, _ = span(b, *line) or (1.0, 1.0)
    dx, dz = end[0] - start[0], end[2] - start[2]
    edge = start[0] + dx * enter, start[2] + dz * enter
    rise = target.rise(b, edge, a.top(*edge))
    glide = 0.7 * source.physics.speed * sqrt(2 * min(rise, 0.0) / source.physics.gravity)
    return rise <= STEP_METRES and (enter - leave) * hypot(dx, dz) <= BODY_RADIUS + glide


def _overhang_seconds(crossing: Crossing, start: Vec3, end: Vec3) -> float:
    """The cost of going out round the edge of the upper place, where one is over the other."""
    _, target, a, b, *_ = crossing
    x, y, z = start
    if end[1] < y - BODY_HEIGHT and a.clearance(*end[::2])[0] < BODY_RADIUS:
        return 2.0 - min(a.clearance(x, z)[0], 0.0) - min(a.clearance(*end[::2])[0], 0.0)
    if end[1] > y + BODY_HEIGHT and target.is_roof:
        return 2.0 * max(BODY_RADIUS - b.clearance(x, z)[0], 0.0)
    return 0.0


def _neighbours(spots: list[Spot], end: Spot) -> list[Spot]:
    """The spots worth linking to one: on a crowded floor, only the nearest few in each direction."""
    if len(spots) <= 12 * NEIGHBOURS_A_DIRECTION:
        return spots
    sectors: list[list[Spot]] = [[] for _ in range(8)]
    end_u, end_v = end.local
    for spot in sorted(spots, key=lambda spot: dist(spot.local, end.local)):
        u, v = spot.local
        sectors[round(atan2(u - end_u, v - end_v) * 4 / pi) % 8].append(spot)
    return [spot for sector in sectors for spot in sector[:NEIGHBOURS_A_DIRECTION]]
