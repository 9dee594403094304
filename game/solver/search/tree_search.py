"""A search over real states, which makes two kinds of try from those in its archive.

The pilot follows the cost field. The explorer is Go-Explore's random play, which assumes nothing about
the kind of move that is needed. Each starts from what the other has reached.
"""

from dataclasses import dataclass, replace
from math import dist, inf

from engine.geometry import Vec3
from game.courses.rng import Rng
from game.sim.state import EventKind, State
from game.solver.graph.goals import Goal, GoalKind, NavCache, signals_on
from game.solver.graph.headings import find_heading
from game.solver.graph.hops import BLOCKED_SECONDS, LEAP_SECONDS
from game.solver.search.acrobat import Acrobat
from game.solver.search.archive import Archive
from game.solver.search.field_chooser import FieldChooser
from game.solver.search.moves import is_fatal, play
from game.solver.search.node import Node
from game.solver.search.pilot import Pilot, Style
from game.solver.search.random_policy import RandomPolicy
from game.solver.work import Work

HORIZON_SECONDS = 40.0  # a move that loses more ground than this is dropped
MOVE_COST_TICKS = 6  # choosing a move is about as much work as this many ticks
LONGEST_MOVE_TICKS = 1500
AIMLESS_TICKS = 100  # the pilot's try ends after this long without getting closer, unless it is waiting
OFFER_TICKS = 4  # how often the explorer offers its state to the archive
EXPLORE_TICKS = 150  # in one try, not counting waits; it goes on for longer in the air
DOUBT_TICKS = 2000  # of the pilot's at one sticking point, after which it looks for another way
PART_OF_A_MOVE = EventKind.JUMP, EventKind.DOUBLE_JUMP, EventKind.DIVE, EventKind.WALL_SLIDE, EventKind.THROW


