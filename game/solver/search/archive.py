"""The states that a search has reached: the best one for each cell of position, signals and phase."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from math import inf

from game.courses.rng import Rng
from game.sim.state import State
from game.solver.graph.goals import Atlas, signals_on
from game.solver.search.node import Node

CELL_SECONDS = 0.11  # a cell is as wide as this much running
CELL_HEIGHT_METRES = 1.2
PHASE_TICKS = 6
RETRY_SECONDS = 0.12  # each try from a cell makes it count as this much further from the goal

Slot = tuple[Hashable, int]  # a cell, and a phase


@dataclass(slots=True, eq=False)
class Cell:
    seconds: float
    nodes: dict[int, Node] = field(default_factory=dict)  # by phase, the newest last
    flights: int = 0  # by the pilot
    rolls: int = 0  # by the explorer


class Archive:
    def __init__(self, atlas: Atlas, rng: Rng) -> None:
        self.atlas = atlas
        self.rng = rng
        self.cells: dict[Hashable, Cell] = {}
        self._size = atlas.course.physics.speed * CELL_SECONDS
        self._order = count()
        self._to_fly: list[tuple[float, int, Cell]] = []
        self._to_roll: list[tuple[float, int, Cell]] = []
        # A region is the cells on one piece, or else in the air after it. Each is a heap too.
        self._regions: dict[Hashable, list[tuple[int, float, Cell]]] = {}
        self._turns: list[tuple[float, int, Hashable]] = []

    def slot(self, state: State, leg: int, piece: int | None) -> Slot:
        body = state.body
        (x, y, z) = state.body.position
        where = round(x / self._size), round(y / CELL_HEIGHT_METRES), round(z / self._size)
        manner = body.ground, state.held, body.velocity[1] > 0.0, body.boost_ticks // 20
        cycles = self.atlas.survey(state).cycles(piece)
        if cycles:
            tick = state.tick if len(cycles) > 1 else state.tick % (2 * cycles[0])
        else:  # only a timer tells one moment from another
            tick = state.tick - max((since for _, since in state.progress.timers), default=state.tick)
        return (leg, signals_on(state), where, manner), tick // PHASE_TICKS

    def wants(self, state: State, slot: Slot) -> bool:
        """On the ground, sooner is better. In the air, it is having longer left to fly."""
        if not ((cell := self.cells.get(slot[0])) and (rival := cell.nodes.get(slot[1]))):
            return True
        later, is_stale = state.tick - rival.state.tick, rival.tries > 0  # one as good replaces the stale
        if state.supported:
            return later < (20 if is_stale else -4)
        is_repeat = later > 40 and not self.atlas.survey(state).cycles(rival.piece)
        return _loft(state) > _loft(rival.state) + (0.2 if is_repeat else -0.2 if is_stale else 0.02)

    def keep(self, node: Node, slot: Slot) -> bool:
        """Returns whether it is the first on its piece."""
        region = node.leg, signals_on(node.state), node.piece, node.state.supported
        first = region not in self._regions
        if (cell := self.cells.get(slot[0])) is None or node.seconds < cell.seconds - 1.0:
            cell = self.cells[slot[0]] = Cell(node.seconds)
            for queue in (self._to_roll, self._to_fly) if node.bearing else (self._to_roll,):
                heappush(queue, (cell.seconds, next(self._order), cell))
            if first:
                heappush(self._turns, (0.0, next(self._order), region))
            heappush(self._regions.setdefault(region, []), (0, self.rng.between(0, 1), cell))
        cell.nodes.pop(slot[1], None)
        cell.nodes[slot[1]] = node
        return first

    def to_fly(self) -> Cell | None:
        """The cell that is nearest to the goal, allowing for tries."""
        if not self._to_fly:
            return None
        cell = heappop(self._to_fly)[2]
        cell.flights += 1
        heappush(self._to_fly, (cell.seconds + RETRY_SECONDS * cell.flights, next(self._order), cell))
        return cell

    def to_roll(self) -> Cell:
        """By turns a cell near the goal, and a rarely tried one of a rarely tried region."""
        if self.rng.chance(0.5):
            cell = heappop(self._to_roll)[2]
            heappush(
                self._to_roll,
                (cell.seconds + 2 * RETRY_SECONDS * (cell.rolls + 1) ** 2, next(self._order), cell),
            )
        else:
            turn, _, region = heappop(self._turns)
            cells = self._regions[region]
            heappush(self._turns, (turn + len(cells) ** -0.4, next(self._order), region))
            cell = heappop(cells)[2]
            heappush(cells, (cell.rolls + 1, self.rng.between(0, 1), cell))
        cell.rolls += 1
        return cell

    def pick(self, cell: Cell, newest: bool) -> Node:
        nodes = list(cell.nodes.values())
        return min(reversed(nodes[-12:]), key=lambda node: node.tries) if newest else self.rng.pick(nodes)


def _loft(state: State) -> float:
    body = state.body
    return inf if body.coyote_ticks else body.position[1] + 0.3 * body.velocity[1]
