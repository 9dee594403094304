"""Moving, turning, resizing and measuring one piece."""

from collections.abc import Callable, Sequence
from dataclasses import is_dataclass, replace
from math import asin, atan2, degrees
from typing import Any

from engine.geometry import Bounds, Vec3, add, around, clamp, mix, scaled, subtract
from engine.tilted import ZERO, Frame, oriented
from game.editor.fields import fields_of
from game.pieces.piece import Piece
from game.sim.piece_movement import corners

THINNEST_METRES = 0.1
FLUSH_METRES = 0.01


def tidy(number: float) -> float:
    """To a tenth of a millimetre, or a file would fill with 0.30000000000000004."""
    return round(number, 4) + 0.0


def neat(vector: Vec3) -> Vec3:
    return tidy(vector[0]), tidy(vector[1]), tidy(vector[2])


def shifted(point: Vec3, offset: Vec3) -> Vec3:
    """Along an axis with no offset, it keeps every digit."""
    x, y, z = (tidy(at + by) if abs(by) > 1e-6 else at for at, by in zip(point, offset, strict=True))
    return x, y, z


def frame_of(piece: Piece) -> Frame:
    """Where it is written, whatever moves it."""
    return oriented(piece.position, piece.yaw, piece.pitch, piece.roll)


def box_round(pieces: Sequence[Piece]) -> Bounds:
    points: list[Vec3] = []
    for piece in pieces:
        half = scaled(piece.size, 0.5)
        if piece.pitch or piece.roll or (piece.yaw and not piece.is_round):
            points += map(frame_of(piece).point, corners((*scaled(half, -1.0), *half)))
        else:
            points += subtract(piece.position, half), add(piece.position, half)
    return around(*points)


def middle(box: Bounds) -> Vec3:
    return mix(box[:3], box[3:], 0.5)


def moved(piece: Piece, offset: Vec3) -> Piece:
    return replace(piece, position=shifted(piece.position, offset))


def rotated(piece: Piece, turn: Frame) -> Piece:
    """Its path, its swing and its wind turn with it."""
    _, x, y, z = frame = turn.carrying(frame_of(piece))
    pitch = degrees(asin(clamp(-z[1], -1.0, 1.0)))
    if abs(z[1]) > 1 - 1e-7:  # on its end, a roll is a yaw
        yaw = degrees(atan2(-x[2], x[0]))
        pitch = round(pitch)
        roll = 0.0
    else:
        yaw = degrees(atan2(z[0], z[2]))
        roll = degrees(atan2(x[1], y[1]))
    yaw, pitch, roll = (180.0 if angle == -180 else angle for angle in neat((yaw, pitch, roll)))
    position = shifted(piece.position, subtract(frame.origin, piece.position))
    return replace(piece, position=position, yaw=yaw, pitch=pitch, roll=roll, **_ways_turned(piece, turn))


def resized(piece: Piece, axis: int, side: int, growth: float) -> Piece:
    """One face moves, and the opposite one stays. A round piece stays round."""
    size = list(piece.size)
    size[axis] = tidy(max(size[axis] + growth, min(THINNEST_METRES, size[axis])))
    if piece.is_round and axis != 1:
        size[0] = size[2] = size[axis]
    offset = scaled(frame_of(piece)[1 + axis], side * (size[axis] - piece.size[axis]) / 2)
    return replace(piece, size=(size[0], size[1], size[2]), position=shifted(piece.position, offset))


def inverse(move: Frame) -> Frame:
    _, x, y, z = Frame()
    return Frame(move.local_point(ZERO), move.local_way(x), move.local_way(y), move.local_way(z))


def displacement(piece: Piece, tick: float) -> Frame:
    """The move that takes it, and all that rides it, from where it is written to where it is shown."""
    return piece.movement.at(tick) if piece.movement else Frame()


def as_shown(piece: Piece, tick: float, frame: Frame) -> Piece:
    """A copy for measuring, which is written where the piece is at a tick, as seen from a frame."""
    move = displacement(piece, tick)
    return piece if move == frame else rotated(piece, inverse(frame).carrying(move))


def with_ways_turned(old: Piece, new: Piece) -> Piece:
    """The new piece, with its path, its swing and its wind turned as far as its angles have changed."""
    if _angles(old) == _angles(new):
        return new
    return replace(new, **_ways_turned(new, _move_between(old, new)))


def following(old: Piece, new: Piece) -> Callable[[Piece], Piece]:
    """What becomes of a rider when its parent is moved, turned or resized."""
    frame = frame_of(old)
    move = _move_between(old, new)
    offset = subtract(new.position, old.position)

    def follow(rider: Piece) -> Piece:
        if old.size != new.size:
            stretch = _stretch(frame.local_point(rider.position), rider.size[1], old.size, new.size)
            rider = moved(rider, frame.way(stretch))
        return moved(rider, offset) if _angles(old) == _angles(new) else rotated(rider, move)

    return follow


def _stretch(at: Vec3, height: float, old: Vec3, new: Vec3) -> Vec3:
    """How far a rider goes as its parent's size changes about its middle.

    Beyond a face it keeps its distance from that, and between two faces its share of the way across.
    """
    shares = [clamp(at[axis] / old[axis], -0.5, 0.5) for axis in range(3)]
    if at[1] + height / 2 > old[1] / 2 - FLUSH_METRES:  # what is set into the top must not be buried
        shares[1] = 0.5
    x, y, z = (shares[axis] * (new[axis] - old[axis]) for axis in range(3))
    return x, y, z


def _angles(piece: Piece) -> Vec3:
    return piece.yaw, piece.pitch, piece.roll


def _move_between(old: Piece, new: Piece) -> Frame:
    return frame_of(new).carrying(inverse(frame_of(old)))


def _ways_turned(record: Any, turn: Frame) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for name, field in fields_of(record).items():
        value = getattr(record, name)
        if field.sort == "vector" and name not in ("position", "size") and value != ZERO:
            changes[name] = neat(turn.way(value))
        elif field.sort == "points":
            changes[name] = tuple(neat(turn.way(point)) for point in value)
        elif field.sort == "table" and is_dataclass(value) and not isinstance(value, type):
            changes[name] = replace(value, **_ways_turned(value, turn))
    return changes
