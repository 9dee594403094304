"""A hopeful map on which any piece leads to any other, at the price of the metres by which it falls short.

It knows each piece only by the box round everywhere it goes. What it calls out of reach plainly is.
"""

from collections.abc import Iterable, Sequence
from math import hypot, inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.geometry import Bounds, around, grown
from engine.tilted import ZERO
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICK_SECONDS, TOP_FALL_SPEED, Physics
from game.sim.rules import LATEST
from game.sim.state import EventKind, State
from game.solver.graph.footprints import closest_points, distance
from game.solver.graph.jumps import leeway
from game.solver.graph.places import Place
from game.solver.graph.survey import Survey, Work

HEIGHT_WEIGHT = 3.0  # a metre too high is as bad as this many too far

Table = NDArray[np.float64]  # a row for each field of `PieceBox`, and a column for each piece


class PieceBox(NamedTuple):
    low_x: float
    entry: float  # the lowest that the feet can be, and still get on to it
    low_z: float
    high_x: float
    top: float
    high_z: float
    launch: float  # the best that leaving it offers
    speed: float
    leeway: float


class BoundEdge(NamedTuple):
    piece: int
    to: int
    short: float  # metres in all, from here to the goal


class ReachBound:
    """Dijkstra's search, backwards from a goal and on demand."""

    def __init__(self, survey: Survey, goals: Sequence[int]) -> None:
        self.survey = survey
        self.goals = goals
        self._links: list[BoundEdge] = []
        self._places: list[Place] = []
        self._table: Table = np.empty((len(PieceBox._fields), 0))
        self._work = self._search()

    def link(self, number: int) -> Work[BoundEdge | None]:
        """The way on from the piece that is the `number`th nearest to the goal."""
        while len(self._links) <= number and next(self._work, True) is None:
            yield
        return self._links[number] if number < len(self._links) else None

    def rules_out(self, state: State) -> Work[bool]:
        """Whether every way from a state to the goal falls short."""
        number = 0
        near = set(self.goals)
        while (link := (yield from self.link(number))) and not link.short:
            near.add(link.piece)
            number += 1
        return near.isdisjoint(self._places[i].index for i in np.flatnonzero(self._in_reach(state)))

    def is_doomed(self, state: State) -> bool:
        """Whether a body in the air has nothing left within reach. Ask for a link first."""
        return not self._in_reach(state).any()

    def _in_reach(self, state: State) -> NDArray[np.bool_]:
        body = state.body
        physics = self.survey.physics
        launch = physics.jump if body.coyote_ticks or state.supported else body.velocity[1]
        speed = physics.speed * (body.boost if body.boost_ticks else 1.0) + hypot(*body.drift)
        box = _with_modes(self.survey, PieceBox(*around(body.position), launch, speed, BODY_RADIUS))
        return np.asarray(_shortfall(physics, box, self._table, _gaps(box, self._table)) == 0.0)

    def _measure(self, indexes: Iterable[int]) -> Work[None]:
        """Each piece at its best, with any boost that could last until it, whatever is switched on."""
        survey = self.survey
        physics = self.survey.physics
        places = self._places
        launch = survey.stock.launch
        carry = 0.0
        wind_x = 0.0
        wind_z = 0.0
        for index in indexes:
            places.append(place := survey.place(index))
            x, y, z = place.piece.wind(0) or ZERO
            launch = max(launch, _launch(physics, place, y))
            carry = max(carry, place.drift)
            wind_x, wind_z = max(wind_x, abs(x)), max(wind_z, abs(z))
            yield
        drift = carry + hypot(wind_x, wind_z)
        bounds = np.array([place.piece.bounds for place in places]).T
        boosts = np.ones(len(places))
        for pad in (place for place in places if place.boost_ticks):
            metres = (survey.stock.speed + drift) * pad.boost_ticks * TICK_SECONDS + 2 * BODY_RADIUS
            np.maximum(boosts, pad.boost, out=boosts, where=_gaps(bounds, pad.piece.bounds) <= metres)
            yield
        self._table = np.empty((len(PieceBox._fields), len(places)))
        for column, (place, boost) in enumerate(zip(places, boosts.tolist(), strict=True)):
            self._table[:, column] = _with_modes(survey, _box(survey, place, boost, launch, drift))
            yield

    def _search(self) -> Work[None]:
        survey = self.survey
        stock = self.survey.stock
        ids = self.survey.course.names.ids
        portals = ((i, survey.course.piece(i).leads_to) for i in stock.triggers[EventKind.TELEPORT])
        exits = {index: ids[name] for index, name in portals if name in ids}
        others = *stock.solids, *stock.winds, *exits, *exits.values()
        yield from self._measure(dict.fromkeys((*self.goals, *others)))
        places = self._places
        table = self._table
        leads_to = np.array([exits.get(place.index, -1) for place in places])
        still = np.array([not (place.piece.pace or place.piece.tilts) for place in places])
        askew = np.array([bool(place.rest.radius or place.rest.sin * place.rest.cos) for place in places])
        cost = np.full(len(places), inf)
        short = np.zeros(len(places))
        cost[: len(self.goals)] = 0.0
        to = np.zeros(len(places), int)
        waiting = np.ones(len(places), bool)
        for _ in places:
            i = int(np.argmin(np.where(waiting, cost, inf)))
            waiting[i] = False
            if i >= len(self.goals):
                self._links.append(BoundEdge(places[i].index, places[to[i]].index, short[i]))
            box = PieceBox(*table[:, i].tolist())
            gaps = _gaps(table, box)
            close = waiting & (_shortfall(survey.physics, table, box, gaps) == 0.0)
            for j in np.flatnonzero(close & still & still[i] & (askew | askew[i]) & (gaps > 1.0))[:32]:
                gaps[j] = distance(*closest_points(places[j].rest, places[i].rest))  # the box flatters it
            step = _shortfall(survey.physics, table, box, gaps)
            gaps[leads_to == places[i].index] = step[leads_to == places[i].index] = 0.0
            through = cost[i] + step + 1e-4 * gaps * gaps + 1e-6
            better = through < cost
            cost[better] = through[better]
            short[better] = short[i] + step[better]
            to[better] = i
            yield


