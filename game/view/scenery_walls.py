"""Walls of scenery in the hue of a course's floors would hide them, so both are drawn to differ."""

from collections.abc import Callable
from colorsys import rgb_to_hsv
from functools import partial

from engine.color import WHITE, Rgb, from_hex, lightness
from engine.geometry import Bounds, bounds_of, mix, scaled
from engine.scene import Instance, Layer
from game.courses.course import Pieces
from game.palette import rgb
from game.pieces.piece import Piece
from game.pieces.platform import Platform

LEAST_LENGTH_METRES = 7.0
LEAST_HEIGHT_METRES = 3.0
MOST_THICKNESS_METRES = 0.5
SAME_HUE_DEGREES = 2
DEEP_COLORS = from_hex("#263aa3"), from_hex("#055766"), from_hex("#711f73")
LEAST_LIGHTNESS = 0.66  # of a solid among such walls
DARK = 0.45  # a darker one would only go grey, so it is drawn nearly white

Repaint = Callable[[Instance], Instance]


def repaints(pieces: Pieces) -> dict[int, Repaint]:
    """By index, the function that recolours each such wall, and each solid within the walls' bounds."""
    walls = _clashing_walls(pieces)
    if not walls:
        return {}
    room = bounds_of(*(corner for wall in walls.values() for corner in (wall.bounds[:3], wall.bounds[3:])))
    changes: dict[int, Repaint] = {
        index: _shaded if _is_partition(piece) else _lightened
        for index, piece in pieces
        if piece.can_be_solid() and _is_within(piece, room)
    }
    for index, wall in walls.items():
        changes[index] = partial(_deepened, _furthest_in_hue(rgb(wall.color)))
    return changes


def _clashing_walls(pieces: Pieces) -> dict[int, Piece]:
    """The walls of scenery that have the hue of some floor."""
    walls = {index: piece for index, piece in pieces if _is_scenery_wall(piece)}
    if not walls:
        return {}
    floor_colors = {rgb(piece.color) for _, piece in pieces if _is_floor(piece)}
    spread = range(-SAME_HUE_DEGREES, SAME_HUE_DEGREES + 1)
    hues = {(_hue(color) + turn) % 360 for color in floor_colors if _has_hue(color) for turn in spread}

    def clashes(color: Rgb) -> bool:
        return color in floor_colors or (_has_hue(color) and _hue(color) in hues)

    return {index: wall for index, wall in walls.items() if clashes(rgb(wall.color))}


def _deepened(color: Rgb, part: Instance) -> Instance:
    """A wall's part in a deep colour. It casts no shadow, which would darken the floors to match."""
    layer = Layer.SHADOWLESS if part.layer is Layer.SOLID else part.layer
    return part._replace(color=color, accent=mix(color, WHITE, 0.16), glow=0.7, layer=layer)


def _shaded(part: Instance) -> Instance:
    return part._replace(color=scaled(part.color, 0.76), glow=0.4)


def _lightened(part: Instance) -> Instance:
    """A solid's part in a lighter colour. It glows a little, so its shaded sides stay lighter than walls."""
    if part.flow:  # a dark belt and its bright arrows change colours
        part = part._replace(color=part.accent, accent=part.color)
    own = min(lightness(part.color), LEAST_LIGHTNESS)
    color = mix(part.color, WHITE, 0.85 if own < DARK else (LEAST_LIGHTNESS - own) / (1 - own))
    return part._replace(color=color, glow=max(part.glow, 0.4))


def _is_scenery_wall(piece: Piece) -> bool:
    if not isinstance(piece, Platform) or piece.solid or piece.is_round or piece.tilts or piece.movement:
        return False
    width, height, depth = piece.size
    is_broad = max(width, depth) >= LEAST_LENGTH_METRES and height >= LEAST_HEIGHT_METRES
    return is_broad and min(width, depth) <= MOST_THICKNESS_METRES


def _is_partition(piece: Piece) -> bool:
    """Whether a piece is a brick wall or pillar, which has ledges round it and is not itself the way on."""
    width, height, depth = piece.size
    is_brick = isinstance(piece, Platform) and piece.surface == "bricks"
    return is_brick and height >= LEAST_HEIGHT_METRES and min(width, depth) < LEAST_LENGTH_METRES


def _is_floor(piece: Piece) -> bool:
    width, height, depth = piece.size
    return height < min(width, depth) and piece.can_be_solid()


def _is_within(piece: Piece, room: Bounds) -> bool:
    return all(room[axis] < piece.position[axis] < room[axis + 3] for axis in range(3))


def _furthest_in_hue(color: Rgb) -> Rgb:
    return min(DEEP_COLORS, key=lambda deep: abs((_hue(deep) - _hue(color)) % 360 - 180))


def _has_hue(color: Rgb) -> bool:
    return max(color) - min(color) > 0.1


def _hue(color: Rgb) -> int:
    return round(360 * rgb_to_hsv(*color)[0]) % 360
