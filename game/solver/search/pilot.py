"""Makes one short move along the cost field, choosing each command from the state that it sees."""

from math import dist, hypot, sqrt
from typing import NamedTuple

from engine.geometry import Shape, Vec2, clamp, subtract
from game.sim.command import IDLE, Command, steer
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, TICK_SECONDS
from game.sim.rules import LATEST
from game.sim.state import State
from game.solver.graph.hops import NextHop
from game.solver.graph.jumps import active_boost
from game.solver.graph.kits import Kit
from game.solver.graph.places import Place, Spot
from game.solver.graph.survey import Survey

ARRIVED_METRES = 0.25
LANDING_INSET_METRES = 0.6
RUN_TICKS = 12  # a run is cut this often, so that the search can branch from part-way along it
COAST_METRES = 1.0  # about what is left of a belt's throw once the player steers
SPEED_UP_SECONDS = LATEST.speed_up_ticks * TICK_SECONDS


class Style(NamedTuple):
    """How to run and jump. It holds until the next landing."""

    wait_ticks: int = 0  # before setting off
    jump_now: bool = False
    jump_share: float = 0.92  # jump as soon as the landing is within this share of reach
    overshoot: float = 1.5  # the most metres beyond the next spot to land
    rush: bool = False  # fly at full speed instead of arriving just in time
    late: bool = False  # use all the coyote time
    wait_share: float = 0.75  # wait until a moving target is within this share of reach
    air_share: float = 0.8  # in the air or on a line, make the next move once it needs only this share
    vaults: bool = False  # make a double jump at the top of the first, needed or not