def _box(survey: Survey, place: Place, boost: float, best_launch: float, best_drift: float) -> PieceBox:
    piece = place.piece
    physics = survey.physics
    wind = place.piece.wind(0)
    low_x, bottom, low_z, high_x, top, high_z = piece.bounds
    if place.hang or piece.tilts or piece.pace or place.rest.wedge:
        entry = max(bottom - BODY_HEIGHT, _floor_under(survey, place))  # its side may be climbed, or push
    else:
        entry = top - LATEST.escape_metres * place.comes_and_goes
    # A body keeps its drift through a bounce or a wind, and through a wind its rise as well.
    drift = best_drift if wind or place.bounces else place.drift
    launch = best_launch if wind else _launch(physics, place, 0.0)
    speed = max(physics.speed * boost, drift)
    return PieceBox(low_x, entry, low_z, high_x, top, high_z, launch, speed, leeway(physics, drift, boost))


def _with_modes(survey: Survey, box: PieceBox) -> PieceBox:
    """The box with all that the course's movement modes could add to a jump from it, one after another."""
    for mode in survey.stock.modes:
        reach = mode.reach
        if reach.extra_metres or reach.extra_height:
            box = box._replace(top=box.top + reach.extra_height, leeway=box.leeway + reach.extra_metres)
    return box


def _launch(physics: Physics, place: Place, updraught: float) -> float:
    kerb = (-2 * physics.gravity * STEP_METRES) ** 0.5
    return float(max(place.launch, updraught, kerb) + place.piece.lift / TICK_SECONDS)


def _floor_under(survey: Survey, place: Place) -> float:
    """The top of a fixed floor that keeps a body from touching a place from below."""
    low_x, bottom, low_z, high_x, _, high_z = place.piece.bounds
    corners = [(x, z) for x in (low_x, high_x) for z in (low_z, high_z)]
    floors = (
        floor.piece.bounds[4]
        for floor in survey.surfaces_in(grown(place.piece.bounds, 0.0, BODY_HEIGHT, 0.0))
        if _is_fixed(floor) and floor.piece.bounds[1] <= bottom - 0.01
        if all(floor.rest.clearance(*corner)[0] <= 0.0 for corner in corners)
    )
    return min(max(floors, default=-inf), bottom)


def _is_fixed(place: Place) -> bool:
    return not (place.comes_and_goes or place.piece.tilts or place.piece.pace or place.rest.wedge)


def _gaps(a: PieceBox | Table, b: PieceBox | Bounds | Table) -> Table:
    across = np.maximum(a[0] - b[3], b[0] - a[3])
    along = np.maximum(a[2] - b[5], b[2] - a[5])
    return np.asarray(np.hypot(np.maximum(across, 0.0), np.maximum(along, 0.0)))


def _shortfall(physics: Physics, source: PieceBox | Table, target: PieceBox | Table, gaps: Table) -> Table:
    (top, _, launch, speed, leeway) = source[4:]
    pull = -physics.gravity
    rising = np.maximum(launch, 0.0)
    spare = top - target[1] + LATEST.ledge_metres + rising * rising / (2 * pull)
    landing = np.sqrt(2 * pull * np.maximum(spare, 0.0) + (launch - rising) ** 2)  # the speed of the fall
    seconds = (launch + landing) / pull + np.maximum(landing - TOP_FALL_SPEED, 0.0) ** 2 / (
        2 * pull * TOP_FALL_SPEED
    )
    return np.asarray(
        np.maximum(gaps - leeway - speed * seconds, 0.0) + HEIGHT_WEIGHT * np.maximum(-spare, 0.0)
    )
