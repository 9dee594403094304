"""The optimistic cost in seconds from every spot to one goal: Dijkstra's search, backwards and on demand."""

from heapq import heappop, heappush
from itertools import count
from math import atan2, dist, hypot, inf, pi, sqrt
from typing import NamedTuple

from engine.geometry import Vec3
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICK_SECONDS
from game.sim.state import EventKind
from game.solver.graph.footprints import span
from game.solver.graph.jumps import Crossing, air_seconds, air_speed, apex, leeway, measure, risk_seconds
from game.solver.graph.nav_graph import INSET_METRES, Edge, NavGraph
from game.solver.graph.obstacles import Passage, passage
from game.solver.graph.places import Place, Spot
from game.solver.graph.reach_bound import ReachBound
from game.solver.work import Work

# The last resorts, each dearer than any number of those before it. Looks can be wrong, so all are kept.
BUTTON_SECONDS = 50_000.0  # for turning a signal on, to see what that changes
BLOCKED_SECONDS = 100_000.0  # for a way that looks blocked
LEAP_SECONDS = 10_000_000.0  # for a way that only the reach bound shows
SEAM_SECONDS = 0.005
JUMP_SECONDS = 0.2  # so that it runs wherever running will do
HURDLE_SECONDS = 0.5
REBOUND_SECONDS = 4.0  # for bouncing on the spot to get a better line
TIMING_SECONDS = 0.5  # for landing on something that moves or vanishes
MID_AIR_SECONDS = 3.0  # for touching a goal in mid-air, when it may be possible to land and walk to it
NEIGHBOURS_A_DIRECTION = 5


class NextHop(NamedTuple):
    """A spot's entry in a cost field: how far the goal is, and where to go next."""

    seconds: float
    spot: Spot
    next: "NextHop | None" = None
    jump: bool = False
    metres: float = 0.0  # to the next spot, when the two are closest
    boost_seconds: float = 0.0  # how long a boost must still last here for this way to work


