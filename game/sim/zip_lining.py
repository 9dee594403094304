"""The movement mode on a zip line: a ride from where the hands caught it to its end."""

from engine.geometry import Vec2, above, add, length, mix, scaled, subtract
from engine.tilted import norm
from game.sim.command import Command
from game.sim.fixture import Fixture, Line
from game.sim.hanging import (
    HANDS_METRES,
    LOST_METRES,
    REEL_METRES,
    Hanging,
    leap,
    line_length,
    share_along,
    velocity_along,
)
from game.sim.movement_mode import Limbs, ModeReach, MoveIntent, Stance
from game.sim.physics import TICK_SECONDS
from game.sim.state import Body, ModeId, State
from game.sim.world import World

SET_OFF_TICKS = 12  # from half speed to full
LAST_METRES = 0.5  # of a line, which are not caught


class ZipLining(Hanging):
    """Riding a line one way. At its end the body drops."""

    name = "zipline"
    movement = "zipline"
    number = ModeId.ZIPLINE
    stance = Stance(
        Limbs(head=-5, arms=156, arm_spread=-4, arm_stretch=0.55, legs=40, leg_swing=5),
        lean=14,
        hangs=True,
        step_metres=0.75,
    )
    step_sound = "whirr"
    reach = ModeReach(hang_metres=HANDS_METRES)
    lowest_metres = 1.4

    def grip_metres(self, line: Line, body: Body) -> float | None:
        whole = line_length(line)
        metres = whole * share_along(line, above(body.position, HANDS_METRES))
        return metres if metres < whole - LAST_METRES else None

    def can_catch_again(self, body: Body) -> bool:
        """A jump comes down on a line that slopes away, so it takes a floor or another move first."""
        return body.ground is not None or body.air.double_jumped or body.air.kick is not None

    def control(self, world: World, state: State, command: Command) -> MoveIntent | None:
        """A jump that comes just too late for the end of a line still has the ride's speed."""
        body = state.body
        released = body.released
        is_late = body.coyote_ticks and not state.supported and command.jump and not body.jump_held
        if not (is_late and released and state.tick - released.tick < state.rules.coyote_ticks):
            return super().control(world, state, command)
        piece = world.piece(released.piece)
        if not self.can_hold(piece):
            return None
        line = piece.line_at(state.tick)
        if body.grip_metres < line_length(line) - LAST_METRES:
            return None
        velocity = velocity_along(line, piece.line_speed)
        return leap(world, state.with_body(velocity=velocity), command, piece)

    def hang(self, world: World, state: State, command: Command, piece: Fixture) -> MoveIntent | None:
        body = state.body
        line = piece.line_at(state.tick)
        later = piece.line_at(state.tick + 1)
        whole = line_length(line)
        share = body.grip_metres / whole
        place = mix(*line, share)
        astray = subtract(place, above(body.position, HANDS_METRES))
        if norm(astray) > LOST_METRES:
            return None
        speed = piece.line_speed * min(0.5 + 0.5 * state.mode_ticks / SET_OFF_TICKS, 1.0)
        metres = min(body.grip_metres + speed * TICK_SECONDS, whole)
        if metres <= body.grip_metres:
            return None
        ridden = subtract(mix(*later, metres / whole), place)
        move = add(ridden, scaled(astray, REEL_METRES / max(norm(astray), REEL_METRES)))
        if metres == whole:  # the stop at the end takes all but a little of its speed
            speed = min(speed, world.physics.speed / 2)
        velocity = scaled(subtract(later[1], later[0]), speed / whole)
        carried = scaled(subtract(mix(*later, share), place), 1 / TICK_SECONDS)
        return MoveIntent(body._replace(velocity=velocity, drift=carried[::2], grip_metres=metres), move)

    def lasts_on_ground(self, state: State) -> bool:
        return True  # the feet may drag over the floor at either end

    def facing(self, world: World, state: State) -> Vec2 | None:
        if state.held is None:
            return None
        start, end = world.piece(state.held).line_at(state.tick)
        x, _, z = subtract(end, start)
        size = length(x, z)
        return (x / size, z / size) if size else None
