"""The optimistic cost in seconds from every spot to one goal: Dijkstra's search, backwards and on demand."""

from heapq import heappop
from math import dist, inf

from engine.geometry import Vec3, bounds_of
from game.sim.state import EventKind
from game.solver.graph.approaches import Approaches
from game.solver.graph.frontier import Frontier
from game.solver.graph.hops import BLOCKED_SECONDS, BUTTON_SECONDS, LEAP_SECONDS, LOAN_SECONDS, NextHop
from game.solver.graph.jumps import measure
from game.solver.graph.nav_graph import INSET_METRES, NavGraph
from game.solver.graph.needs import NO_NEEDS, Needs
from game.solver.graph.places import Place, Spot
from game.solver.graph.reach_bound import ReachBound
from game.solver.work import Work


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
        self.frontier = Frontier(graph, bound.goals, doubts, self._settle)
        self._approaches = Approaches(graph, self.frontier)
        self._resort_seconds = BUTTON_SECONDS  # the cost of the next last resort
        self._bound_edges_used = 0

    @property
    def is_blank(self) -> bool:
        """Whether none of it has been worked out."""
        return self.known_seconds < 0

    def extend(self, seconds: float, start: Vec3) -> Work[None]:
        """Work out the hops as far as `seconds` from the goal. The first `start` says what is on the way."""
        graph = self.graph
        queue = self.frontier.queue
        if self.is_blank:
            self.frontier.start = bounds_of(start)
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
        for spot in (yield from self.graph.all_spots(trigger)):
            self.frontier.offer(NextHop(seconds, spot, needs=needs))

    def _settle(self, hop: NextHop) -> Work[None]:
        """Accept a hop unless it has been beaten, and offer each way of getting to it."""
        graph = self.graph
        place = hop.spot.place
        if not self.frontier.accepts(hop):
            return
        if (place.is_trigger or place.own_piece is None) and place not in self.hops:
            self.mid_air.append(place)
        self.hops.setdefault(place, []).append(hop)
        yield from self.graph.all_spots(place)
        yield from self._approaches.jumps_to(hop, borrows=False)
        if graph.inventory.triggers[EventKind.POWER_UP]:
            self.frontier.later(hop.seconds + LOAN_SECONDS, self._approaches.jumps_to(hop, borrows=True))
        for way in graph.pieces_of:
            if hop.boost_seconds or (way.lends and not hop.needs.loans):
                continue
            is_under_way = place.own_piece is None and graph.ways.get(place.index) is way
            detour = 0.0 if is_under_way else way.detour_seconds
            self.frontier.later(hop.seconds + detour, self._approaches.links_to(hop, way, detour))
        if not place.is_trigger:
            yield from self._approaches.walks_to(hop)
            for entrance, arrival in () if hop.boost_seconds else graph.teleporters_to.get(place.index, ()):
                seconds = dist(arrival[::2], hop.spot.xz(graph.state.tick)) / graph.physics.speed
                yield from self._seed(entrance, hop.seconds + seconds, hop.needs.earlier(seconds))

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
                self.frontier.offer(
                    NextHop(seconds, spot, NextHop(seconds, end), True, gap + 3 * INSET_METRES)
                )
                return True
        return False
