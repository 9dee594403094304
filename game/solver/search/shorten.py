"""Makes a run more direct: the same waypoints, with the best of many straight dashes between them.

The run's own node stays among the choices at every waypoint, so the result is never worse.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import dist
from typing import NamedTuple

from game.courses.rng import Rng
from game.sim.abilities import has_power, loans
from game.sim.command import IDLE
from game.sim.physics import TICK_SECONDS
from game.sim.rules import LATEST
from game.sim.state import JUMPS, EventKind, State
from game.sim.step import step
from game.solver.graph.goals import NavCache, signals_on
from game.solver.search.moves import Dash, Move, is_fatal, play, retrace, riding
from game.solver.search.node import Node
from game.solver.work import Work

SMOOTHING_TRIES = 5, 8  # at each waypoint, pass by pass
SPACING_TICKS = 16
WIDTH = 3  # nodes kept at a waypoint, beside the run's own and the one most like it
NEAR_METRES = 0.35
TURN_TICKS = 3  # the time worth losing to be rid of a sharp turn
JUMP_TICKS = 8  # and to be rid of a jump or a dive
# What a run need not do again to be as good. Any other event marks a waypoint.
MINOR_EVENTS = frozenset(
    (
        *JUMPS,
        EventKind.DIVE,
        EventKind.ROLL,
        EventKind.WALL_SLIDE,
        EventKind.LAND,
        EventKind.RELEASE,
        EventKind.SIGNAL,
        EventKind.POWER_DOWN,
        EventKind.OUT_OF_ORDER,
        EventKind.SHUT,
    )
)


class Waypoint(NamedTuple):
    """A point on the run, and the nodes that have been found to get there."""

    own: Node
    states: list[State]  # since the waypoint before, that one's included
    event: tuple[EventKind, int | None] | None  # that marks it. Without one, it is a position.
    choices: list[Node]  # the run's own comes first


def smoothed(nav: NavCache, end: Node) -> Work[Node]:
    """The end of a run like this one, without the explorer's wandering."""
    if any(node.explored for node in end.lineage()):
        rng = Rng("smooth")
        for tries in SMOOTHING_TRIES:
            end = yield from Shortener(nav, rng, tries).run(end)
    return end


