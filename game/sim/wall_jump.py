"""The movement modes at a wall: sliding down it, and kicking off it."""

from math import sqrt

from engine.geometry import Vec2, subtract
from game.sim.abilities import has_power, physics_of
from game.sim.air_press import KICK_METRES, is_air_press, wall_to_kick
from game.sim.command import Command
from game.sim.controller import control_on_foot
from game.sim.momentum import at_most, coasting, launched
from game.sim.movement_mode import FinishedMove, Limbs, MoveIntent, MovementMode, Stance
from game.sim.physics import BODY_RADIUS, TICK_SECONDS
from game.sim.state import Event, EventKind, Kick, ModeId, State
from game.sim.walls import WallContact, wall_beside
from game.sim.world import World

SLIDE = 0.22  # the speed of a slide, as a share of the jump's
BRAKING = 120.0  # how quickly a fall slows to that, in m/s a second
HOLD_METRES = 0.08  # the body is against a wall that is this near
KICK_SPEED = 1.2  # the most, outwards and along the wall together, as a share of the top speed
KICK_TICKS = 12  # for which a kick cannot be steered, so that a stick still held at the wall does not undo it
FACING_METRES = 0.3  # a wall faces a point that is this far in front of it


class WallSliding(MovementMode):
    """Falling slowly down a wall that the body pushed or flew against, until it steers away."""

    name = "wall"
    movement = "wall"
    number = ModeId.WALL
    ability = "wall_jump"
    stance = Stance(
        Limbs(head=20, arms=138, arm_swing=6, arm_spread=22, arm_stretch=0.15, legs=8, leg_split=16),
        step_metres=0.25,
    )
    step_sound = "scrape"

    def control(self, world: World, state: State, command: Command) -> MoveIntent | None:
        wall = self.is_active(world, state) and wall_beside(world, state, HOLD_METRES)
        if not wall or not has_power(world, state, self.ability):
            return None
        body = state.body
        vx, vy, vz = body.velocity
        slide = -world.physics.jump * SLIDE
        if vy < slide:
            vy = min(vy + BRAKING * TICK_SECONDS, slide)
        body = body._replace(velocity=(vx, vy, vz), momentum=None)
        piece = world.piece(wall.piece)
        rise = 0.0
        if piece.pace:
            x, rise, z = subtract(piece.carried(body.position, state.tick, state.tick + 1), body.position)
            body = body._replace(drift=(x / TICK_SECONDS, z / TICK_SECONDS), gusts=(), carrier=None)
        intent = control_on_foot(world, state._replace(body=body), command)
        if intent.event:  # it was still in time for an ordinary jump
            return intent
        x, y, z = intent.move
        return intent._replace(move=(x, y + rise if vy <= 0.0 else y, z), mode=self)

    def after_move(self, world: World, state: State, move: FinishedMove) -> State:
        """A body that has met a wall may kick off it for a moment, and slides if it is falling or flung."""
        body = state.body
        air = body.air
        if state.supported or not has_power(world, state, self.ability):
            return state
        wall = wall_beside(world, state._replace(tick=state.tick + 1), HOLD_METRES)
        is_sliding = self.is_active(world, state)
        is_flung = wall is not None and _is_flung_at(wall, move.intent)
        if wall is None or not (is_sliding or is_flung or wall.is_pushed(move.command)):
            return (
                state.with_body(air=air._replace(wall_ticks=air.wall_ticks - 1)) if air.wall_ticks else state
            )
        state = state.with_body(air=air._replace(wall_ticks=state.rules.coyote_ticks))
        if is_sliding or not (is_flung or body.velocity[1] <= 0.0):
            return state
        move.events.append(Event(EventKind.WALL_SLIDE, body.position, wall.piece))
        return state.with_body(momentum=None).in_mode(self.number)

    def facing(self, world: World, state: State) -> Vec2 | None:
        wall = wall_beside(world, state, KICK_METRES)
        return (-wall.out[0], -wall.out[1]) if wall else None


class WallKicking(MovementMode):
    """A jump up and away from a wall. Only a wall that faces the last one leads any higher than that did."""

    name = "wall_kick"
    number = ModeId.WALL_KICK
    ability = "wall_jump"
    stance = Stance(Limbs(head=15, arms=155, arm_spread=22, leg_split=50), lean=-24)

    def control(self, world: World, state: State, command: Command) -> MoveIntent | None:
        is_pressed = is_air_press(state.body, command)
        wall = is_pressed and wall_to_kick(world, state, command)
        if wall:
            intent = control_on_foot(world, _kicked(world, state, command, wall), command)
            return intent._replace(mode=self, event=EventKind.WALL_JUMP)
        if self.is_active(world, state) and state.mode_ticks < KICK_TICKS and not is_pressed:
            return control_on_foot(world, state, command)._replace(mode=self)
        return None


def _is_flung_at(wall: WallContact, intent: MoveIntent) -> bool:
    vx, _, vz = intent.body.velocity
    return intent.body.momentum is not None and vx * wall.out[0] + vz * wall.out[1] < -1.0


def _kicked(world: World, state: State, command: Command, wall: WallContact) -> State:
    """The state with the body leaving a wall. It keeps its speed along the wall."""
    body = state.body
    physics = physics_of(world, state)
    x, y, z = body.position
    vx, vy, vz = body.velocity
    out_x, out_z = wall.out
    spot = x - out_x * (wall.gap + BODY_RADIUS), z - out_z * (wall.gap + BODY_RADIUS)
    air = body.air
    last = air.kick
    if last is None or (last.piece != wall.piece and _faces(spot, wall.out, last.spot)):
        peak = y + physics.jump_height
        air = air._replace(dived=False)
    else:
        peak = last.peak
    launch = min(physics.jump, sqrt(-2 * physics.gravity * max(peak - y, 0.0)))
    along = vx * out_z - vz * out_x
    vx = out_x * physics.speed + out_z * along
    vz = out_z * physics.speed - out_x * along
    vx, vz = at_most(vx, vz, physics.speed * KICK_SPEED)
    body = launched(body, (vx, max(vy, launch), vz), coasting(physics, KICK_TICKS), command)
    air = air._replace(wall_ticks=0, kick=Kick(wall.piece, spot, peak))
    return state._replace(body=body._replace(air=air))


def _faces(spot: Vec2, out: Vec2, point: Vec2) -> bool:
    """Whether a point is in front of a wall. No side of a pillar faces another, so none can be climbed."""
    return (point[0] - spot[0]) * out[0] + (point[1] - spot[1]) * out[1] > FACING_METRES
