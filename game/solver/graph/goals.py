"""The things that a run must touch, and the graphs and cost fields that lead to each."""

from enum import Enum, auto
from functools import cache, partial
from typing import NamedTuple

from game.sim.state import EventKind, State
from game.solver.graph.cost_field import CostField
from game.solver.graph.nav_graph import NavGraph
from game.solver.graph.reach_bound import ReachBound
from game.solver.graph.survey import Inventory


class GoalKind(Enum):
    """The kinds of goal."""

    CHECKPOINT = auto()
    COIN = auto()
    FINISH = auto()


class Goal(NamedTuple):
    """Something for a run to touch."""

    kind: GoalKind
    pieces: tuple[int, ...]  # any one will do
    checkpoint: int = 0

    def met(self, state: State) -> bool:
        """Whether a run has reached it."""
        if self.kind is GoalKind.CHECKPOINT:
            finished_here = state.finished and not set(state.touching).isdisjoint(self.pieces)
            return state.progress.checkpoint >= self.checkpoint or finished_here
        return self.pieces[0] in state.progress.coins if self.kind is GoalKind.COIN else state.finished


def required_goals(inventory: Inventory, state: State) -> list[Goal]:
    """The checkpoints that are still to come, then the finish."""
    pads: dict[int, list[int]] = {}
    for index, stage in inventory.course.names.stages.items():
        if stage > state.progress.checkpoint:
            pads.setdefault(stage, []).append(index)
    goals = [Goal(GoalKind.CHECKPOINT, tuple(pads[stage]), stage) for stage in sorted(pads)]
    return [*goals, Goal(GoalKind.FINISH, tuple(inventory.triggers[EventKind.FINISH]))]


def signals_on(state: State) -> tuple[int, ...]:
    """The signals that are on, without the ticks at which they came on."""
    return tuple(dict(state.progress.signals))


class NavCache:
    """For searches from one start: a graph for each set of signals, and on it a cost field for each goal."""

    def __init__(self, inventory: Inventory, start: State) -> None:
        self.inventory = inventory
        self.course = inventory.course
        self.speed = self.course.physics.speed
        self.start = start
        self._graphs: dict[object, NavGraph] = {}
        self._costs = cache(CostField)
        self.bound = cache(partial(ReachBound, self.graph(start)))  # takes a goal's pieces

    def graph(self, state: State) -> NavGraph:
        """The graph of the course as a state's signals leave it."""
        signals = signals_on(state)
        if signals not in self._graphs:
            self._graphs[signals] = NavGraph(self.inventory, state)
        return self._graphs[signals]

    def costs(self, goal: Goal, state: State) -> CostField:
        """The cost field of a goal, on a state's graph."""
        return self._costs(self.graph(state), self.bound(goal.pieces))
