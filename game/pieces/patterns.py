"""The tiles that more than one kind of piece wears."""

import numpy as np

from engine.tiles import Grid, inside, tile, zigzag

LOW_BEAM_METRES = 1.4


@tile(0.7, "whole")
def studs(u: Grid, v: Grid) -> tuple[Grid, float]:
    x, y = u - 0.5, v - 0.5
    radius = np.hypot(x, y)
    stud = inside(radius - 0.27, 0.03)
    rim = stud * inside(0.2 - radius, 0.05) * (0.7 * x + 0.7 * y) / 0.27
    shadow = inside(np.hypot(x + 0.06, y + 0.06) - 0.29, 0.09) * (1 - stud)
    return 0.13 * stud + 0.2 * rim - 0.22 * shadow, 0.0


@tile(1.4)
def panels(u: Grid, v: Grid) -> tuple[Grid, float]:
    return -0.09 * inside(zigzag(u) - 0.012, 0.02), 0.0


@tile(2.0)
def lawn(u: Grid, v: Grid) -> tuple[Grid, float]:
    mown = np.abs(inside(zigzag(u + 0.25) - 0.25, 0.01) - inside(zigzag(v + 0.25) - 0.25, 0.01))
    tufts = sum(
        inside(
            np.hypot(zigzag(u - x - lean * (0.016 + 0.45 * (v - y))) * 2.6, zigzag(v - y) * 0.8) - 0.03, 0.015
        )
        for x, y in ((0.16, 0.2), (0.7, 0.36), (0.34, 0.82), (0.85, 0.72))
        for lean in (-1.4, 0, 1.4)
    )
    return 0.11 * mown - 0.04 + 0.16 * np.minimum(tufts, 1), 0.0


@tile(1.6, "hang")
def turf(u: Grid, v: Grid) -> tuple[Grid, Grid]:
    """A fringe of the main colour over earth in the accent colour."""
    fringe = 0.76 - 0.07 * np.abs(np.sin(u * np.pi * 3))
    earth = inside(v - fringe)
    pebbles = sum(
        inside(np.hypot(zigzag(u - x), (v - y) * 1.5) - r)
        for x, y, r in ((0.2, 0.46, 0.06), (0.62, 0.3, 0.075), (0.85, 0.52, 0.04))
    )
    return earth * (0.14 * pebbles - 0.22 * inside(fringe - v - 0.06, 0.05)), earth


@tile(1.0)
def stripes(u: Grid, v: Grid) -> tuple[float, Grid]:
    return 0.0, inside(zigzag(u + v) - 0.2, 0.03)


@tile(1.5)
def chevrons(u: Grid, v: Grid) -> tuple[float, Grid]:
    """Arrowheads that point along the piece's yaw. They stand apart, or they would read as a zigzag."""
    aside = np.abs(u - 0.5)
    return 0.0, inside(np.abs(v + 0.9 * aside - 0.66) - 0.14, 0.03) * inside(aside - 0.34, 0.02)


@tile(1.0)
def chequers(u: Grid, v: Grid) -> tuple[float, Grid]:
    return 0.0, np.abs(inside(zigzag(u + 0.25) - 0.25) - inside(zigzag(v + 0.25) - 0.25))


@tile(fit="stretch")
def rings(u: Grid, v: Grid) -> tuple[float, Grid]:
    radius = np.hypot(u - 0.5, v - 0.5)
    return 0.0, inside(np.abs(radius - 0.37) - 0.035, 0.012) + inside(radius - 0.15, 0.012)


@tile(fit="stretch")
def halo(u: Grid, v: Grid) -> tuple[float, Grid]:
    return 0.0, np.clip(1 - 2 * np.hypot(u - 0.5, v - 0.5), 0, 1) ** 1.5


@tile(fit="stretch")
def beam(u: Grid, v: Grid) -> tuple[float, Grid]:
    """Shafts of light that thin out towards the top."""
    shafts = inside(zigzag(u * 7) - 0.16, 0.14)
    return 0.0, np.clip(0.98 - v, 0, 1) ** (1.5 - 0.75 * shafts) * (0.7 + 0.3 * shafts)


def beam_metres(whole: float, nearness: float) -> float:
    """A beam's height. It sinks as the player comes near, or it would veil what lies beyond it."""
    return whole + (LOW_BEAM_METRES - whole) * nearness


@tile(fit="stretch")
def hoop(u: Grid, v: Grid) -> tuple[float, Grid]:
    return 0.0, inside(np.abs(np.hypot(u - 0.5, v - 0.5) - 0.43) - 0.045, 0.02)
