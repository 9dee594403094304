"""The movement mode of a body that a launcher has thrown."""

from math import sqrt
from typing import NamedTuple

from engine.geometry import Vec3, length, level_distance
from game.sim.command import Command
from game.sim.controller import control_on_foot
from game.sim.fixture import Fixture
from game.sim.momentum import launched
from game.sim.movement_mode import Limbs, MoveIntent, MovementMode, Stance
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, TICK_SECONDS, TOP_FALL_SPEED, Physics
from game.sim.state import EventKind, ModeId, Momentum, State
from game.sim.world import World

# Shares of the top speed.
AGILITY = 0.9  # gained in a second, by steering
LEAST_SPEED = 0.4  # to which a throw straight up can be steered
ALONG = 0.77  # the cosine of the angle, 40 degrees, within which the stick is just held the way of the throw
STARTLE_TICKS = 24  # to let go of a stick that points any other way, before it bends the throw
UPRIGHT_SPEED = 0.6  # on the level: a throw that is any slower counts as straight up
AIMING_PASSES = 4  # to find where a moving target will be


class Throw(NamedTuple):
    """A parabola from a launcher to its target."""

    start: Vec3
    velocity: Vec3
    gravity: float
    seconds: float

    def at(self, seconds: float) -> Vec3:
        """Where the feet are, so long after the start."""
        x, y, z = self.start
        vx, vy, vz = self.velocity
        return x + vx * seconds, y + (vy + self.gravity * seconds / 2) * seconds, z + vz * seconds

    def momentum(self, physics: Physics) -> Momentum:
        """How a body in this flight answers the stick."""
        speed = length(self.velocity[0], self.velocity[2])
        top_speed = speed if speed > UPRIGHT_SPEED else physics.speed * LEAST_SPEED
        return Momentum(top_speed, physics.speed * AGILITY, landing_speed=0.0, gravity=self.gravity)


class Thrown(MovementMode):
    """In flight from a launcher. The stick bends it a little, unless it is held the way of the throw."""

    name = "thrown"
    number = ModeId.THROWN
    stance = Stance(
        Limbs(head=20, arms=150, arm_swing=22, arm_spread=50, legs=-10, leg_swing=30),
        lean=-35,
        arc=0.35,
        step_metres=1.0,
    )
    step_sound = "flutter"

    def control(self, world: World, state: State, command: Command) -> MoveIntent | None:
        body = state.body
        event = None
        floor = body.ground
        least_speed = world.physics.speed * LEAST_SPEED
        if floor is not None and world.piece(floor).starts_mode == self.name and world.is_there(floor):
            throw = throw_from(world.piece(floor), body.position, state.tick, world.physics)
            vx, _, vz = throw.velocity
            is_aimed = length(vx, vz) > UPRIGHT_SPEED
            is_astray = (command.x or command.z) and not (is_aimed and _is_along(command, vx, vz))
            is_startled = is_astray and (is_aimed or throw.seconds > 1.0)  # a hop must be steered at once
            momentum = throw.momentum(world.physics)._replace(
                locked_ticks=STARTLE_TICKS if is_startled else 0
            )
            body = launched(body, throw.velocity, momentum, command)
            body = body._replace(drift=(0.0, 0.0), gusts=(), carrier=None)
            event = EventKind.THROW
        elif not self.is_active(world, state):
            return None
        vx, _, vz = body.velocity
        top_speed = body.momentum.top_speed if body.momentum else least_speed
        if _is_along(command, vx, vz) and length(vx, vz) >= min(top_speed, least_speed) * 0.99:
            command = command._replace(x=0, z=0)
        return control_on_foot(world, state._replace(body=body), command)._replace(mode=self, event=event)

    def can_hold(self, piece: Fixture) -> bool:
        return False


def _is_along(command: Command, vx: float, vz: float) -> bool:
    return command.x * vx + command.z * vz > ALONG * length(command.x, command.z) * length(vx, vz)


def throw_from(launcher: Fixture, feet: Vec3, tick: float, physics: Physics) -> Throw:
    """The throw that a launcher gives at a tick. On a moving parent it aims where the target will be."""
    target = launcher.target_at(tick)
    is_over_pad = launcher.shape_at(tick).clearance(target[0], target[2])[0] < BODY_RADIUS
    if is_over_pad and abs(target[1] - feet[1]) < BODY_HEIGHT:
        # Aiming there each time would undo all steering.
        target = feet[0], target[1], feet[2]
    throw = _throw_to(feet, target, launcher.throw_height, physics)
    parent = launcher.movement.parent if launcher.movement else None
    if parent:
        aboard = parent.at(tick).local_point(target)
        for _ in range(AIMING_PASSES):
            target = parent.at(tick + throw.seconds / TICK_SECONDS).point(aboard)
            throw = _throw_to(feet, target, launcher.throw_height, physics)
    return throw


def _throw_to(start: Vec3, end: Vec3, height: float, physics: Physics) -> Throw:
    """A throw that would be faster than a fall can be is made in slow motion, along the same curve."""
    peak = max(start[1], end[1]) + height
    up = sqrt(-2 * physics.gravity * (peak - start[1]))
    down = sqrt(-2 * physics.gravity * (peak - end[1]))
    seconds = (up + down) / -physics.gravity
    slowing = max(max(up, down, level_distance(start, end) / seconds) / TOP_FALL_SPEED, 1.0)
    seconds *= slowing
    velocity = (end[0] - start[0]) / seconds, up / slowing, (end[2] - start[2]) / seconds
    return Throw(start, velocity, physics.gravity / (slowing * slowing), seconds)
