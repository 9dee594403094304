"""The movement mode on a ladder: towards it is up, away is down, and a jump kicks off it."""

from typing import NamedTuple

from engine.geometry import Shape, Vec2, Vec3, add, bounds_of, length, scaled, subtract
from engine.tilted import ZERO, Tilted
from game.sim.collision import Nearby, line_is_clear, within_reach
from game.sim.command import FULL_TILT, Command
from game.sim.movement_mode import FinishedMove, Limbs, ModeReach, MoveIntent, MovementMode, Stance
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICK_SECONDS
from game.sim.planes import push_out
from game.sim.state import EventKind, State
from game.sim.world import World

# Shares of the top speed.
CLIMB = 0.7
SIDLE = 0.45
KICK = 0.6
# Shares of the stick's direction. They are wide, since the camera is seldom square to the ladder.
TOWARDS = 0.5
UP_OR_DOWN = 0.38
ASIDE = 0.6
REACH_METRES = 0.15  # between the body and a ladder that it can hold
COVER_METRES = 0.02  # a ladder that is sunk deeper into a wall cannot be held
HANDS_METRES = 1.5  # above the feet
EDGE_METRES = 0.1  # how far the body's middle goes past a ladder's edge while it also climbs
SLIP_METRES = 0.25  # and how far before it falls off
TOP_METRES = 0.12  # from this far below the top, it steps over


class LadderGrip(NamedTuple):
    """Where the body is, measured from one side of a ladder."""

    ladder: int
    out: Vec2  # from the side that is held
    gap: float  # between the body and that side
    overhang: float  # of the body's middle, past that side's edge
    top: float

    def pushed(self, command: Command) -> Vec2:
        """The shares of the stick's direction that are towards the ladder, and along it."""
        size = length(command.x, command.z) or 1.0
        x, z = self.out
        return -(command.x * x + command.z * z) / size, (command.x * z - command.z * x) / size


class Climbing(MovementMode):
    """Holding an upright side of a ladder."""

    name = "ladder"
    movement = "ladder"
    stance = Stance(
        Limbs(head=14, arms=135, arm_swing=32, arm_spread=8, legs=24, leg_swing=24), step_metres=0.9
    )
    step_sound = "rung"
    reach = ModeReach(hang_metres=HANDS_METRES, climb_share=CLIMB)

    def control(self, world: World, state: State, command: Command) -> MoveIntent | None:
        """The body climbs a ladder that it pushes towards, or any in reach once it is on one."""
        body = state.body
        ladders = [entry for entry in world.near(body.position) if entry[1].starts_mode == self.name]
        if not ladders:
            return None
        physics = world.physics
        holding = self.is_active(world, state)
        # A jump is left to rise for as long as that is quicker than climbing.
        if not holding and body.velocity[1] > min(physics.speed * CLIMB, physics.jump / 2):
            return None
        kerb = body.position[1] + (0.0 if body.ground is None else STEP_METRES)
        choices = []
        for number, grip in enumerate(_grips_in_reach(ladders, body.position, state.tick)):
            pushed = grip.pushed(command)[0] > TOWARDS
            if (pushed or holding) and grip.top > kerb:
                choices.append((pushed, grip.top, -grip.overhang, number, grip))
        if not choices:
            return None
        grip = max(choices)[-1]
        return None if _is_covered(world, state, grip) else self._climb(world, state, command, grip, ladders)

    def after_move(self, world: World, state: State, move: FinishedMove) -> State:
        """A body that walks off the top of a ladder catches hold of it, and so goes on down it."""
        body = state.body
        index = move.before.body.ground
        if body.ground is not None or index is None or move.intent.mode or move.intent.event:
            return state
        piece = world.piece(index)
        if not (self.can_hold(piece) and world.is_there(index)):
            return state
        shape = piece.shape_at(state.tick + 1)
        grip = _grip_on(index, shape, body.position)
        is_side = grip.top - body.position[1] < STEP_METRES and shape.half_y * 2 > BODY_HEIGHT
        return state.holding(index) if is_side and abs(grip.gap) < REACH_METRES else state

    def is_active(self, world: World, state: State) -> bool:
        return state.held is not None and self.can_hold(world.piece(state.held))

    def facing(self, world: World, state: State) -> Vec2:
        assert state.held is not None
        x, z = _grip_on(state.held, world.piece(state.held).shape_at(state.tick), state.body.position).out
        return -x, -z

    def _climb(
        self, world: World, state: State, command: Command, grip: LadderGrip, ladders: Nearby
    ) -> MoveIntent:
        """One tick of climbing, or the kick off the ladder."""
        body = state.body
        physics = world.physics
        ladder = world.piece(grip.ladder)
        out_x, out_z = grip.out
        position = body.position
        tick = state.tick
        carried = subtract(ladder.carried(position, tick, tick + 1), position) if ladder.pace else ZERO
        drift = carried[0] / TICK_SECONDS, carried[2] / TICK_SECONDS
        body = body._replace(
            jump_held=command.jump,
            buffer_ticks=0,
            boost_ticks=max(body.boost_ticks - 1, 0),
            carrier=None,
            gusts=(),
            momentum=None,
        )
        if command.jump and not state.body.jump_held:
            # As drift, the kick lasts until the player steers.
            kick = physics.speed * KICK
            launch = physics.jump + max(carried[1] / TICK_SECONDS, 0.0)
            drift = drift[0] + out_x * kick, drift[1] + out_z * kick
            body = body._replace(velocity=(0.0, launch, 0.0), ground=None, coyote_ticks=0, drift=drift)
            return MoveIntent(body, scaled((drift[0], launch, drift[1]), TICK_SECONDS), EventKind.JUMP, self)

        speed = physics.speed * min(length(command.x, command.z) / FULL_TILT, 1.0)
        towards, along = grip.pushed(command)
        up = speed * CLIMB * ((towards > UP_OR_DOWN) - (towards < -UP_OR_DOWN))
        aside = speed * SIDLE * ((along > ASIDE) - (along < -ASIDE))
        if up and aside:
            further = add(position, scaled((out_z, 0.0, -out_x), aside * TICK_SECONDS))
            edge = max(EDGE_METRES, grip.overhang)
            aside *= any(other.overhang < edge for other in _grips_in_reach(ladders, further, tick))
        inwards = grip.gap
        ground = None
        if ladder.tilts:
            x, y, z = max(ladder.frame(tick)[1:], key=lambda axis: abs(axis[1]))
            aside += up * (x * out_z - z * out_x) / y  # follow its sideways lean
            # On the way down the body keeps just clear, or the top would take it back as a kerb.
            inwards += up * TICK_SECONDS if up >= 0.0 else -COVER_METRES
        last_metres = STEP_METRES if ladder.tilts else TOP_METRES + up * TICK_SECONDS
        if up > 0.0 and grip.top - position[1] <= last_metres:
            up = 0.0
            inwards += TOP_METRES
            ground = grip.ladder  # to one who stands, the top is a kerb
        velocity = out_z * aside, up, -out_x * aside
        move = add(add(scaled(velocity, TICK_SECONDS), carried), (-out_x * inwards, 0.0, -out_z * inwards))
        body = body._replace(
            velocity=velocity, ground=ground, coyote_ticks=state.rules.coyote_ticks, drift=drift
        )
        return MoveIntent(body, move, None, self, grip.ladder)


