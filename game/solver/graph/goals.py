"""The things that a run must touch, in order, and the guide to each."""

from enum import Enum
from functools import cache, partial
from typing import NamedTuple

from game.sim.state import EventKind, State
from game.solver.graph.bearings import bearing
from game.solver.graph.cost_field import BLOCKED_SECONDS, LEAP_SECONDS, CostField
from game.solver.graph.nav_graph import NavGraph
from game.solver.graph.reach_bound import ReachBound
from game.solver.graph.survey import Stock, Survey, Work


class Aim(Enum):
    CHECKPOINT = "checkpoint"
    COIN = "coin"
    FINISH = "finish"


class Goal(NamedTuple):
    aim: Aim
    pieces: tuple[int, ...]  # any one will do
    checkpoint: int = 0

    def met(self, state: State) -> bool:
        if self.aim is Aim.CHECKPOINT:
            finished_here = state.finished and not set(state.touching).isdisjoint(self.pieces)
            return state.progress.checkpoint >= self.checkpoint or finished_here
        return self.pieces[0] in state.progress.coins if self.aim is Aim.COIN else state.finished


def required(stock: Stock, after_checkpoint: int) -> list[Goal]:
    """The checkpoints that are still to come, then the finish."""
    pads: dict[int, list[int]] = {}
    for index, stage in stock.course.names.stages.items():
        if stage > after_checkpoint:
            pads.setdefault(stage, []).append(index)
    goals = [Goal(Aim.CHECKPOINT, tuple(pads[stage]), stage) for stage in sorted(pads)]
    return [*goals, Goal(Aim.FINISH, tuple(stock.triggers[EventKind.FINISH]))]


def signals_on(state: State) -> tuple[int, ...]:
    signals = state.progress.signals
    return tuple([signal for signal, _ in signals]) if signals else ()


class Atlas:
    """A map for each set of signals, and on it a guide to each goal. They are made when first needed."""

    def __init__(self, stock: Stock, start: State) -> None:
        self.stock = stock
        self.course = stock.course
        self.start = start
        self._networks: dict[tuple[int, ...], NavGraph] = {}
        self._guides: dict[tuple[NavGraph, Goal], CostField] = {}
        self.sketch = cache(partial(ReachBound, self.survey(start)))

    def network(self, state: State) -> NavGraph:
        if (signals := signals_on(state)) not in self._networks:
            self._networks[signals] = NavGraph(Survey(self.stock, state))
        return self._networks[signals]

    def survey(self, state: State) -> Survey:
        return self.network(state).survey

    def guide(self, goal: Goal, state: State) -> CostField:
        if (key := (self.network(state), goal)) not in self._guides:
            self._guides[key] = CostField(key[0], goal.pieces, self.sketch(goal.pieces))
        return self._guides[key]


class Itinerary:
    """Goals in order. A leg is the part of a run during which one of them is due."""

    def __init__(self, atlas: Atlas, goals: list[Goal]) -> None:
        self.atlas = atlas
        self.goals = goals
        self.skipped: set[int] = set()

    def due(self, state: State, leg: int) -> int:
        """The first goal from `leg` on that is still wanted."""
        while leg < len(self.goals) and (leg in self.skipped or self.goals[leg].met(state)):
            leg += 1
        return leg

    def guide(self, leg: int, state: State) -> CostField:
        return self.atlas.guide(self.goals[leg], state)

    def strands(self, leg: int, before: State, after: State) -> Work[bool]:
        """Whether the detour for this leg's coin has lost the way to the next required goal."""
        if self.goals[leg].aim is not Aim.COIN:
            return False
        while self.goals[leg].aim is Aim.COIN:
            leg += 1
        now = yield from bearing(self.guide(leg, after), after)
        if now is None or now.seconds < BLOCKED_SECONDS:
            return now is None
        then = yield from bearing(self.guide(leg, before), before, LEAP_SECONDS)
        return then is not None and then.seconds < now.seconds - BLOCKED_SECONDS / 2
