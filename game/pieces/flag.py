"""The flag on a pole that marks a checkpoint or a finish."""

from math import sin

from engine import meshes
from engine.color import Rgb
from engine.geometry import Shape, Vec3, facing
from engine.rotation import turn
from engine.scene import Instance
from engine.tiles import Tile
from game.palette import rgb
from game.pieces.piece import DrawState, Piece

STRIPS = 3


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
    color: Rgb,
    cloth: Tile,
    accent: Rgb,
    is_pennant: bool = False,
) -> list[Instance]:
    """A pole and its cloth: strips that each swing a little later than the last, and taper in a pennant."""
    x, y, z = foot
    parts = [
        piece.part(now, meshes.rod, (x, y + height / 2, z), (0.14, height, 0.14), rgb("white"), glow=0.3),
        piece.part(now, meshes.ball, (x, y + height + 0.1, z), (0.3, 0.3, 0.3), rgb("gold"), glow=0.3),
    ]
    width = height / 6
    drop = height / 3
    for strip in range(STRIPS):
        swing = (8 + 7 * strip) * sin(now.tick / 14 - strip * 1.2)
        dx, dz = facing(swing - 90)
        middle = x + dx * width / 2, y + height - drop / 2 - 0.1, z + dz * width / 2
        size = width, drop * (1 - strip / STRIPS) if is_pennant else drop, 0.05
        parts.append(
            piece.part(
                now,
                meshes.box,
                middle,
                size,
                color,
                turn(swing),
                side=cloth,
                accent=accent,
                glow=0.55,
                bevel=0.0,
            )
        )
        x += dx * width
        z += dz * width
    return parts