class Pilot:
    """Runs to a hop's spot, then walks or jumps to the next one."""

    def __init__(self, survey: Survey, state: State, hop: NextHop, style: Style) -> None:
        self.survey = survey
        self.physics = survey.physics
        self.kit = self._planned_kit(state, hop)
        self.hop = hop
        self.spot = hop.spot
        self.style = style
        self._observe(state)
        self.began = self.tick
        self.floor = None if self.body.ground is None else survey.place(self.body.ground)
        self.flying = self.floor is None
        self.waited = False  # for the next place to come within range
        self.passed = False  # the spot, so that it is now making for `target`
        self.start = self.target = self.spot
        if self.floor:
            self.start = Spot(self.floor, self.floor.at(self.tick).to_local(*self.xz))
            if hop.next:
                self.target = self._landing(hop.next.spot)

    def command(self, state: State) -> Command | None:
        """The command for a tick, or None when the move is over."""
        self._observe(state)
        body = self.body
        moving_ticks = self.tick - self.began - self.style.wait_ticks
        if state.held is not None:  # the held piece's movement mode says what leads along it
            if moving_ticks >= 2 * RUN_TICKS:
                return None
            place = self.spot.place
            if moving_ticks < 0:
                return IDLE
            goal = (self.hop.next or self.hop).spot.xz(self.tick)
            return place.mode.pilot_command(place.at(self.tick), body.position, goal)
        if self.style.jump_now and self.tick == self.began and not self.flying:
            if self.style.wait_ticks:
                self.target = self.start
            elif self._metres_to(self.spot) > 1.5 or not self._ready(state):
                self.target = self.spot
            return self._jump()
        if body.ground is None and not (body.coyote_ticks and self.hop.jump):
            self.flying = True
        if self.flying or self.floor is None:
            return self._fly(body.velocity[1])
        if moving_ticks < 0:
            return self._run(self.floor, self.start, stop=True)
        return self._approach(self.floor, self.passed or self._ready(state), moving_ticks >= RUN_TICKS)

    def _planned_kit(self, state: State, hop: NextHop) -> Kit:
        """The kit by which to judge the take-off."""
        return self.survey.plain_kit

    def _observe(self, state: State) -> None:
        """Note the facts about this tick that every other method reads."""
        self.tick = state.tick
        self.body = state.body
        self.xz = state.body.position[::2]
        self.y = state.body.position[1]
        self.speed = self.physics.speed * active_boost(state.body)

    def _approach(self, floor: Place, ready: bool, overdue: bool) -> Command | None:
        """Run to the spot and on to the target, and take off when it is time."""
        target = self.target
        metres = self._metres_to(self.spot)
        near = max(ARRIVED_METRES, self.speed * TICK_SECONDS) / sqrt(max(floor.piece.grip, 0.2))
        self.passed |= ready and metres < near
        self.waited |= not ready
        if ready and self.hop.jump and self._takes_off(floor):
            return self._jump()
        # Never cut just before a spot, or between it and an edge: the next move would turn back to it.
        may_cut = overdue and self.body.ground is not None
        if not self.passed:
            if may_cut and (metres > 1.0 or not ready):
                return None
            return self._run(floor, self.spot, stop=not ready)
        if may_cut and not self.hop.jump and (target.place is floor or self._metres_to(target) < near):
            return None
        return self._round_overhang() or self._run(floor, target, stop=False)

    def _landing(self, spot: Spot) -> Spot:
        """The next spot, or a little beyond it so that the jump is centred on what it clears."""
        if not (self.hop.jump and spot.place.is_floor):
            return spot
        shape = spot.place.at(self.tick)
        from_x, from_y, from_z = self.spot.point(self.tick)
        x, y, z = spot.point(self.tick)
        # The line of a jump to a moving place is not known yet, so there "beyond" is towards its middle.
        dx, dz = (shape.x - x, shape.z - z) if spot.place.moves else (x - from_x, z - from_z)
        length = self.speed * self.kit.flight(self.physics.jump, y - from_y, self.speed)[1]
        beyond = clamp((0.9 * length - self.hop.metres) / 2, 0.0, self.style.overshoot)
        if not beyond:
            return spot
        blend = beyond / max(hypot(dx, dz), 0.01)
        point = shape.nearest(x + dx * blend, z + dz * blend, LANDING_INSET_METRES)
        return Spot(spot.place, shape.to_local(*point))

    def _forecast(self, spot: Spot, height: float, launch: float) -> tuple[float, Shape, Vec2]:
        """A flight's reach to a spot in seconds of running, and where its place and it will be by then."""
        place = spot.place
        seconds = 0.0
        for _ in range(3 if place.moves else 1):
            shape = place.at(self.tick + seconds / TICK_SECONDS)
            point = shape.to_world(*spot.local)
            seconds, carry = self.kit.flight(launch, place.rise(shape, point, height), self.speed)
        return carry, shape, point

    def _ready(self, state: State) -> bool:
        """Whether the next place will be there, and close enough, for someone who sets off now."""
        hop = self.hop
        onward = (hop.next or hop).spot
        place = onward.place
        if not self.survey.is_due(place, state, self.tick + hop.metres / self.speed / TICK_SECONDS / 2):
            return False
        timer = state.timer(place.index)
        is_timed = place.moves or place.blinks or self.spot.place.moves or timer is not None
        if place is self.spot.place or not is_timed:
            return True
        share = self.style.wait_share
        x, y, z = self.spot.point(self.tick)
        if hop.jump:
            seconds, _, point = self._forecast(onward, y, self.physics.jump)
            close = max(share * self.speed * seconds + 2 * BODY_RADIUS, hop.metres + 0.2)
        else:
            seconds = TICK_SECONDS
            shape = place.at(self.tick)
            point = onward.xz(self.tick)
            close = hop.metres + 0.4 * share
            if place.level(shape, point, y) > y + 0.3 and not shape.wedge:
                return False
        due = self.tick + seconds / TICK_SECONDS
        there = place.present(due - 2, timer) and place.present(due + 12 / share, timer)
        near = dist((x, z), point) <= close or _travel_together(self.spot, onward, self.tick)
        return seconds > 0 and there and near

    def _takes_off(self, floor: Place) -> bool:
        """Whether this is the tick at which to jump."""
        body = self.body
        place = self.target.place
        x, z = self.xz
        speed = self.speed
        if body.ground is None and body.coyote_ticks == 1:
            return True
        seconds, shape, point = self._forecast(self.target, self.y, self.physics.jump)
        metres = max(dist(self.xz, point), 0.01)
        towards = (body.velocity[0] * (point[0] - x) + body.velocity[2] * (point[1] - z)) / metres
        # Getting up to speed in the air shortens the jump.
        length = speed * seconds - (speed - towards) ** 2 / (2 * speed) * SPEED_UP_SECONDS
        gap = shape.clearance(x, z)[0]
        at_edge = floor.at(self.tick).clearance(x, z)[0] > 0.0
        if self._is_below_target(shape) and gap < BODY_RADIUS:
            return False
        if metres <= self.style.jump_share * length * (
            0.6 if place.hang else 1.0 if place.is_floor and not self.kit.moves else 0.8
        ):
            return True
        if place is floor or not (self.passed or at_edge):
            return self.passed
        stopped = self.passed and towards < 0.1 * speed and self.tick > self.began + RUN_TICKS
        return stopped or gap < BODY_RADIUS + 0.1 or (at_edge and not self.style.late and gap < 0.95 * length)

    def _run(self, floor: Place, spot: Spot, stop: bool) -> Command:
        """Run straight at a spot, and brake in time if it is to `stop` there."""
        speed = self.speed
        x, z = self.xz
        goal_x, goal_z = spot.xz(self.tick)
        # The floor's drift is steered against, except for the part that carries the spot along too.
        drift_x, drift_z = self.body.drift
        if spot.place.moves:
            next_x, next_z = spot.place.at(self.tick + 1).to_world(*spot.place.at(self.tick).to_local(x, z))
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
        elif floor.piece.grip < 1.0 and not (self.hop.jump or self.passed):
            wanted = min(wanted, braking + 0.2 * speed)
        return steer((ahead_x * wanted - drift_x) / speed, (ahead_z * wanted - drift_z) / speed)

    def _jump(self) -> Command:
        self.flying = True
        return self._fly(self.physics.jump)._replace(jump=True)

    def _fly(self, launch: float) -> Command:
        """Steer at the steady speed that arrives just as the jump comes down."""
        if detour := self._round_overhang():
            return detour
        body = self.body
        speed = self.speed
        x, z = self.xz
        seconds, _, point = self._forecast(self.target, self.y, launch)
        dx, dz = point[0] - x, point[1] - z
        metres = hypot(dx, dz)
        thrown = body.drift[0] * dx + body.drift[1] * dz > speed * metres
        if thrown and self.floor and self.floor.belt_speed and metres > speed * seconds + COAST_METRES:
            return IDLE  # steering would give up the belt's speed
        if self.style.rush or self.target.place.hang:
            seconds = 0.0
        elif body.boost_ticks:
            seconds = min(seconds, max(body.boost_ticks * TICK_SECONDS, seconds / body.boost))
        scale = 1 / (speed * max(seconds - 2 * TICK_SECONDS, 0.08))
        return steer(dx * scale, dz * scale)

    def _round_overhang(self) -> Command | None:
        """Steer clear of the edge of the upper place, if the floor and the target overlap."""
        place = self.target.place
        upper = shape = place.at(self.tick)
        if not self._is_below_target(shape):
            if self.floor is None or self.floor is place:
                return None
            end = self.target.xz(self.tick)
            upper = self.floor.at(self.tick)
            below = upper.y - upper.half_y - BODY_HEIGHT
            if (
                not place.level(shape, end, self.y) <= below < self.y
                or upper.clearance(*end)[0] > BODY_RADIUS
            ):
                return None
        gap, out_x, out_z = upper.clearance(*self.xz)
        push = (BODY_RADIUS + 0.15 - gap) * 1.5
        return None if gap > 1.0 else steer(out_x * push, out_z * push)

    def _is_below_target(self, shape: Shape) -> bool:
        return self.target.place.is_roof and self.y + BODY_HEIGHT < shape.y - shape.half_y + 0.01

    def _metres_to(self, spot: Spot) -> float:
        return dist(self.xz, spot.xz(self.tick))


def _travel_together(one: Spot, other: Spot, tick: int) -> bool:
    """Whether two spots move as parts of one ship do, so that waiting would bring them no closer."""
    if not (one.place.moves and other.place.moves):
        return False
    first, second = (subtract(spot.point(tick + RUN_TICKS), spot.point(tick)) for spot in (one, other))
    return dist(first, second) < 1e-6 < hypot(*first)
