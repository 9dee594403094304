"""Chooses the cost field that a search follows: its goal's, one to more buttons, or a second opinion."""

from itertools import pairwise

from game.sim.state import State
from game.solver.graph.cost_field import CostField
from game.solver.graph.goals import Goal, NavCache
from game.solver.graph.headings import Heading, find_heading
from game.solver.graph.hops import ASTRAY_SECONDS, BLOCKED_SECONDS, BUTTON_SECONDS, DOUBT_SECONDS, NextHop
from game.solver.graph.nav_graph import NavGraph
from game.solver.graph.places import Place
from game.solver.search.node import Node
from game.solver.work import Work

SLIP_SECONDS = 5.0  # that a move may lose, and still keep to a field of other signals
MOST_HEADINGS = 4  # that are tried by turns from a node in mid-air


class FieldChooser:
    """The graph's measures of a flight are rough, so it learns from the pilot's failures."""

    def __init__(self, nav: NavCache) -> None:
        self.nav = nav
        self._fields: dict[tuple[tuple[int, ...], NavGraph], CostField] = {}  # that have doubts, by goal
        self._doubted = set[tuple[int, int]]()
        self._tried: dict[Node, set[Place]] = {}

    def heading(self, goal: Goal, node: Node, horizon: float) -> Work[Heading | None]:
        """A node's heading."""
        state = node.state
        graph = self.nav.graph(state)
        before = _last_heading(node)
        if before and graph.rest_of_set and BUTTON_SECONDS <= before.seconds < ASTRAY_SECONDS:
            # To look for a way to the goal first would map all that lies beyond the door, at every press.
            costs = self._costs(goal._replace(pieces=graph.rest_of_set), state)
            heading = yield from find_heading(costs, state, min(horizon, BUTTON_SECONDS))
            if heading and heading.seconds < BUTTON_SECONDS:
                return heading._replace(seconds=heading.seconds + BUTTON_SECONDS)
        costs = self._costs(goal, state)
        if before and before.costs.graph is not graph and before.seconds < BUTTON_SECONDS and costs.is_blank:
            heading = yield from self._as_before(before, state)
            if heading:
                return heading
        horizon += DOUBT_SECONDS * bool(costs.doubts)
        return (yield from find_heading(costs, state, horizon))

    def _as_before(self, before: Heading, state: State) -> Work[Heading | None]:
        """A heading by the field of other signals, if their change has left its way alone."""
        old = before.costs.graph
        if self.nav.inventory.goes_once or not (old.is_acrobatic or old.state.progress.delays):
            return None
        heading = yield from find_heading(before.costs, state, before.seconds + SLIP_SECONDS)
        if heading is None or heading.seconds >= BUTTON_SECONDS:
            return None
        new = self.nav.graph(state)
        hops = list(heading.hop.onwards())
        used = {hop.spot.place.index for hop in hops}
        points = [state.body.position, *(hop.spot.point(state.tick) for hop in hops)]
        for step in pairwise(points):
            for each in new.obstacles_near(*step):
                if each.piece not in used and not old.is_always_there(each.piece):
                    return None
        return heading if all(map(new.is_there, used)) else None

    def next_best(self, node: Node, heading: Heading) -> Work[Heading]:
        """Another heading for a node in mid-air, where a change of style would change little."""
        tried = self._tried.setdefault(node, set())
        tried.add(heading.hop.spot.place)
        costs = heading.costs
        other = yield from find_heading(costs, node.state, costs.known_seconds, tried)
        if other is None or len(tried) > MOST_HEADINGS:
            tried.clear()
            other = yield from find_heading(costs, node.state, costs.known_seconds)
        return heading._replace(hop=other.hop) if other else heading

    def doubt(self, stuck: Node, heading: Heading) -> Work[Node | None]:
        """Map the goal again without the move that a node cannot make. Returns where to set out from anew."""
        move = next(iter(_moves(heading.hop)), None)
        if move is None or move in self._doubted:
            return None
        self._doubted.add(move)
        old = heading.costs
        in_leg = (node for node in stuck.lineage() if node.leg == stuck.leg)
        start = next(node for node in in_leg if node.heading and node.heading.costs is old)
        costs = CostField(old.graph, old.bound, old.doubts | {move})
        other = yield from find_heading(costs, start.state, BLOCKED_SECONDS)
        if other is None or other.seconds >= BLOCKED_SECONDS or move in _moves(other.hop):
            return None
        self._fields[tuple(old.bound.goals), self.nav.graph(start.state)] = costs
        return start

    def _costs(self, goal: Goal, state: State) -> CostField:
        return self._fields.get((goal.pieces, self.nav.graph(state))) or self.nav.costs(goal, state)


def _last_heading(node: Node) -> Heading | None:
    """The latest heading before a node, in its leg."""
    before = node.parent
    while before and before.heading is None:
        before = before.parent
    return before.heading if before and before.leg == node.leg else None


def _moves(first: NextHop) -> list[tuple[int, int]]:
    """Each pair of pieces between which a way jumps or flies, in order."""
    return [
        (hop.spot.place.index, onward.spot.place.index)
        for hop, onward in pairwise(first.onwards())
        if hop.is_flight
    ]
