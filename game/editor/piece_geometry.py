"""Moving, turning, resizing and measuring one piece."""

from collections.abc import Callable
from dataclasses import replace
from math import asin, atan2, degrees, dist, hypot
from operator import mul
from typing import Any

from engine.geometry import Bounds, Vec3, above, add, bounds_of, clamp, mix, scaled, subtract
from engine.tilted import ZERO, Transform, oriented
from game.courses.design import PrefabCopy
from game.editor.fields import fields_of
from game.pieces.line_looks import HANGER_METRES
from game.pieces.piece import Piece
from game.sim.fixture import Line
from game.sim.piece_movement import corners

THINNEST_METRES = 0.1
FLUSH_METRES = 0.01


def rounded(number: float) -> float:
    """A number to a tenth of a millimetre, or a file would fill with 0.30000000000000004."""
    return round(number, 4) + 0.0


def rounded_vector(vector: Vec3) -> Vec3:
    x, y, z = map(rounded, vector)
    return x, y, z


def shifted(point: Vec3, offset: Vec3) -> Vec3:
    """A point moved and rounded. Along an axis with no offset, it keeps every digit."""
    x, y, z = (rounded(at + by) if abs(by) > 1e-6 else at for at, by in zip(point, offset, strict=True))
    return x, y, z


def frame_of(piece: Piece) -> Transform:
    """A piece's position and axes as they are written, before any movement."""
    return oriented(piece.position, *_angles(piece))


def piece_bounds(*pieces: Piece) -> Bounds:
    """The box round some pieces as they are written, before any movement."""
    points: list[Vec3] = []
    for piece in pieces:
        half = scaled(piece.size, 0.5)
        if piece.pitch or piece.roll or (piece.yaw and not piece.is_round):
            points += map(frame_of(piece).point, corners((*scaled(half, -1.0), *half)))
        else:
            points += subtract(piece.position, half), add(piece.position, half)
    return bounds_of(*points)


def full_bounds(*pieces: Piece) -> Bounds:
    """Their `piece_bounds`, grown to take in the far end of any zip line."""
    box = piece_bounds(*pieces)
    return bounds_of(box[:3], box[3:], *(point for piece in pieces for point in piece.far_points))


def shown_line(piece: Piece, tick: float) -> Line:
    """The middle of a rope as it is drawn, or of a zip line: half-way from the hands up to its cable."""
    start, end = piece.line_at(tick)
    lift = HANGER_METRES / 2 if piece.far_points else 0.0
    return above(start, lift), above(end, lift)


def box_along(piece: Piece, tick: float) -> Piece:
    """A zip line as a thin box from end to end, where it is shown at a tick. Any other piece is itself."""
    if not piece.far_points:
        return piece
    start, end = shown_line(piece, tick)
    x, y, z = subtract(start, end)
    width, height, depth = piece.size
    return Piece(
        position=mix(start, end, 0.5),
        size=(width, height + HANGER_METRES, dist(start, end) + depth),
        yaw=degrees(atan2(x, z)),
        pitch=degrees(atan2(-y, hypot(x, z))),
    )


def box_round(*pieces: Piece) -> Piece:
    """A piece that is just the box round some others, to draw an outline of."""
    box = full_bounds(*pieces)
    return Piece(position=middle(box), size=subtract(box[3:], box[:3]))


def middle(box: Bounds) -> Vec3:
    return mix(box[:3], box[3:], 0.5)


def moved(piece: Piece, offset: Vec3) -> Piece:
    return replace(piece, position=shifted(piece.position, offset))