class CostField:
    """The hops that lead over a graph to the goal of a reach bound."""

    def __init__(self, graph: NavGraph, bound: ReachBound) -> None:
        self.graph = graph
        self.bound = bound
        self.hops: dict[Place, list[NextHop]] = {}
        self.triggers: list[Place] = []  # those that have hops
        self.known_seconds = -1.0  # every hop that is closer than this to the goal is in `hops`
        self._best: tuple[dict[Spot, float], ...] = {}, {}  # without a boost, and with one
        self._queue: list[tuple[float, int, NextHop]] = []
        self._order = count()
        self._resort_seconds = BUTTON_SECONDS  # the cost of the next last resort
        self._bound_edges_used = 0

    def extend(self, seconds: float) -> Work[None]:
        """Work out the hops as far as `seconds` from the goal."""
        graph = self.graph
        queue = self._queue
        if self.known_seconds < 0:
            for goal in self.bound.goals:
                yield from self._seed(
                    graph.trigger(goal), 0.0 if graph.course.is_there(goal) else BLOCKED_SECONDS
                )
        while True:
            due = min(queue[0][0] if queue else inf, self._resort_seconds)
            if due > seconds or due == inf:
                break
            if queue and queue[0][0] == due:
                yield from self._settle(heappop(queue)[2])
            elif due == BUTTON_SECONDS:
                self._resort_seconds = LEAP_SECONDS
                on = dict(graph.state.progress.signals)
                for button in graph.present(EventKind.PRESS):
                    if graph.course.names.signals[button.piece.turns_on] not in on:
                        yield from self._seed(button, due)
            else:
                self._resort_seconds += LEAP_SECONDS if (yield from self._leap(due)) else inf
        self.known_seconds = due

    def _seed(self, trigger: Place, seconds: float) -> Work[None]:
        """Make a trigger somewhere to head for, at a cost."""
        yield from self.graph.edges_into(trigger)
        for spot in (yield from self.graph.spots(trigger)):
            self._offer(NextHop(seconds, spot))

    def _settle(self, hop: NextHop) -> Work[None]:
        """Accept a hop unless it has been beaten, and offer each way of getting to it."""
        graph = self.graph
        place = hop.spot.place
        if hop.seconds > self._best[hop.boost_seconds > 0][hop.spot]:
            return
        if place.is_trigger and place not in self.hops:
            self.triggers.append(place)
        self.hops.setdefault(place, []).append(hop)
        for edge in (yield from graph.edges_into(place)):
            if not hop.boost_seconds:
                yield from self._cross(edge, hop, 1.0)
            boost = graph.boost_near(edge.crossing.source).factor
            if boost != 1.0:
                yield from self._cross(edge, hop, boost)
        if not place.is_trigger:
            yield from self._walk(hop)
            for entrance, arrival in () if hop.boost_seconds else graph.teleporters_to.get(place.index, ()):
                metres = dist(arrival[::2], hop.spot.xz(graph.state.tick))
                yield from self._seed(entrance, hop.seconds + metres / graph.physics.speed)

    def _leap(self, seconds: float) -> Work[bool]:
        """Give the bound's next place without a hop one that follows the bound. False if none is left."""
        graph = self.graph
        while edge := (yield from self.bound.edge(self._bound_edges_used)):
            self._bound_edges_used += 1
            place = graph.surface(edge.piece)
            target = graph.place(edge.to)
            if place is None or place in self.hops or not graph.course.is_there(place.index):
                continue
            if spots := (yield from graph.spots(place)):
                _, _, a, b, takeoff, landing, gap, _ = measure(graph.physics, place, target)
                spot = min(spots, key=lambda spot: dist(a.to_world(*spot.local), takeoff))
                end = Spot(target, b.to_local(*b.nearest(*landing, 2 * INSET_METRES)))
                self._offer(NextHop(seconds, spot, NextHop(seconds, end), True, gap + 3 * INSET_METRES))
                return True
        return False

    def _offer(self, hop: NextHop) -> None:
        """Queue a hop, if any boost that it needs can be had and it is the best yet for its spot."""
        if hop.boost_seconds:
            if hop.boost_seconds > self.graph.boost_near(hop.spot.place).ticks * TICK_SECONDS:
                return
            if hop.spot.place.boost_ticks:
                hop = hop._replace(boost_seconds=0.0)
        best = self._best[hop.boost_seconds > 0]
        if hop.seconds < min(best.get(hop.spot, inf), self._best[0].get(hop.spot, inf)):
            best[hop.spot] = hop.seconds
            heappush(self._queue, (hop.seconds, next(self._order), hop))

    def _walk(self, hop: NextHop) -> Work[None]:
        """Offer the ways to a hop from other spots on the same place."""
        graph = self.graph
        end = hop.spot
        place = end.place
        physics = graph.physics
        best = self._best[hop.boost_seconds > 0]
        speed = physics.speed * (graph.boost_near(place).factor if hop.boost_seconds else 1.0)
        obstacles = graph.obstacles_on(place)
        height = apex(physics, place.launch)
        length = speed * air_seconds(physics, place.launch, 0.0)
        for spot in _neighbours((yield from graph.spots(place)), end):
            metres = dist(spot.local, end.local)
            seconds = hop.seconds + metres / speed + REBOUND_SECONDS * place.bounces
            if seconds >= best.get(spot, inf) - 1e-9:
                continue
            found = Passage.CLEAR
            if obstacles:
                found = passage(obstacles, spot.point(0), end.point(0), height)
                yield
            if found is Passage.HURDLE and metres <= length + leeway(physics, place.drift, 1.0) / 2:
                seconds += HURDLE_SECONDS + risk_seconds(max(metres - 2 * INSET_METRES, 0.0) / length)
            elif found:
                seconds += BLOCKED_SECONDS + metres  # so that it goes right up to the blockage
            needed = hop.boost_seconds and hop.boost_seconds + metres / speed
            self._offer(NextHop(seconds, spot, hop, bool(found), metres, needed))
        yield

    def _cross(self, edge: Edge, hop: NextHop, boost: float) -> Work[None]:
        """Offer the ways to a hop from the spots of another place."""
        crossing = edge.crossing
        physics = self.graph.physics
        source, target, a, b, _, _, gap, rise = crossing
        speed = air_speed(physics, crossing, boost)
        best = self._best[boost > 1.0 and not source.boost_ticks]
        base = hop.seconds + TIMING_SECONDS * (target.moves or target.blinks)
        base += MID_AIR_SECONDS * (target.is_trigger and not crossing.is_flush)
        landing = b.to_world(*hop.spot.local)
        spare = leeway(physics, source.drift, boost) + 2 * INSET_METRES
        height = apex(physics, source.launch)
        for spot in (yield from self.graph.spots(source)):
            to_beat = best.get(spot, inf)
            if base >= to_beat:
                continue
            x, z = a.to_world(*spot.local)
            start = x, a.top(x, z), z
            end, climb = target.entry(b, landing, start)
            metres = dist((x, z), end[::2])
            closest = spot is edge.takeoff and hop.spot is edge.landing
            flight = air_seconds(physics, source.launch, rise if closest else end[1] - start[1])
            walking = base + climb + metres / speed
            if walking >= to_beat or not flight or (metres > speed * flight + spare and not closest):
                continue
            jump = not _can_walk(crossing, start, end)
            overhang = _overhang_seconds(crossing, start, end)
            risk = risk_seconds(max(gap, metres - 2.5 * INSET_METRES) / (speed * flight)) + JUMP_SECONDS
            jumping = base + climb + max(flight, metres / speed) + risk + overhang
            if jump and jumping >= to_beat:
                continue
            found = passage(edge.obstacles, start, end, height, source.index, target.index)
            if jump or found:
                jump = True
                seconds = jumping + (0.0, HURDLE_SECONDS, BLOCKED_SECONDS)[found]
            else:
                seconds = walking + (overhang + SEAM_SECONDS)
            needed = hop.boost_seconds + max(metres / speed * 0.8, 0.01) if boost > 1.0 else 0.0
            self._offer(NextHop(seconds, spot, hop, jump, metres, needed))
            yield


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
    if end[1] > y + BODY_HEIGHT and not target.hang:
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
