"""What a press of jump in mid-air is meant for: a double jump, a kick off a wall, or the coming landing."""

from engine.geometry import length
from game.sim.abilities import has_power, physics_of
from game.sim.collision import floor_under, overlaps_any
from game.sim.command import Command
from game.sim.physics import TICK_SECONDS
from game.sim.spots import pieces_at
from game.sim.state import Body, EventKind, State
from game.sim.walls import WallContact, wall_beside
from game.sim.world import World

DOUBLE_JUMP = 0.9  # a share of the jump's speed
KICK_METRES = 0.3  # a wall this near can be kicked off
LATE_KICK_METRES = 1.0  # or this near, just after it was touched
SOON_TICKS = 4  # a press waits this long for a floor or a wall, and so does not spend the double jump


def is_air_press(body: Body, command: Command) -> bool:
    """Whether jump was pressed just now, too long after leaving the ground for an ordinary jump."""
    is_pressed = (command.jump and not body.jump_held) or body.buffer_ticks > 0
    return is_pressed and body.ground is None and not body.coyote_ticks


def wall_to_kick(world: World, state: State, command: Command) -> WallContact | None:
    """The wall that a press in the air kicks off, if any."""
    air = state.body.air
    if not has_power(world, state, "wall_jump"):
        return None
    wall = wall_beside(world, state, LATE_KICK_METRES if air.wall_ticks else KICK_METRES)
    if wall is None or (not air.wall_ticks and _lands_soon(world, state)):
        return None
    if not _has_double_jump(world, state):
        return wall
    # Someone who runs along a wall, or reaches for its top, wants to go up and not away.
    if wall.is_pushed(command):
        rise = physics_of(world, state).jump_height * DOUBLE_JUMP * DOUBLE_JUMP
        return wall if wall.top > state.body.position[1] + rise else None
    return wall if air.wall_ticks or _closing_speed(state.body, wall) > 0.0 else None


def wants_double_jump(world: World, state: State, command: Command) -> bool:
    """Whether a press in the air that kicks off no wall is a double jump."""
    if not _has_double_jump(world, state) or _lands_soon(world, state):
        return False
    body = state.body
    seconds = SOON_TICKS * TICK_SECONDS
    reach = KICK_METRES + length(body.velocity[0], body.velocity[2]) * seconds
    wall = wall_beside(world, state, reach) if has_power(world, state, "wall_jump") else None
    return not (wall and KICK_METRES <= wall.gap < KICK_METRES + _closing_speed(body, wall) * seconds)


def _has_double_jump(world: World, state: State) -> bool:
    """Whether there is one left, and it would be any help."""
    body = state.body
    is_slower = body.velocity[1] < world.physics.jump * DOUBLE_JUMP
    return is_slower and not body.air.double_jumped and has_power(world, state, "double_jump")


def _closing_speed(body: Body, wall: WallContact) -> float:
    """How fast the body nears a wall, or 0 if it goes more along the wall than towards it."""
    vx, _, vz = body.velocity
    closing = -(vx * wall.out[0] + vz * wall.out[1])
    return closing if 2 * closing > length(vx, vz) else 0.0


def _lands_soon(world: World, state: State) -> bool:
    """Whether the feet are about to meet a floor, with no hazard lying on it."""
    x, y, z = state.body.position
    vx, vy, vz = state.body.velocity
    seconds = SOON_TICKS * TICK_SECONDS
    ahead = x + vx * seconds, y, z + vz * seconds
    floor = floor_under(world.solids.near(ahead), ahead, state) if vy < 0.0 else None
    if floor is None or floor[0] < y + vy * seconds:
        return False
    spot = ahead[0], floor[0], ahead[2]
    return not any(
        overlaps_any([piece.trigger_at(state.tick)], spot)
        and piece.touch(world, state, index)[1] is EventKind.HURT
        for index, piece in pieces_at(world, spot)
    )