def rotated(piece: Piece, turn: Transform) -> Piece:
    """A piece after a transform. Its path, its swing and its wind turn with it; a copy stays upright."""
    origin, x, y, z = turn.carrying(frame_of(piece))
    pitch = degrees(asin(clamp(-z[1], -1.0, 1.0)))
    if abs(z[1]) > 1 - 1e-7:  # on its end, a roll is a yaw
        angles = degrees(atan2(-x[2], x[0])), float(round(pitch)), 0.0
    else:
        angles = degrees(atan2(z[0], z[2])), pitch, degrees(atan2(x[1], y[1]))
    yaw, pitch, roll = (180.0 if angle == -180 else angle for angle in map(rounded, angles))
    position = shifted(piece.position, subtract(origin, piece.position))
    tilt: dict[str, Any] = {} if isinstance(piece, PrefabCopy) else {"pitch": pitch, "roll": roll}
    return replace(piece, position=position, yaw=yaw, **tilt, **_turned_vectors(piece, turn))


def resized(piece: Piece, axis: int, side: int, growth: float) -> Piece:
    """A piece with one face moved, while the opposite one stays. A round piece stays round."""
    if isinstance(piece, PrefabCopy):
        return piece
    size = list(piece.size)
    size[axis] = rounded(max(size[axis] + growth, min(THINNEST_METRES, size[axis])))
    if piece.is_round and axis != 1:
        size[0] = size[2] = size[axis]
    offset = scaled(frame_of(piece)[1 + axis], side * (size[axis] - piece.size[axis]) / 2)
    x, y, z = size
    return moved(replace(piece, size=(x, y, z)), offset)


def displacement(piece: Piece, tick: float) -> Transform:
    """The transform that takes a piece and its riders from where it is written to where it is shown."""
    return piece.movement.at(tick) if piece.movement else Transform()


def reframed(piece: Piece, old: Transform, new: Transform) -> Piece:
    """A piece rewritten so that the new frame shows it where the old one did."""
    return piece if old == new else rotated(piece, _inverse(new).carrying(old))


def with_vectors_turned(old: Piece, new: Piece) -> Piece:
    """The new piece, with its path, its swing and its wind turned as far as its angles have changed."""
    return new if _angles(old) == _angles(new) else replace(new, **_turned_vectors(new, _between(old, new)))


def rider_follower(old: Piece, new: Piece) -> Callable[[Piece], Piece]:
    """A function that keeps a rider in its place when its parent is moved, turned or resized.

    Beyond a face the rider keeps its distance from that, and between two faces its share of the way across.
    """
    frame = frame_of(old)
    move = _between(old, new)
    offset = subtract(new.position, old.position)

    def follow(rider: Piece) -> Piece:
        if old.size != new.size:
            at = frame.local_point(rider.position)
            shares = [clamp(at[axis] / old.size[axis], -0.5, 0.5) for axis in range(3)]
            if at[1] + rider.size[1] / 2 > old.size[1] / 2 - FLUSH_METRES:
                shares[1] = 0.5  # what is set into the top must not be buried
            x, y, z = map(mul, shares, subtract(new.size, old.size))
            rider = moved(rider, frame.vector((x, y, z)))
        return moved(rider, offset) if _angles(old) == _angles(new) else rotated(rider, move)

    return follow


def _angles(piece: Piece) -> Vec3:
    return piece.yaw, piece.pitch, piece.roll


def _inverse(move: Transform) -> Transform:
    return Transform(move.local_point(ZERO), *map(move.local_vector, Transform()[1:]))


def _between(old: Piece, new: Piece) -> Transform:
    """The transform that takes one piece's frame to another's."""
    return frame_of(new).carrying(_inverse(frame_of(old)))


def _turned_vectors(record: Any, turn: Transform) -> dict[str, Any]:
    """New values for the fields that hold directions or offsets, in a piece or one of its tables."""
    changes: dict[str, Any] = {}
    for name, field in fields_of(record).items():
        value = getattr(record, name)
        if field.value_type == "vector" and name not in ("position", "size", "stretch") and value != ZERO:
            changes[name] = rounded_vector(turn.vector(value))
        elif field.value_type == "points":
            changes[name] = tuple(rounded_vector(turn.vector(point)) for point in value)
        elif field.value_type == "places":
            changes[name] = tuple(replace(place, **_turned_vectors(place, turn)) for place in value)
        elif field.table and value:
            changes[name] = replace(value, **_turned_vectors(value, turn))
    return changes
