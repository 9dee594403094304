"""Floors that overlap at one level would flicker, so each is drawn a little below the one that acts."""

import numpy as np

from game.courses.course import Pieces
from game.sim.collision import LEVEL_METRES

SINK_METRES = 3 * LEVEL_METRES
DEEPEST = 4  # floors, one in another
MOST_INLAYS = 1000  # floors that may be set into others: pads come first, and then the smallest


def floor_offsets(pieces: Pieces) -> dict[int, float]:
    """By index, how many metres lower to draw each floor that has another set into it."""
    floors = [
        (p.precedence, p.rank, index, p.bounds)
        for index, p in pieces
        if not (p.lift or p.tilts or p.trigger_at(0))
    ]
    if len(floors) < 2:
        return {}
    _, _, indices, bounds = zip(*sorted(floors), strict=True)
    low_x, _, low_z, high_x, top, high_z = np.array(bounds, float).T.copy()
    high_x -= LEVEL_METRES
    high_z -= LEVEL_METRES
    depths = np.zeros(len(top), int)
    for n in range(min(len(top), MOST_INLAYS)):
        under = np.flatnonzero((low_x[n + 1 :] < high_x[n]) & (high_x[n + 1 :] > low_x[n])) + n + 1
        under = under[
            (low_z[under] < high_z[n])
            & (high_z[under] > low_z[n])
            & (abs(top[under] - top[n]) < LEVEL_METRES)
        ]
        depths[under] = np.maximum(depths[under], min(depths[n] + 1, DEEPEST))
    return {indices[n]: float(depths[n] * SINK_METRES) for n in np.flatnonzero(depths)}
