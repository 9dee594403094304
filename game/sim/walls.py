"""Finding a wall beside the body to slide down or kick off."""

from typing import NamedTuple

from engine.geometry import Shape, Vec2, Vec3, length
from engine.tilted import Tilted
from game.sim.collision import within_reach
from game.sim.command import Command
from game.sim.physics import BODY_RADIUS, CHEST_METRES
from game.sim.planes import is_near, push_out
from game.sim.state import State
from game.sim.world import World

MOST_LEAN = 0.5  # the sine of the angle from the upright beyond which a face is no wall
TOWARDS = 0.35  # the share of the stick's direction that counts as pushing against a wall


class WallContact(NamedTuple):
    """Where the body is, measured from a wall."""

    gap: float
    piece: int
    out: Vec2
    top: float

    def is_pushed(self, command: Command) -> bool:
        """Whether the stick is held towards the wall."""
        towards = -(command.x * self.out[0] + command.z * self.out[1])
        return towards > TOWARDS * length(command.x, command.z)


def wall_beside(world: World, state: State, metres: float) -> WallContact | None:
    """The nearest wall that is level with the chest, and within `metres` of the body.

    There is none if something else is nearer, such as ice that faces the wall.
    """
    position = state.body.position
    nearest = None
    for index, piece in within_reach(world.solids.near(position), position, (metres, 0.0, 0.0)):
        shape = None if piece.is_one_way else piece.solid_at(state.tick, state.timer(index))
        contact = _contact(index, shape, position, metres) if shape else None
        if contact and (nearest is None or contact.gap < nearest.gap):
            nearest = contact
    return nearest if nearest and world.piece(nearest.piece).is_wall else None


def _contact(index: int, shape: Shape, position: Vec3, metres: float) -> WallContact | None:
    x, y, z = position
    chest = y + CHEST_METRES
    if isinstance(shape, Tilted):
        if not is_near(shape, position, metres):
            return None
        depth, out_x, out_z = push_out(shape, position)
        reach = 2 * BODY_RADIUS + metres + CHEST_METRES * MOST_LEAN
        hit = shape.hit((x, chest, z), (x - out_x * reach, chest, z - out_z * reach))
        is_wall = -depth < metres and hit is not None and abs(hit[1][1]) < MOST_LEAN
        return WallContact(-depth, index, (out_x, out_z), shape.y + shape.half_y) if is_wall else None
    gap, out_x, out_z = shape.clearance(x, z)
    top = shape.top(x, z)
    is_wall = gap - BODY_RADIUS < metres and shape.y - shape.half_y < chest <= top
    return WallContact(gap - BODY_RADIUS, index, (out_x, out_z), top) if is_wall else None
