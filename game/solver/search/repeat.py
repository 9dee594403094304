"""Gets through a hard stage as an earlier lap did, so that it is searched only once.

The body stops a run-up behind a point of the earlier run, and waits for the moving pieces to be as they were.
It then passes that point at the same speed, to within millimetres, and so the same commands work.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise
from math import dist, hypot, lcm
from typing import NamedTuple

from game.sim.command import Command, steer
from game.sim.laps import stage_of_run
from game.sim.physics import TICK_SECONDS
from game.sim.rules import LATEST
from game.sim.state import State
from game.solver.graph.goals import Goal, NavCache
from game.solver.search.moves import Dash, Move, is_fatal, play, replay, retrace
from game.solver.search.node import Node
from game.solver.search.shorten import smoothed
from game.solver.work import Work

MOST_TRIES = 6
SETTLING_TICKS = 30  # to stop on a spot
LONGEST_WAIT_TICKS = 1800


class StageRun(NamedTuple):
    """A run through one stage."""

    states: list[State]  # before each command
    commands: list[Command]
    cycle: int  # the ticks after which the pieces on its way are as they were


class Repeater:
    """Keeps the first run through each stage that it is asked for, and plays it again on later laps."""

    def __init__(self, nav: NavCache) -> None:
        self.nav = nav
        self._runs: dict[tuple[int, ...], StageRun] = {}

    def repeated(self, stuck: Node, goal: Goal) -> Work[Node | None]:
        """A node that meets the goal, and branches from the run to `stuck`. None if no try comes off."""
        course = self.nav.course
        stage = stage_of_run(course, stuck.state)
        nodes = stuck.lineage()
        if goal.pieces not in self._runs:
            earlier = stage - len(course.checkpoints)
            steps = [
                node for before, node in pairwise(nodes) if stage_of_run(course, before.state) == earlier
            ]
            if not steps:
                return None
            self._runs[goal.pieces] = yield from self._stage_run(steps)
        run = self._runs[goal.pieces]
        starts = [node for node in nodes if stage_of_run(course, node.state) == stage]
        for node, point in islice(self._meetings(starts, run), MOST_TRIES):
            if child := (yield from self._follow(node, run, point, goal)):
                return child
        return None

    def _stage_run(self, steps: list[Node]) -> Work[StageRun]:
        """The smoothed run that some nodes make, one after another."""
        assert steps[0].parent
        root = end = replace(steps[0].parent, parent=None, commands=[], explored=False)
        for step in steps:
            end = replace(step, parent=end)
        commands = (yield from smoothed(self.nav, end)).run()
        states = [root.state, *(state for state, _ in replay(self.nav.course, root.state, commands[:-1]))]
        cycles = {cycle for step in steps for cycle in self.nav.graph(step.state).cycles(step.piece)}
        return StageRun(states, commands, common_cycle(cycles))

    def _meetings(self, nodes: list[Node], run: StageRun) -> Iterator[tuple[Node, int]]:
        """For each floor that both runs stood on, the first and last nodes there, with points to join at."""
        for ground, group in groupby(nodes, key=lambda node: node.state.body.ground):
            points = [number for number, state in enumerate(run.states) if state.body.ground == ground]
            first, *rest = group
            for node in (first, *rest[-1:]) if ground is not None and points else ():
                yield node, min(points, key=lambda n: dist(run.states[n].body.position, node.position))
                yield node, points[len(points) // 2]

    def _follow(self, node: Node, run: StageRun, point: int, goal: Goal) -> Work[Node | None]:
        """Join the earlier run at a point, and follow it to the goal."""
        move = joining(node.state, run.states[point:], run.commands[point:], self.nav.speed, run.cycle)
        child = node.branch()
        for command, state, events in play(self.nav.course, node.state, move):
            child.advance(command, state, events)
            if goal.met(state) and not is_fatal(events):
                return child
            if state.tick % 16 == 0:
                yield
        return None


def common_cycle(cycles: Collection[int]) -> int:
    """The ticks after which pieces with these cycles are as they were, or if that is long, the slowest."""
    return lcm(*cycles) if lcm(*cycles) < LONGEST_WAIT_TICKS else max(cycles)


def joining(
    start: State,
    states: Sequence[State],
    commands: Sequence[Command],
    speed: float,
    cycle: int,
    wait: int = 0,
) -> Move:
    """A move that lines up behind the first of some states, runs up to it, and goes on with their commands.

    It waits for at least `wait` ticks, and then until it is a whole number of cycles behind them.
    """
    x, _, z = states[0].body.position
    vx, _, vz = states[0].body.velocity
    ticks = LATEST.speed_up_ticks
    pace = hypot(vx, vz) or speed
    seconds = sum(min(speed * (n + 1) / ticks / pace, 1.0) for n in range(ticks)) * TICK_SECONDS
    spot = x - vx * seconds, z - vz * seconds
    walk = round(dist(spot, start.body.position[::2]) / speed / TICK_SECONDS)
    ready = start.tick + max(walk + SETTLING_TICKS, wait)
    set_off = ready + (states[0].tick - ticks - ready) % cycle
    approach = Dash(lambda _: spot, speed, set_off)
    again = retrace(states, commands, speed)

    def move(state: State) -> Command | None:
        if state.tick < set_off:
            return approach(state)
        if state.tick < set_off + ticks:
            return steer(vx / speed, vz / speed)
        return again(state) if state.tick < set_off + ticks + len(commands) else None

    return move