@dataclass
class TreeSearch:
    """A search for a run that meets goals in order. A leg is the part of a run during which one is due."""

    nav: NavCache
    goals: list[Goal]

    def __post_init__(self) -> None:
        self.skipped: set[int] = set()  # the legs whose coins have been given up
        self.rng = Rng("solver")
        self.fields = FieldChooser(self.nav)
        self.restart(Node(self.nav.start, self.nav.start.body.ground))

    def restart(self, root: Node) -> None:
        """Forget every try, and search afresh from a node."""
        self.archive = Archive(self.nav, self.rng)
        self.policy = RandomPolicy(self.nav, self.rng)
        self.root = replace(root, heading=None, seconds=0.0, tries=0)
        self.best = self.root  # the node that meets the last goal, or else the one that has come closest
        self.pilot_ticks = self.explorer_ticks = 0  # since `best` last changed
        self._offsets: dict[object, float] = {}
        self._doubted: Node | None = None

    @property
    def won(self) -> bool:
        """Whether the best node meets every goal."""
        return self.best.leg == len(self.goals)

    def try_pilot(self) -> Work[None]:
        """One try from the most promising cell: first in the ways that a player would think of, then any."""
        self.pilot_ticks += MOVE_COST_TICKS
        is_stuck = self.pilot_ticks > DOUBT_TICKS and self.best is not self._doubted
        if is_stuck and self.nav.graph(self.best.state).is_acrobatic:
            yield from self._try_another_way()
            return
        cell = self.archive.next_for_pilot()
        if cell is None:
            return
        tries = cell.pilot_tries
        node = self.archive.pick(cell, newest=tries <= 8 or tries % 2 == 0)
        style = self.policy.style(max(node.tries, min(tries - 4, 4)), node)
        # A wait must often be made before it is needed, on ground that lasts.
        moves_back = self.rng.pick((0, 0, 1, 2, 3, 5, 8))
        while style.wait_ticks and tries > 2 and node is not self.root and node.parent:
            if moves_back <= 0 and node.piece is not None and node.state.supported:
                floor = self.nav.graph(node.state).place(node.piece)
                if not (floor.blinks or floor.piece.timer_ticks):
                    break
            node = node.parent
            moves_back -= 1
        if node.heading is None:
            yield from self.evaluate(node)
        elif node.tries and not node.state.supported and self.nav.graph(node.state).is_acrobatic:
            node.heading = yield from self.fields.next_best(node, node.heading)
        yield from self._follow_hops(node, style)

    def _try_another_way(self) -> Work[None]:
        """Set out again by a way that avoids the move at which the best node sticks, if there is one."""
        self._doubted = self.best
        heading = self.best.heading
        if start := heading and (yield from self.fields.doubt(self.best, heading)):
            node = start.branch()
            yield from self.evaluate(node)
            self.archive.keep(node, self.archive.slot(node))
            yield from self._follow_hops(node, Style())

    def _follow_hops(self, node: Node, style: Style) -> Work[None]:
        """Make one move after another, for as long as they lead somewhere new."""
        closest = inf
        deadline = 0
        while node.heading and not self.won:
            node.tries += 1
            graph = node.heading.costs.graph
            pilot = (Acrobat if graph.is_acrobatic else Pilot)(graph, node.state, node.heading.hop, style)
            child = yield from self._move(node, pilot)
            if child is None or not child.commands:
                return
            yield from self.evaluate(child, node.heading.seconds + HORIZON_SECONDS)
            slot = self.archive.slot(child)
            if child.seconds < inf and self.archive.wants(child.state, slot):
                self.archive.keep(child, slot)
            elif style == Style() and child is not self.best:
                return
            if child.seconds + 0.02 < closest:
                closest = child.seconds
                deadline = child.state.tick + AIMLESS_TICKS
            elif child.state.tick > deadline + 2 * (
                pilot.waited or bool(child.state.progress.delays)
            ) * graph.longest_cycle(child.piece):
                return
            node = child
            style = Style() if pilot.flying else style._replace(wait_ticks=0, jump_now=False)

    def _move(self, node: Node, pilot: Pilot) -> Work[Node | None]:
        """The node at the end of the pilot's move, or None if the move spoilt the run."""
        child = node.branch()
        self.pilot_ticks += MOVE_COST_TICKS
        # Well below both ends of a jump there is no need to watch the rest of the fall.
        lowest = min(node.position[1], pilot.target.place.bounds[1]) - 4.0
        for command, state, events in play(self.nav.course, node.state, pilot.command):
            child.advance(command, state, events)
            self.pilot_ticks += 1
            if events and any(event.kind not in PART_OF_A_MOVE for event in events):
                if is_fatal(events):
                    return None
                break
            ticks = len(child.commands)
            if ticks % 16 == 0:
                yield
                if ticks > LONGEST_MOVE_TICKS or child.position[1] < lowest:
                    return None
                # What the body is in may be moving it, in a way that the pilot did not foresee.
                if pilot.target.place.index in state.touching:
                    break
                if not pilot.flying and ticks > pilot.style.wait_ticks + 2 * AIMLESS_TICKS:
                    break
        yield
        return child

    def try_explorer(self) -> Work[None]:
        """Play at random, and keep what is new. On reaching a new piece, hand back to the pilot."""
        archive = self.archive
        course = self.nav.course
        node = archive.pick(archive.next_for_explorer(), newest=self.rng.chance(0.6))
        while node.parent and node is not self.root and self.rng.chance(0.5):  # it may be too late there
            node = node.parent
        node.tries += 1
        child = node.branch(explored=True)
        ticks_left = EXPLORE_TICKS
        ahead = self._point_ahead(node)
        bound = self.nav.bound(self.goals[node.leg].pieces)
        yield from bound.edge(0)
        while ticks_left > (0 if child.state.supported else -4 * EXPLORE_TICKS):
            dash = self.policy.dash(child, ahead)
            self.explorer_ticks += 2
            ticks_left -= 2
            for command, state, events in play(course, child.state, dash):
                child.advance(command, state, events)
                self.explorer_ticks += 1
                ticks_left -= bool(dash.destination)
                if not events and state.tick % OFFER_TICKS:
                    continue
                yield
                if is_fatal(events):
                    return
                self._update_leg(child)
                slot = archive.slot(child)
                if not (state.finished or archive.wants(state, slot)):
                    continue
                # A heading is dear to find, so elsewhere a state is judged by the ground that it gains.
                gain = dist(node.position, ahead) - dist(child.position, ahead)
                child.seconds = node.seconds - gain / self.nav.speed
                is_moving = child.piece is not None and course.piece(child.piece).pace
                is_new = not (slot[0] in archive.cells or is_moving)
                if state.finished or child.leg > node.leg or (state.supported and (events or is_new)):
                    yield from self.evaluate(child)
                    if self.won or child.seconds == inf:
                        return
                    ahead = self._point_ahead(child)
                elif not (state.supported or bound.in_reach(state).size):
                    return
                if archive.keep(child, slot) and child.heading:
                    yield from self._follow_hops(child, Style())
                    return
                node = child
                child = node.branch(explored=True)

    def _point_ahead(self, node: Node) -> Vec3:
        """Where the cost field leads, as seen from the last node that had a heading."""
        while node.heading is None and node.parent and node.parent.leg == node.leg:
            node = node.parent
        if spot := node.ahead():
            return spot.point(node.state.tick)
        return self.nav.course.piece(self.goals[node.leg].pieces[0]).position

    def _update_leg(self, node: Node) -> None:
        """Move a node's leg on to the first goal that is still wanted."""
        while node.leg < len(self.goals) and (
            node.leg in self.skipped or self.goals[node.leg].met(node.state)
        ):
            node.leg += 1

    def evaluate(self, node: Node, horizon: float = inf) -> Work[None]:
        """Give a node its leg, its heading and its seconds to go. Those are infinite if it spoils the run."""
        state = node.state
        parent = None if node is self.root else node.parent
        self._update_leg(node)
        leg = node.leg
        if leg == len(self.goals):
            self.best = node
            return
        if state.finished or (parent and parent.leg < leg and (yield from self._is_stranded(parent, state))):
            node.seconds = inf
            return
        layer = leg, signals_on(state)
        if parent and layer != (parent.leg, signals_on(parent.state)):
            horizon = inf
        node.heading = yield from self.fields.heading(self.goals[leg], node, horizon)
        if node.heading is None:
            node.seconds = min(node.seconds, parent.seconds + 1.0) if parent else 0.0
            return
        # A new goal, signal or field is a step forward: its costs are shifted to carry on from the best.
        offset = self._offsets.setdefault(
            (layer, node.heading.costs), self.best.seconds - 1.0 - node.heading.seconds
        )
        node.seconds = node.heading.seconds + offset
        if node.seconds < self.best.seconds - 0.05:
            self.best = node
            self.pilot_ticks = self.explorer_ticks = 0

    def _is_stranded(self, node: Node, state: State) -> Work[bool]:
        """Whether the node's leg was a detour for a coin, after which `state` has lost the way onward."""
        if self.goals[node.leg].kind is not GoalKind.COIN:
            return False
        onward = next(goal for goal in self.goals[node.leg :] if goal.kind is not GoalKind.COIN)
        now = yield from find_heading(self.nav.costs(onward, state), state)
        if now is None or now.seconds < BLOCKED_SECONDS:
            return now is None
        before = next(each.state for each in node.lineage() if each.leg == node.leg)
        then = yield from find_heading(self.nav.costs(onward, before), before, LEAP_SECONDS)
        return then is not None and then.seconds < now.seconds - BLOCKED_SECONDS / 2
