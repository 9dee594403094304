"""How a one-way platform is drawn: a lid on a see-through body, with arrows that point up round its sides."""

from collections.abc import Iterator
from math import cos, pi, radians, sin

from engine import meshes
from engine.color import WHITE
from engine.geometry import Shape, clamp
from engine.meshes import Geometry, build, flat
from engine.model import NORMAL, built
from engine.rotation import turn
from engine.scene import Instance, Layer
from engine.tiles import Grid, Painting, tile
from engine.tilted import reshaped
from game.palette import rgb
from game.pieces.patterns import lines
from game.pieces.piece import DrawState, Piece
from game.pieces.power_symbols import chevron

LID_METRES = 0.2
LEAST_BODY_METRES = 0.45  # a thinner platform has a skirt below it, to carry the arrows
APART_METRES = 1.1  # from one arrow to the next
MOST_ARROWS = 12  # along a side


@tile(0.9)
def net(u: Grid, v: Grid) -> Painting:
    return 0.0, (lines(u + v, 0.05, 0.03) + lines(u - v, 0.05, 0.03)).clip(0, 1)


def _without_underside(shape: Geometry) -> Geometry:
    faces_down = shape.vertices[shape.indices[:, 0], NORMAL][:, 1] < -0.5
    return Geometry(shape.vertices, shape.indices[~faces_down])


def square_lid() -> Geometry:
    """A box that is not there when seen from below."""
    return _without_underside(built(meshes.box))


def round_lid() -> Geometry:
    return _without_underside(built(meshes.cylinder))


def up_arrow() -> Geometry:
    """A flat chevron that faces +Z. A platform has many, so those on its far sides are left unseen."""
    return build(
        flat((0, 0, 1), [(x / 0.72, y / 0.46, 0.5) for x, y in outline]) for outline in chevron(0.23)
    )


def lid_shape(piece: Piece, tick: float) -> Shape:
    """The only part that cannot be seen through."""
    lid = min(LID_METRES, piece.size[1])
    return reshaped(piece.shape_at(tick), (piece.size[1] - lid) / 2, half_y=lid / 2)


def one_way_parts(piece: Piece, now: DrawState, block: Instance) -> list[Instance]:
    """`block` is the whole platform, as it would look if it were solid from every side."""
    width, height, depth = block.size
    lid = min(LID_METRES, height)
    body = max(height - lid, LEAST_BODY_METRES)
    top = piece.part(now, None, (0, (height - lid) / 2, 0), (width, lid, depth))
    under_lid = height / 2 - lid
    inset = min(0.1, width / 4, depth / 4)
    glass = piece.part(
        now,
        None,
        (0, under_lid - body / 2, 0),
        (width - inset, body, depth - inset),
        piece.tint(-0.35 if piece.is_pale else -0.1),
        top=net,
        glow=0.5,
        bevel=2.0,
        alpha=0.4,
        layer=Layer.GLASS,
    )
    mesh = round_lid if piece.is_round else square_lid
    tall = min(body * 0.62, 0.55)
    size = min(tall * 1.6, 0.8 * min(width, depth)), tall, 0.06
    color = rgb("dark") if piece.is_pale else WHITE
    drop = under_lid - min(body / 2, 0.5)
    return [
        block._replace(mesh=mesh, position=top.position, size=top.size),
        top._replace(alpha=0.0, layer=block.layer),  # unseen, it casts the shadow that a lid cannot
        glass,
        *(
            piece.part(now, up_arrow, (x, drop, z), size, color, turn(yaw), glow=0.8, layer=Layer.SHADOWLESS)
            for x, z, yaw in _round_the_edge(width - inset, depth - inset, piece.is_round)
        ),
    ]


def _round_the_edge(width: float, depth: float, is_round: bool) -> Iterator[tuple[float, float, float]]:
    """Even places round a platform's edge: x, z and the yaw of the side."""
    if is_round:
        count = int(clamp(round(pi * width / APART_METRES), 4, 3 * MOST_ARROWS))
        for number in range(count):
            yaw = 360 * number / count
            yield width / 2 * sin(radians(yaw)), width / 2 * cos(radians(yaw)), yaw
        return
    for side in -0.5, 0.5:
        yield from ((x, side * depth, 90 - 180 * side) for x in _spread(width))
        yield from ((side * width, z, 180 * side) for z in _spread(depth))


def _spread(metres: float) -> list[float]:
    count = int(clamp(round(metres / APART_METRES), 1, MOST_ARROWS))
    return [metres * ((number + 0.5) / count - 0.5) for number in range(count)]
