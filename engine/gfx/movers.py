"""Swinging and turning many rows at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.gfx.batches import CENTRE, ROTATION, Rows
from engine.scene import Mover


class Movers:
    """Rows as they are at second 0, each with its `Mover`.

    A turn takes a centre round a circle, and a quaternion round another at half the rate. So a pose is a sum
    of fixed terms, weighted by sines and cosines.
    """

    def __init__(self, rows: Rows, movers: Sequence[Mover]) -> None:
        numbers = np.array([(*m.offset, *m.axis, *m.about, *m.slide, *m.swing, m.speed) for m in movers])
        offset, axis, about, self._waves, self._speed = np.split(numbers.reshape(-1, 16), (3, 6, 9, 15), 1)
        self._first = self._wave(0.0, slice(None))
        slid = offset * self._first[:, :1]
        from_pivot, turn = rows[:, CENTRE] - slid - about, rows[:, ROTATION]
        arm = from_pivot - axis * (from_pivot * axis).sum(axis=1, keepdims=True)
        self._arms = np.stack([arm, np.cross(axis, arm), offset], axis=1)
        about_axis = turn[:, 3:] * axis + np.cross(axis, turn[:, :3]), -(axis * turn[:, :3]).sum(axis=1)
        self._turns = np.stack([turn, np.column_stack(about_axis)], axis=1)
        # Each row in the middle of its travels, and how far it strays from there.
        self.middles = rows.copy()
        self.middles[:, CENTRE] -= arm + slid
        self.reach = np.linalg.norm(arm, axis=1) + np.linalg.norm(offset, axis=1)

    def at(self, seconds: float, which: NDArray[np.intp]) -> Rows:
        rows, waves = self.middles[which], self._wave(seconds, which)
        angle = np.radians(self._speed[which, 0] * seconds + waves[:, 1] - self._first[which, 1])
        along = np.array([np.cos(angle), np.sin(angle), waves[:, 0]])
        rows[:, CENTRE] += np.einsum("kn,nkj->nj", along, self._arms[which])
        rows[:, ROTATION] = np.einsum(
            "kn,nkj->nj", [np.cos(angle / 2), np.sin(angle / 2)], self._turns[which]
        )
        return rows

    def _wave(self, seconds: float, which: NDArray[np.intp] | slice) -> NDArray[np.float64]:
        """Each row's slide and its swing."""
        waves = self._waves[which]
        heights: NDArray[np.float64] = waves[:, 0::3] * np.sin(
            2 * np.pi * (seconds / waves[:, 1::3] + waves[:, 2::3])
        )
        return heights
