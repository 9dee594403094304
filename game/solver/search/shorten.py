"""Makes a run more direct: the same waypoints, with the best of many straight dashes between them.

The run's own state stays among the choices at every waypoint, so the result is never worse.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from game.courses.rng import Rng
from game.sim.command import IDLE, Command
from game.sim.physics import TICK_SECONDS
from game.sim.rules import LATEST
from game.sim.state import EventKind, State
from game.solver.graph.goals import Atlas, signals_on
from game.solver.graph.survey import Work
from game.solver.search.moves import Dash, Move, after, foothold, is_fatal, play, retrace, riding
from game.solver.search.node import Node

SPACING_TICKS = 16
WIDTH = 3  # states kept at a waypoint, beside the run's own and the one most like it
NEAR_METRES = 0.35
TURN_TICKS, JUMP_TICKS = 3, 8  # the time worth losing to be rid of a sharp turn, or of a jump
LANDMARKS = set(EventKind) - {EventKind.JUMP, EventKind.LAND, EventKind.RELEASE, EventKind.OUT_OF_ORDER}


class Candidate(NamedTuple):
    cost: float  # in ticks
    node: Node


class Waypoint(NamedTuple):
    own: Candidate
    states: list[State]  # since the waypoint before, that one's included
    event: tuple[EventKind, int | None] | None  # that marks it. Without one, it is a position.
    choices: list[Candidate]


class Shortening:
    """One pass. With `haste` only time counts; without, so does looking calm."""

    def __init__(self, atlas: Atlas, rng: Rng, tries: int, haste: bool) -> None:
        self.atlas = atlas
        self.course = atlas.course
        self.rng = rng
        self.tries = tries
        self.haste = haste
        self.waypoints: list[Waypoint] = []

    def run(self, end: Node) -> Work[Node]:
        yield from self._mark_out(end.lineage())
        root = self.waypoints[0].own.node.state
        firsts = {(root.body.ground, _achieved(root)): self.waypoints[0]}  # on each piece
        for number, waypoint in enumerate(self.waypoints[1:], 1):
            own = waypoint.own.node
            before = self.waypoints[number - 1]
            for choice in before.choices[1:]:
                for wait in dict.fromkeys((0, self._lead(choice.node, before.own.node))):
                    follow = retrace(waypoint.states, own.commands, self.course.physics.speed)
                    yield from self._try(choice, after(choice.node.state.tick + wait, follow), number)
            nearby = self.waypoints[max(number - 3, 0) : number + 2]
            rough = self.haste or any(each.own.node.explored for each in nearby)
            first = firsts.setdefault((own.state.body.ground, _achieved(own.state)), waypoint)
            if rough and own.state.body.ground is not None and first is not waypoint:
                yield from self._walk(min(first.choices, key=lambda choice: choice.cost), number)
            for _ in range(self.tries * rough):
                back = self.rng.pick((1, 1, 2, 2, 3, 4, 6, 9, 14, 24))
                choice = self.rng.pick(self.waypoints[max(number - back, 0)].choices)
                yield from self._try(choice, self._dash(choice.node, number), number)
            self._prune(number, WIDTH if rough else 1)
        return min(self.waypoints[-1].choices, key=lambda choice: choice.cost).node

    def _mark_out(self, lineage: list[Node]) -> Work[None]:
        own = Candidate(0.0, lineage[0])
        states = [own.node.state]
        commands = list[Command]()
        piece = own.node.piece
        rough = False
        self.waypoints.append(Waypoint(own, states[:], None, [own]))
        for node in lineage[1:]:
            script = iter(node.commands)
            for command, state, events in play(self.course, states[-1], lambda _: next(script, None)):  # noqa: B023
                states.append(state)
                commands.append(command)
                piece = foothold(events, piece)
                rough = rough or node.explored
                marks = [(event.kind, event.piece) for event in events if event.kind in LANDMARKS]
                if marks or len(commands) == SPACING_TICKS or state.tick == lineage[-1].state.tick:
                    child = Node(state, piece, own.node, commands, explored=rough)
                    own = Candidate(own.cost + self._cost(child), child)
                    self.waypoints.append(Waypoint(own, states, marks[-1] if marks else None, [own]))
                    states = [state]
                    commands = []
                    rough = False
                    yield

    def _cycle(self, node: Node) -> int:
        return self.atlas.survey(node.state).longest_cycle(node.piece)

    def _lead(self, node: Node, own: Node) -> int:
        """The wait that would put it back in step with the run, as far as nearby pieces are concerned."""
        cycle = self._cycle(own)
        ahead = own.state.tick - node.state.tick - LATEST.speed_up_ticks // 2
        return ahead % cycle if cycle and ahead > 0 and node.state.supported else 0

    def _walk(self, choice: Candidate, number: int) -> Work[None]:
        """Straight across a piece, in place of all that the run did since it first stood there."""
        start = choice.node.state
        own = self.waypoints[number].own.node
        speed = self.course.physics.speed
        ticks = round(dist(start.body.position, own.state.body.position) / (speed * TICK_SECONDS))
        for wait in dict.fromkeys((0, max(self._lead(choice.node, own) - ticks, 0))):
            walk = Dash(riding(self.course, own.state), speed, start.tick + wait + ticks + 20, stops=True)
            yield from self._try(choice, after(start.tick + wait, walk), number)

    def _dash(self, node: Node, number: int) -> Move:
        rng = self.rng
        state = node.state
        speed = self.course.physics.speed
        loose = self.waypoints[number].event is not None and rng.between(0, 1) < 0.7
        end = self.waypoints[min(number + loose * rng.pick((0, 0, 1, 2)), len(self.waypoints) - 1)].own.node
        (x, y, z) = end.state.body.position
        spread = loose * rng.pick((0.3, 1.0, 2.0))
        point = x + rng.between(-spread, spread), y, z + rng.between(-spread, spread)
        ticks = round(dist(point[::2], state.body.position[::2]) / (speed * TICK_SECONDS))
        tick = state.tick + rng.pick(
            (0, 0, 0, rng.integer(0, self._lead(node, self.waypoints[number].own.node)))
        )
        jump_tick = rng.pick((-1, tick + rng.integer(0, ticks), tick + max(ticks - rng.integer(10, 60), 0)))
        mark = riding(self.course, end.state, point)
        edge_ticks = rng.pick((0, 1, LATEST.coyote_ticks))
        return after(tick, Dash(mark, speed, tick + ticks + 150, jump_tick, edge_ticks, stops=True))

    def _try(self, choice: Candidate, move: Move, number: int) -> Work[None]:
        waypoint = self.waypoints[number]
        commands = []
        piece = choice.node.piece
        goal = waypoint.own.node.state
        start = choice.node.state
        mark = riding(self.course, goal)
        lowest = min(start.body.position[1], goal.body.position[1]) - 3.0
        for command, state, events in play(self.course, start, move):
            commands.append(command)
            if state.tick % 16 == 0:
                yield
            if state.tick > goal.tick + 4 or state.body.position[1] < lowest or (events and is_fatal(events)):
                return
            there = state.finished or any((event.kind, event.piece) == waypoint.event for event in events)
            if not there and (waypoint.event is None or goal.body.ground is not None):
                there = _alike(state, goal) and dist(mark(state.tick), state.body.position[::2]) < NEAR_METRES
            piece = foothold(events, piece) if events else piece
            if there and _achieved(state) == _achieved(goal) and state.progress.coins >= goal.progress.coins:
                node = Node(state, piece, choice.node, commands, explored=waypoint.own.node.explored)
                waypoint.choices.append(Candidate(choice.cost + self._cost(node), node))
                return
            if state.finished:
                return

    def _prune(self, number: int, width: int) -> None:
        own, _, _, choices = self.waypoints[number]
        onward = self.waypoints[min(number + 2, len(self.waypoints) - 1)].own.node.state.body.position
        stride = self.course.physics.speed * TICK_SECONDS
        ranked = sorted(choices[1:], key=lambda c: c.cost + dist(c.node.state.body.position, onward) / stride)
        goal = own.node.state
        cycle = self._cycle(own.node) or 1

        def unlikeness(choice: Candidate) -> float:
            body = choice.node.state.body
            ahead = goal.tick - choice.node.state.tick
            apart = dist(body.position, goal.body.position) + dist(body.velocity, goal.body.velocity) / 20
            return apart / stride + min(ahead % cycle, -ahead % cycle) - ahead / 50

        # The one that is most like the run's own is the likeliest to manage what that does next.
        choices[1:] = *ranked[:width], *sorted(ranked[width:], key=unlikeness)[:1]

    def _cost(self, node: Node) -> float:
        before: Sequence[Command] = node.parent.commands[-1:] if node.parent else ()
        fuss = sum(
            TURN_TICKS * (a.x * b.x + a.z * b.z < 0 or (a == IDLE) != (b == IDLE)) + JUMP_TICKS * b.jump
            for a, b in pairwise((*before, *node.commands))
        )
        return len(node.commands) + fuss / (100 if self.haste else 1)


def _alike(state: State, goal: State) -> bool:
    body = state.body
    other = goal.body
    if body.ground != other.ground or state.held != goal.held:
        return False
    rise = body.position[1] - other.position[1]
    faster = body.velocity[1] - other.velocity[1]
    return body.ground is not None or (abs(rise) < NEAR_METRES and abs(faster) < 2.0)


def _achieved(state: State) -> object:
    return state.progress.checkpoint, signals_on(state), state.finished
