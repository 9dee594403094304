"""The controller on foot: from a command to the velocity that the body wants."""

from math import sqrt

from engine.geometry import Vec2, Vec3
from engine.tilted import Tilted
from game.sim.abilities import physics_of
from game.sim.command import FULL_TILT, Command
from game.sim.fixture import Fixture
from game.sim.momentum import steered
from game.sim.movement_mode import MoveIntent
from game.sim.physics import BODY_RADIUS, TICK_SECONDS, TOP_FALL_SPEED, Physics
from game.sim.planes import surface_height
from game.sim.state import Body, EventKind, State
from game.sim.wind import WIND_PULL, level_wind, strongest, winds_on
from game.sim.world import World


def control_on_foot(world: World, state: State, command: Command, haste: float = 1.0) -> MoveIntent:
    """One tick of running, jumping and falling, with the floor's own speed and the wind.

    `haste` multiplies the top speed. Other modes fly by this too, once they have given the body momentum.
    """
    body = state.body
    rules = state.rules
    physics = physics_of(world, state)
    position, (vx, vy, vz), ground, coyote_ticks, drift, buffer_ticks, jump_held, boost_ticks = body[:8]
    stick_x, stick_z, jump = command[:3]
    floor = None if ground is None else world.piece(ground)

    speed = haste * (physics.speed * body.boost if boost_ticks else physics.speed)
    change = speed / rules.speed_up_ticks * (floor.grip if floor else 1.0)
    scale = speed / max(FULL_TILT, sqrt(stick_x * stick_x + stick_z * stick_z))
    gravity = physics.gravity
    if body.momentum:
        gravity = body.momentum.gravity or gravity
        (vx, vz), momentum = steered(vx, vz, command, body.momentum)
        body = body._replace(momentum=momentum)
    else:
        vx, vz = _approach(vx, vz, stick_x * scale, stick_z * scale, change)

    gusts = body.gusts
    if gusts:  # the wind is taken out of the drift here, and put back below
        blown_x, blown_z = level_wind(gusts)
        drift = drift[0] - blown_x, drift[1] - blown_z
    carried = floor is not None
    if floor:
        drift = _floor_velocity(floor, position, state.tick)
        gusts = ()
    elif stick_x or stick_z:
        drift = _approach(drift[0], drift[1], 0.0, 0.0, change / 2)
        if gusts:
            gusts = tuple((fan, _approach(*wind, 0.0, 0.0, change / 2)) for fan, wind in gusts)
        if body.carrier is not None:
            body = body._replace(carrier=None)
    elif body.carrier is not None:
        carrier = world.piece(body.carrier)
        if carrier.shape_at(state.tick).clearance(position[0], position[2])[0] < BODY_RADIUS:
            drift = _floor_velocity(carrier, position, state.tick)
            carried = True

    jumped = (jump or buffer_ticks > 0) and (ground is not None or coyote_ticks > 0)
    if jumped:
        vy = physics.jump
        ground = None
        coyote_ticks = 0
        buffer_ticks = 0
        if floor and floor.lift and rules.lifts_throw:
            vy = launch_from_lift(floor, position, state.tick, vy, physics)
        if floor and floor.pace and rules.hops_ride:
            body = body._replace(carrier=body.ground)
    else:
        if ground is None:
            coyote_ticks = max(coyote_ticks - 1, 0)
        buffer_ticks = rules.buffer_ticks if jump and not jump_held else max(buffer_ticks - 1, 0)

    # Moving by the mean of the old and new speed follows the true parabola.
    new_vy = max(vy + gravity * TICK_SECONDS, -TOP_FALL_SPEED)
    downdraught = 0.0
    winds = winds_on(world, state) if state.touching else None
    if winds:
        wind_x, wind_y, wind_z = map(strongest, zip(*winds.values(), strict=True))
        if rules.winds_add:
            gusts = tuple((dict(gusts) | {fan: (x, z) for fan, (x, _, z) in winds.items()}).items())
            downdraught = min(wind_y, 0.0)
        elif wind_x or wind_z:
            drift = (drift[0] + wind_x, drift[1] + wind_z) if carried else (wind_x, wind_z)
        if wind_y > 0.0:
            new_vy = max(new_vy, min(vy + WIND_PULL * TICK_SECONDS, wind_y))
            ground = None
        elif wind_y < 0.0 and not rules.winds_add:
            new_vy = min(new_vy, max(new_vy - WIND_PULL * TICK_SECONDS, wind_y))
    if gusts or body.gusts:
        blown_x, blown_z = level_wind(gusts)
        drift = drift[0] + blown_x, drift[1] + blown_z
        body = body._replace(gusts=tuple(gust for gust in gusts if any(gust[1])))
    rise = max((vy + new_vy) / 2 + downdraught, -TOP_FALL_SPEED)
    move = (vx + drift[0]) * TICK_SECONDS, rise * TICK_SECONDS, (vz + drift[1]) * TICK_SECONDS
    velocity = (vx, new_vy, vz)
    boost_ticks = max(boost_ticks - 1, 0)
    body = Body(position, velocity, ground, coyote_ticks, drift, buffer_ticks, jump, boost_ticks, *body[8:])
    return MoveIntent(body, move, EventKind.JUMP if jumped else None)


def launch_from_lift(lift: Fixture, feet: Vec3, tick: int, launch: float, physics: Physics) -> float:
    """The speed of a jump from a lift, such that it clears the rising lift by the usual height."""
    seconds = launch / -physics.gravity
    later = tick + seconds / TICK_SECONDS
    if lift.tilts:
        rise = lift.carried(feet, tick, later)[1] - feet[1]
    else:
        rise = lift.centre(later)[1] - lift.centre(tick)[1]
    return launch + max(rise / seconds, 0.0)


def _approach(x: float, z: float, goal_x: float, goal_z: float, most: float) -> Vec2:
    """An [x, z] velocity, moved towards a goal by at most `most`."""
    dx, dz = goal_x - x, goal_z - z
    distance = sqrt(dx * dx + dz * dz)
    if distance <= most * 1.000001:
        return goal_x, goal_z
    return x + dx * most / distance, z + dz * most / distance


def _floor_velocity(floor: Fixture, position: Vec3, tick: int) -> Vec2:
    """The speed of the spot on the floor where the body stands."""
    belt_x, belt_z = floor.belt(tick)
    if not floor.pace:
        return belt_x, belt_z
    x, _, z = position
    shape = floor.shape_at(tick)
    if isinstance(shape, Tilted):  # in a hop too it is the surface that counts, not the air above it
        y = max(surface_height(shape, x, z), shape.y - shape.half_y)
        new_x, _, new_z = floor.carried((x, y, z), tick, tick + 1)
    else:
        new_x, new_z = floor.shape_at(tick + 1).to_world(*shape.to_local(x, z))
    return belt_x + (new_x - x) / TICK_SECONDS, belt_z + (new_z - z) / TICK_SECONDS
