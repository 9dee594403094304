"""The pilot for a course with powers, lines or launchers. It adds what is done in the air and on a line."""

from math import dist, hypot

from engine.geometry import Vec3, clamp
from game.sim.air_press import is_air_press, wall_to_kick
from game.sim.command import IDLE, Command, steer
from game.sim.physics import TICK_SECONDS
from game.sim.state import Momentum, State
from game.solver.graph.flights import Flight, FlightStart, easiest_flight, flight_to, launch_of
from game.solver.graph.hops import NextHop
from game.solver.graph.kits import Kit, kits_left
from game.solver.graph.nav_graph import NavGraph
from game.solver.graph.places import Place, Spot
from game.solver.graph.ways.walls import END_METRES, WallPerch
from game.solver.search.pilot import LANDING_INSET_METRES, Pilot, Style
from game.solver.search.riders import RIDERS

PLAIN_SHARE = 0.97  # of reach, up to which a flight is left to end without a further move
KICK_METRES = 1.2  # from its perch, within which a wall is kicked off
DRIFT_METRES = 2.5  # a throw that comes down on the right place, and this near the spot, is left alone


class Acrobat(Pilot):
    """Leaves lines, kicks off walls, and makes each move in the air that the rest of a flight needs."""

    def __init__(self, survey: NavGraph, state: State, hop: NextHop, style: Style) -> None:
        super().__init__(survey, state, hop, style)
        self.rider = None
        carrier = survey.carrier(state)
        if carrier is not None:  # there is no run-up
            while hop.next and hop.next.spot.place.index == carrier:
                hop = hop.next
            self.hop = hop
            self.kit = self._planned_kit(state, hop)
            self.floor = None
            self.flying = True
            self.target = (hop.next or hop).spot
            if state.held is not None:
                self.rider = RIDERS[survey.piece(state.held).starts_mode](survey, hop, style, self._try)
        if self.floor is None and self.target.place.is_floor:
            shape = self.target.place.rest
            inside = shape.nearest(*shape.to_world(*self.target.local), LANDING_INSET_METRES)
            self.target = Spot(self.target.place, shape.to_local(*inside))
        self.unspent = (hop.next if self.floor and hop.next else hop).needs.unspent
        self.vaults = style.vaults or (self.hop.hurdle and bool(self.kit.second_jump) and state.supported)

    def command(self, state: State) -> Command | None:
        self.state = state
        if self.rider and state.held is not None:
            self._observe(state)
            return self.rider.command(state, self.target.xz(state.tick))
        if self.floor is None and state.body.ground is not None and state.held is None:  # on a launcher
            return IDLE if state.tick == self.began else None
        return super().command(state)

    def _planned_kit(self, state: State, hop: NextHop) -> Kit:
        moves = hop.kit.moves if hop.kit else frozenset()
        return [kit for kit in kits_left(self.survey.course, state) if kit.moves <= moves][-1]

    def _try(self, launch: FlightStart) -> Flight:
        """The flight to the target, as it will be by then."""
        seconds = 0.0
        for _ in range(2 if self.target.place.moves else 1):
            end = self._end(seconds, launch.position[1])
            flight = flight_to(end, launch, self.kit, self.target.place.is_floor)
            seconds = flight.seconds
        return flight

    def _end(self, seconds: float, height: float) -> Vec3:
        """Where the feet should arrive, so many seconds from now and from a height."""
        place = self.target.place
        shape = place.at(self.tick + seconds / TICK_SECONDS)
        x, z = shape.to_world(*self.target.local)
        return x, place.level(shape, (x, z), height - 1.0), z

    def _fly(self, launch: float) -> Command:
        body = self.body
        if body.ground is not None or launch != body.velocity[1]:  # it is taking off
            return super()._fly(launch)
        start = launch_of(body, self.physics)
        end = self._end(self._try(start).seconds, self.y)
        dx, dz = end[0] - self.xz[0], end[2] - self.xz[1]
        towards = steer(dx * 100, dz * 100)
        place = self.target.place
        if isinstance(place, WallPerch):
            towards = self._at_wall(place, dx, dz)
            if self._kicks(place, end, towards):
                return towards._replace(jump=True)
        kits = kits_left(self.survey.course, self.state)
        if isinstance(place, WallPerch):
            kits = tuple(kit for kit in kits if not kit.hop and not kit.moves & self.unspent)
        if self.vaults and kits[-1].second_jump:
            kits = tuple(kit for kit in kits if kit.second_jump)
        flight = easiest_flight(end, start, kits, PLAIN_SHARE, place.is_floor)
        self.kit = kit = flight.kit
        if kit.moves and self._is_time(start, end, kit):
            return (
                self._steer(flight, end)._replace(jump=True)
                if kit.second_jump
                else towards._replace(dive=True)
            )
        return towards if isinstance(place, WallPerch) else self._steer(flight, end)

    def _at_wall(self, perch: WallPerch, dx: float, dz: float) -> Command:
        """Steer for a perch, but square on to its wall once about level with it: a kick keeps side speed."""
        out_x, out_z = perch.column.outwards(self.tick)
        along = dx * out_z - dz * out_x
        along -= clamp(along, -END_METRES / 2, END_METRES / 2)
        inwards = -dx * out_x - dz * out_z + max(END_METRES - abs(along), 0.0)
        return steer((along * out_z - inwards * out_x) * 100, (-along * out_x - inwards * out_z) * 100)

    def _kicks(self, perch: WallPerch, end: Vec3, towards: Command) -> bool:
        """Whether to kick now: at the perch, and high enough or as high as it will get."""
        body = self.body
        is_rising = body.velocity[1] > 0.0
        if body.jump_held or body.coyote_ticks or (is_rising and self.y < end[1] + self.style.air_share / 2):
            return False
        if self._metres_to(self.target) > KICK_METRES and self.y > end[1] - KICK_METRES:
            return False
        wall = wall_to_kick(self.survey.course.under(self.state), self.state, towards)
        return (
            wall is not None
            and wall.piece == perch.index
            and dist(wall.out, perch.column.outwards(self.tick)) < 0.8
        )

    def _takes_off(self, floor: Place) -> bool:
        place = self.target.place
        is_behind = isinstance(place, WallPerch) and not place.column.is_before(self.xz, self.tick)
        return (self.passed or not is_behind) and super()._takes_off(floor)

    def _is_time(self, start: FlightStart, end: Vec3, kit: Kit) -> bool:
        """Whether to make a kit's next move: as soon as that is ample, or else when it carries furthest."""
        body = self.body
        vx, vy, vz = body.velocity
        if vy > 0.0 or (kit.second_jump and not is_air_press(body, Command(jump=True))):
            return False
        speed = max(hypot(vx, vz), self.speed)
        if (self.vaults and kit.second_jump) or -vy >= kit.press_speed(vy, end[1] - self.y, speed) - 0.2:
            return True
        if kit.second_jump:
            after = start._replace(
                velocity=(vx, kit.second_jump, vz), momentum=start.momentum._replace(gravity=0.0)
            )
            return flight_to(end, after, kit.rest, False).share <= self.style.air_share
        _, carry = kit.rest.flight(kit.hop, end[1] - self.y, speed)
        return self._metres_to(self.target) <= self.style.air_share * speed * kit.haste(speed) * carry

    def _steer(self, flight: Flight, end: Vec3) -> Command:
        body = self.body
        if body.momentum and not flight.kit.moves:
            return self._coast(body.momentum, flight.seconds, end)
        dx, dz = end[0] - self.xz[0], end[2] - self.xz[1]
        if flight.kit.moves and (body.momentum or flight.share > self.style.air_share / 2):
            return self._round_overhang() or steer(dx * 100, dz * 100)
        return super()._fly(body.velocity[1])

    def _coast(self, momentum: Momentum, seconds: float, end: Vec3) -> Command:
        """Steer a body that keeps its speed, to arrive as it comes down."""
        body = self.body
        place = self.target.place
        x, z = self.xz
        vx, vz = body.velocity[0] + body.drift[0], body.velocity[2] + body.drift[1]
        dx, dz = end[0] - x, end[2] - z
        if not seconds or place.hang or self.style.rush:
            seconds = hypot(dx, dz) / max(momentum.top_speed, hypot(vx, vz))
        seconds = max(seconds, 2 * TICK_SECONDS)
        astray_x, astray_z = dx - vx * seconds, dz - vz * seconds
        if place.is_floor and hypot(astray_x, astray_z) < DRIFT_METRES:
            shape = place.at(self.tick + seconds / TICK_SECONDS)
            if shape.clearance(x + vx * seconds, z + vz * seconds)[0] < -LANDING_INSET_METRES / 2:
                return IDLE
        scale = 1 / (seconds * momentum.agility * 4 * TICK_SECONDS)
        return steer(astray_x * scale, astray_z * scale)
