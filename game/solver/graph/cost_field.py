"""The optimistic cost in seconds from every spot to one goal: Dijkstra's search, backwards and on demand."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from math import atan2, dist, hypot, inf, pi, sqrt
from typing import NamedTuple

from engine.geometry import Vec3, bounds_of
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICK_SECONDS
from game.sim.state import EventKind
from game.solver.graph.footprints import box_gap, span
from game.solver.graph.jumps import Crossing, air_speed, leeway, measure, risk_seconds
from game.solver.graph.kits import Kit
from game.solver.graph.nav_graph import INSET_METRES, Edge, NavGraph
from game.solver.graph.needs import NO_NEEDS, Needs
from game.solver.graph.obstacles import Passage, passage
from game.solver.graph.places import Place, Spot
from game.solver.graph.reach_bound import ReachBound
from game.solver.graph.ways.walls import WallPerch
from game.solver.graph.ways.way import Link, Way
from game.solver.work import Work

# The last resorts, each dearer than any number of those before it. Looks can be wrong, so all are kept.
BUTTON_SECONDS = 10_000.0  # for turning a signal on, to see what that changes
ASTRAY_SECONDS = 20_000.0  # for going well out of the way, on a course that is slow to map
BLOCKED_SECONDS = 100_000.0  # for a way that looks blocked
LEAP_SECONDS = 10_000_000.0  # for a way that only the reach bound shows
SEAM_SECONDS = 0.005
JUMP_SECONDS = 0.2  # so that it runs wherever running will do
HURDLE_SECONDS = 0.5
REBOUND_SECONDS = 4.0  # for bouncing on the spot to get a better line
TIMING_SECONDS = 0.5  # for landing on something that moves or vanishes
MID_AIR_SECONDS = 3.0  # for touching a goal in mid-air, when it may be possible to land and walk to it
DOUBT_SECONDS = 60.0  # for a move at which the pilot has failed
LOAN_SECONDS = 10.0  # for relying on a power-up
NEIGHBOURS_A_DIRECTION = 5
NEAR_METRES = 2.5
ASTRAY_METRES = 36.0  # added to the straight line from the start to the goal
LOWER_METRES = 0.45  # by which a dearer perch must beat those on its column of a wall
BOOST = frozenset({"boost"})
NO_NAMES = frozenset[str]()


class NextHop(NamedTuple):
    """A spot's entry in a cost field: how far the goal is, and where to go next."""

    seconds: float
    spot: Spot
    next: "NextHop | None" = None
    jump: bool = False
    metres: float = 0.0  # to the next spot, when the two are closest
    boost_seconds: float = 0.0  # how long a boost must still last here for this way to work
    needs: Needs = NO_NEEDS
    kit: Kit | None = None  # for the flight to the next spot
    hurdle: bool = False  # whether something stands in the way of that

    def onwards(self) -> Iterator["NextHop"]:
        """This hop, and each that follows it."""
        hop: NextHop | None = self
        while hop:
            yield hop
            hop = hop.next

    @property
    def is_flight(self) -> bool:
        """Whether the way to the next spot is a jump, or goes from one piece to stand on or hold another."""
        onward = (self.next or self).spot.place
        return self.jump or not (onward.is_trigger or onward.index == self.spot.place.index)

    @property
    def label(self) -> frozenset[str]:
        """The names of all that it asks for. A spot keeps its best hop for each label."""
        return _label(self.needs, self.boost_seconds > 0)


