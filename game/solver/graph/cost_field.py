"""The optimistic cost in seconds from every spot to one goal: Dijkstra's search, backwards and on demand."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from math import atan2, hypot, inf, pi, sqrt
from typing import NamedTuple

from engine.geometry import Vec3
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICK_SECONDS
from game.sim.state import EventKind
from game.solver.graph.footprints import distance, span
from game.solver.graph.jumps import Crossing, air_seconds, air_speed, apex, leeway, measure, risk_seconds
from game.solver.graph.nav_graph import INSET_METRES, Edge, NavGraph
from game.solver.graph.obstacles import Way, way
from game.solver.graph.places import Place, Spot
from game.solver.graph.reach_bound import ReachBound
from game.solver.graph.survey import Work

# The last resorts, each dearer than any number of those before it. Looks can be wrong, so all are kept.
ERRAND_SECONDS = 50_000.0  # for turning a signal on, to see what that changes
BLOCKED_SECONDS = 100_000.0  # for a way that looks blocked
LEAP_SECONDS = 10_000_000.0  # for a way that only the sketch shows
SEAM_SECONDS = 0.005
JUMP_SECONDS = 0.2  # so that it runs wherever running will do
HURDLE_SECONDS = 0.5
REBOUND_SECONDS = 4.0  # for bouncing on the spot to get a better line
TIMING_SECONDS = 0.5  # for landing on something that moves or vanishes
SNATCH_SECONDS = 3.0  # for touching a goal in mid-air, when it may be possible to land and walk to it
PEERS_A_DIRECTION = 5


class NextHop(NamedTuple):
    """A signpost at a spot: how far the goal is, and where to go next."""

    seconds: float
    spot: Spot
    next: NextHop | None = None
    jump: bool = False
    metres: float = 0.0  # to the next spot, when the two are closest
    boost_seconds: float = 0.0  # how long a boost must still last here for this way to work


class CostField:
    def __init__(self, network: NavGraph, goals: Sequence[int], sketch: ReachBound) -> None:
        self.network = network
        self.survey = network.survey
        self.sketch = sketch
        self.goals = [self.survey.trigger(index) for index in goals]
        self.signs: dict[Place, list[NextHop]] = {}
        self.triggers: list[Place] = []  # those that have signs
        self.known_seconds = -1.0  # every sign that is closer than this to the goal has been put up
        self._best: tuple[dict[Spot, float], ...] = {}, {}  # without a boost, and with one
        self._queue: list[tuple[float, int, NextHop]] = []
        self._order = count()
        self._errands_due = True
        self._leaps = 0.0
        self._sketched = 0

    def extend(self, seconds: float) -> Work[None]:
        """Put up the signs as far as `seconds` from the goal."""
        survey = self.survey
        queue = self._queue
        if self.known_seconds < 0:
            for goal in self.goals:
                yield from self._aim(goal, 0.0 if survey.course.is_there(goal.index) else BLOCKED_SECONDS)
        while (due := self._due()) <= seconds and due < inf:
            if queue and queue[0][0] == due:
                yield from self._put_up(heappop(queue)[2])
            elif self._errands_due:
                self._errands_due = False
                on = dict(survey.state.progress.signals)
                for button in survey.present(EventKind.PRESS):
                    if survey.course.names.signals[button.piece.turns_on] not in on:
                        yield from self._aim(button, due)
            else:
                yield from self._leap(due)
        self.known_seconds = due

    def _due(self) -> float:
        """The cost of the next sign, or of the next last resort."""
        resort = ERRAND_SECONDS if self._errands_due else LEAP_SECONDS * (self._leaps + 1)
        return min(self._queue[0][0], resort) if self._queue else resort

    def _aim(self, trigger: Place, seconds: float) -> Work[None]:
        yield from self.network.arrivals(trigger)
        for spot in (yield from self.network.spots(trigger)):
            self._offer(NextHop(seconds, spot))

    def _put_up(self, sign: NextHop) -> Work[None]:
        survey = self.survey
        place = sign.spot.place
        if sign.seconds > self._best[sign.boost_seconds > 0][sign.spot]:
            return
        if place.is_trigger and place not in self.signs:
            self.triggers.append(place)
        self.signs.setdefault(place, []).append(sign)
        for arrival in (yield from self.network.arrivals(place)):
            yield from self._cross(arrival, sign, 1.0)
            if (pad := survey.pad_near(arrival.crossing.source)) is not None:
                yield from self._cross(arrival, sign, pad.boost)
        if not place.is_trigger:
            yield from self._walk(sign)
            for portal, (x, _, z) in () if sign.boost_seconds else survey.portals.get(place.index, ()):
                metres = distance((x, z), sign.spot.point(survey.state.tick)[::2])
                yield from self._aim(portal, sign.seconds + metres / survey.physics.speed)

    def _leap(self, seconds: float) -> Work[None]:
        """Of the places that have no sign, point one the way that the sketch does: the nearest the goal."""
        survey = self.survey
        while link := (yield from self.sketch.link(self._sketched)):
            self._sketched += 1
            place = survey.surface(link.piece)
            target = survey.place(link.to)
            if place is None or place in self.signs or not survey.course.is_there(place.index):
                continue
            if spots := (yield from self.network.spots(place)):
                _, _, a, b, takeoff, landing, gap, _ = measure(survey.physics, place, target)
                spot = min(spots, key=lambda spot: distance(a.to_world(spot.u, spot.v), takeoff))
                end = Spot(target, *b.to_local(*b.nearest(*landing, 2 * INSET_METRES)))
                self._offer(NextHop(seconds, spot, NextHop(seconds, end), True, gap + 3 * INSET_METRES))
                self._leaps += 1
                return
        self._leaps = inf

    def _offer(self, sign: NextHop) -> None:
        place = sign.spot.place
        if sign.boost_seconds:
            pad = self.survey.pad_near(place)
            if pad is None or sign.boost_seconds > pad.boost_ticks * TICK_SECONDS:
                return
            if place.boost_ticks:
                sign = sign._replace(boost_seconds=0.0)
        best = self._best[sign.boost_seconds > 0]
        if sign.seconds < min(best.get(sign.spot, inf), self._best[0].get(sign.spot, inf)):
            best[sign.spot] = sign.seconds
            heappush(self._queue, (sign.seconds, next(self._order), sign))

    def _walk(self, sign: NextHop) -> Work[None]:
        """Offer the ways to a sign from other spots on the same place."""
        survey = self.survey
        end = sign.spot
        place = end.place
        physics = survey.physics
        best = self._best[sign.boost_seconds > 0]
        pad = survey.pad_near(place) if sign.boost_seconds else None
        speed = physics.speed * (pad.boost if pad else 1.0)
        obstacles = survey.obstacles_on(place)
        height = apex(physics, place.launch)
        length = speed * air_seconds(physics, place.launch, 0.0)
        for spot in _peers((yield from self.network.spots(place)), end):
            metres = hypot(spot.u - end.u, spot.v - end.v)
            seconds = sign.seconds + metres / speed + REBOUND_SECONDS * place.bounces
            if seconds >= best.get(spot, inf) - 1e-9:
                continue
            found = Way.CLEAR
            if obstacles:
                found = way(obstacles, spot.point(0), end.point(0), height, ())
                yield
            if found is Way.HURDLE and metres <= length + leeway(physics, place.drift, 1.0) / 2:
                seconds += HURDLE_SECONDS + risk_seconds(max(metres - 2 * INSET_METRES, 0.0) / length)
            elif found:
                seconds += BLOCKED_SECONDS + metres  # so that it goes right up to the blockage
            needed = sign.boost_seconds and sign.boost_seconds + metres / speed
            self._offer(NextHop(seconds, spot, sign, found is not Way.CLEAR, metres, needed))
        yield

    def _cross(self, arrival: Edge, sign: NextHop, boost: float) -> Work[None]:
        """Offer the ways to a sign from the spots of another place."""
        crossing = arrival.crossing
        physics = self.survey.physics
        source, target, a, b = crossing[:4]
        if sign.boost_seconds and boost == 1.0:
            return
        speed = air_speed(physics, crossing, boost)
        best = self._best[boost > 1.0 and not source.boost_ticks]
        base = sign.seconds + TIMING_SECONDS * (target.moves or target.blinks)
        base += SNATCH_SECONDS * (target.is_trigger and not crossing.is_flush)
        landing = b.to_world(sign.spot.u, sign.spot.v)
        spare = leeway(physics, source.drift, boost) + 2 * INSET_METRES
        height = apex(physics, source.launch)
        for spot in (yield from self.network.spots(source)):
            if base >= (to_beat := best.get(spot, inf)):
                continue
            x, z = a.to_world(spot.u, spot.v)
            y = a.top(x, z)
            end, climb = target.entry(b, landing, (x, y, z))
            metres = hypot(end[0] - x, end[2] - z)
            closest = spot is arrival.takeoff and sign.spot is arrival.landing
            flight = air_seconds(physics, source.launch, crossing.rise if closest else end[1] - y)
            seconds = base + climb + metres / speed
            if seconds >= to_beat or not flight or (metres > speed * flight + spare and not closest):
                continue
            jump = not self._strolls(crossing, (x, y, z), end)
            risk = (
                risk_seconds(max(crossing.gap, metres - 2.5 * INSET_METRES) / (speed * flight)) + JUMP_SECONDS
            )
            leap = (
                base
                + climb
                + max(flight, metres / speed)
                + risk
                + _overhang_seconds(crossing, (x, y, z), end)
            )
            if jump and leap >= to_beat:
                continue
            found = way(arrival.obstacles, (x, y, z), end, height, (source.index, target.index))
            if jump or found:
                jump = True
                seconds = leap + (0.0, HURDLE_SECONDS, BLOCKED_SECONDS)[found]
            else:
                seconds += _overhang_seconds(crossing, (x, y, z), end) + SEAM_SECONDS
            needed = sign.boost_seconds + max(metres / speed * 0.8, 0.01) if boost > 1.0 else 0.0
            self._offer(NextHop(seconds, spot, sign, jump, metres, needed))
            yield

    def _strolls(self, crossing: Crossing, start: Vec3, end: Vec3) -> bool:
        """Whether walking is enough: over a seam, up a kerb or off an edge."""
        source, target, a, b = crossing[:4]
        if source.bounces or crossing.rise > STEP_METRES:
            return False
        physics = self.survey.physics
        line = (start[::2], end[::2])
        leave = (span(a, *line) or (0.0, 0.0))[1]
        enter = (span(b, *line) or (1.0, 1.0))[0]
        dx, dz = end[0] - start[0], end[2] - start[2]
        edge = start[0] + dx * enter, start[2] + dz * enter
        height = a.top(*edge)
        rise = target.level(b, edge, height) - height
        glide = 0.7 * physics.speed * sqrt(2 * min(rise, 0.0) / physics.gravity)
        return rise <= STEP_METRES and (enter - leave) * hypot(dx, dz) <= BODY_RADIUS + glide


def _overhang_seconds(crossing: Crossing, start: Vec3, end: Vec3) -> float:
    """For going out round the edge of the upper place, where one is over the other."""
    _, target, a, b = crossing[:4]
    if end[1] < start[1] - BODY_HEIGHT and a.clearance(end[0], end[2])[0] < BODY_RADIUS:
        return 2.0 - min(a.clearance(start[0], start[2])[0], 0.0) - min(a.clearance(end[0], end[2])[0], 0.0)
    if end[1] > start[1] + BODY_HEIGHT and not target.hang:
        return 2.0 * max(BODY_RADIUS - b.clearance(start[0], start[2])[0], 0.0)
    return 0.0


def _peers(spots: list[Spot], end: Spot) -> list[Spot]:
    """The spots worth linking to one: on a crowded floor, only the nearest few in each direction."""
    if len(spots) <= 12 * PEERS_A_DIRECTION:
        return spots
    sectors: list[list[Spot]] = [[] for _ in range(8)]
    for spot in sorted(spots, key=lambda spot: hypot(spot.u - end.u, spot.v - end.v)):
        sector = sectors[round(atan2(spot.u - end.u, spot.v - end.v) * 4 / pi) % 8]
        if len(sector) < PEERS_A_DIRECTION:
            sector.append(spot)
    return [spot for sector in sectors for spot in sector]
