"""Runs a search to its end: the pilot leads, the explorer joins in where it sticks, and coins may go."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial
from math import inf

from game.sim.command import Command
from game.solver.graph.goals import Goal, GoalKind, NavCache, free_finishes, required_goals
from game.solver.graph.headings import find_heading
from game.solver.graph.hops import BLOCKED_SECONDS
from game.solver.search.repeat import Repeater
from game.solver.search.shorten import smoothed
from game.solver.search.tree_search import TreeSearch
from game.solver.work import Work

# Effort is counted in simulated ticks, not seconds, so that a busy machine finds the same run.
LEAD_TICKS = 5000  # for which the pilot is left alone at a sticking point
BLOCKED_LEAD_TICKS = 300  # where the way looks blocked
EXPLORER_SHARE = 5  # ticks for each of the pilot's, after that
BOUND_CHECK_TICKS = 8000  # of exploring a blocked way, after which the reach bound may rule it out
STAGE_PATIENCE_TICKS = 15_000  # for a checkpoint that may be left out, or one that has been reached before
COIN_PATIENCE_TICKS = 24_000  # halved, thirded and so on as coins are given up
EXHAUSTED_TICKS = 60_000  # with no new cell, after which there are none left to find


class SearchResult(Enum):
    """Why a search ended."""

    WON = auto()
    OUT_OF_REACH = auto()  # even the reach bound shows no way
    NOTHING_NEW = auto()
    GAVE_UP = auto()


@dataclass
class RouteFinder(TreeSearch):
    """A tree search that shares out its effort, and gives up after `patience_ticks` at one sticking point."""

    patience_ticks: float = inf
    result = SearchResult.GAVE_UP
    longest_ticks = 0  # spent at any one sticking point

    @property
    def looks_clear(self) -> bool:
        """Whether the graph shows a way on from the best node."""
        return self.best.heading is not None and self.best.heading.seconds < BLOCKED_SECONDS

    def run(self) -> Work[bool]:
        """Search, leaving out each coin that stops it. Returns whether it won."""
        while True:
            self.result = yield from self._search()
            coin = None if self.won else self._coin_to_skip()
            if coin is None:
                return self.won
            self.skipped.add(coin)
            root = next(node for node in self.best.lineage() if node.leg >= coin)
            self.restart(root.parent or root)

    def _search(self) -> Work[SearchResult]:
        yield from self.evaluate(self.root)
        self.archive.keep(self.root, self.archive.slot(self.root))
        bound_checked = set[int]()  # legs
        repeated = set[int]()
        cells = exhausted_at = 0
        while not self.won:
            leg = self.best.leg
            looks_clear = self.looks_clear
            goal = self.goals[leg]
            explored = self.explorer_ticks
            spent = self.pilot_ticks + explored
            self.longest_ticks = max(self.longest_ticks, spent)
            if goal.lap > self.root.state.progress.lap and spent > BLOCKED_LEAD_TICKS and leg not in repeated:
                repeated.add(leg)
                yield from self._repeat(goal)
                continue
            lead = LEAD_TICKS if looks_clear else BLOCKED_LEAD_TICKS
            if self.pilot_ticks < lead + explored / EXPLORER_SHARE:
                yield from self.try_pilot()
                continue
            if not looks_clear and explored > BOUND_CHECK_TICKS and leg not in bound_checked:
                bound_checked.add(leg)
                rules_out = partial(self.nav.rules_out, goal)
                if (yield from rules_out(self.root.state)) and (yield from rules_out(self.best.state)):
                    return SearchResult.OUT_OF_REACH
            if len(self.archive.cells) > cells or not explored:
                cells = len(self.archive.cells)
                exhausted_at = explored + EXHAUSTED_TICKS
            if explored > exhausted_at:
                return SearchResult.NOTHING_NEW
            coin_patience = COIN_PATIENCE_TICKS / (1 if looks_clear else 5) / (1 + len(self.skipped))
            if spent > (coin_patience if goal.kind is GoalKind.COIN else self.patience_ticks):
                return SearchResult.GAVE_UP
            yield from self.try_explorer()
        return SearchResult.WON

    @cached_property
    def _repeater(self) -> Repeater:
        return Repeater(self.nav)

    def _repeat(self, goal: Goal) -> Work[None]:
        """Try to reach the goal as the lap before did."""
        if node := (yield from self._repeater.repeated(self.best, goal)):
            yield from self.evaluate(node)
            if node.seconds < inf:
                self.archive.keep(node, self.archive.slot(node))

    def _coin_to_skip(self) -> int | None:
        """The leg of the coin that is due, or else of this stage's last, which may have led astray."""
        for leg in range(self.best.leg, -1, -1):
            if self.goals[leg].kind is GoalKind.COIN:
                if leg not in self.skipped:
                    return leg
            elif leg < self.best.leg:
                break
        return None


class AnyOrderFinder(RouteFinder):
    """A search that must pass every stage, in any order. It tries another after a point of no return."""

    def run(self) -> Work[bool]:
        patience = self.patience_ticks
        self.patience_ticks = STAGE_PATIENCE_TICKS
        tried = []
        while not (yield from super().run()) and self.result is not SearchResult.OUT_OF_REACH:
            tried.append(self.goals)
            stages = yield from self._better_order()
            ranks = {stage: rank for rank, stage in enumerate((*stages, 0))}
            goals = sorted(self.goals, key=lambda goal: (goal.lap, ranks[goal.checkpoint]))
            if goals in tried:
                self.patience_ticks = patience
                return (yield from super().run())
            self.goals = goals
            self.restart(self.root)
        return self.won

    def _better_order(self) -> Work[list[int]]:
        """The stages, with the goal that is due put after the last one from which the way to it is clear."""
        stages = list(dict.fromkeys(goal.checkpoint for goal in self.goals if goal.checkpoint))
        due = self.goals[self.best.leg]
        starts = {node.leg: node.state for node in reversed(self.best.lineage())}  # the latest leg first
        for leg, state in starts.items():
            goal = self.goals[leg]
            heading = yield from find_heading(self.nav.costs(due, state), state, BLOCKED_SECONDS)
            if goal.lap != due.lap or not (heading and heading.seconds < BLOCKED_SECONDS):
                continue
            if goal is not due and goal.checkpoint:
                rank = stages.index(goal.checkpoint)
                if due.checkpoint:
                    stages.insert(rank, stages.pop(stages.index(due.checkpoint)))
                else:  # the finish stays last, so the stage that leads to it goes next to it
                    stages.append(stages.pop(rank - 1))
            break
        return stages


def finders_to_finish(nav: NavCache) -> list[RouteFinder]:
    """The searches for the finish, to be run in turn until one wins."""
    goals = required_goals(nav.inventory, nav.start)
    if nav.course.ordered or len(goals) == 1:
        return [RouteFinder(nav, goals)]
    finishes = free_finishes(nav.inventory)
    if not finishes:
        return [AnyOrderFinder(nav, goals)]
    # Where any checkpoint may be skipped, a run that passes them all is welcome but not needed.
    straight = goals[-1]._replace(pieces=finishes)
    return [RouteFinder(nav, goals, STAGE_PATIENCE_TICKS), RouteFinder(nav, [straight])]


def first_win(finders: list[RouteFinder]) -> Work[list[Command] | None]:
    """The smoothed run of the first search that wins, if any does."""
    for finder in finders:
        if (yield from finder.run()):
            return (yield from smoothed(finder.nav, finder.best)).run()
    return None