class CostField:
    """The hops that lead over a graph to the goal of a reach bound."""

    def __init__(
        self, graph: NavGraph, bound: ReachBound, doubts: frozenset[tuple[int, int]] = frozenset()
    ) -> None:
        self.doubts = doubts  # pairs of pieces between which the pilot has failed
        self.graph = graph
        self.bound = bound
        self.hops: dict[Place, list[NextHop]] = {}
        self.mid_air: list[Place] = []  # the triggers and perches that have hops
        self.known_seconds = -1.0  # every hop that is closer than this to the goal is in `hops`
        self._best = defaultdict[frozenset[str], dict[Spot, float]](dict)  # by label
        self._perches = defaultdict[object, list[tuple[float, frozenset[str]]]](list)  # by column
        self._queue: list[tuple[float, int, Work[None]]] = []  # jobs, by the least cost that they can give
        self._order = count()
        self._is_astray = cache(self._find_is_astray)
        self._resort_seconds = BUTTON_SECONDS  # the cost of the next last resort
        self._bound_edges_used = 0

    @property
    def is_blank(self) -> bool:
        """Whether none of it has been worked out."""
        return self.known_seconds < 0

    def extend(self, seconds: float, start: Vec3) -> Work[None]:
        """Work out the hops as far as `seconds` from the goal. The first `start` says what is on the way."""
        graph = self.graph
        queue = self._queue
        if self.is_blank:
            self._start = bounds_of(start)
            for goal in self.bound.goals:
                yield from self._seed(graph.trigger(goal), 0.0 if graph.is_there(goal) else BLOCKED_SECONDS)
        while True:
            due = min(queue[0][0] if queue else inf, self._resort_seconds)
            if due > seconds or due == inf:
                break
            if queue and queue[0][0] == due:
                yield from heappop(queue)[2]
            elif due == BUTTON_SECONDS:
                self._resort_seconds = LEAP_SECONDS
                for button in graph.buttons_to_press():
                    yield from self._seed(button, due)
            else:
                self._resort_seconds += LEAP_SECONDS if (yield from self._leap(due)) else inf
        self.known_seconds = due

    def _seed(self, trigger: Place, seconds: float, needs: Needs = NO_NEEDS) -> Work[None]:
        """Make a trigger somewhere to head for, at a cost."""
        for spot in (yield from self._spots(trigger)):
            self._offer(NextHop(seconds, spot, needs=needs))

    def _spots(self, place: Place) -> Work[list[Spot]]:
        """A place's spots, with all those at which something arrives."""
        yield from self.graph.edges_into(place)
        for way in self.graph.pieces_of:
            if not way.detour_seconds and place.own_piece is not None:  # a perch has one spot anyway
                yield from self.graph.links_into(place, way)
        return (yield from self.graph.spots(place))

    def _settle(self, hop: NextHop) -> Work[None]:
        """Accept a hop unless it has been beaten, and offer each way of getting to it."""
        graph = self.graph
        place = hop.spot.place
        is_beaten = any(best.get(hop.spot, inf) < hop.seconds for best in self._rivals(hop.label))
        if is_beaten or self._is_above_another(hop):
            return
        if (place.is_trigger or place.own_piece is None) and place not in self.hops:
            self.mid_air.append(place)
        self.hops.setdefault(place, []).append(hop)
        yield from self._spots(place)
        yield from self._jumps_to(hop, borrows=False)
        if graph.inventory.triggers[EventKind.POWER_UP]:
            self._later(hop.seconds + LOAN_SECONDS, self._jumps_to(hop, borrows=True))
        for way in graph.pieces_of:
            if hop.boost_seconds or (way.lends and not hop.needs.loans):
                continue
            detour = (
                0.0 if graph.ways.get(place.index) is way and place.own_piece is None else way.detour_seconds
            )
            self._later(hop.seconds + detour, self._links_to(hop, way, detour))
        if not place.is_trigger:
            yield from self._walk(hop)
            for entrance, arrival in () if hop.boost_seconds else graph.teleporters_to.get(place.index, ()):
                seconds = dist(arrival[::2], hop.spot.xz(graph.state.tick)) / graph.physics.speed
                yield from self._seed(entrance, hop.seconds + seconds, hop.needs.earlier(seconds))

    def _jumps_to(self, hop: NextHop, borrows: bool) -> Work[None]:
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

    def _links_to(self, hop: NextHop, way: Way, detour: float) -> Work[None]:
        """Offer a way's links to a hop."""
        for link in (yield from self.graph.links_into(hop.spot.place, way)).get(hop.spot, ()):
            if not link.kit.moves & hop.needs.unspent:
                yield from self._follow(link._replace(cost=link.cost + detour), hop)

    def _is_above_another(self, hop: NextHop) -> bool:
        """Whether a hop is on a wall, where a cheaper one is about as low. If not, it is noted."""
        perch = hop.spot.place
        if not isinstance(perch, WallPerch):
            return False
        others = self._perches[perch.column]
        if any(metres < perch.metres + LOWER_METRES and label <= hop.label for metres, label in others):
            return True
        others.append((perch.metres, hop.label))
        return False

    def _follow(self, link: Link, hop: NextHop) -> Work[None]:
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
        for spot in (yield from self._spots(source) if source.is_trigger else self.graph.spots(source)):
            self._offer(NextHop(seconds, spot, hop, link.jump, 0.0, 0.0, needs, link.kit, link.hurdle))

    def _needs(self, hop: NextHop, seconds: float, kit: Kit, power: str = "") -> Needs:
        """The needs on a foothold, some seconds before a hop, if a kit and a power are used in between."""
        course = self.graph.course
        if not course.powers:
            return NO_NEEDS
        borrowed = course.powers.intersection([*kit.powers, power]).difference(course.abilities)
        return Needs(hop.needs.earlier(seconds, borrowed).loans)

    def _leap(self, seconds: float) -> Work[bool]:
        """Give the bound's next place without a hop one that follows the bound. False if none is left."""
        graph = self.graph
        while edge := (yield from self.bound.edge(self._bound_edges_used)):
            self._bound_edges_used += 1
            place = graph.surface(edge.piece)
            target = graph.place(edge.to)
            if place is None or place in self.hops or not graph.is_there(place.index):
                continue
            if spots := (yield from graph.spots(place)):
                _, _, a, b, takeoff, landing, gap, _ = measure(graph.physics, place, target)
                spot = min(spots, key=lambda spot: dist(a.to_world(*spot.local), takeoff))
                end = Spot(target, b.to_local(*b.nearest(*landing, 2 * INSET_METRES)))
                self._offer(NextHop(seconds, spot, NextHop(seconds, end), True, gap + 3 * INSET_METRES))
                return True
        return False

    def _offer(self, hop: NextHop) -> None:
        """Queue a hop, if what it needs can be had and it is the best yet for its spot."""
        if hop.boost_seconds:
            if hop.boost_seconds > self.graph.boost_near(hop.spot.place).ticks * TICK_SECONDS:
                return
            if hop.spot.place.boost_ticks:
                hop = hop._replace(boost_seconds=0.0)
        if hop.needs.loans and not hop.needs.fit(self.graph.loans_at(hop.spot.place)):
            return
        if self._is_astray(hop.spot.place) and not (hop.next and self._is_astray(hop.next.spot.place)):
            hop = hop._replace(seconds=hop.seconds + ASTRAY_SECONDS)
        if self.doubts and hop.next and (hop.spot.place.index, hop.next.spot.place.index) in self.doubts:
            hop = hop._replace(seconds=hop.seconds + DOUBT_SECONDS * hop.is_flight)
        label = hop.label
        if all(hop.seconds < best.get(hop.spot, inf) for best in self._rivals(label)):
            self._best[label][hop.spot] = hop.seconds
            self._later(hop.seconds, self._settle(hop))

    def _find_is_astray(self, place: Place) -> bool:
        """Whether to put off mapping a place. With many ways to move, it is dear to map all that is near."""
        if not self.graph.is_acrobatic:
            return False
        goals = (self.graph.piece(index).bounds for index in self.bound.goals)
        so_far = box_gap(self._start, place.bounds)
        return all(
            so_far + box_gap(place.bounds, goal) > box_gap(self._start, goal) + ASTRAY_METRES
            for goal in goals
        )

    def _later(self, seconds: float, job: Work[None]) -> None:
        heappush(self._queue, (seconds, next(self._order), job))

    def _rivals(self, label: frozenset[str]) -> list[dict[Spot, float]]:
        """The best seconds so far, under each label that asks for no more than one."""
        return [best for each, best in self._best.items() if each <= label]

    def _walk(self, hop: NextHop) -> Work[None]:
        """Offer the ways to a hop from other spots on the same place."""
        graph = self.graph
        end = hop.spot
        place = end.place
        physics = graph.physics
        best = self._best[hop.label]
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
                self._offer(
                    NextHop(
                        seconds + cost + kit.seconds + _price(hop, needs),
                        spot,
                        hop,
                        jump,
                        metres,
                        needed,
                        needs,
                        kit,
                        jump,
                    )
                )
                if cost < 2 * HURDLE_SECONDS:
                    break
        yield

    def _cross(self, edge: Edge, hop: NextHop, kit: Kit, boost: float) -> Work[None]:
        """Offer the ways to a hop from the spots of another place."""
        crossing = edge.crossing
        physics = self.graph.physics
        source, target, a, b, _, _, gap, rise = crossing
        speed = air_speed(physics, crossing, boost)
        landing = b.to_world(*hop.spot.local)
        spare = leeway(physics, source.drift, boost) + 2 * INSET_METRES
        if hop.spot is not edge.landing and not target.climb_speed:
            least_rise = b.y - b.half_y - target.hang - (a.y + a.half_y)
            if a.clearance(*landing)[0] > speed * kit.flight(source.launch, least_rise, speed)[1] + spare:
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
        rivals = self._rivals(_label(needs, boost > 1.0 and not source.boost_ticks))
        base = (
            hop.seconds + _price(hop, needs) + kit.seconds + TIMING_SECONDS * (target.moves or target.blinks)
        )
        base += MID_AIR_SECONDS * (target.is_trigger and not crossing.is_flush)
        height = kit.apex(source.launch)
        for spot in spots:
            to_beat = inf
            for best in rivals:
                to_beat = min(to_beat, best.get(spot, inf))
            if base >= to_beat:
                continue
            x, z = a.to_world(*spot.local)
            if not target.climb_speed and base + dist((x, z), landing) / speed >= to_beat:
                continue
            if isinstance(target, WallPerch) and not (target.moves or target.column.is_before((x, z), 0)):
                continue
            start = x, a.top(x, z), z
            end, climb = target.entry(b, landing, start)
            metres = dist((x, z), end[::2])
            closest = spot is edge.takeoff and hop.spot is edge.landing
            walking = base + climb + metres / speed
            if walking >= to_beat:
                continue
            flight, carry = kit.flight(source.launch, rise if closest else end[1] - start[1], speed)
            if not flight or (metres > speed * carry + spare and not closest):
                continue
            jump = bool(kit.moves) or isinstance(target, WallPerch) or not _can_walk(crossing, start, end)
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
            self._offer(NextHop(seconds, spot, hop, jump, metres, needed, needs, kit, bool(found)))
            yield


def _price(hop: NextHop, needs: Needs) -> float:
    """The cost of the loans that a way to a hop needs, and the hop itself does not."""
    return LOAN_SECONDS * (len(needs.loans) - len(hop.needs.loans))


def _label(needs: Needs, is_boosted: bool) -> frozenset[str]:
    names = NO_NAMES if needs == NO_NEEDS else needs.names
    return names | BOOST if is_boosted else names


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
