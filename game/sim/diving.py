"""The movement modes of a dive, which trades height for distance, and of the roll that ends it."""

from engine.geometry import Vec2, facing, length
from game.sim.abilities import has_power
from game.sim.command import Command
from game.sim.controller import control_on_foot
from game.sim.momentum import launched
from game.sim.movement_mode import FinishedMove, Limbs, MoveIntent, MovementMode, Stance
from game.sim.state import Event, EventKind, ModeId, Momentum, State
from game.sim.world import World, current_pad

HOP = 0.38  # a dive's upward speed, whatever it was before, as a share of the jump's
# Shares of the top speed.
DIVE_SPEED = 1.6
AGILITY = 2.5  # gained in a second, by steering
ROLL_SPEED = 1.3  # at its start. It eases to a run.
ROLL_TICKS = 22


class Diving(MovementMode):
    """A flat leap the way that the stick points: from the ground, from a line, or once in the air."""

    name = "dive"
    movement = "dive"
    number = ModeId.DIVE
    ability = "dive"
    stance = Stance(
        Limbs(head=40, arms=172, arm_spread=8, arm_stretch=0.25, legs=-8, leg_split=7),
        lean=-84,
        arc=0.4,
        sink=0.35,
    )

    def control(self, world: World, state: State, command: Command) -> MoveIntent | None:
        body = state.body
        is_pressed = (command.dive and not body.dive_held) or body.dive_buffer_ticks > 0
        is_ready = not body.air.dived and state.progress.mode != ModeId.ROLL
        if is_pressed and is_ready and has_power(world, state, self.ability):
            intent = control_on_foot(world, _dived(world, state, command), command)
            return intent._replace(mode=self, event=EventKind.DIVE)
        if self.is_active(world, state):
            return control_on_foot(world, state, command)._replace(mode=self)
        return None

    def after_move(self, world: World, state: State, move: FinishedMove) -> State:
        """Keep a press that came too early, and the way that the player faces. A dive that lands rolls."""
        body = state.body
        command = move.command
        if move.intent.event is EventKind.DIVE:
            buffer_ticks = 0
        elif command.dive and not body.dive_held:
            buffer_ticks = state.rules.buffer_ticks
        else:
            buffer_ticks = max(body.dive_buffer_ticks - 1, 0)
        heading = (command.x, command.z) if command.x or command.z else body.heading
        if (command.dive, buffer_ticks, heading) != (body.dive_held, body.dive_buffer_ticks, body.heading):
            state = state.with_body(dive_held=command.dive, dive_buffer_ticks=buffer_ticks, heading=heading)
        if move.intent.mode is self and body.ground is not None and state.held is None:
            move.events.append(Event(EventKind.ROLL, body.position, body.ground))
            return state.in_mode(ModeId.ROLL)
        return state


class Rolling(MovementMode):
    """A short burst along the ground. It steers and stops as a run does, and a jump cuts it short."""

    name = "roll"
    movement = "dive"
    number = ModeId.ROLL
    ability = "dive"
    stance = Stance(
        Limbs(head=-45, arms=60, legs=115, curl=0.25),
        lean=-90,
        tumble_ticks=ROLL_TICKS,
        sink=0.6,
        step_metres=0.4,
    )
    step_sound = "tumble"

    def control(self, world: World, state: State, command: Command) -> MoveIntent | None:
        if not self.is_active(world, state) or state.body.ground is None or state.mode_ticks >= ROLL_TICKS:
            return None
        haste = ROLL_SPEED - (ROLL_SPEED - 1.0) * state.mode_ticks / ROLL_TICKS
        intent = control_on_foot(world, state, command, haste)
        return intent if intent.event else intent._replace(mode=self)

    def lasts_on_ground(self, state: State) -> bool:
        return True


def _dived(world: World, state: State, command: Command) -> State:
    """The state with the body setting off on a dive. One that is already going faster keeps its speed."""
    body = state.body
    physics = world.physics
    top_speed = physics.speed * body.boost if body.boost_ticks else physics.speed
    x, z = _direction(world, state, command)
    speed = max(top_speed * DIVE_SPEED, body.velocity[0] * x + body.velocity[2] * z)
    momentum = Momentum(top_speed * DIVE_SPEED, top_speed * AGILITY, top_speed * ROLL_SPEED)
    body = launched(body, (x * speed, physics.jump * HOP, z * speed), momentum, command)
    return state._replace(body=body._replace(air=body.air._replace(dived=True)))


def _direction(world: World, state: State, command: Command) -> Vec2:
    """The way that the stick points, or else the way that the body goes, last went, or respawned facing."""
    body = state.body
    for x, z in (command.x, command.z), (body.velocity[0], body.velocity[2]), body.heading:
        size = length(x, z)
        if size >= 1.0:
            return x / size, z / size
    pad = current_pad(world, state)
    return facing(world.forward if pad is None else world.piece(pad).yaw)
