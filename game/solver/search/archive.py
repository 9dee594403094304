"""The states that a search has reached: the best one for each cell of position, signals and phase."""

from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from game.courses.rng import Rng
from game.sim.abilities import loans
from game.sim.state import Body, State
from game.solver.graph.goals import NavCache, signals_on
from game.solver.search.node import Node

CELL_SECONDS = 0.11  # a cell is as wide as this much running
CELL_HEIGHT_METRES = 1.2
PHASE_TICKS = 6
RETRY_SECONDS = 0.12  # each try from a cell makes it count as this much further from the goal

Slot = tuple[object, int]  # a cell's key, and a phase
Heap = list[tuple[float, float, Any]]  # a priority, a tie-breaker and an item


@dataclass(slots=True, eq=False)
class Cell:
    """The nodes in one small space, and how often each kind of try has started there."""

    seconds: float
    nodes: dict[int, Node] = field(default_factory=dict)  # by phase, the newest last
    pilot_tries: int = 0
    explorer_tries: int = 0


class Archive:
    """Keeps the nodes that are worth trying from, and chooses among them."""

    def __init__(self, nav: NavCache, rng: Rng) -> None:
        self.nav = nav
        self.rng = rng
        self.cells: dict[object, Cell] = {}
        self._order = count()
        self._for_pilot: Heap = []
        self._for_explorer: Heap = []
        self._regions: dict[object, Heap] = {}  # the cells on one piece, or else in the air after it
        self._region_turns: Heap = []

    def slot(self, node: Node) -> Slot:
        """Where a node belongs."""
        state = node.state
        body = state.body
        x, y, z = body.position
        size = self.nav.speed * CELL_SECONDS
        where = round(x / size), round(y / CELL_HEIGHT_METRES), round(z / size)
        motion = body.ground, state.held, body.velocity[1] > 0.0, body.boost_ticks // 20, self._powers(state)
        if cycles := self.nav.graph(state).cycles(node.piece):
            tick = state.tick if len(cycles) > 1 else state.tick % (2 * cycles[0])
        else:  # only a timer tells one tick from another
            timers = state.progress.timers + state.progress.delays
            starts = (since for index, since in timers if not self.nav.course.piece(index).lends)
            tick = state.tick - max(starts, default=state.tick)
        return (node.leg, signals_on(state), where, motion), tick // PHASE_TICKS

    def wants(self, state: State, slot: Slot) -> bool:
        """Whether a state beats the one in its slot: by being sooner, or in the air by flying for longer."""
        key, phase = slot
        kept = self.cells[key].nodes.get(phase) if key in self.cells else None
        if kept is None:
            return True
        later = state.tick - kept.state.tick
        # A node that has been tried is stale, and one that is about as good replaces it.
        if state.supported:
            return later < (20 if kept.tries else -4)
        is_repeat = later > 40 and not self.nav.graph(state).cycles(kept.piece)
        margin = 0.2 if is_repeat else -0.2 if kept.tries else 0.02
        return _flight_left(state.body) > _flight_left(kept.state.body) + margin

    def keep(self, node: Node, slot: Slot) -> bool:
        """Put a node in its slot. Returns whether it is the first in its region."""
        key, phase = slot
        region = node.leg, signals_on(node.state), node.piece, node.state.supported
        first = region not in self._regions
        cell = self.cells.get(key)
        if cell is None or node.seconds < cell.seconds - 1.0:
            cell = self.cells[key] = Cell(node.seconds)
            self._push(self._for_explorer, cell.seconds, cell)
            if node.heading:
                self._push(self._for_pilot, cell.seconds, cell)
            if first:
                self._push(self._region_turns, 0.0, region)
            heappush(self._regions.setdefault(region, []), (0, self.rng.between(0, 1), cell))
        cell.nodes.pop(phase, None)
        cell.nodes[phase] = node
        return first

    def next_for_pilot(self) -> Cell | None:
        """The cell that is nearest to the goal, allowing for tries."""
        if not self._for_pilot:
            return None
        cell: Cell = heappop(self._for_pilot)[2]
        cell.pilot_tries += 1
        self._push(self._for_pilot, cell.seconds + RETRY_SECONDS * cell.pilot_tries, cell)
        return cell

    def next_for_explorer(self) -> Cell:
        """By turns a cell near the goal, and a rarely tried one of a rarely tried region."""
        if self.rng.chance(0.5):
            cell: Cell = heappop(self._for_explorer)[2]
            cell.explorer_tries += 1
            self._push(self._for_explorer, cell.seconds + 2 * RETRY_SECONDS * cell.explorer_tries**2, cell)
        else:
            turn, _, region = heappop(self._region_turns)
            cells = self._regions[region]
            self._push(self._region_turns, turn + len(cells) ** -0.4, region)
            cell = heappop(cells)[2]
            cell.explorer_tries += 1
            heappush(cells, (cell.explorer_tries, self.rng.between(0, 1), cell))
        return cell

    def pick(self, cell: Cell, newest: bool) -> Node:
        """The least tried of a cell's newest nodes, or else any of its nodes."""
        nodes = list(cell.nodes.values())
        return min(reversed(nodes[-12:]), key=lambda node: node.tries) if newest else self.rng.pick(nodes)

    def _powers(self, state: State) -> object:
        """What the player has been lent and roughly for how long, and the moves made in the air."""
        if not self.nav.course.powers:
            return None
        air = state.body.air
        lent = tuple((loan.power, loan.ticks.bit_length()) for loan in loans(self.nav.course, state))
        return lent, air.double_jumped, air.dived

    def _push(self, heap: Heap, priority: float, item: object) -> None:
        heappush(heap, (priority, next(self._order), item))


def _flight_left(body: Body) -> float:
    """A score for how much longer a body in the air can stay up."""
    return inf if body.coyote_ticks else body.position[1] + 0.3 * body.velocity[1]
