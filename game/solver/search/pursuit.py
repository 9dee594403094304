"""Sees an itinerary through: the pilot leads, the explorer joins in where it sticks, and coins may go."""

from enum import Enum, auto
from math import inf

from game.courses.rng import Rng
from game.solver.graph.cost_field import BLOCKED_SECONDS
from game.solver.graph.goals import Aim, Itinerary
from game.solver.graph.survey import Work
from game.solver.search.node import Node
from game.solver.search.tree_search import Search

# Effort is counted in simulated ticks, not seconds, so that a busy machine finds the same run.
LEAD_TICKS = 5000  # for which the pilot is left alone at a sticking point
BLOCKED_LEAD_TICKS = 300  # where the way looks blocked
EXPLORER_SHARE = 5  # ticks for each of the search's, after that
PLAIN_PATIENCE_TICKS = 8000  # of exploring, where even the sketch sees no way
COIN_PATIENCE_TICKS = 24_000  # halved, thirded and so on as coins are given up
DRY_TICKS = 60_000  # with no new cell, after which there are none left to find


class SearchResult(Enum):
    WON = auto()
    OUT_OF_REACH = auto()  # even the most hopeful map shows no way
    NOTHING_NEW = auto()
    GAVE_UP = auto()


class Pursuit:
    def __init__(self, itinerary: Itinerary, patience_ticks: float = inf) -> None:
        self.itinerary = itinerary
        self.patience_ticks = patience_ticks
        start = itinerary.atlas.start
        self.search = Search(itinerary, Node(start, start.body.ground), Rng("solver"))
        self.ending = SearchResult.GAVE_UP
        self.longest_ticks = 0  # spent at any one sticking point

    @property
    def best(self) -> Node:
        """The node that meets the last goal, or else the one that has come closest."""
        return self.search.best

    @property
    def looks_clear(self) -> bool:
        """Whether the map shows a way on from the best node."""
        return self.best.bearing is not None and self.best.bearing.seconds < BLOCKED_SECONDS

    @property
    def is_under_way(self) -> bool:
        """Whether the way looks clear, and the pilot has needed no help with it yet."""
        return self.looks_clear and not self.search.rolled

    def run(self) -> Work[bool]:
        """Returns whether it won."""
        while (ending := (yield from self._try())) is not SearchResult.WON:
            if (coin := self._coin_to_skip(self.best.leg)) is None:
                break
            self.itinerary.skipped.add(coin)
            root = next(node for node in self.best.lineage() if node.leg >= coin)
            self.search = Search(self.itinerary, root.parent or root, self.search.rng)
        self.ending = ending
        return ending is SearchResult.WON

    def _try(self) -> Work[SearchResult]:
        search = self.search
        itinerary = self.itinerary
        yield from search.begin()
        doubted = set[int]()
        cells = 0
        dry_ticks = 0
        while not search.won:
            leg = search.best.leg
            looks_clear = self.looks_clear
            goal = itinerary.goals[leg]
            spent = search.flown + search.rolled
            self.longest_ticks = max(self.longest_ticks, spent)
            lead = LEAD_TICKS if looks_clear else BLOCKED_LEAD_TICKS
            if search.flown < lead + search.rolled / EXPLORER_SHARE:
                yield from search.fly()
                continue
            if not looks_clear and search.rolled > PLAIN_PATIENCE_TICKS and leg not in doubted:
                doubted.add(leg)
                rules_out = itinerary.atlas.sketch(goal.pieces).rules_out
                if (yield from rules_out(search.root.state)) and (yield from rules_out(search.best.state)):
                    return SearchResult.OUT_OF_REACH
            if len(search.archive.cells) > cells or not search.rolled:
                cells = len(search.archive.cells)
                dry_ticks = search.rolled + DRY_TICKS
            if search.rolled > dry_ticks:
                return SearchResult.NOTHING_NEW
            coin_patience = COIN_PATIENCE_TICKS / (1 if looks_clear else 5) / (1 + len(itinerary.skipped))
            if spent > (coin_patience if goal.aim is Aim.COIN else self.patience_ticks):
                return SearchResult.GAVE_UP
            yield from search.roll()
        return SearchResult.WON

    def _coin_to_skip(self, leg: int) -> int | None:
        """The coin that is due, or else the last one taken in this stage, which may have led astray."""
        goals = self.itinerary.goals
        for earlier in range(leg, -1, -1):
            if goals[earlier].aim is Aim.COIN:
                if earlier not in self.itinerary.skipped:
                    return earlier
            elif earlier < leg:
                break
        return None