def _grips_in_reach(ladders: Nearby, position: Vec3, tick: int) -> list[LadderGrip]:
    """A grip on each ladder that the hands can hold from a position."""
    grips = []
    for index, piece in within_reach(ladders, position, ZERO):
        shape = piece.shape_at(tick)
        if shape.y - shape.half_y < position[1] + HANDS_METRES:
            grip = _grip_on(index, shape, position)
            if abs(grip.gap) < REACH_METRES and grip.overhang < SLIP_METRES:
                grips.append(grip)
    return grips


def _grip_on(index: int, shape: Shape, position: Vec3) -> LadderGrip:
    """The grip on the nearest upright side of a ladder."""
    x, _, z = position
    if isinstance(shape, Tilted):
        depth, out_x, out_z = push_out(shape, position)
        gap = -depth
    else:
        gap, out_x, out_z = shape.clearance(x, z)
        gap -= BODY_RADIUS
    cos, sin = shape.cos, shape.sin
    u, v = shape.to_local(x, z)
    across = cos * out_x - sin * out_z
    along = sin * out_x + cos * out_z
    if abs(across) > abs(along):
        out = (cos, -sin) if across > 0.0 else (-cos, sin)
        overhang = abs(v) - shape.half_z
    else:
        out = (sin, cos) if along > 0.0 else (-sin, -cos)
        overhang = abs(u) - shape.half_x
    return LadderGrip(index, out, gap, overhang, shape.y + shape.half_y)


def _is_covered(world: World, state: State, grip: LadderGrip) -> bool:
    """Whether a thin wall or a door is in the gap between the body and a ladder."""
    if grip.gap <= COVER_METRES:
        return False
    x, y, z = state.body.position
    reach = BODY_RADIUS + grip.gap - COVER_METRES
    y = min(y + HANDS_METRES, grip.top - COVER_METRES)
    line = (x, y, z), (x - grip.out[0] * reach, y, z - grip.out[1] * reach)
    others = [
        entry for entry in world.solids.within(bounds_of(*line)) if entry[1].starts_mode != Climbing.name
    ]
    return not line_is_clear(*line, others, state)
