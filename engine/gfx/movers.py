"""Animates many rows at once, in a few NumPy calls."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats, Indices
from engine.gfx.batches import CENTRE, ROTATION, Rows
from engine.scene import Mover, Tour


class Tours:
    """The tours of many rows. They are laid end to end on one line, so that one interpolation serves all."""

    def __init__(self, tours: Sequence[Tour]) -> None:
        numbers = {tour: number for number, tour in enumerate(dict.fromkeys([Tour(), *tours]))}
        stops = [(2 * number + share, *at) for tour, number in numbers.items() for share, at in tour.stops]
        self._line, *self._axes = np.array(stops).T.copy()
        reaches = [np.linalg.norm([at for _, at in tour.stops], axis=1).max() for tour in numbers]
        columns = [(2 * numbers[tour], tour.period, tour.phase, reaches[numbers[tour]]) for tour in tours]
        self._start, self._period, self._phase, self.reach = np.array(columns).reshape(-1, 4).T

    def at(self, seconds: float, indices: Indices | slice) -> Floats:
        """The offset that its tour gives each of these rows, at this time."""
        along = self._start[indices] + (seconds / self._period[indices] + self._phase[indices]) % 1
        return np.array([np.interp(along, self._line, axis) for axis in self._axes]).T


class Movers:
    """Rows as they are at second 0, each with its `Mover`.

    A turn takes a centre round a circle, and a quaternion round another at half the rate. So a pose is a sum
    of fixed terms, weighted by sines and cosines.
    """

    def __init__(self, rows: Rows, movers: Sequence[Mover]) -> None:
        vectors = np.array([(m.offset, m.axis, m.about) for m in movers]).reshape(-1, 3, 3)
        offset, axis, about = vectors.swapaxes(0, 1)
        self._waves = np.array([(m.slide, m.swing) for m in movers]).reshape(-1, 2, 3)
        self._speed = np.array([m.speed for m in movers])
        self._tours = Tours([mover.tour for mover in movers])
        self._first = self._wave(0.0, slice(None))
        centre = rows[:, CENTRE] - offset * self._first[:, :1] - self._tours.at(0.0, slice(None))
        from_pivot = centre - about
        turn = rows[:, ROTATION]
        arm = from_pivot - axis * (from_pivot * axis).sum(axis=1, keepdims=True)
        self._arms = np.stack([arm, np.cross(axis, arm), offset], axis=1)
        about_axis = turn[:, 3:] * axis + np.cross(axis, turn[:, :3]), -(axis * turn[:, :3]).sum(axis=1)
        self._turns = np.stack([turn, np.column_stack(about_axis)], axis=1)
        # Each row at the middle of its motion, and the furthest that it gets from there.
        self.middles = rows.copy()
        self.middles[:, CENTRE] = centre - arm
        self.reach = np.linalg.norm(arm, axis=1) + np.linalg.norm(offset, axis=1) + self._tours.reach
        self._touring = bool(self._tours.reach.any())

    def at(self, seconds: float, indices: Indices) -> Rows:
        """The rows with these indices, moved and turned as they are at this time."""
        rows = self.middles[indices]
        waves = self._wave(seconds, indices)
        angle = np.radians(self._speed[indices] * seconds + waves[:, 1] - self._first[indices, 1])
        rows[:, CENTRE] += _weighted(self._arms[indices], np.cos(angle), np.sin(angle), waves[:, 0])
        rows[:, ROTATION] = _weighted(self._turns[indices], np.cos(angle / 2), np.sin(angle / 2))
        if self._touring:
            rows[:, CENTRE] += self._tours.at(seconds, indices)
        return rows

    def _wave(self, seconds: float, indices: Indices | slice) -> Floats:
        """Each row's slide and its swing."""
        height, period, phase = self._waves[indices].transpose(2, 0, 1)
        waves: Floats = height * np.sin(2 * np.pi * (seconds / period + phase))
        return waves


def _weighted(terms: Floats, *weights: Floats) -> Floats:
    sums: Floats = np.einsum("kn,nkj->nj", weights, terms)
    return sums
