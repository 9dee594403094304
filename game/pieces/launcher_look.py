"""How a launcher is drawn: a flap with an arrow between two fins, and faint marks along its throw."""

from collections.abc import Iterator
from math import dist, exp, hypot, sin, sqrt

import numpy as np

from engine import meshes
from engine.color import WHITE
from engine.geometry import above, clamp, mix, subtract
from engine.rotation import UPRIGHT, combine, place, pointing, turn, yaw_of
from engine.scene import Instance, Layer
from engine.tiles import Grid, Painting, decal, inside
from engine.tilted import ZERO
from game.palette import rgb
from game.pieces.patterns import band, from_centre
from game.pieces.piece import DrawState, Piece

DART_METRES = 1.7  # from one to the next
MOST_DARTS = 18
MARK_METRES = 2.6  # across the landing mark


@decal
def big_arrow(u: Grid, v: Grid) -> Painting:
    aside = abs(u - 0.5)
    head = inside(v + 1.1 * aside - 0.93, 0.015) * inside(0.52 - v, 0.012)
    return 0.0, np.maximum(head, inside(aside - 0.13, 0.012) * band(v, 0.35, 0.21, 0.012))


def _sights(u: Grid, v: Grid, half_width: float) -> Grid:
    radius = from_centre(u, v)
    marks = inside(np.minimum(abs(u - 0.5), abs(v - 0.5)) - half_width)
    ring = band(radius, 0.33, half_width, 0.02)
    return np.maximum(ring, marks * band(radius, 0.31, 0.11 + half_width, 0.02))


@decal
def sights(u: Grid, v: Grid) -> Painting:
    """A ring with four marks across it."""
    return 0.0, _sights(u, v, 0.03)


@decal
def sights_edge(u: Grid, v: Grid) -> Painting:
    """An outline for the `sights`, so that they show on a floor of their own colour."""
    return 0.0, _sights(u, v, 0.06) - _sights(u, v, 0.03)


def launcher_parts(piece: Piece, now: DrawState) -> list[Instance]:
    """The pad. Its flap flips up about its front edge as it throws, or jumps if the throw is straight up."""
    width, height, _ = piece.size
    way = piece.frame(now.tick).local_vector(subtract(piece.target_at(now.tick), piece.centre(now.tick)))
    is_aimed = hypot(way[0], way[2]) > width / 4
    aim = turn(yaw_of(way) if is_aimed else 0.0)
    kick = 2.2 * abs(sin(now.age * 0.21)) * exp(-now.age / 9)
    flip = turn(pitch=-50 * kick if is_aimed else 0.0)
    thick = min(height / 2, 0.16)
    radius = 0.43 * width
    hinge = 0.0, (height - thick) / 2 + (0.0 if is_aimed else 0.6 * kick), -radius
    middle = place(ZERO, aim, place(hinge, flip, (0.0, 0.0, radius)))
    flap = piece.part(now, None, middle, (2 * radius, thick, 2 * radius), None, combine(aim, flip), glow=0.5)
    fin = width * 0.13, height + min(width * 0.2, 0.7), width * 0.7
    parts = [
        piece.standing_part(now, None, (width, height - thick / 2, width), color=rgb("dark")),
        flap._replace(top=big_arrow if is_aimed else sights, accent=piece.contrast(1.0)),
    ]
    for side in (-1, 1) if is_aimed else ():
        at = place(ZERO, aim, (side * width * 0.46, (fin[1] - height) / 2, -0.05 * width))
        parts.append(piece.part(now, meshes.wedge, at, fin, None, aim, glow=0.4, bevel=2.0))
    return parts


def throw_marks(piece: Piece, tick: float) -> Iterator[Instance]:
    """Darts along a throw from the middle of the pad, and sights where it lands."""
    start = above(piece.centre(tick), piece.size[1] / 2)
    end = piece.target_at(tick)
    peak = max(start[1], end[1]) + piece.throw_height
    up, down = (sqrt(peak - point[1]) for point in (start, end))
    count = int(clamp(hypot(dist(start, end), 2 * piece.throw_height) / DART_METRES, 4, MOST_DARTS))
    pale = piece.tint(0.55)
    for number in range(1, count):
        x, _, z = mix(start, end, number / count)
        past = (up + down) * number / count - up  # its square is the drop from the peak
        along = pointing((end[0] - start[0], -2 * past * (up + down) or 0.001, end[2] - start[2]))
        dart = Instance(meshes.cone, (x, peak - past**2, z), (0.3, 0.48, 0.3), pale, along, glow=0.8)
        yield dart.faded(0.7, Layer.FIGURE)
    size = MARK_METRES, 1.0, MARK_METRES
    deck = piece.transform_at(tick)[1] if piece.parent and not (piece.pitch or piece.roll) else UPRIGHT
    spot = place(end, deck, (0.0, 0.04, 0.0))
    for tile, color in (sights_edge, piece.tint(-0.2)), (sights, WHITE):
        yield Instance(meshes.round_card, spot, size, color, deck, top=tile, alpha=0.8, layer=Layer.LIGHT)
