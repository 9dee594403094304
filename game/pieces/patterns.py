"""The tiles that several kinds of piece use, and helpers for painting tiles."""

from collections.abc import Sequence

import numpy as np

from engine.geometry import Vec2
from engine.tiles import Grid, Painting, decal, inside, saturate, tile, zigzag


def lines(value: Grid, half_width: float, softness: float = 0.02) -> Grid:
    """1 where a value is near a whole number, and 0 elsewhere."""
    return inside(zigzag(value) - half_width, softness)


def wave(value: Grid, count: float = 1, shift: Grid | float = 0.0) -> Grid:
    """A sine wave that repeats `count` times across the tile, and is `shift` radians ahead."""
    return np.sin(value * count * 2 * np.pi + shift)


def band(value: Grid, middle: float, half_width: float, softness: float) -> Grid:
    """1 where a value is near `middle`, and 0 elsewhere."""
    return inside(abs(value - middle) - half_width, softness)


def from_centre(u: Grid, v: Grid) -> Grid:
    """The distance from the middle of the tile."""
    return np.hypot(u - 0.5, v - 0.5)


def checkerboard(u: Grid, v: Grid, softness: float = 0.02) -> Grid:
    """Two squares by two, of 0 and 1."""
    return abs(lines(u + 0.25, 0.25, softness) - lines(v + 0.25, 0.25, softness))


def cells(u: Grid, v: Grid, middles: Sequence[Vec2]) -> tuple[Grid, Grid]:
    """Repeating Voronoi cells: each texel's cell number, and how much further off the next middle is."""
    distances = [np.hypot(zigzag(u - x), zigzag(v - y)) for x, y in middles]
    nearest, second, *_ = np.sort(distances, axis=0)
    return np.argmin(distances, axis=0), second - nearest


@tile(1.4)
def panels(u: Grid, v: Grid) -> Painting:
    return -0.09 * lines(u, 0.012, 0.02), 0.0


@tile()
def stripes(u: Grid, v: Grid) -> Painting:
    return 0.0, lines(u + v, 0.2, 0.03)


@tile(1.5)
def chevrons(u: Grid, v: Grid) -> Painting:
    """Arrowheads that point along the piece's yaw. They stand apart, or they would read as a zigzag."""
    aside = abs(u - 0.5)
    return 0.0, band(v + 0.9 * aside, 0.66, 0.14, 0.03) * inside(aside - 0.34, 0.02)


@tile()
def chequers(u: Grid, v: Grid) -> Painting:
    return 0.0, checkerboard(u, v)


@decal
def rings(u: Grid, v: Grid) -> Painting:
    radius = from_centre(u, v)
    return 0.0, band(radius, 0.37, 0.035, 0.012) + inside(radius - 0.15, 0.012)


@decal
def halo(u: Grid, v: Grid) -> Painting:
    return 0.0, saturate(1 - 2 * from_centre(u, v)) ** 1.5


@decal
def hoop(u: Grid, v: Grid) -> Painting:
    return 0.0, band(from_centre(u, v), 0.43, 0.045, 0.02)
