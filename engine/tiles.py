"""Textures as small functions. The renderer paints each into its atlas when it is first used."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float64]
# From u and v (each 0 to 1) to two pictures: how much lighter or darker the surface is (-1 to 1),
# and how much of the instance's accent colour replaces its own (0 to 1).
Paint = Callable[[Grid, Grid], tuple[Grid | float, Grid | float]]

# repeat: tiled from the middle of a face. whole: likewise, with no part-tiles at the edges.
# hang: tiled across, and hung once from the top edge. stretch: once over the whole face.
Fit = Literal["repeat", "whole", "hang", "stretch"]


@dataclass(frozen=True, eq=False)
class Tile:
    """A texture: how to paint it, how large it is, and how it is laid on a face."""

    paint: Paint
    metres: float
    fit: Fit


def tile(metres: float = 1.0, fit: Fit = "repeat") -> Callable[[Paint], Tile]:
    """Makes a painting function into a tile that covers `metres` a side, from 0.01 to 40."""
    return lambda paint: Tile(paint, metres, fit)


def inside(distance: Grid, softness: float = 0.02) -> Grid:
    """1 where a signed distance is negative and 0 where it is positive, with a smooth edge."""
    return np.clip(0.5 - distance / softness, 0.0, 1.0)


def zigzag(value: Grid) -> Grid:
    """A triangle wave: 0 at whole numbers and 0.5 half-way between them."""
    return np.abs(value - np.round(value))


@tile()
def plain(u: Grid, v: Grid) -> tuple[float, float]:
    """The tile that leaves a surface its own colour."""
    return 0.0, 0.0
