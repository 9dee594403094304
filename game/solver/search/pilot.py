"""Flies one short move, choosing each command from the state that it sees."""

from math import dist, hypot, sqrt
from typing import NamedTuple

from engine.geometry import Shape, Vec2, Vec3, clamp, subtract
from game.sim.command import IDLE, Command, steer
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, TICK_SECONDS, Physics
from game.sim.rules import LATEST
from game.sim.state import State
from game.solver.graph.cost_field import NextHop
from game.solver.graph.footprints import distance
from game.solver.graph.jumps import air_seconds
from game.solver.graph.places import Place, Spot

ARRIVED_METRES = 0.25
LANDING_INSET_METRES = 0.6
RUN_TICKS = 12  # a run is cut this often, so that the search can branch from part-way along it
COAST_METRES = 1.0  # about what is left of a belt's throw once the player steers
SPEED_UP_SECONDS = LATEST.speed_up_ticks * TICK_SECONDS


class Style(NamedTuple):
    """How to run and jump. It holds until the next landing."""

    wait_ticks: int = 0  # before setting off
    hop: bool = False  # jump at once
    lead: float = 0.92  # jump as soon as the landing is within this share of reach
    overshoot: float = 1.5  # the most metres beyond the sign to land
    rush: bool = False  # fly at full speed instead of arriving just in time
    late: bool = False  # use all the coyote time
    nerve: float = 0.75  # wait until a moving target is within this share of reach


def _travel_together(one: Spot, other: Spot, tick: int) -> bool:
    """As two parts of a ship under way do, so that waiting would bring them no closer."""
    if not (one.place.moves and other.place.moves):
        return False
    first, second = (subtract(spot.point(tick + RUN_TICKS), spot.point(tick)) for spot in (one, other))
    return dist(first, second) < 1e-6 < hypot(*first)


