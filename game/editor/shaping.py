"""Moving, turning, resizing and repeating pieces."""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass, replace
from math import asin, atan2, degrees
from typing import Any, NamedTuple

from engine.geometry import Bounds, Vec3, add, around, clamp, dot, facing, less, mix, scaled
from engine.tilted import UP, ZERO, Frame, oriented, turned
from game.editor.draft import Draft
from game.editor.edits import added, changed, family, with_riders
from game.editor.fields import fields_of
from game.editor.limits import check_room
from game.pieces.piece import Piece
from game.sim.movement import corners

THINNEST_METRES = 0.1
MOST_COPIES = 200


def tidy(number: float) -> float:
    """To a tenth of a millimetre, or a file would fill with 0.30000000000000004."""
    return round(number, 4) + 0.0


def neat(vector: Vec3) -> Vec3:
    return tidy(vector[0]), tidy(vector[1]), tidy(vector[2])


def shifted(point: Vec3, offset: Vec3) -> Vec3:
    """Along an axis with no offset, it keeps every digit."""
    x, y, z = (tidy(at + by) if abs(by) > 1e-9 else at for at, by in zip(point, offset, strict=True))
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
            points += less(piece.position, half), add(piece.position, half)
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
        yaw, pitch, roll = degrees(atan2(-x[2], x[0])), round(pitch), 0.0
    else:
        yaw, roll = degrees(atan2(z[0], z[2])), degrees(atan2(x[1], y[1]))
    yaw, pitch, roll = (180.0 if angle == -180 else angle for angle in neat((yaw, pitch, roll)))
    position = shifted(piece.position, less(frame.origin, piece.position))
    return replace(piece, position=position, yaw=yaw, pitch=pitch, roll=roll, **_ways_turned(piece, turn))


def resized(piece: Piece, axis: int, side: int, growth: float) -> Piece:
    """One face moves, and the opposite one stays. A round piece stays round."""
    size = list(piece.size)
    size[axis] = tidy(max(size[axis] + growth, min(THINNEST_METRES, size[axis])))
    if piece.is_round and axis != 1:
        size[0] = size[2] = size[axis]
    offset = scaled(frame_of(piece)[1 + axis], side * (size[axis] - piece.size[axis]) / 2)
    return replace(piece, size=(size[0], size[1], size[2]), position=shifted(piece.position, offset))


def nudged(draft: Draft, offset: Vec3) -> Draft:
    return changed(draft, {index: moved(draft.pieces[index], offset) for index in with_riders(draft)})


def spun(draft: Draft, axis: Vec3, angle: float) -> Draft:
    """The selection turns as one, about its middle."""
    if not draft.selection or not angle % 360:
        return draft
    turn = turned(axis, angle, middle(box_round(draft.selected)))
    return changed(draft, {index: rotated(draft.pieces[index], turn) for index in with_riders(draft)})


class Repeat(NamedTuple):
    """Each copy is a `gap` on from the last, a `rise` above it and turned by `turn`."""

    yaw: float
    copies: int = 5
    gap: float = 2.5
    rise: float = 0.0
    turn: float = 0.0

    def pieces(self, draft: Draft) -> Iterator[list[Piece]]:
        """Each copy's own."""
        originals = family(draft)
        box, (x, z) = box_round(originals), facing(self.yaw)
        length = abs(dot(less(box[3:], box[:3]), (x, 0.0, z))) + self.gap
        # Going half of the turn aside keeps every copy on one circle, and facing along it.
        x, z = facing(self.yaw + self.turn / 2)
        step = turned(UP, self.turn, middle(box)).moved((x * length, self.rise, z * length))
        carry = Frame()
        for _ in range(self.copies):
            carry = step.carrying(carry)
            yield [rotated(p, carry) if self.turn else moved(p, carry.origin) for p in originals]

    def done(self, draft: Draft) -> Draft:
        check_room(draft, family(draft), self.copies)
        done = added(draft, *self.pieces(draft))
        own = {id(piece) for piece in draft.selected}
        return done._replace(
            selection=(*(i for i, p in enumerate(done.pieces) if id(p) in own), *done.selection)
        )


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
