"""Finding the pieces near a point or in a box, without looking at each in Python."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import floor

import numpy as np

from engine.arrays import Floats
from engine.geometry import Bounds, Vec3
from game.courses.course import Pieces
from game.sim.world import NEAR_METRES

CELL_METRES = 4.0


class Grid:
    """A spatial index of pieces. It lists them by `rank` if `by_place`, and otherwise in the order given."""

    def __init__(self, pieces: Pieces, by_place: bool = False) -> None:
        # With their high sides negated, one comparison tests all six.
        boxes = np.array([piece.bounds for _, piece in pieces]).reshape(-1, 6) * (1, 1, 1, -1, -1, -1)
        # Not methods: that would be a cycle, and keep a large course in memory after its last use.
        self.within = partial(_overlapping, pieces, boxes.T.copy(), by_place)
        self._cell = lru_cache(maxsize=4096)(partial(_near_cell, self.within))

    def near(self, position: Vec3) -> Pieces:
        x, y, z = position
        return self._cell(floor(x / CELL_METRES), floor(y / CELL_METRES), floor(z / CELL_METRES))


def _overlapping(pieces: Pieces, boxes: Floats, by_place: bool, bounds: Bounds) -> Pieces:
    """The pieces whose boxes overlap `bounds`."""
    low_x, low_y, low_z, high_x, high_y, high_z = bounds
    meets = boxes <= np.array((high_x, high_y, high_z, -low_x, -low_y, -low_z))[:, None]
    found = [pieces[index] for index in np.logical_and.reduce(meets).nonzero()[0].tolist()]
    return sorted(found, key=lambda entry: entry[1].rank) if by_place else found


def _near_cell(find: Callable[[Bounds], Pieces], *cell: int) -> Pieces:
    """The pieces that are near any point of a cell."""
    x, y, z = (index * CELL_METRES - NEAR_METRES for index in cell)
    span = CELL_METRES + 2 * NEAR_METRES
    return find((x, y, z, x + span, y + span, z + span))