class Pilot:
    """Runs to a sign, then walks or jumps to the next one. `command` returns None when the move is over."""

    def __init__(
        self, physics: Physics, state: State, floor: Place | None, sign: NextHop, style: Style
    ) -> None:
        self.physics = physics
        self.floor = floor
        self.sign = sign
        self.style = style
        self.began = state.tick
        self.flying = floor is None
        self.waited = False  # for the next place to come within range
        self.passed = False  # the sign, so that it is now making for `target`
        self.start = sign.spot
        if floor:
            self.start = Spot(floor, *floor.at(state.tick).to_local(*state.body.position[::2]))
        self.target = sign.spot if self.flying else self._landing(state)

    def command(self, state: State) -> Command | None:
        body = state.body
        wait_ticks = self.style.wait_ticks
        age = state.tick - self.began
        if state.held is not None:
            return self._while_holding(state, age)
        if self.style.hop and age == 0 and not self.flying:
            self.flying = True
            if wait_ticks:
                self.target = self.start
            elif self._metres_to(state, self.sign.spot) > 1.5 or not self._ready(state):
                self.target = self.sign.spot
            return self._fly(state, self.physics.jump)._replace(jump=True)
        if body.ground is None and not (body.coyote_ticks and self.sign.jump):
            self.flying = True
        if self.flying or self.floor is None:
            return self._fly(state, body.velocity[1])
        if age < wait_ticks:
            return self._run(state, self.floor, self.start, stop=True)
        return self._approach(state, self.floor, age - wait_ticks >= RUN_TICKS)

    def _while_holding(self, state: State, age: int) -> Command | None:
        """Presses what the held piece's movement mode says will lead along it."""
        if age >= self.style.wait_ticks + 2 * RUN_TICKS:
            return None
        if age < self.style.wait_ticks:
            return IDLE
        place = self.sign.spot.place
        return place.mode.pilot_command(place.at(state.tick), state.body.position)

    def _approach(self, state: State, floor: Place, overdue: bool) -> Command | None:
        sign = self.sign
        target = self.target
        metres = self._metres_to(state, sign.spot)
        ready = self.passed or self._ready(state)
        near = max(ARRIVED_METRES, self._speed(state) * TICK_SECONDS) / sqrt(max(floor.piece.grip, 0.2))
        self.passed = self.passed or (ready and metres < near)
        self.waited = self.waited or not ready
        if ready and sign.jump and self._takes_off(state, floor):
            self.flying = True
            return self._fly(state, self.physics.jump)._replace(jump=True)
        if overdue and state.body.ground is not None:
            # Never cut just before a sign, or between it and an edge: the next move would turn back to it.
            if not self.passed and (metres > 1.0 or not ready):
                return None
            if (
                self.passed
                and not sign.jump
                and (target.place is floor or self._metres_to(state, target) < near)
            ):
                return None
        if self.passed and (way_out := self._way_round(state, target)):
            return way_out
        return self._run(state, floor, target if self.passed else sign.spot, stop=not ready)

    def _landing(self, state: State) -> Spot:
        """The next sign's spot, or a little beyond it so that the jump is centred on what it clears."""
        sign = self.sign
        if sign.next is None:
            return sign.spot
        spot = sign.next.spot
        if not sign.jump or spot.place.hang:
            return spot
        shape = spot.place.at(state.tick)
        (from_x, from_y, from_z) = sign.spot.point(state.tick)
        (x, y, z) = spot.point(state.tick)
        # The line of a jump to a moving place is not known yet, so there "beyond" is towards its middle.
        dx, dz = (shape.x - x, shape.z - z) if spot.place.moves else (x - from_x, z - from_z)
        length = self._speed(state) * air_seconds(self.physics, self.physics.jump, y - from_y)
        blend = clamp((0.9 * length - sign.metres) / 2, 0.0, self.style.overshoot) / max(hypot(dx, dz), 0.01)
        if not blend:
            return spot
        point = shape.nearest(x + dx * blend, z + dz * blend, LANDING_INSET_METRES)
        return Spot(spot.place, *shape.to_local(*point))

    def _forecast(self, tick: int, spot: Spot, height: float, launch: float) -> tuple[float, Shape, Vec2]:
        """How long a flight to a spot takes, and where its place and the spot will be by then."""
        place = spot.place
        seconds = 0.0
        for _ in range(3 if place.moves else 1):
            shape = place.at(tick + seconds / TICK_SECONDS)
            point = shape.to_world(spot.u, spot.v)
            seconds = air_seconds(self.physics, launch, place.level(shape, point, height) - height)
        return seconds, shape, point

    def _ready(self, state: State) -> bool:
        """Whether the next place will be there, and close enough, for someone who sets off now."""
        sign = self.sign
        tick = state.tick
        if sign.next is None or (place := sign.next.spot.place) is sign.spot.place:
            return True
        timer = state.timer(place.index)
        if not (place.moves or place.blinks or sign.spot.place.moves or timer is not None):
            return True
        x, y, z = sign.spot.point(tick)
        if sign.jump:
            seconds, shape, point = self._forecast(tick, sign.next.spot, y, self.physics.jump)
            close = max(self.style.nerve * self._speed(state) * seconds + 2 * BODY_RADIUS, sign.metres + 0.2)
        else:
            seconds = TICK_SECONDS
            shape = place.at(tick)
            close = sign.metres + 0.4 * self.style.nerve
            point = shape.to_world(sign.next.spot.u, sign.next.spot.v)
            if place.level(shape, point, y) > y + 0.3 and not shape.wedge:
                return False
        due = tick + seconds / TICK_SECONDS
        there = place.present(due - 2, timer) and place.present(due + 12 / self.style.nerve, timer)
        near = distance((x, z), point) <= close or _travel_together(sign.spot, sign.next.spot, tick)
        return seconds > 0 and there and near

    def _takes_off(self, state: State, floor: Place) -> bool:
        body = state.body
        style = self.style
        target = self.target
        (x, y, z) = body.position
        speed = self._speed(state)
        if body.ground is None and body.coyote_ticks == 1:
            return True
        seconds, shape, point = self._forecast(state.tick, target, y, self.physics.jump)
        metres = max(distance((x, z), point), 0.01)
        towards = (body.velocity[0] * (point[0] - x) + body.velocity[2] * (point[1] - z)) / metres
        # Getting up to speed in the air shortens the jump.
        length = speed * seconds - (speed - towards) ** 2 / (2 * speed) * SPEED_UP_SECONDS
        gap = shape.clearance(x, z)[0]
        at_edge = floor.at(state.tick).clearance(x, z)[0] > 0.0
        if self._under(body.position, target.place, shape) and gap < BODY_RADIUS:
            return False
        if metres <= style.lead * length * (0.6 if target.place.hang else 1.0):
            return True
        if not (self.passed or at_edge):
            return False
        if target.place is floor:
            return self.passed
        stopped = self.passed and towards < 0.1 * speed and state.tick > self.began + RUN_TICKS
        return stopped or gap < BODY_RADIUS + 0.1 or (at_edge and not style.late and gap < 0.95 * length)

    def _run(self, state: State, floor: Place, spot: Spot, stop: bool) -> Command:
        """Runs straight at a spot, and brakes in time if it is to `stop` there."""
        body = state.body
        speed = self._speed(state)
        (x, _, z) = body.position
        (goal_x, _, goal_z) = spot.point(state.tick)
        # The floor's drift is steered against, except for the part that carries the spot along too.
        drift_x, drift_z = body.drift
        if spot.place.moves:
            local = spot.place.at(state.tick).to_local(x, z)
            next_x, next_z = spot.place.at(state.tick + 1).to_world(*local)
            drift_x -= (next_x - x) / TICK_SECONDS
            drift_z -= (next_z - z) / TICK_SECONDS
        metres = max(hypot(goal_x - x, goal_z - z), 1e-6)
        ahead_x, ahead_z = (goal_x - x) / metres, (goal_z - z) / metres
        along = drift_x * ahead_x + drift_z * ahead_z
        across = drift_x * ahead_z - drift_z * ahead_x
        wanted = along + sqrt(max(speed * speed - across * across, 0.1 * speed * speed))
        braking = sqrt(1.4 * speed / SPEED_UP_SECONDS * floor.piece.grip * metres)
        if stop:
            wanted = min(wanted, braking, metres * 12) if metres > 0.03 else 0.0
        elif floor.piece.grip < 1.0 and not (self.sign.jump or self.passed):
            wanted = min(wanted, braking + 0.2 * speed)
        return steer((ahead_x * wanted - drift_x) / speed, (ahead_z * wanted - drift_z) / speed)

    def _fly(self, state: State, launch: float) -> Command:
        """Steers at the steady speed that arrives just as the jump comes down."""
        if way_out := self._way_round(state, self.target):
            return way_out
        body = state.body
        speed = self._speed(state)
        x, y, z = body.position
        seconds, _, (goal_x, goal_z) = self._forecast(state.tick, self.target, y, launch)
        metres = hypot(goal_x - x, goal_z - z)
        thrown = body.drift[0] * (goal_x - x) + body.drift[1] * (goal_z - z) > speed * metres
        if thrown and self.floor and self.floor.belt_speed and metres > speed * seconds + COAST_METRES:
            return IDLE  # steering would give up the belt's speed
        if self.style.rush or self.target.place.hang:
            seconds = 0.0
        elif body.boost_ticks:
            seconds = min(seconds, max(body.boost_ticks * TICK_SECONDS, seconds / body.boost))
        scale = 1 / (speed * max(seconds - 2 * TICK_SECONDS, 0.08))
        return steer((goal_x - x) * scale, (goal_z - z) * scale)

    def _way_round(self, state: State, target: Spot) -> Command | None:
        """Steers clear of the edge of the upper place, when going between two that overlap."""
        position = state.body.position
        shape = target.place.at(state.tick)
        x, y, z = position
        if not self._under(position, target.place, shape):
            if self.floor is None or self.floor is target.place:
                return None
            end = target.point(state.tick)
            shape = self.floor.at(state.tick)
            below = shape.y - shape.half_y - BODY_HEIGHT
            if not target.place.level(target.place.at(state.tick), end[::2], y) <= below < y:
                return None
            if shape.clearance(end[0], end[2])[0] > BODY_RADIUS:
                return None
        gap, out_x, out_z = shape.clearance(x, z)
        if gap > 1.0:
            return None
        push = (BODY_RADIUS + 0.15 - gap) * 1.5
        return steer(out_x * push, out_z * push)

    @staticmethod
    def _under(position: Vec3, place: Place, shape: Shape) -> bool:
        return not place.hang and position[1] + BODY_HEIGHT < shape.y - shape.half_y + 0.01

    def _speed(self, state: State) -> float:
        return self.physics.speed * (state.body.boost if state.body.boost_ticks else 1.0)

    @staticmethod
    def _metres_to(state: State, spot: Spot) -> float:
        return distance(state.body.position[::2], spot.point(state.tick)[::2])
