"""An optimistic graph in which any piece leads to any other, at the price of the metres it falls short.

It knows each piece only by the box round everywhere it goes. What it calls out of reach plainly is.
"""

from collections.abc import Sequence
from math import dist, inf
from typing import NamedTuple

import numpy as np

from engine.arrays import Indices
from game.sim.hanging import Hanging
from game.sim.state import EventKind, State
from game.solver.graph.best_cases import BestCases, PieceBox, gaps, shortfall
from game.solver.graph.footprints import closest_points
from game.solver.graph.places import Place
from game.solver.graph.survey import Survey
from game.solver.work import Work


class BoundEdge(NamedTuple):
    """The piece to make for from another."""

    piece: int
    to: int
    short: float  # metres in all, from here to the goal


class ReachBound:
    """Dijkstra's search over that graph, backwards from a goal's pieces and on demand."""

    def __init__(self, survey: Survey, goals: Sequence[int], powers: frozenset[str] | None = None) -> None:
        """The player is taken to have `powers` all the time. The default is all that the course has."""
        self.survey = survey
        self.goals = goals
        self._edges: list[BoundEdge] = []
        self._cases = BestCases(survey, survey.course.powers if powers is None else powers)
        self._leading_there = set[int]()  # the columns that are known to fall short by nothing
        self._work = self._search()

    def edge(self, number: int) -> Work[BoundEdge | None]:
        """The way on from the piece that is the `number`th nearest to the goal."""
        while len(self._edges) <= number:
            if next(self._work, True):
                return None
            yield
        return self._edges[number]

    def rules_out(self, state: State) -> Work[bool]:
        """Whether every way from a state to the goal falls short."""
        number = 0
        while (edge := (yield from self.edge(number))) and not edge.short:
            number += 1
        cases = self._cases
        columns = self.in_reach(state).tolist()
        # The body may be higher up a wall than any piece leads, if it has dropped from the top or the spawn.
        peak = cases.of_state(state).peak
        beside = {cases.places[column].index for column in columns if cases.climbs.get(column, inf) < peak}
        columns += [
            column for column, place in enumerate(cases.places) if place.index in (*beside, state.held)
        ]
        return self._leading_there.isdisjoint(columns)

    def in_reach(self, state: State) -> Indices:
        """The columns of the pieces that the body could get to in one flight. Ask for an edge first."""
        table = self._cases.table
        box = self._cases.of_state(state)
        return np.flatnonzero(shortfall(box, table, gaps(box, table)) == 0.0)

    def _search(self) -> Work[None]:
        """Add the edges, nearest to the goal first. Every piece counts, whatever is switched on."""
        course = self.survey.course
        inventory = self.survey.inventory
        cases = self._cases
        names = ((index, course.piece(index).leads_to) for index in inventory.triggers[EventKind.TELEPORT])
        exits = {index: course.names.ids[name] for index, name in names if name in course.names.ids}
        yield from cases.measure(self.goals, (*inventory.solids, *inventory.winds, *exits, *exits.values()))
        places = cases.places
        table = cases.table
        leads_to = np.array([exits.get(place.index, -1) for place in places])
        still = np.array([_fills_its_shape(place) for place in places])
        askew = np.array([bool(place.rest.radius or place.rest.sin * place.rest.cos) for place in places])
        cost = np.full(len(places), inf)
        cost[: len(self.goals)] = 0.0
        short = cost.copy()
        to = np.zeros(len(places), int)
        waiting = np.ones(len(places), bool)
        for _ in places:
            bridged = waiting & (short == 0.0)  # these come first, however long their flights are
            i = int(np.where(bridged if bridged.any() else waiting, cost, inf).argmin())
            place = places[i]
            waiting[i] = False
            if not short[i]:
                self._leading_there.add(i)
            is_side = i in cases.climbs
            if i >= len(self.goals) and not is_side:
                onward = to[to[i]] if places[to[i]] is place else to[i]  # past its own side
                self._edges.append(BoundEdge(place.index, places[onward].index, short[i]))
            box = PieceBox(*table[:, i].tolist())
            apart = gaps(table, box)
            close = waiting & (shortfall(table, box, apart) == 0.0)
            for j in np.flatnonzero(close & still & still[i] & (askew | askew[i]) & (apart > 1.0))[:32]:
                metres = dist(*closest_points(places[j].rest, place.rest))  # the box flatters it
                apart[j] = max(metres - cases.margin(places[j]) - cases.margin(place), 0.0)
            step = shortfall(table, box, apart)
            entrances = (leads_to == place.index) & (not is_side)
            apart[entrances] = step[entrances] = 0.0
            through = cost[i] + step + 1e-4 * apart * apart + 1e-6
            bridges = short[i] + step == 0.0
            better = np.where(bridges == (short == 0.0), through < cost, bridges)
            cost[better] = through[better]
            short[better] = short[i] + step[better]
            to[better] = i
            yield


def _fills_its_shape(place: Place) -> bool:
    """Whether a place's shape at rest is all that there is of it, at any time."""
    return not (place.piece.pace or place.piece.tilts or isinstance(place.mode, Hanging))
