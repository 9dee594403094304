"""The tiles that several kinds of piece use, and helpers for painting tiles."""

from collections.abc import Sequence

import numpy as np

from engine.geometry import Vec2
from engine.tiles import Grid, inside, tile, zigzag


def lines(value: Grid, half_width: float, softness: float = 0.02) -> Grid:
    """1 where a value is near a whole number, and 0 elsewhere."""
    return inside(zigzag(value) - half_width, softness)


def band(value: Grid, middle: float, half_width: float, softness: float) -> Grid:
    """1 where a value is near `middle`, and 0 elsewhere."""
    return inside(np.abs(value - middle) - half_width, softness)


def from_centre(u: Grid, v: Grid) -> Grid:
    """The distance from the middle of the tile."""
    return np.hypot(u - 0.5, v - 0.5)


def checkerboard(u: Grid, v: Grid, softness: float = 0.02) -> Grid:
    """Two squares by two, of 0 and 1."""
    return np.abs(lines(u + 0.25, 0.25, softness) - lines(v + 0.25, 0.25, softness))


def distances_to(u: Grid, v: Grid, points: Sequence[Vec2]) -> Grid:
    """For each point, the distance to its nearest copy as the tile repeats."""
    return np.array([np.hypot(zigzag(u - x), zigzag(v - y)) for x, y in points])


@tile(1.4)
def panels(u: Grid, v: Grid) -> tuple[Grid, float]:
    return -0.09 * lines(u, 0.012, 0.02), 0.0


@tile(1.0)
def stripes(u: Grid, v: Grid) -> tuple[float, Grid]:
    return 0.0, lines(u + v, 0.2, 0.03)


@tile(1.5)
def chevrons(u: Grid, v: Grid) -> tuple[float, Grid]:
    """Arrowheads that point along the piece's yaw. They stand apart, or they would read as a zigzag."""
    aside = np.abs(u - 0.5)
    return 0.0, band(v + 0.9 * aside, 0.66, 0.14, 0.03) * inside(aside - 0.34, 0.02)


@tile(1.0)
def chequers(u: Grid, v: Grid) -> tuple[float, Grid]:
    return 0.0, checkerboard(u, v)


@tile(fit="stretch")
def rings(u: Grid, v: Grid) -> tuple[float, Grid]:
    radius = from_centre(u, v)
    return 0.0, band(radius, 0.37, 0.035, 0.012) + inside(radius - 0.15, 0.012)


@tile(fit="stretch")
def halo(u: Grid, v: Grid) -> tuple[float, Grid]:
    return 0.0, np.clip(1 - 2 * from_centre(u, v), 0, 1) ** 1.5


@tile(fit="stretch")
def hoop(u: Grid, v: Grid) -> tuple[float, Grid]:
    return 0.0, band(from_centre(u, v), 0.43, 0.045, 0.02)
