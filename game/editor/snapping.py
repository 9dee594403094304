"""Snapping to a grid, and to the tops and edges of the pieces near by."""

from collections.abc import Collection
from itertools import islice
from math import inf
from typing import NamedTuple

from engine.geometry import Bounds, Vec3, add
from game.editor.shaping import box_round
from game.editor.space import Space
from game.pieces.piece import Piece

GRIDS, ANGLES = (0.5, 0.25, 1.0, 0.0), (15.0, 5.0, 45.0, 0.0)  # zero is off
PULL_METRES = 0.2
NEIGHBOUR_METRES = 8.0
MOST_NEIGHBOURS = 24
FINEST_METRES = 0.01


class Snap(NamedTuple):
    grid: float = GRIDS[0]
    angle: float = ANGLES[0]

    def metres(self, metres: float) -> float:
        return round(metres / (self.grid or FINEST_METRES)) * (self.grid or FINEST_METRES)

    def degrees(self, degrees: float) -> float:
        return round(degrees / (self.angle or 1.0)) * (self.angle or 1.0)

    def along(self, axis: int, metres: float, faces: Collection[float], others: list[Bounds]) -> float:
        """A move of some faces along an axis. It lines one up with a neighbour's, or else the grid."""
        # Of a floor's heights only its top matters.
        marks = (mark for box in others for mark in (box[4:5] if axis == 1 else box[axis::3]))
        moves = (mark - face for mark in marks for face in faces)
        nearest = min(moves, key=lambda move: abs(move - metres), default=None) if self.grid else None
        if nearest is not None and abs(nearest - metres) < min(PULL_METRES, abs(metres) + 1e-9):
            return nearest
        return self.metres(metres)

    def offset(self, raw: Vec3, box: Bounds, space: Space, without: Collection[int]) -> Vec3:
        others = neighbours(space, (*add(box[:3], raw), *add(box[3:], raw)), without)
        x, y, z = (self.along(axis, by, box[axis::3], others) if by else 0.0 for axis, by in enumerate(raw))
        return x, y, z


FREE = Snap(0.0, 0.0)


def neighbours(space: Space, box: Bounds, without: Collection[int]) -> list[Bounds]:
    """The nearest solids, as they are shown."""
    near = (index for index in space.near(box, NEIGHBOUR_METRES) if index not in without)
    solids = (index for index in near if space.layout.pieces[index].can_be_solid())
    return [_edges(space.piece(index)) for index in islice(solids, MOST_NEIGHBOURS)]


def _edges(piece: Piece) -> Bounds:
    """One that is turned askew has a top, but no sides to line up with."""
    box = box_round([piece])
    return (
        (-inf, box[1], -inf, inf, box[4], inf)
        if piece.yaw % 90 or piece.pitch % 90 or piece.roll % 90
        else box
    )
