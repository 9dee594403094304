"""Each piece at its best: the box round everywhere it goes, and the best flight from it."""

from collections.abc import Collection, Sequence
from math import hypot
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.geometry import Bounds, bounds_of, grown
from engine.tilted import ZERO
from game.sim.abilities import lightest
from game.sim.air_press import LATE_KICK_METRES
from game.sim.climbing import KICK as LADDER_KICK
from game.sim.diving import DIVE_SPEED, ROLL_SPEED
from game.sim.hanging import CATCH_METRES, HANDS_METRES, Hanging
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, CHEST_METRES, STEP_METRES, TICK_SECONDS, TOP_FALL_SPEED
from game.sim.rules import LATEST
from game.sim.state import State
from game.sim.wall_jump import KICK_SPEED
from game.solver.graph.best_flight import Fling, Takeoff, best_flight, fling_of
from game.solver.graph.jumps import active_boost, leeway
from game.solver.graph.places import Place
from game.solver.graph.survey import Survey
from game.solver.work import Work

HEIGHT_WEIGHT = 3.0  # a metre too high is as bad as this many too far

Table = Floats  # a row for each field of `PieceBox`, and a column for each piece


class PieceBox(NamedTuple):
    """Where a piece can be got on to, and the best flight from there."""

    low_x: float
    entry: float  # the lowest that the feet can be, and still get on to it
    low_z: float
    high_x: float
    peak: float  # the highest ledge that the flight lands on
    high_z: float
    metres: float  # that it covers before it falls
    sinking: float  # the speed at which it is falling already
    glide: float
    speed: float
    pull: float  # of gravity


