"""A search over real states, which makes two kinds of try from those in its archive.

In a flight the pilot follows the signs. A roll is Go-Explore's random play, which assumes nothing about
the kind of move that is needed. Each starts from what the other has reached.
"""

from collections.abc import Hashable
from dataclasses import replace
from math import dist, inf

from engine.geometry import Vec3
from game.courses.rng import Rng
from game.sim.command import Command
from game.sim.state import EventKind
from game.solver.graph.bearings import bearing
from game.solver.graph.goals import Itinerary, signals_on
from game.solver.graph.survey import Work
from game.solver.search.archive import Archive
from game.solver.search.moves import foothold, is_fatal, play
from game.solver.search.node import Node
from game.solver.search.pilot import Pilot, Style
from game.solver.search.random_policy import RandomPolicy

HORIZON_SECONDS = 40.0  # a move that loses more ground than this is dropped
MOVE_COST_TICKS = 6  # choosing a move is about as much work as this many ticks
LONGEST_MOVE_TICKS = 1500
AIMLESS_TICKS = 100  # a flight ends after this long without getting closer, unless it is waiting
LOOK_TICKS = 4  # how often a roll offers its state to the archive
ROLL_TICKS = 150  # not counting waits; it goes on for longer in the air


class Search:
    """One attempt at an itinerary, from one node."""

    def __init__(self, itinerary: Itinerary, root: Node, rng: Rng) -> None:
        self.itinerary = itinerary
        self.atlas = itinerary.atlas
        self.rng = rng
        self.archive = Archive(self.atlas, rng)
        self.whims = RandomPolicy(self.atlas, rng)
        self.best = self.root = replace(root, bearing=None, seconds=0.0, tries=0)
        self.flown = self.rolled = 0  # ticks, since `best` last changed
        self._offsets: dict[Hashable, float] = {}

    @property
    def won(self) -> bool:
        return self.best.leg == len(self.itinerary.goals)

    def begin(self) -> Work[None]:
        yield from self._place(root := self.root)
        self.archive.keep(root, self.archive.slot(root.state, root.leg, root.piece))

    def fly(self) -> Work[None]:
        """From the most promising cell: first what a player would think of, and then anything."""
        self.flown += MOVE_COST_TICKS
        if (cell := self.archive.to_fly()) is None:
            return
        node = self.archive.pick(cell, newest=cell.flights <= 8 or cell.flights % 2 == 0)
        style = self.whims.style(max(node.tries, min(cell.flights - 4, 4)), node)
        # A wait must often be made before it is needed, on ground that lasts.
        moves = self.rng.pick((0, 0, 1, 2, 3, 5, 8))
        while style.wait_ticks and cell.flights > 2 and node is not self.root and node.parent:
            if moves <= 0 and self._is_steady(node):
                break
            node = node.parent
            moves = moves - 1
        if node.bearing is None:
            yield from self._place(node)
        yield from self._follow_signs(node, style)

    def _is_steady(self, node: Node) -> bool:
        if node.piece is None or not node.state.supported:
            return False
        place = self.atlas.survey(node.state).place(node.piece)
        return not (place.blinks or place.piece.timer_ticks)

    def _follow_signs(self, node: Node, style: Style) -> Work[None]:
        """Make one move after another, for as long as they lead somewhere new."""
        closest = inf
        deadline = 0
        while (heading := node.bearing) and not self.won:
            node.tries += 1
            survey = self.atlas.survey(node.state)
            ground = node.state.body.ground
            floor = None if ground is None else survey.place(ground)
            pilot = Pilot(survey.physics, node.state, floor, heading.sign, style)
            if (child := (yield from self._move(node, pilot))) is None:
                return
            yield from self._place(child, heading.seconds + HORIZON_SECONDS)
            slot = self.archive.slot(child.state, child.leg, child.piece)
            if child.seconds < inf and self.archive.wants(child.state, slot):
                self.archive.keep(child, slot)
            elif style == Style() and child is not self.best:
                return
            if child.seconds + 0.02 < closest:
                closest = child.seconds
                deadline = child.state.tick + AIMLESS_TICKS
            elif child.state.tick > deadline + 2 * pilot.waited * survey.longest_cycle(child.piece):
                return
            node = child
            style = Style() if pilot.flying else style._replace(wait_ticks=0, hop=False)

    def _move(self, node: Node, pilot: Pilot) -> Work[Node | None]:
        """The node at the end of the pilot's move, or None if the move spoilt the run."""
        state = node.state
        piece = node.piece
        commands = []
        self.flown += MOVE_COST_TICKS
        # Well below both ends of a jump there is no need to watch the rest of the fall.
        lowest = min(state.body.position[1], pilot.target.place.piece.bounds[1]) - 4.0
        for command, state, events in play(self.atlas.course, node.state, pilot.command):
            commands.append(command)
            self.flown += 1
            if events and any(event.kind is not EventKind.JUMP for event in events):
                if is_fatal(events):
                    return None
                piece = foothold(events, piece)
                break
            if len(commands) % 16 == 0:
                yield
                if len(commands) > LONGEST_MOVE_TICKS or state.body.position[1] < lowest:
                    return None
                # What the body is in may be moving it, in a way that the pilot did not foresee.
                if pilot.target.place.index in state.touching:
                    break
                if not pilot.flying and len(commands) > pilot.style.wait_ticks + 2 * AIMLESS_TICKS:
                    break
        yield
        return Node(state, piece, node, commands, node.leg)

    def roll(self) -> Work[None]:
        """Play at random, and keep what is new. On reaching a new piece, hand back to the pilot."""
        archive = self.archive
        course = self.atlas.course
        node = archive.pick(archive.to_roll(), newest=self.rng.chance(0.6))
        while node.parent and node is not self.root and self.rng.chance(0.5):  # it may be too late there
            node = node.parent
        node.tries += 1
        state = node.state
        piece = node.piece
        commands = list[Command]()
        ticks_left = ROLL_TICKS
        beacon = self._beacon(node)
        sketch = self.atlas.sketch(self.itinerary.goals[node.leg].pieces)
        yield from sketch.link(0)
        while ticks_left > (0 if state.supported else -4 * ROLL_TICKS):
            dash = self.whims.dash(state, piece, beacon)
            self.rolled = self.rolled + 2
            ticks_left = ticks_left - 2
            for command, state, events in play(course, state, dash):  # noqa: B020
                commands.append(command)
                self.rolled = self.rolled + 1
                ticks_left = ticks_left - bool(dash.mark)
                if not events and state.tick % LOOK_TICKS:
                    continue
                yield
                if is_fatal(events):
                    return
                piece = foothold(events, piece)
                leg = self.itinerary.due(state, node.leg)
                slot = archive.slot(state, leg, piece)
                if not (state.finished or archive.wants(state, slot)):
                    continue
                # The signs are dear to read, so elsewhere a state is judged by the ground that it gains.
                gain = dist(node.state.body.position, beacon) - dist(state.body.position, beacon)
                seconds = node.seconds - gain / course.physics.speed
                child = Node(state, piece, node, commands, node.leg, explored=True, seconds=seconds)
                is_new = slot[0] not in archive.cells and not (piece is not None and course.piece(piece).pace)
                if state.finished or leg > node.leg or (state.supported and (events or is_new)):
                    yield from self._place(child)
                    if state.finished or self.won or child.seconds == inf:
                        return
                    beacon = self._beacon(child)
                elif not state.supported and sketch.is_doomed(state):
                    return
                node = child
                commands = []
                if archive.keep(child, slot) and child.bearing:
                    yield from self._follow_signs(child, Style())
                    return

    def _beacon(self, node: Node) -> Vec3:
        """Where the signs lead, as seen from the last node that saw any."""
        while node.bearing is None and node.parent and node.parent.leg == node.leg:
            node = node.parent
        if spot := node.ahead():
            return spot.point(node.state.tick)
        return self.atlas.course.piece(self.itinerary.goals[node.leg].pieces[0]).position

    def _place(self, node: Node, horizon: float = inf) -> Work[None]:
        """Give a node its leg, its bearing and its seconds to go. Those are infinite if it spoils the run."""
        itinerary = self.itinerary
        state = node.state
        parent = None if node is self.root else node.parent
        leg = node.leg = itinerary.due(state, node.leg)
        if leg == len(itinerary.goals):
            self.best = node
            return
        began = parent.leg_start() if parent and parent.leg < leg else None
        if state.finished or (began and (yield from itinerary.strands(began.leg, began.state, state))):
            node.seconds = inf
            return
        layer = leg, signals_on(state)
        if parent and layer != (parent.leg, signals_on(parent.state)):
            horizon = inf
        node.bearing = yield from bearing(itinerary.guide(leg, state), state, horizon)
        if node.bearing is None:
            node.seconds = min(node.seconds, parent.seconds + 1.0) if parent else 0.0
            return
        # A new goal or signal is a step forward: its costs are shifted to carry on from the best so far.
        offset = self._offsets.setdefault(layer, self.best.seconds - 1.0 - node.bearing.seconds)
        node.seconds = node.bearing.seconds + offset
        if node.seconds < self.best.seconds - 0.05:
            self.best = node
            self.flown = 0
            self.rolled = 0
