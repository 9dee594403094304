"""Measures a flight that begins with speed of its own: from a line, a wall, a launcher or mid-air."""

from math import hypot, inf
from typing import NamedTuple

from engine.geometry import Vec3, add
from game.sim.hanging import leap_velocity
from game.sim.momentum import AGILITY, coasting
from game.sim.physics import BODY_RADIUS, TICK_SECONDS, Physics
from game.sim.state import Body, Momentum
from game.solver.graph.jumps import active_boost, air_seconds
from game.solver.graph.kits import Kit

NEAR_METRES = BODY_RADIUS  # a flight that ends this near its spot has arrived
ON_TARGET_METRES = 1.0  # a throw that comes down this near needs hardly any steering
EASY_SHARE = 0.7  # of reach. A flight that uses less gains nothing by a further move.


class FlightStart(NamedTuple):
    """A body at the start of a flight."""

    position: Vec3
    velocity: Vec3
    momentum: Momentum


class Flight(NamedTuple):
    """How hard it is to get somewhere with a kit."""

    share: float  # of its reach; infinite if it cannot get so high, or cannot stop in time
    seconds: float
    kit: Kit
    start: Vec3  # from where it can be steered
    height: float  # that it can gain from there


def launch_of(body: Body, physics: Physics) -> FlightStart:
    """The flight that a body in the air is on."""
    momentum = body.momentum or coasting(physics)._replace(top_speed=physics.speed * active_boost(body))
    return FlightStart(body.position, body.velocity, momentum)


def leap(feet: Vec3, velocity: Vec3, physics: Physics) -> FlightStart:
    """A jump from a line on which the body has some velocity."""
    return FlightStart(feet, leap_velocity(velocity, physics), coasting(physics))


def flight_to(end: Vec3, launch: FlightStart, kit: Kit, must_stop: bool = True) -> Flight:
    """The flight to a point. Unless it `must_stop` there, it is enough to pass through or over."""
    start, (vx, vy, vz), momentum = launch
    physics = kit.physics
    locked = momentum.locked_ticks * TICK_SECONDS
    if locked:
        start = add(start, (vx * locked, (vy + physics.gravity * locked / 2) * locked, vz * locked))
        vy += physics.gravity * locked
    dx, rise, dz = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    metres = max(hypot(dx, dz), 1e-6)
    ahead_x, ahead_z = dx / metres, dz / metres
    speed = max(momentum.top_speed, vx * ahead_x + vz * ahead_z, physics.speed * bool(kit.second_jump))
    if momentum.gravity and not kit.moves:  # a throw has its own
        scale = (physics.gravity / momentum.gravity) ** 0.5
        seconds = carry = air_seconds(physics, vy * scale, rise) * scale
        height = kit.apex(vy * scale)
    else:
        seconds, carry = kit.flight(vy, rise, speed)
        height = kit.apex(vy)
    agility = AGILITY * physics.speed if kit.moves else momentum.agility
    turning = ((vx - ahead_x * speed) ** 2 + (vz - ahead_z * speed) ** 2) / (2 * agility * speed)
    length = speed * carry - turning
    share = max(metres - NEAR_METRES, 0.0) / length if length > 0.0 else inf
    if seconds and not kit.moves:
        astray = hypot(dx - vx * seconds, dz - vz * seconds)
        aside = astray if must_stop else abs(dx * vz - dz * vx) / max(hypot(vx, vz), 1e-6)
        if astray < (NEAR_METRES if momentum.yields else ON_TARGET_METRES):
            share = min(share, EASY_SHARE / 2) if momentum.gravity or length <= 0.0 else share
        elif aside > NEAR_METRES + agility * seconds * seconds / 2:
            share = inf
    return Flight(share, locked + seconds, kit, start, height)


def easiest_flight(
    end: Vec3, launch: FlightStart, kits: tuple[Kit, ...], enough: float, must_stop: bool = True
) -> Flight:
    """The flight with the first kit that needs no more than `enough` of its reach, or else the best one."""
    flights = []
    for kit in kits:
        flights.append(flight_to(end, launch, kit, must_stop))
        if flights[-1].share <= enough:
            break
    return min(flights, key=lambda flight: flight.share)
