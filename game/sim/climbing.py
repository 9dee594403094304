"""The controller on a ladder: towards it is up, away is down, and a jump kicks off it."""

from math import sqrt
from typing import NamedTuple

from engine.geometry import Shape, Vec2, Vec3, add, around, less, scaled
from engine.tilted import ZERO, Tilted
from game.sim.collision import Nearby, in_the_open, within_reach
from game.sim.command import FULL_TILT, Command
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICK_SECONDS
from game.sim.planes import way_out
from game.sim.state import Body, State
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
SLIP_METRES = 0.25  # and how far before it lets go
TOP_METRES = 0.12  # from this far below the top, it steps over


class LadderGrip(NamedTuple):
    ladder: int
    out: Vec2  # from the side that is held
    gap: float
    overhang: float  # of the body's middle, past that side's edge
    top: float

    def pushed(self, command: Command) -> Vec2:
        """The shares of the stick's direction that are towards it, and along it."""
        size = sqrt(command.x * command.x + command.z * command.z) or 1.0
        (x, z) = self.out
        return -(command.x * x + command.z * z) / size, (command.x * z - command.z * x) / size


def hold_on(index: int, shape: Shape, position: Vec3) -> LadderGrip:
    """The nearest upright side of a ladder."""
    x, _, z = position
    if isinstance(shape, Tilted):
        depth, out_x, out_z = way_out(shape, position)
        gap = -depth
    else:
        gap, out_x, out_z = shape.clearance(x, z)
        gap -= BODY_RADIUS
    cos = shape.cos
    sin = shape.sin
    (u, v) = shape.to_local(x, z)
    across = cos * out_x - sin * out_z
    along = sin * out_x + cos * out_z
    if abs(across) > abs(along):
        out = (cos, -sin) if across > 0.0 else (-cos, sin)
        overhang = abs(v) - shape.half_z
    else:
        out = (sin, cos) if along > 0.0 else (-sin, -cos)
        overhang = abs(u) - shape.half_x
    return LadderGrip(index, out, gap, overhang, shape.y + shape.half_y)


def find_hold(world: World, state: State, command: Command) -> LadderGrip | None:
    """What the body climbs this tick: a ladder that it pushes towards, or any in reach once it is on one."""
    body = state.body
    physics = world.physics
    holding = state.progress.ladder is not None
    # A jump is left to rise for as long as that is quicker than climbing.
    if not holding and body.velocity[1] > min(physics.speed * CLIMB, physics.jump / 2):
        return None
    kerb = body.position[1] + (0.0 if body.ground is None else STEP_METRES)
    holds = [
        (pushed, hold.top, -hold.overhang, number, hold)
        for number, hold in enumerate(_holds(world.near(body.position), body.position, state.tick))
        if ((pushed := hold.pushed(command)[0] > TOWARDS) or holding) and hold.top > kerb
    ]
    if not holds:
        return None
    hold = max(holds)[-1]
    return None if _is_covered(world, state, hold) else hold


def walked_off(world: World, state: State, body: Body) -> int | None:
    """The ladder whose top a body has just left on foot. It catches hold, and so walks on down it."""
    if (index := state.body.ground) is None or not (piece := world.piece(index)).climbable:
        return None
    shape = piece.shape_at(state.tick + 1)
    hold = hold_on(index, shape, body.position)
    is_side = hold.top - body.position[1] < STEP_METRES and shape.half_y * 2 > BODY_HEIGHT
    return index if is_side and world.is_there(index) and abs(hold.gap) < REACH_METRES else None


def climb(world: World, state: State, command: Command, hold: LadderGrip) -> tuple[Body, Vec3, bool]:
    """As `control`: the body with its new velocity, the move that it tries, and whether it jumped."""
    body = state.body
    physics = world.physics
    ladder = world.piece(hold.ladder)
    (out_x, out_z) = hold.out
    position = body.position
    tick = state.tick
    carried = less(ladder.carried(position, tick, tick + 1), position) if ladder.pace else ZERO
    drift = carried[0] / TICK_SECONDS, carried[2] / TICK_SECONDS
    body = body._replace(
        jump_held=command.jump,
        buffer_ticks=0,
        boost_ticks=max(body.boost_ticks - 1, 0),
        carrier=None,
        gusts=(),
    )
    if command.jump and not state.body.jump_held:
        # As drift, the kick lasts until the player steers.
        kick = physics.speed * KICK
        launch = physics.jump + max(carried[1] / TICK_SECONDS, 0.0)
        drift = drift[0] + out_x * kick, drift[1] + out_z * kick
        body = body._replace(velocity=(0.0, launch, 0.0), ground=None, coyote_ticks=0, drift=drift)
        return body, scaled((drift[0], launch, drift[1]), TICK_SECONDS), True

    speed = physics.speed * min(sqrt(command.x * command.x + command.z * command.z) / FULL_TILT, 1.0)
    towards, along = hold.pushed(command)
    up = speed * CLIMB * ((towards > UP_OR_DOWN) - (towards < -UP_OR_DOWN))
    aside = speed * SIDLE * ((along > ASIDE) - (along < -ASIDE))
    if up and aside:
        further = add(position, scaled((out_z, 0.0, -out_x), aside * TICK_SECONDS))
        edge = max(EDGE_METRES, hold.overhang)
        aside *= any(next_.overhang < edge for next_ in _holds(world.near(position), further, tick))
    inwards = hold.gap
    ground = None
    if ladder.tilts:
        x, y, z = max(ladder.frame(tick)[1:], key=lambda axis: abs(axis[1]))
        aside += up * (x * out_z - z * out_x) / y  # follow its sideways lean
        # On the way down the body keeps just clear, or the top would take it back as a kerb.
        inwards += up * TICK_SECONDS if up >= 0.0 else -COVER_METRES
    last_metres = STEP_METRES if ladder.tilts else TOP_METRES + up * TICK_SECONDS
    if up > 0.0 and hold.top - position[1] <= last_metres:
        up, inwards, ground = 0.0, inwards + TOP_METRES, hold.ladder  # to one who stands, the top is a kerb
    velocity = out_z * aside, up, -out_x * aside
    move = add(add(scaled(velocity, TICK_SECONDS), carried), (-out_x * inwards, 0.0, -out_z * inwards))
    coyote_ticks = state.rules.coyote_ticks
    return (
        body._replace(velocity=velocity, ground=ground, coyote_ticks=coyote_ticks, drift=drift),
        move,
        False,
    )


def _holds(near: Nearby, position: Vec3, tick: int) -> list[LadderGrip]:
    holds = []
    for index, piece in within_reach([entry for entry in near if entry[1].climbable], position, ZERO):
        shape = piece.shape_at(tick)
        if shape.y - shape.half_y < position[1] + HANDS_METRES:
            hold = hold_on(index, shape, position)
            if abs(hold.gap) < REACH_METRES and hold.overhang < SLIP_METRES:
                holds.append(hold)
    return holds


def _is_covered(world: World, state: State, hold: LadderGrip) -> bool:
    """Whether a thin wall or a door is in the gap between the body and a ladder."""
    if hold.gap <= COVER_METRES:
        return False
    (x, y, z) = state.body.position
    reach = BODY_RADIUS + hold.gap - COVER_METRES
    y = min(y + HANDS_METRES, hold.top - COVER_METRES)
    line = (x, y, z), (x - hold.out[0] * reach, y, z - hold.out[1] * reach)
    others = [entry for entry in world.solids.within(around(*line)) if not entry[1].climbable]
    return not in_the_open(*line, others, state)
