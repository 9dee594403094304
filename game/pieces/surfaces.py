"""The tiles of platforms that are made of stone, hay, sand, snow, metal and basalt."""

from collections.abc import Sequence

import numpy as np

from engine.geometry import Vec2
from engine.tiles import Grid, inside, tile, zigzag


def _paving(u: Grid, v: Grid, middles: Sequence[Vec2], joint: float) -> Grid:
    """Slabs, each of which is all that lies nearest to one middle."""
    away = np.array([np.hypot(zigzag(u - x), zigzag(v - y)) for x, y in middles])
    nearest, second = np.sort(away, axis=0)[:2]
    slabs: Grid = 0.07 * np.sin(away.argmin(axis=0) * 2.4) + 0.07 * inside(second - nearest - 0.05, 0.03)
    return slabs - joint * inside(second - nearest - 0.018, 0.014)


def _specks(u: Grid, v: Grid, radius: float) -> Grid:
    spots = (0.13, 0.21), (0.58, 0.09), (0.81, 0.47), (0.36, 0.62), (0.67, 0.83), (0.08, 0.88)
    specks: Grid = np.max([inside(np.hypot(u - x, v - y) - radius, 0.01) for x, y in spots], axis=0)
    return specks


@tile(3.0)
def flagstones(u: Grid, v: Grid) -> tuple[Grid, float]:
    middles = (0.1, 0.15), (0.47, 0.08), (0.78, 0.24), (0.3, 0.44), (0.63, 0.55), (0.97, 0.54), (0.25, 0.8)
    return _paving(u, v, (*middles, (0.76, 0.87)), 0.3), 0.0


@tile(1.6)
def straw(u: Grid, v: Grid) -> tuple[Grid, Grid]:
    row = np.floor(v * 20)
    stalks = np.sin(row * 2.4) * np.sin((u * 2 + row * 0.37) * 2 * np.pi)
    twine = inside(zigzag(u) - 0.022)
    return 0.16 * stalks - 0.1 * inside(zigzag(v * 20) - 0.12, 0.2), twine


@tile(3.0)
def ripples(u: Grid, v: Grid) -> tuple[Grid, float]:
    wave = v * 4 + 0.22 * np.sin(u * 4 * np.pi) + 0.12 * np.sin((u + v) * 2 * np.pi)
    crests = inside(zigzag(wave) - 0.08, 0.1) - 0.7 * inside(zigzag(wave + 0.17) - 0.08, 0.14)
    return 0.1 * crests - 0.16 * _specks(u, v, 0.009), 0.0


@tile(2.4)
def strata(u: Grid, v: Grid) -> tuple[Grid, float]:
    layers = inside(zigzag(v * 3 + 0.08 * np.sin(u * 2 * np.pi)) - 0.2, 0.05)
    return -0.04 - 0.09 * layers - 0.12 * _specks(u, v, 0.016), 0.0


@tile(3.0)
def drifts(u: Grid, v: Grid) -> tuple[Grid, Grid]:
    """All in the accent colour, but for hollows that let a little of the main colour through."""
    swell = np.sin(v * 4 * np.pi + 1.4 * np.sin(u * 2 * np.pi)) + 0.6 * np.sin((2 * u + v) * 2 * np.pi)
    return 0.5 * _specks(u, v, 0.01) - 0.03, 1 - 0.08 * inside(swell + 0.55, 0.3)


@tile(1.6, "hang")
def snowcap(u: Grid, v: Grid) -> tuple[Grid, Grid]:
    edge = 0.8 - 0.08 * np.abs(np.sin(u * np.pi * 2)) - 0.04 * np.abs(np.sin(u * np.pi * 5))
    snow = inside(edge - v)
    return -0.2 * (1 - snow) * inside(edge - v - 0.06, 0.05), snow


@tile(2.0)
def plates(u: Grid, v: Grid) -> tuple[Grid, float]:
    across = zigzag(u)
    along = zigzag(v)
    from_rivet = np.hypot(across - 0.08, zigzag(v * 3 + 0.5) / 3)
    from_rivet = np.minimum(from_rivet, np.hypot(along - 0.08, zigzag(u * 3 + 0.5) / 3))
    rivets = 0.55 * inside(from_rivet - 0.02, 0.012) - 0.22 * inside(from_rivet - 0.032, 0.012)
    seams = inside(np.minimum(across, along) - 0.01, 0.012)
    return rivets - 0.34 * seams + 0.06 * inside(zigzag(u + v) - 0.12, 0.1), 0.0


@tile(3.2)
def hexagons(u: Grid, v: Grid) -> tuple[Grid, float]:
    middles = [((column + row / 2) / 3, row / 4) for row in range(4) for column in range(3)]
    return 0.04 + _paving(u, v, middles, 0.42), 0.0


@tile(3.2)
def columns(u: Grid, v: Grid) -> tuple[Grid, float]:
    column = np.floor(u * 5)
    cracks = np.maximum(inside(zigzag(u * 5) - 0.05, 0.05), inside(zigzag(v + column * 0.41) - 0.006, 0.01))
    return 0.07 * np.sin(column * 2.4) + 0.1 * (u * 5 - column - 0.5) - 0.36 * cracks, 0.0
