"""Finding the patches of each solid on which a shadow may fall.

Looking a shadow up is a third of a software renderer's work, yet most pixels are nowhere near one.
So each solid is drawn with shadows only within a rectangle, and without them elsewhere.

The rectangles lie on the ground plane, onto which everything is slid along the sunlight: two things
can shade each other only if they meet there.
"""

import numpy as np
from numpy.typing import NDArray

from engine.geometry import Vec3
from engine.gfx.batches import PATCH, Rows

TOUCHING_METRES = 0.01  # a floor does not shade what stands on it


def _rotation_terms() -> NDArray[np.float64]:
    """Each entry of a rotation matrix is a sum of products of two of its quaternion's parts."""
    terms = np.zeros((4, 4, 3, 3))
    for axis in range(3):
        after, last = (axis + 1) % 3, (axis + 2) % 3
        terms[(3, axis, after, last), (3, axis, after, last), axis, axis] = 1, 1, -1, -1
        terms[axis, after, (axis, after), (after, axis)] = 2
        terms[last, 3, (axis, after), (after, axis)] = -2, 2
    return terms.reshape(16, 9)


ROTATION_TERMS = _rotation_terms()


def _extents(rows: Rows, sun: Vec3, origin: Vec3) -> NDArray[np.float32]:
    """Each row's lowest and highest x and z on the ground plane, and its true y. Axes come first."""
    slide = np.array([(1, -sun[0] / sun[1], 0), (0, -sun[2] / sun[1], 1), (0, 1, 0)])
    turn = rows[:, 6:10]
    matrices = ((turn[:, :, None] * turn[:, None, :]).reshape(-1, 16) @ ROTATION_TERMS).reshape(-1, 3, 3)
    half = np.einsum("nij,nj->in", np.abs(slide @ matrices), rows[:, 3:6]) / 2
    centre = slide @ (rows[:, :3] - origin).T
    return np.array([centre - half, centre + half], np.float32)


def patches(casters: Rows, seen: NDArray[np.bool_], sun: Vec3, origin: Vec3, blur_metres: float) -> Rows:
    """Those of the seen casters that another may shade, each with its rectangle."""
    rows, extents = casters[seen], _extents(casters, sun, origin)
    own_low, own_high = extents[:, :, seen, None]
    low, high = extents[0, :2, None] - blur_metres, extents[1, :2, None] + blur_metres
    meets = (low < own_high[:2]) & (high > own_low[:2])
    shades = meets[0] & meets[1] & (extents[1, 2] > own_low[2] + TOUCHING_METRES)
    shades[np.arange(len(rows)), np.flatnonzero(seen)] = False  # a convex mesh cannot shade itself
    lowest = np.where(shades, low, np.inf).min(axis=2, initial=np.inf)
    highest = np.where(shades, high, -np.inf).max(axis=2, initial=-np.inf)
    rows[:, PATCH] = np.concatenate([lowest, highest]).T
    shaded: Rows = rows[shades.any(axis=1)]
    return shaded
