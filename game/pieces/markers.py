"""What marks a checkpoint or a finish: a column of light, or a flag on a pole."""

from math import sin
from typing import Any

from engine import meshes
from engine.geometry import Shape, Vec3, facing
from engine.rotation import turn
from engine.scene import Instance, Layer
from engine.tiles import Grid, Painting, decal, saturate
from game.palette import rgb
from game.pieces.patterns import lines
from game.pieces.piece import DrawState, Piece

LOW_BEAM_METRES = 1.4
STRIPS = 3  # in a flag's cloth


@decal
def light_shafts(u: Grid, v: Grid) -> Painting:
    """Shafts of light that thin out towards the top."""
    shafts = lines(u * 7, 0.16, 0.14)
    return 0.0, saturate(0.98 - v) ** (1.5 - 0.75 * shafts) * (0.7 + 0.3 * shafts)


def beam(piece: Piece, now: DrawState, size: Vec3, **style: Any) -> Instance:
    """A beam that stands on a piece. It sinks as the player comes near, or it would hide what lies beyond."""
    width, height, depth = size
    height += (LOW_BEAM_METRES - height) * now.nearness
    # Mirrored, the tube is inside out: only its far side is drawn, which never hides a player inside it.
    size = -width, height, depth
    return piece.standing_part(now, meshes.tube, size, side=light_shafts, layer=Layer.LIGHT, **style)


def flag_shape(piece: Piece, tick: float, foot: Vec3, height: float) -> Shape:
    """A box round the pole and its cloth."""
    shape = piece.shape_at(tick)
    x, z = shape.to_world(foot[0] + height / 4, foot[2])
    return Shape(x, shape.y + foot[1] + height / 2, z, height / 4, height / 2, 0.05, shape.cos, shape.sin)


def flag(
    piece: Piece,
    now: DrawState,
    foot: Vec3,
    height: float,
    is_pennant: bool = False,
    yaw: float = 0.0,
    **cloth: Any,
) -> list[Instance]:
    """A pole and its cloth: strips that each swing a little later than the last, and taper in a pennant.

    `yaw` turns the cloth round the pole. `cloth` is the style of the strips, such as their `color`.
    """
    x, y, z = foot
    parts = [
        piece.part(now, meshes.rod, (x, y + height / 2, z), (0.14, height, 0.14), rgb("white"), glow=0.3),
        piece.part(now, meshes.ball, (x, y + height + 0.1, z), (0.3, 0.3, 0.3), rgb("gold"), glow=0.3),
    ]
    width = height / 6
    drop = height / 3
    for strip in range(STRIPS):
        swing = yaw + (8 + 7 * strip) * sin(now.tick / 14 - strip * 1.2)
        dx, dz = facing(swing - 90)
        middle = x + dx * width / 2, y + height - drop / 2 - 0.1, z + dz * width / 2
        size = width, drop * (1 - strip / STRIPS) if is_pennant else drop, 0.05
        parts.append(
            piece.part(now, meshes.box, middle, size, tilt=turn(swing), glow=0.55, bevel=0.0, **cloth)
        )
        x += dx * width
        z += dz * width
    return parts
