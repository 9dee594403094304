"""Best-first search over real states: follow the signs, and where that fails, vary something and go on."""

from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import inf

from game.courses.dice import Dice
from game.sim.attempt import attempt
from game.sim.state import DEATHS, EventKind
from game.sim.step import step
from game.solver.bearings import bearing
from game.solver.goals import Itinerary
from game.solver.node import Node
from game.solver.pilot import Pilot
from game.solver.places import Place
from game.solver.styles import PLAIN, Opening, Style, variation
from game.solver.survey import Work

RETRY_SECONDS = 0.12  # each try from a cell makes it count as this much further from the goal
HORIZON_SECONDS = 40.0  # a move that loses more ground than this is dropped
PHASE_TICKS = 5  # where timing matters, states this far apart in time count as different
MOVE_COST_TICKS = 6  # choosing a move is about as much work as this many ticks
LONGEST_MOVE_TICKS = 1500
AIMLESS_TICKS = 100  # a dive ends after this long without getting closer, unless it is waiting


@dataclass(slots=True)
class Cell:
    """The nodes on one square metre of a place."""

    seconds: float
    nodes: list[Node] = field(default_factory=list)
    phases: set[int] = field(default_factory=set)
    tries: int = 0


class Search:
    """One attempt at an itinerary, from one node."""

    def __init__(self, itinerary: Itinerary, root: Node, dice: Dice) -> None:
        self.itinerary, self.survey, self.dice = itinerary, itinerary.survey, dice
        self.best = self._root = Node(root.state, root.place, root.parent, root.commands, root.leg)
        self.idle_ticks = 0  # simulated since `best` last changed
        self.stood: set[tuple[int, Place | None]] = set()
        self._record = inf
        self._dead_end: Node | None = None  # it met a goal, but no way leads on from it to the next
        self._cells: dict[tuple[int, ...], Cell] = {}
        self._queue: list[tuple[float, int, Cell]] = []
        self._order = count()
        self._offsets: dict[int, float] = {}

    @property
    def won(self) -> bool:
        return self.best.leg == len(self.itinerary.goals)

    def run(self, effort_ticks: int) -> Work[None]:
        """Search until the last goal is met, or `effort_ticks` are simulated without getting closer."""
        yield from self._admit(self.best, None)
        while self._queue and not self.won and self.idle_ticks < effort_ticks * self.best.promise:
            cell = heappop(self._queue)[2]
            cell.tries += 1
            heappush(self._queue, (cell.seconds + RETRY_SECONDS * cell.tries, next(self._order), cell))
            # The newest, least tried state comes first. In a stubborn cell, every other try is from any.
            if cell.tries > 8 and cell.tries % 2:
                node = self.dice.pick(cell.nodes)
            else:
                node = min(reversed(cell.nodes), key=lambda node: node.tries)
            number = max(node.tries, min(cell.tries - 4, 4))  # the obvious has soon been tried here
            opening, style = variation(number, self._wait_ticks(node), self.dice)
            if opening.waits and cell.tries > 2:
                node = self._earlier(node)
            yield from self._dive(node, opening, style)
        if self._dead_end and self._dead_end.leg > self.best.leg:
            self.best = self._dead_end

    def _earlier(self, node: Node) -> Node:
        """A node a few moves back, on ground that lasts: a wait must often be made before it is needed."""
        moves = self.dice.pick((0, 0, 1, 2, 3, 5, 8))
        while node is not self._root and node.parent and (moves > 0 or not node.is_steady):
            node, moves = node.parent, moves - 1
        return node

    def _dive(self, node: Node, opening: Opening, style: Style) -> Work[None]:
        """Make one move after another, for as long as they lead somewhere new."""
        closest, deadline = (node.leg, inf), 0
        while True:
            node.tries += 1
            heading = node.bearing
            if opening.whim_seconds and heading:
                whim = partial(self.dice.between, 0, opening.whim_seconds)
                heading = yield from bearing(
                    self.itinerary.guide(node.leg), node.state, heading.seconds, whim
                )
            if heading is None:
                return
            floor = node.place if node.state.body.ground is not None else None
            pilot = Pilot(self.survey.physics, node.state, floor, heading.sign, opening, style)
            child = yield from self._play(node, pilot)
            if child is None:
                return
            fresh = yield from self._admit(child, node)
            if child.leg > node.leg and not (child.bearing or child.state.finished or self.won):
                yield from self._land(child, pilot, node)
            if child.bearing is None or self.won or (not fresh and (opening, style) == PLAIN):
                return
            if (-child.leg, child.bearing.seconds + 0.02) < closest:
                closest, deadline = (-child.leg, child.bearing.seconds), child.state.tick + AIMLESS_TICKS
            elif child.state.tick > deadline + (2 * self._wait_ticks(child) if pilot.waited else 0):
                return
            node, opening, style = child, Opening(), Style() if pilot.flying else style

    def _land(self, node: Node, pilot: Pilot, parent: Node) -> Work[None]:
        """Finish a jump that met a goal but sees no way to the next, to learn where it comes down."""
        if node.state.body.ground is None and (landed := (yield from self._play(node, pilot))):
            yield from self._admit(landed, parent)

    def _play(self, node: Node, pilot: Pilot) -> Work[Node | None]:
        """The node at the end of a move, or None if the move spoilt the run."""
        course, state, commands = self.survey.course, node.state, []
        place, over = node.place, False
        self.idle_ticks += MOVE_COST_TICKS
        # Well below both ends of a jump there is no need to watch the rest of the fall.
        lowest = min(state.body.position[1], pilot.target.place.piece.bounds[1]) - 4.0
        while not over and (command := pilot.command(state)) is not None:
            state, events = (step if state.body.waited_ticks else attempt)(course, state, command)
            commands.append(command)
            self.idle_ticks += 1
            for kind, _, piece in events:
                if kind in DEATHS:
                    return None
                if kind is EventKind.STEP_ON and piece is not None:
                    place = self.survey.surface(piece)
                over = over or kind is not EventKind.JUMP
            if len(commands) % 16 == 0:
                yield
                if len(commands) > LONGEST_MOVE_TICKS or state.body.position[1] < lowest:
                    return None
                if not pilot.flying and len(commands) > pilot.opening.ticks + 2 * AIMLESS_TICKS:
                    break
        yield
        return Node(state, place, node, commands, node.leg)

    def _admit(self, node: Node, parent: Node | None) -> Work[bool]:
        """Give a node its bearing and file it. Returns whether it is unlike any before it."""
        itinerary, state = self.itinerary, node.state
        leg = node.leg = itinerary.due(state, node.place, node.leg)
        if leg == len(itinerary.goals):
            self.best = node
            return True
        before = parent.bearing if parent and parent.leg == leg else None
        if state.finished:
            return False
        began = parent.leg_start() if parent and not before else None
        if began and (yield from itinerary.strands(began.leg, began.state, state)):
            return False
        horizon = before.seconds + HORIZON_SECONDS if before else inf
        node.bearing = yield from bearing(itinerary.guide(leg), state, horizon)
        if node.bearing is None:
            if parent and not before and state.body.ground is not None:
                self._dead_end = max(self._dead_end or node, node, key=lambda node: node.leg)
            return False

        # Each leg's costs are shifted to carry on from the last's, so one queue serves them all.
        if leg not in self._offsets:
            self._offsets[leg] = (self._record - 1.0 if self._offsets else 0.0) - node.bearing.seconds
        seconds = node.bearing.seconds + self._offsets[leg]
        if seconds < self._record - 0.05:
            self.best, self._record, self.idle_ticks = node, seconds, 0
        self.stood.add((leg, node.place))
        return self._file(node, seconds)

    def _file(self, node: Node, seconds: float) -> bool:
        body, tick = node.state.body, node.state.tick
        x, y, z = body.position
        if node.place and body.ground is not None:
            (x, z), y = node.place.at(tick).to_local(x, z), 0.0
        ground = -1 if body.ground is None else body.ground
        key = node.leg, ground, round(x), round(y), round(z), body.boost_ticks // 20
        cell = self._cells.get(key)
        if cell is None or seconds < cell.seconds - 1.0:
            cell = self._cells[key] = Cell(seconds)
            heappush(self._queue, (seconds, next(self._order), cell))
        # Where nothing changes with time, only a finer difference of position makes a state new.
        phase = tick // PHASE_TICKS if self._wait_ticks(node) else hash((round(x * 4), round(z * 4)))
        if phase in cell.phases:
            return False
        cell.phases.add(phase)
        cell.nodes.append(node)
        return True

    def _wait_ticks(self, node: Node) -> int:
        return self.survey.wait_ticks(node.place) if node.place else 0
