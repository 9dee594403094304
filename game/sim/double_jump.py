"""The movement mode of a second jump in mid-air, which turns a somersault."""

from game.sim.air_press import DOUBLE_JUMP, is_air_press, wants_double_jump
from game.sim.command import Command
from game.sim.controller import control_on_foot
from game.sim.momentum import coasting, launched
from game.sim.movement_mode import Limbs, MoveIntent, MovementMode, Stance
from game.sim.state import EventKind, ModeId, State
from game.sim.world import World

FLIP_TICKS = 24


class DoubleJumping(MovementMode):
    """One more jump before the feet or hands next find something. It steers as the first does."""

    name = "double_jump"
    number = ModeId.DOUBLE_JUMP
    ability = "double_jump"
    stance = Stance(Limbs(head=-35, arms=55, legs=105, curl=0.2), lean=-15, tumble_ticks=FLIP_TICKS)

    def control(self, world: World, state: State, command: Command) -> MoveIntent | None:
        body = state.body
        if is_air_press(body, command) and wants_double_jump(world, state, command):
            vx, _, vz = body.velocity
            momentum = coasting(world.physics) if body.momentum else None
            body = launched(body, (vx, world.physics.jump * DOUBLE_JUMP, vz), momentum, command)
            body = body._replace(air=body.air._replace(double_jumped=True))
            intent = control_on_foot(world, state._replace(body=body), command)
            return intent._replace(mode=self, event=EventKind.DOUBLE_JUMP)
        if self.is_active(world, state) and state.mode_ticks < FLIP_TICKS:
            return control_on_foot(world, state, command)._replace(mode=self)
        return None
