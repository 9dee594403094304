"""An optimistic graph in which any piece leads to any other, at the price of the metres it falls short.

It knows each piece only by the box round everywhere it goes. What it calls out of reach plainly is.
"""

from collections.abc import Sequence
from math import dist, hypot, inf
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Indices
from engine.geometry import Bounds, bounds_of
from engine.tilted import ZERO
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICK_SECONDS, TOP_FALL_SPEED
from game.sim.rules import LATEST
from game.sim.state import EventKind, State
from game.solver.graph.footprints import closest_points
from game.solver.graph.jumps import active_boost, leeway
from game.solver.graph.places import Place
from game.solver.graph.survey import Survey
from game.solver.work import Work

HEIGHT_WEIGHT = 3.0  # a metre too high is as bad as this many too far

Table = Floats  # a row for each field of `PieceBox`, and a column for each piece


class PieceBox(NamedTuple):
    """A piece at its best: the box round everywhere it goes, and the best jump from it."""

    low_x: float
    entry: float  # the lowest that the feet can be, and still get on to it
    low_z: float
    high_x: float
    top: float
    high_z: float
    launch: float
    speed: float
    leeway: float


class BoundEdge(NamedTuple):
    """The piece to make for from another."""

    piece: int
    to: int
    short: float  # metres in all, from here to the goal