@dataclass
class Shortener:
    """One pass over a run."""

    nav: NavCache
    rng: Rng
    tries: int  # at each waypoint
    fast: bool = False  # whether only time counts. Otherwise so does looking calm.

    def run(self, end: Node) -> Work[Node]:
        """The end of the best run that the pass finds."""
        self._stride = self.nav.speed * TICK_SECONDS
        waypoints = self._waypoints = yield from self._cut_up(end)
        root = waypoints[0].own.state
        firsts = {(root.body.ground, _achieved(root)): waypoints[0]}  # on each piece
        for number, (before, waypoint) in enumerate(pairwise(waypoints), 1):
            own = waypoint.own
            for node in before.choices[1:]:
                for wait in dict.fromkeys((0, self._wait_for(node, before.own))):
                    follow = retrace(waypoint.states, own.commands, self.nav.speed)
                    yield from self._try(node, wait, follow, waypoint)
            nearby = waypoints[max(number - 3, 0) : number + 2]
            rough = self.fast or any(each.own.explored for each in nearby)
            first = firsts.setdefault((own.state.body.ground, _achieved(own.state)), waypoint)
            if rough and own.state.body.ground is not None and first is not waypoint:
                yield from self._walk(_cheapest(first), waypoint)
            for _ in range(self.tries * rough):
                back = self.rng.pick((1, 1, 2, 2, 3, 4, 6, 9, 14, 24))
                yield from self._dash(self.rng.pick(waypoints[max(number - back, 0)].choices), number)
            self._prune(waypoint, self._own(number + 2), WIDTH if rough else 1)
        return _cheapest(waypoints[-1])

    def _cut_up(self, end: Node) -> Work[list[Waypoint]]:
        """The run's waypoints: one at each event that matters, and more between."""
        root, *nodes = end.lineage()
        waypoints = [Waypoint(root, [], None, [root])]
        own = root.branch()
        states = [own.state]
        for node in nodes:
            for command in node.commands:
                state, events = step(self.nav.course, own.state, command)
                own.advance(command, state, events)
                own.explored |= node.explored
                states.append(state)
                marks = [(kind, piece) for kind, _, piece in events if kind not in MINOR_EVENTS]
                if marks or len(own.commands) == SPACING_TICKS or state.tick == end.state.tick:
                    self._add_cost(own, waypoints[-1].own)
                    waypoints.append(Waypoint(own, states, marks[-1] if marks else None, [own]))
                    own = own.branch()
                    states = [state]
                    yield
        return waypoints

    def _own(self, number: int) -> Node:
        """The run's own node at a waypoint, or at the last if there are not so many."""
        return self._waypoints[min(number, len(self._waypoints) - 1)].own

    def _wait_for(self, node: Node, own: Node) -> int:
        """The wait that would put a node back in step with the run, as far as nearby pieces are concerned."""
        cycle = own.longest_cycle(self.nav)
        ahead = own.state.tick - node.state.tick - LATEST.speed_up_ticks // 2
        return ahead % cycle if cycle and ahead > 0 and node.state.supported else 0

    def _walk(self, node: Node, waypoint: Waypoint) -> Work[None]:
        """Try going straight across a piece, in place of all that the run did since it first stood there."""
        own = waypoint.own
        destination = riding(self.nav.course, own.state)
        ticks = round(dist(node.position, own.position) / self._stride)
        for wait in dict.fromkeys((0, max(self._wait_for(node, own) - ticks, 0))):
            walk = Dash(destination, self.nav.speed, node.state.tick + wait + ticks + 20)
            yield from self._try(node, wait, walk, waypoint)

    def _dash(self, node: Node, number: int) -> Work[None]:
        """Try a random dash to a waypoint. Where an event marks it, the aim may be to one side or beyond."""
        rng = self.rng
        waypoint = self._waypoints[number]
        loose = waypoint.event is not None and rng.between(0, 1) < 0.7
        end = self._own(number + loose * rng.pick((0, 0, 1, 2)))
        x, y, z = end.position
        spread = loose * rng.pick((0.3, 1.0, 2.0))
        point = x + rng.between(-spread, spread), y, z + rng.between(-spread, spread)
        ticks = round(dist(point[::2], node.position[::2]) / self._stride)
        wait = rng.pick((0, 0, 0, rng.integer(0, self._wait_for(node, waypoint.own))))
        tick = node.state.tick + wait
        jump_tick = rng.pick((-1, tick + rng.integer(0, ticks), tick + max(ticks - rng.integer(10, 60), 0)))
        edge_ticks = rng.pick((0, 1, LATEST.coyote_ticks))
        destination = riding(self.nav.course, end.state, point)
        dash = Dash(destination, self.nav.speed, tick + ticks + 150, jump_tick, edge_ticks)
        dash.add_random_moves(self.nav.course.powers, tick, rng)
        return self._try(node, wait, dash, waypoint)

    def _try(self, node: Node, wait: int, move: Move, waypoint: Waypoint) -> Work[None]:
        """Wait and then play a move. If it gets to the waypoint in time, it joins the choices there."""
        own = waypoint.own
        goal = own.state
        goal_xz = riding(self.nav.course, goal)
        lowest = min(node.position[1], own.position[1]) - 3.0
        child = node.branch(own.explored)
        for command, state, events in play(
            self.nav.course, node.state, lambda state: IDLE if len(child.commands) < wait else move(state)
        ):
            child.advance(command, state, events)
            if state.tick % 16 == 0:
                yield
            if state.tick > goal.tick + 4 or child.position[1] < lowest or is_fatal(events):
                return
            there = state.finished or any((kind, piece) == waypoint.event for kind, _, piece in events)
            if not there and (waypoint.event is None or goal.body.ground is not None):
                there = _alike(state, goal) and dist(goal_xz(state.tick), child.position[::2]) < NEAR_METRES
            if there and _achieved(state) == _achieved(goal) and self._has_as_much(state, goal):
                self._add_cost(child, node)
                waypoint.choices.append(child)
                return
            if state.finished:
                return

    def _has_as_much(self, state: State, goal: State) -> bool:
        """Whether a state has every coin and power that the run had, and every move in the air left."""
        course = self.nav.course
        air = state.body.air
        return (
            state.progress.coins >= goal.progress.coins
            and all(has_power(course, state, loan.power) for loan in loans(course, goal))
            and air.double_jumped <= goal.body.air.double_jumped
            and air.dived <= goal.body.air.dived
        )

    def _prune(self, waypoint: Waypoint, onward: Node, width: int) -> None:
        """Keep only the `width` choices that look best for going onward, and one more."""
        own, _, _, choices = waypoint
        ranked = sorted(
            choices[1:], key=lambda node: node.cost + dist(node.position, onward.position) / self._stride
        )
        cycle = own.longest_cycle(self.nav) or 1

        def unlikeness(node: Node) -> float:
            ahead = own.state.tick - node.state.tick
            speed_difference = dist(node.state.body.velocity, own.state.body.velocity)
            apart = dist(node.position, own.position) + speed_difference / 20
            return apart / self._stride + min(ahead % cycle, -ahead % cycle) - ahead / 50

        # The one that is most like the run's own is the likeliest to manage what that does next.
        choices[1:] = ranked[:width] + sorted(ranked[width:], key=unlikeness)[:1]

    def _add_cost(self, node: Node, parent: Node) -> None:
        """Set a node's cost: its parent's, with its own ticks, sharp turns and jumps."""
        penalty = sum(
            TURN_TICKS * (a.x * b.x + a.z * b.z < 0 or (a == IDLE) != (b == IDLE))
            + JUMP_TICKS * (b.jump + b.dive)
            for a, b in pairwise(parent.commands[-1:] + node.commands)
        )
        node.cost = parent.cost + (len(node.commands) + penalty / (100 if self.fast else 1))


def _cheapest(waypoint: Waypoint) -> Node:
    return min(waypoint.choices, key=lambda node: node.cost)


def _alike(state: State, goal: State) -> bool:
    """Whether two bodies have the same support, or in the air much the same height and rise."""
    body = state.body
    other = goal.body
    if body.ground != other.ground or state.held != goal.held:
        return False
    higher = body.position[1] - other.position[1]
    faster = body.velocity[1] - other.velocity[1]
    return body.ground is not None or (abs(higher) < NEAR_METRES and abs(faster) < 2.0)


def _achieved(state: State) -> object:
    progress = state.progress
    return progress.lap, progress.checkpoint, progress.missed, signals_on(state), state.finished