class BestCases:
    """A table of pieces at their best. Run `measure` first.

    The side of a tall wall has a column of its own, after all the others, since it may not lead to the top.
    """

    def __init__(self, survey: Survey, powers: frozenset[str]) -> None:
        self.survey = survey
        self.physics = survey.inventory.course.physics
        self.powers = powers
        self.places: list[Place] = []  # for each column
        self.table: Table = np.empty((len(PieceBox._fields), 0))
        self.climbs: dict[int, float] = {}  # for a side's column, the highest that anything else leads up it
        self._pull = -lightest(self.physics, self.powers).gravity
        self._kicks = "wall_jump" in self.powers
        self._has_momentum = any(mode.number for mode in survey.inventory.course.modes)
        self._drift = 0.0  # the most that any floors and winds give

    def measure(self, goals: Sequence[int], others: Sequence[int]) -> Work[None]:
        """Fill the table: each piece at its best, with any boost that could last until it."""
        survey = self.survey
        physics = self.physics
        places = self.places
        flings = []
        launch = survey.inventory.launch
        carry = wind_x = wind_z = 0.0
        for index in dict.fromkeys((*goals, *others)):
            place = survey.place(index)
            places.append(place)
            flings.append(fling_of(place.piece, physics))
            x, y, z = place.piece.wind(0) or ZERO
            launch = max(launch, _launch(place, max(y, flings[-1].launch)))
            carry = max(carry, self._drift_of(place))
            wind_x, wind_z = max(wind_x, abs(x)), max(wind_z, abs(z))
            yield
        self._drift = carry + hypot(wind_x, wind_z)
        speed = max((fling.speed for fling in flings), default=0.0)
        if self.powers & {"dive", "wall_jump"}:
            speed = max(speed, survey.inventory.speed * DIVE_SPEED)
        # A body brings its rise and its momentum into a wind, and leaves it with them.
        blown = Fling(launch, speed and speed + self._drift, 0.0, max(fling.slowing for fling in flings))
        boosts = yield from self._boosts(max(survey.inventory.speed, speed) + self._drift)
        boxes = []
        for place, fling, boost in zip(places, flings, boosts, strict=True):
            boxes.append(self._of_place(place, blown if place.piece.wind(0) else fling, boost))
            yield
        self.table = np.array(boxes).T.copy()
        if self._kicks:
            yield from self._add_sides(len(goals))

    def of_state(self, state: State) -> PieceBox:
        """The best flight that a body has left, before it next touches anything."""
        body = state.body
        physics = self.physics
        launch = body.velocity[1]
        if body.coyote_ticks or state.supported:
            launch = max(launch, physics.jump)
        speed = run = physics.speed * active_boost(body)
        pull = self._pull
        if self._has_momentum:
            speed = max(speed, hypot(*body.velocity[::2]))
        if body.momentum:
            speed = max(speed, body.momentum.top_speed)
            pull = min(pull, -body.momentum.gravity or pull)
        spent = {"double_jump": body.air.double_jumped, "dive": body.air.dived}
        powers = [power for power in self.powers if not spent.get(power)]
        drift = hypot(*body.drift)
        takeoff = Takeoff(launch, speed + drift, run, drift)
        return self._box(bounds_of(body.position), takeoff, BODY_RADIUS, powers, pull)

    def margin(self, place: Place) -> float:
        """How far to the side of a piece the body can get hold of it, without touching it."""
        if isinstance(place.mode, Hanging):
            return CATCH_METRES
        return LATE_KICK_METRES if self._is_wall(place) else 0.0

    def _boosts(self, speed: float) -> Work[list[float]]:
        """For each place, the best boost that could last until it, for a body that goes at this speed."""
        bounds = np.array([place.piece.bounds for place in self.places]).T
        boosts = np.ones(len(self.places))
        for pad in self.places:
            if pad.boost_ticks:
                metres = speed * pad.boost_ticks * TICK_SECONDS + 2 * BODY_RADIUS
                np.maximum(boosts, pad.boost, out=boosts, where=gaps(bounds, pad.piece.bounds) <= metres)
                yield
        return list(boosts.tolist())

    def _of_place(self, place: Place, fling: Fling, boost: float) -> PieceBox:
        physics = self.physics
        piece = place.piece
        is_wind = bool(piece.wind(0))
        is_wall = self._is_wall(place)
        # A body keeps its drift through a bounce, a wind or a kick.
        drift = self._drift if is_wind or place.bounces or is_wall else self._drift_of(place)
        run = physics.speed * boost
        speed = max(run, drift, fling.speed, (physics.speed * KICK_SPEED + drift) * is_wall)
        launch = fling.launch if is_wind else _launch(place, fling.launch)
        spare = leeway(physics, drift, boost) + fling.metres
        if self._has_momentum:  # coyote time may be spent at the speed of a roll or a ride
            spare += (max(run * ROLL_SPEED, fling.speed) - run) * LATEST.coyote_ticks * TICK_SECONDS
        kick = launch * TICK_SECONDS * bool(place.climb_speed)  # a ladder's first tick has no gravity
        bounds = grown(piece.bounds, self.margin(place), 0.0, fling.metres + kick)
        pull = min(self._pull, -physics.gravity / fling.slowing**2) if is_wind else self._pull
        box = self._box(bounds, Takeoff(launch, speed, run, drift), spare, self.powers, pull)
        return box._replace(entry=self._entry(place))

    def _box(
        self, bounds: Bounds, takeoff: Takeoff, spare: float, powers: Collection[str], pull: float
    ) -> PieceBox:
        """A box, with the best flight from its top. `spare` is the metres that come free."""
        physics = self.physics
        if self._kicks and takeoff.launch > physics.jump:  # a kick on the way up keeps that rise
            kick = physics.speed * KICK_SPEED + self._drift
            takeoff = takeoff._replace(speed=max(takeoff.speed, kick), drift=max(takeoff.drift, self._drift))
        height, metres, glide, speed = best_flight(takeoff, powers, physics.jump, pull)
        peak = bounds[4] + LATEST.ledge_metres + height
        sinking = max(-takeoff.launch, 0.0)
        return PieceBox(*bounds[:4], peak, bounds[5], spare + metres, sinking, glide, speed, pull)

    def _add_sides(self, goals: int) -> Work[None]:
        """Add the tall walls' sides. One wall leads only a kick higher than something else leads up it."""
        table = self.table
        sides = []
        for column, place in enumerate(tuple(self.places)):
            if not self._is_tall_wall(place):
                continue
            _, bottom, _, _, top, _ = place.piece.bounds
            box = PieceBox(*table[:, column].tolist())._replace(entry=bottom - CHEST_METRES)
            arrives = shortfall(table, box, gaps(table, box)) == 0.0
            arrives[:goals] = arrives[column] = False
            climb = float(table[4].max(where=arrives, initial=box.entry))
            self.climbs[len(self.places)] = climb
            self.places.append(place)
            sides.append(box._replace(peak=box.peak - max(top - climb, 0.0)))
            yield
        if sides:
            self.table = np.hstack((table, np.array(sides).T))

    def _is_wall(self, place: Place) -> bool:
        return self._kicks and not place.is_trigger and place.piece.is_wall

    def _is_tall_wall(self, place: Place) -> bool:
        """Whether it is a wall with a top that a kick off its foot would not get to."""
        _, bottom, _, _, top, _ = place.piece.bounds
        return self._is_wall(place) and _is_level_and_still(place) and top - bottom > self.physics.jump_height

    def _drift_of(self, place: Place) -> float:
        """The speed that a place adds to a body which leaves it. Only momentum keeps a ladder's kick."""
        is_kept = self._has_momentum and bool(place.climb_speed)
        return place.drift + self.physics.speed * LADDER_KICK * is_kept

    def _entry(self, place: Place) -> float:
        """The lowest that the feet can be, and still get on to a place."""
        low_x, bottom, low_z, high_x, top, high_z = bounds = place.piece.bounds
        if isinstance(place.mode, Hanging):
            return bottom - HANDS_METRES - CATCH_METRES
        if not place.hang and _is_level_and_still(place):
            entry = top - LATEST.escape_metres * place.comes_and_goes
            is_low_wall = self._is_wall(place) and not self._is_tall_wall(place)
            return min(entry, bottom - CHEST_METRES) if is_low_wall else entry
        if self._is_wall(place):
            return bottom - BODY_HEIGHT
        # Its side may be climbed, or push. But a fixed floor keeps a body from touching it from below.
        floor_tops = (
            floor.bounds[4]
            for floor in self.survey.surfaces_in(bounds, 0.0, BODY_HEIGHT, 0.0)
            if _is_lid(floor) and floor.bounds[1] <= bottom - 0.01
            if all(floor.rest.clearance(x, z)[0] <= 0.0 for x in (low_x, high_x) for z in (low_z, high_z))
        )
        return min(max([bottom - BODY_HEIGHT, *floor_tops]), bottom)


