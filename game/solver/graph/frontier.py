"""The open side of a cost field: the best cost offered for each spot, and the work that is waiting."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from heapq import heappush
from itertools import count
from math import inf

from engine.geometry import bounds_of
from game.sim.physics import TICK_SECONDS
from game.solver.graph.footprints import box_gap
from game.solver.graph.hops import (
    ASTRAY_SECONDS,
    DOUBT_SECONDS,
    NextHop,
)
from game.solver.graph.nav_graph import NavGraph
from game.solver.graph.places import Place, Spot
from game.solver.graph.ways.walls import WallPerch
from game.solver.work import Work

ASTRAY_METRES = 36.0  # added to the straight line from the start to the goal
LOWER_METRES = 0.45  # by which a dearer perch must beat those on its column of a wall


class Frontier:
    """Takes offers of hops, and queues the job of settling each that is the best so far."""

    def __init__(
        self,
        graph: NavGraph,
        goals: Sequence[int],
        doubts: frozenset[tuple[int, int]],
        settle: Callable[[NextHop], Work[None]],
    ) -> None:
        self.graph = graph
        self.goals = goals
        self.doubts = doubts
        self.start = bounds_of(graph.state.body.position)  # of the run, which says what is on the way
        self.best = defaultdict[frozenset[str], dict[Spot, float]](dict)  # by label
        self.queue: list[tuple[float, int, Work[None]]] = []  # jobs, by the least cost that they can give
        self._rivals: dict[frozenset[str], list[dict[Spot, float]]] = {}
        self._settle = settle
        self._perches = defaultdict[object, list[tuple[float, frozenset[str]]]](list)  # by column
        self._order = count()
        self._is_astray = cache(self._find_is_astray)

    def accepts(self, hop: NextHop) -> bool:
        """Whether a hop whose turn has come is still unbeaten."""
        for best in self.rivals(hop.label):
            if best.get(hop.spot, inf) < hop.seconds:
                return False
        return not self._is_above_another(hop)

    def offer(self, hop: NextHop) -> None:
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
        for best in self.rivals(label):
            if hop.seconds >= best.get(hop.spot, inf):
                return
        self.best[label][hop.spot] = hop.seconds
        self.later(hop.seconds, self._settle(hop))

    def _find_is_astray(self, place: Place) -> bool:
        """Whether to put off mapping a place. With many ways to move, it is dear to map all that is near."""
        if not self.graph.is_acrobatic:
            return False
        goals = (self.graph.piece(index).bounds for index in self.goals)
        so_far = box_gap(self.start, place.bounds)
        return all(
            so_far + box_gap(place.bounds, goal) > box_gap(self.start, goal) + ASTRAY_METRES for goal in goals
        )

    def later(self, seconds: float, job: Work[None]) -> None:
        heappush(self.queue, (seconds, next(self._order), job))

    def rivals(self, label: frozenset[str]) -> list[dict[Spot, float]]:
        """The best seconds so far, under each label that asks for no more than one."""
        if label not in self._rivals:
            self._rivals[label] = [
                self.best[label],
                *(self.best[each] for each in self._rivals if each < label),
            ]
            for each, rivals in self._rivals.items():
                rivals += [self.best[label]] * (label < each)
        return self._rivals[label]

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