class ReachBound:
    """Dijkstra's search over that graph, backwards from a goal's pieces and on demand."""

    def __init__(self, survey: Survey, goals: Sequence[int]) -> None:
        self.survey = survey
        self.physics = survey.physics
        self.goals = goals
        self._edges: list[BoundEdge] = []
        self._places: list[Place] = []
        self._table: Table = np.empty((len(PieceBox._fields), 0))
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
        leading_there = list[int]()
        while edge := (yield from self.edge(len(leading_there))):
            if edge.short:
                break
            leading_there.append(edge.piece)
        return {*self.goals, *leading_there}.isdisjoint(self._places[i].index for i in self.in_reach(state))

    def in_reach(self, state: State) -> Indices:
        """The columns of the pieces that the body could get to in one jump. Ask for an edge first."""
        body = state.body
        launch = self.physics.jump if body.coyote_ticks or state.supported else body.velocity[1]
        speed = self.physics.speed * active_boost(body) + hypot(*body.drift)
        box = self._box(bounds_of(body.position), launch, speed, BODY_RADIUS)
        return np.flatnonzero(self._shortfall(box, self._table, _gaps(box, self._table)) == 0.0)

    def _measure(self, indexes: Sequence[int]) -> Work[None]:
        """Fill the table: each piece at its best, with any boost that could last until it."""
        survey = self.survey
        places = self._places
        best_launch = survey.inventory.launch
        carry = wind_x = wind_z = 0.0
        for index in dict.fromkeys(indexes):
            place = survey.place(index)
            places.append(place)
            x, y, z = place.piece.wind(0) or ZERO
            best_launch = max(best_launch, _launch(place, y))
            carry = max(carry, place.drift)
            wind_x, wind_z = max(wind_x, abs(x)), max(wind_z, abs(z))
            yield
        best_drift = carry + hypot(wind_x, wind_z)
        bounds = np.array([place.bounds for place in places]).T
        boosts = np.ones(len(places))
        for pad in places:
            if pad.boost_ticks:
                metres = (
                    survey.inventory.speed + best_drift
                ) * pad.boost_ticks * TICK_SECONDS + 2 * BODY_RADIUS
                np.maximum(boosts, pad.boost, out=boosts, where=_gaps(bounds, pad.bounds) <= metres)
                yield
        self._table = np.empty((len(PieceBox._fields), len(places)))
        for column, place in enumerate(places):
            # A body keeps its drift through a bounce or a wind, and through a wind its rise as well.
            wind = place.piece.wind(0)
            drift = best_drift if wind or place.bounces else place.drift
            launch = best_launch if wind else _launch(place, 0.0)
            boost = boosts.item(column)
            speed = max(self.physics.speed * boost, drift)
            box = self._box(place.bounds, launch, speed, leeway(self.physics, drift, boost))
            self._table[:, column] = box._replace(entry=self._entry(place))
            yield

    def _search(self) -> Work[None]:
        """Add the edges, nearest to the goal first. Every piece counts, whatever is switched on."""
        course = self.survey.course
        inventory = self.survey.inventory
        names = ((index, course.piece(index).leads_to) for index in inventory.triggers[EventKind.TELEPORT])
        exits = {index: course.names.ids[name] for index, name in names if name in course.names.ids}
        yield from self._measure((*self.goals, *inventory.solids, *inventory.winds, *exits, *exits.values()))
        places = self._places
        table = self._table
        leads_to = np.array([exits.get(place.index, -1) for place in places])
        still = np.array([not (place.piece.pace or place.piece.tilts) for place in places])
        askew = np.array([bool(place.rest.radius or place.rest.sin * place.rest.cos) for place in places])
        cost = np.full(len(places), inf)
        cost[: len(self.goals)] = 0.0
        short = np.zeros(len(places))
        to = np.zeros(len(places), int)
        waiting = np.ones(len(places), bool)
        for _ in places:
            i = int(np.where(waiting, cost, inf).argmin())
            place = places[i]
            waiting[i] = False
            if i >= len(self.goals):
                self._edges.append(BoundEdge(place.index, places[to[i]].index, short[i]))
            box = PieceBox(*table[:, i].tolist())
            gaps = _gaps(table, box)
            close = waiting & (self._shortfall(table, box, gaps) == 0.0)
            for j in np.flatnonzero(close & still & still[i] & (askew | askew[i]) & (gaps > 1.0))[:32]:
                gaps[j] = dist(*closest_points(places[j].rest, place.rest))  # the box flatters it
            step = self._shortfall(table, box, gaps)
            entrances = leads_to == place.index
            gaps[entrances] = step[entrances] = 0.0
            through = cost[i] + step + 1e-4 * gaps * gaps + 1e-6
            better = through < cost
            cost[better] = through[better]
            short[better] = short[i] + step[better]
            to[better] = i
            yield

    def _box(self, bounds: Bounds, launch: float, speed: float, spare: float) -> PieceBox:
        """A box, with all that the course's movement modes could add to a jump from it, one after another."""
        top = bounds[4]
        for mode in self.survey.inventory.modes:
            top += mode.reach.extra_height
            spare += mode.reach.extra_metres
        return PieceBox(*bounds[:4], top, bounds[5], launch, speed, spare)

    def _entry(self, place: Place) -> float:
        """The lowest that the feet can be, and still get on to a place."""
        low_x, bottom, low_z, high_x, top, high_z = place.bounds
        if not place.hang and _is_level_and_still(place):
            return top - LATEST.escape_metres * place.comes_and_goes
        # Its side may be climbed, or push. But a fixed floor keeps a body from touching it from below.
        floor_tops = (
            floor.bounds[4]
            for floor in self.survey.surfaces_in(place.bounds, 0.0, BODY_HEIGHT, 0.0)
            if _is_level_and_still(floor) and not floor.comes_and_goes and floor.bounds[1] <= bottom - 0.01
            if all(floor.rest.clearance(x, z)[0] <= 0.0 for x in (low_x, high_x) for z in (low_z, high_z))
        )
        return min(max([bottom - BODY_HEIGHT, *floor_tops]), bottom)

    def _shortfall(self, source: PieceBox | Table, target: PieceBox | Table, gaps: Table) -> Table:
        """The weighted metres by which each jump is too long or too high."""
        top, _, launch, speed, leeway = source[4:]
        pull = -self.physics.gravity
        rising = np.maximum(launch, 0.0)
        spare = top - target[1] + LATEST.ledge_metres + rising * rising / (2 * pull)
        fall_speed = np.sqrt(2 * pull * np.maximum(spare, 0.0) + (launch - rising) ** 2)
        delay = np.maximum(fall_speed - TOP_FALL_SPEED, 0.0) ** 2 / (2 * pull * TOP_FALL_SPEED)
        too_far = np.maximum(gaps - leeway - speed * ((launch + fall_speed) / pull + delay), 0.0)
        return np.asarray(too_far + HEIGHT_WEIGHT * np.maximum(-spare, 0.0))


def _launch(place: Place, updraught: float) -> float:
    """The best upward speed on leaving a place. It is never too little for a step."""
    step_speed = (-2 * place.physics.gravity * STEP_METRES) ** 0.5
    return float(max(place.launch, updraught, step_speed) + place.piece.lift / TICK_SECONDS)


def _is_level_and_still(place: Place) -> bool:
    return not (place.piece.tilts or place.piece.pace or place.rest.wedge)


def _gaps(a: PieceBox | Table, b: PieceBox | Bounds | Table) -> Table:
    """`box_gap`, for many boxes at once."""
    across = np.maximum(a[0] - b[3], b[0] - a[3])
    along = np.maximum(a[2] - b[5], b[2] - a[5])
    return np.asarray(np.hypot(np.maximum(across, 0.0), np.maximum(along, 0.0)))