def shortfall(source: PieceBox | Table, target: PieceBox | Table, apart: Table) -> Table:
    """The weighted metres by which each flight is too short or too low, for boxes that are so far apart."""
    peak, _, metres, sinking, glide, speed, pull = source[4:]
    spare = peak - target[1]
    fall_speed = np.sqrt(2 * pull * np.maximum(spare, 0.0) + sinking * sinking)
    delay = np.maximum(fall_speed - TOP_FALL_SPEED, 0.0) ** 2 / (2 * pull * TOP_FALL_SPEED)
    too_far = np.maximum(apart - metres - glide * fall_speed / pull - speed * delay, 0.0)
    return np.asarray(too_far + HEIGHT_WEIGHT * np.maximum(-spare, 0.0))


def gaps(a: PieceBox | Table, b: PieceBox | Bounds | Table) -> Table:
    """`box_gap`, for many boxes at once."""
    across = np.maximum(a[0] - b[3], b[0] - a[3])
    along = np.maximum(a[2] - b[5], b[2] - a[5])
    return np.asarray(np.hypot(np.maximum(across, 0.0), np.maximum(along, 0.0)))


def _launch(place: Place, least: float) -> float:
    """The best upward speed on leaving a place. It is never too little for a step."""
    step_speed = (-2 * place.physics.gravity * STEP_METRES) ** 0.5
    return float(max(place.launch, least, step_speed) + place.piece.lift / TICK_SECONDS)


def _is_level_and_still(place: Place) -> bool:
    return not (place.piece.tilts or place.piece.pace or place.rest.wedge)


def _is_lid(place: Place) -> bool:
    """Whether nothing ever gets through a place from below."""
    is_open = place.comes_and_goes or place.piece.is_one_way or isinstance(place.mode, Hanging)
    return _is_level_and_still(place) and not is_open
