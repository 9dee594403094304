"""Textures as small functions. The renderer paints each into its atlas when it is first used."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.arrays import Floats

Grid = Floats
# Two pictures, each a grid or one number for all of it: how much lighter or darker the surface is
# (-1 to 1), and how much of the instance's accent colour replaces its own (0 to 1).
Painting = tuple[Grid | float, Grid | float]
Painter = Callable[[Grid, Grid], Painting]  # it is given u and v, which run from 0 to 1 across the tile

# repeat: tiled from the middle of a face. whole: likewise, with no part-tiles at the edges.
# hang: tiled across, and hung once from the top edge. stretch: once over the whole face.
Fit = Literal["repeat", "whole", "hang", "stretch"]


@dataclass(frozen=True, eq=False)
class Tile:
    """A texture: how to paint it, how large it is, and how it is laid on a face."""

    paint: Painter
    metres: float
    fit: Fit


def tile(metres: float = 1.0, fit: Fit = "repeat") -> Callable[[Painter], Tile]:
    """Makes a painting function into a tile that covers `metres` a side, from 0.01 to 40."""
    return lambda paint: Tile(paint, metres, fit)


decal = tile(fit="stretch")  # makes a painting function into one picture that covers a whole face


def saturate(value: Grid) -> Grid:
    """A value clamped to between 0 and 1."""
    return np.clip(value, 0, 1)


def inside(distance: Grid, softness: float = 0.02) -> Grid:
    """1 where a signed distance is negative and 0 where it is positive, with a smooth edge."""
    return saturate(0.5 - distance / softness)


def zigzag(value: Grid) -> Grid:
    """A triangle wave: 0 at whole numbers and 0.5 half-way between them."""
    return abs(value - np.round(value))


@tile()
def plain(u: Grid, v: Grid) -> Painting:
    """The tile that leaves a surface its own colour."""
    return 0.0, 0.0
