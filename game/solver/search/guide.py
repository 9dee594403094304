"""Chooses the cost field that a search follows: its goal's, one to more buttons, or a second opinion."""

from collections.abc import Collection

from game.sim.state import State
from game.solver.graph.cost_field import (
    ASTRAY_SECONDS,
    BLOCKED_SECONDS,
    BUTTON_SECONDS,
    DOUBT_SECONDS,
    CostField,
    NextHop,
)
from game.solver.graph.goals import Goal, NavCache, signals_on
from game.solver.graph.headings import Heading, find_heading
from game.solver.graph.nav_graph import NavGraph
from game.solver.graph.places import Place
from game.solver.search.node import Node
from game.solver.work import Work

MOST_HEADINGS = 4  # that are tried by turns from a node in mid-air


class Guide:
    """The graph's measures of a flight are rough, so it learns from the pilot's failures."""

    def __init__(self, nav: NavCache) -> None:
        self.nav = nav
        self._fields: dict[tuple[Goal, NavGraph], CostField] = {}  # that have doubts
        self._doubted = set[tuple[int, int]]()
        self._tried: dict[Node, set[Place]] = {}

    def heading(self, goal: Goal, node: Node, horizon: float) -> Work[tuple[Heading | None, CostField]]:
        """A node's heading, and the field that gave it."""
        state = node.state
        buttons = self.nav.graph(state).rest_of_set
        if buttons and _was_after_a_button(node):
            # To look for a way to the goal first would map all that lies beyond the door, at every press.
            costs = self._costs(goal._replace(pieces=buttons), state)
            heading = yield from find_heading(costs, state, min(horizon, BUTTON_SECONDS))
            if heading and heading.seconds < BUTTON_SECONDS:
                return heading._replace(seconds=heading.seconds + BUTTON_SECONDS), costs
        costs = self._costs(goal, state)
        horizon += DOUBT_SECONDS * bool(costs.doubts)
        return (yield from find_heading(costs, state, horizon)), costs

    def next_best(self, goal: Goal, node: Node, heading: Heading) -> Work[Heading]:
        """Another heading for a node in mid-air, where a change of style would change little."""
        tried = self._tried.setdefault(node, set())
        tried.add(heading.hop.spot.place)
        costs = self._costs(goal, node.state)
        other = yield from find_heading(costs, node.state, costs.known_seconds, tried)
        if other is None or len(tried) > MOST_HEADINGS:
            tried.clear()
            other = yield from find_heading(costs, node.state, costs.known_seconds)
        return other or heading

    def doubt(self, goal: Goal, stuck: Node) -> Work[Node | None]:
        """Map the goal again without the move that a node cannot make. Returns where to set out from anew."""
        move = next(iter(_moves(stuck.heading.hop)), None) if stuck.heading else None
        if move is None or move in self._doubted:
            return None
        self._doubted.add(move)
        layer = stuck.leg, signals_on(stuck.state)
        start = next(node for node in stuck.lineage() if (node.leg, signals_on(node.state)) == layer)
        old = self._costs(goal, start.state)
        costs = CostField(old.graph, old.bound, old.doubts | {move})
        heading = yield from find_heading(costs, start.state, BLOCKED_SECONDS)
        if heading is None or heading.seconds >= BLOCKED_SECONDS or move in _moves(heading.hop):
            return None
        self._fields[goal, old.graph] = costs
        return start

    def _costs(self, goal: Goal, state: State) -> CostField:
        return self._fields.get((goal, self.nav.graph(state))) or self.nav.costs(goal, state)


def _was_after_a_button(node: Node) -> bool:
    """Whether the last heading before a node, in its leg, led to a button."""
    before = node.parent
    while before and before.heading is None:
        before = before.parent
    if before is None or before.heading is None or before.leg != node.leg:
        return False
    return BUTTON_SECONDS <= before.heading.seconds < ASTRAY_SECONDS


def _moves(hop: NextHop) -> Collection[tuple[int, int]]:
    """Each pair of pieces between which a way jumps or flies, in order."""
    moves = []
    while hop.next:
        if hop.is_flight:
            moves.append((hop.spot.place.index, hop.next.spot.place.index))
        hop = hop.next
    return moves
