"""The things that a run must touch, and the graphs and cost fields that lead to each."""

from enum import Enum, auto
from functools import cache, partial
from typing import NamedTuple

from game.sim.abilities import has_power
from game.sim.state import EventKind, State
from game.solver.graph.cost_field import CostField
from game.solver.graph.nav_graph import NavGraph
from game.solver.graph.reach_bound import ReachBound
from game.solver.graph.survey import Inventory
from game.solver.work import Work


class GoalKind(Enum):
    """The kinds of goal."""

    CHECKPOINT = auto()
    COIN = auto()
    LAP = auto()  # the finish, on any lap but the last
    FINISH = auto()


class Goal(NamedTuple):
    """Something for a run to touch."""

    kind: GoalKind
    pieces: tuple[int, ...]  # any one will do
    checkpoint: int = 0
    lap: int = 1

    def met(self, state: State) -> bool:
        """Whether a run has reached it."""
        progress = state.progress
        if self.kind is GoalKind.COIN:
            return self.pieces[0] in progress.coins
        if self.kind is GoalKind.FINISH:
            return state.finished
        if self.kind is GoalKind.LAP or progress.lap != self.lap:
            return progress.lap > self.lap
        finished_here = state.finished and not set(state.touching).isdisjoint(self.pieces)
        is_passed = progress.checkpoint >= self.checkpoint and self.checkpoint not in progress.missed
        return is_passed or finished_here


def required_goals(inventory: Inventory, state: State) -> list[Goal]:
    """The checkpoints that are still to come and then the finish, for this lap and each later one."""
    course = inventory.course
    pads: dict[int, list[int]] = {}
    for index, stage in course.names.stages.items():
        if stage > 1:
            pads.setdefault(stage, []).append(index)
    finishes = tuple(inventory.triggers[EventKind.FINISH])
    goals = []
    for lap in range(state.progress.lap, course.laps + 1):
        stages = (Goal(GoalKind.CHECKPOINT, tuple(pads[stage]), stage, lap) for stage in sorted(pads))
        goals += [goal for goal in stages if not goal.met(state)]
        goals.append(Goal(GoalKind.LAP if lap < course.laps else GoalKind.FINISH, finishes, lap=lap))
    return goals


def free_finishes(inventory: Inventory) -> tuple[int, ...]:
    """The finishes that end a run whichever checkpoints it has missed."""
    course = inventory.course
    finishes = inventory.triggers[EventKind.FINISH] if course.laps == 1 else ()
    return tuple(index for index in finishes if not course.piece(index).needs_checkpoints)


def signals_on(state: State) -> tuple[int, ...]:
    """The signals that are on, without the ticks at which they came on. Then, below 0, the delays."""
    progress = state.progress
    return *dict(progress.signals), *sorted(~button for button, _ in progress.delays)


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

    def rules_out(self, goal: Goal, state: State) -> Work[bool]:
        """Whether the reach bound shows no way to a goal, even with each power-up that it shows a way to."""
        course = self.course
        powers = frozenset(power for power in course.powers if has_power(course, state, power))
        lenders: dict[str, tuple[int, ...]] = {}
        for index in self.inventory.triggers[EventKind.POWER_UP]:
            power = course.piece(index).lends
            lenders[power] = *lenders.get(power, ()), index
        while powers != course.powers:
            for power in sorted(course.powers - powers):
                if not (yield from self.bound(lenders[power], powers).rules_out(state)):
                    powers |= {power}
                    break
            else:
                return (yield from self.bound(goal.pieces, powers).rules_out(state))
        return (yield from self.bound(goal.pieces).rules_out(state))

    def costs(self, goal: Goal, state: State) -> CostField:
        """The cost field of a goal, on a state's graph."""
        return self._costs(self.graph(state), self.bound(goal.pieces))
