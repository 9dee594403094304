"""Snapping to a grid, and to the tops and edges of the pieces near by."""

from collections.abc import Collection
from itertools import islice
from math import inf
from typing import NamedTuple

from engine.geometry import Bounds, Vec3, add, bounds_of
from game.editor.layout import LocalSpace
from game.editor.piece_geometry import piece_bounds
from game.sim.piece_movement import corners

GRIDS = 0.5, 0.25, 1.0, 0.0  # in metres; zero is off
ANGLES = 15.0, 5.0, 45.0, 0.0
PULL_METRES = 0.2
NEIGHBOUR_METRES = 8.0
MOST_NEIGHBOURS = 24
FINEST_METRES = 0.01


class Snap(NamedTuple):
    """The steps by which pieces are moved and turned."""

    grid: float = GRIDS[0]
    angle: float = ANGLES[0]

    def metres(self, metres: float) -> float:
        """A distance as a whole number of steps."""
        step = self.grid or FINEST_METRES
        return round(metres / step) * step

    def degrees(self, degrees: float) -> float:
        """An angle as a whole number of steps."""
        step = self.angle or 1.0
        return round(degrees / step) * step

    def along(self, axis: int, metres: float, faces: Collection[float], others: list[Bounds]) -> float:
        """Snap a move of some faces along an axis: to line one up with a neighbour's, or else by the grid."""
        # Of a floor's heights only its top matters.
        moves = (
            mark - face for box in others for mark in box[4 if axis == 1 else axis :: 3] for face in faces
        )
        nearest = min(moves, key=lambda move: abs(move - metres), default=inf)
        if self.grid and abs(nearest - metres) < min(PULL_METRES, abs(metres) + 1e-9):
            return nearest
        return self.metres(metres)

    def offset(self, raw: Vec3, box: Bounds, space: LocalSpace, ignored: Collection[int]) -> Vec3:
        """Snap a move of a box, along each axis on which it moves at all."""
        others = neighbours(space, (*add(box[:3], raw), *add(box[3:], raw)), ignored)
        x, y, z = (self.along(axis, by, box[axis::3], others) if by else 0.0 for axis, by in enumerate(raw))
        return x, y, z


NO_SNAP = Snap(0.0, 0.0)


def neighbours(space: LocalSpace, box: Bounds, ignored: Collection[int]) -> list[Bounds]:
    """The bounds of the solids nearest to a box. One that is askew has no sides to line up with."""
    near = space.layout.near(bounds_of(*map(space.frame.point, corners(box))), NEIGHBOUR_METRES)
    solids = (index for index in near if index not in ignored and space.layout.pieces[index].can_be_solid())
    found = []
    for piece in map(space.piece, islice(solids, MOST_NEIGHBOURS)):
        box = piece_bounds(piece)
        is_askew = piece.yaw % 90 or piece.pitch % 90 or piece.roll % 90
        found.append((-inf, box[1], -inf, inf, box[4], inf) if is_askew else box)
    return found
