"""The surfaces that a platform or a ramp can have: their tiles, and how they are laid on."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from engine.color import WHITE, from_hex
from engine.geometry import Vec2
from engine.meshes import Mesh
from engine.scene import Instance
from engine.sound import Tone
from engine.tiles import Grid, Painting, decal, inside, plain, tile, zigzag
from game.pieces.patterns import band, cells, checkerboard, chequers, lines, panels, wave
from game.pieces.piece import DrawState, Piece

Surface = Literal[
    "studs", "grass", "chequers", "smooth", "glass", "planks", "bricks",
    "stone", "hay", "sand", "snow", "metal", "basalt",
]  # fmt: skip

CLINK = (Tone("sine", 1980, 1975, 0.16, 0.12), Tone("sine", 2970, 2960, 0.1, 0.07))  # a step on glass


def _paving(u: Grid, v: Grid, middles: Sequence[Vec2], joint: float) -> Grid:
    """The shading of slabs that are the Voronoi cells of `middles`. `joint` is how dark the gaps are."""
    cell, edge = cells(u, v, middles)
    return 0.07 * np.sin(cell * 2.4) + 0.07 * inside(edge - 0.05, 0.03) - joint * inside(edge - 0.018, 0.014)


def _specks(u: Grid, v: Grid, radius: float) -> Grid:
    """1 inside a few scattered dots, and 0 elsewhere."""
    spots = (0.13, 0.21), (0.58, 0.09), (0.81, 0.47), (0.36, 0.62), (0.67, 0.83), (0.08, 0.88)
    specks: Grid = np.max([inside(np.hypot(u - x, v - y) - radius, 0.01) for x, y in spots], axis=0)
    return specks


@tile(0.7, "whole")
def studs(u: Grid, v: Grid) -> Painting:
    x, y = u - 0.5, v - 0.5
    radius = np.hypot(x, y)
    stud = inside(radius - 0.27, 0.03)
    rim = stud * inside(0.2 - radius, 0.05) * (0.7 * x + 0.7 * y) / 0.27
    shadow = inside(np.hypot(x + 0.06, y + 0.06) - 0.29, 0.09) * (1 - stud)
    return 0.13 * stud + 0.2 * rim - 0.22 * shadow, 0.0


@tile(2.0)
def lawn(u: Grid, v: Grid) -> Painting:
    mown = checkerboard(u, v, 0.01)
    tufts = sum(
        inside(
            np.hypot(zigzag(u - x - lean * (0.016 + 0.45 * (v - y))) * 2.6, zigzag(v - y) * 0.8) - 0.03, 0.015
        )
        for x, y in ((0.16, 0.2), (0.7, 0.36), (0.34, 0.82), (0.85, 0.72))
        for lean in (-1.4, 0, 1.4)
    )
    return 0.11 * mown - 0.04 + 0.16 * np.minimum(tufts, 1), 0.0


@tile(1.6, "hang")
def turf(u: Grid, v: Grid) -> Painting:
    """A fringe of the main colour over earth in the accent colour."""
    fringe = 0.76 - 0.07 * abs(wave(u, 1.5))
    earth = inside(v - fringe)
    pebbles = sum(
        inside(np.hypot(zigzag(u - x), (v - y) * 1.5) - r)
        for x, y, r in ((0.2, 0.46, 0.06), (0.62, 0.3, 0.075), (0.85, 0.52, 0.04))
    )
    return earth * (0.14 * pebbles - 0.22 * inside(fringe - v - 0.06, 0.05)), earth


@tile(2.4)
def planks(u: Grid, v: Grid) -> Painting:
    board = np.floor(v * 4)
    seams = np.maximum(lines(v * 4, 0.035, 0.04), lines(u + board * 0.37, 0.007, 0.01))
    grain = wave(v, 20, 2 * wave(u, 1, board * 2))
    return 0.07 * np.sin(board * 2.4) + 0.025 * grain - 0.36 * seams, 0.0


@tile(2.0)
def bricks(u: Grid, v: Grid) -> Painting:
    row = np.floor(v * 4)
    along = u * 2 + row / 2
    mortar = np.maximum(lines(v * 4, 0.05, 0.04), lines(along, 0.025, 0.02))
    return 0.06 * np.sin(np.floor(along) % 2 * 2.2 + row * 1.7) * (1 - mortar), mortar


@decal
def staves(u: Grid, v: Grid) -> Painting:
    """Stripes along a log, so that it is seen to roll."""
    return -0.25 * lines(u * 8, 0.04, 0.06), lines(u * 4 + 0.25, 0.25, 0.03)


@decal
def gleam(u: Grid, v: Grid) -> Painting:
    slant = u - v
    return 0.0, 0.8 * (band(slant, -0.42, 0.07, 0.015) + band(slant, -0.26, 0.02, 0.015))


@tile(3.0)
def flagstones(u: Grid, v: Grid) -> Painting:
    middles = (
        (0.1, 0.15), (0.47, 0.08), (0.78, 0.24), (0.3, 0.44),
        (0.63, 0.55), (0.97, 0.54), (0.25, 0.8), (0.76, 0.87),
    )  # fmt: skip
    return _paving(u, v, middles, 0.3), 0.0


@tile(1.6)
def straw(u: Grid, v: Grid) -> Painting:
    row = np.floor(v * 20)
    stalks = np.sin(row * 2.4) * wave(u * 2 + row * 0.37)
    twine = lines(u, 0.022)
    return 0.16 * stalks - 0.1 * lines(v * 20, 0.12, 0.2), twine


@tile(3.0)
def ripples(u: Grid, v: Grid) -> Painting:
    ridge = v * 4 + 0.22 * wave(u, 2) + 0.12 * wave(u + v)
    crests = lines(ridge, 0.08, 0.1) - 0.7 * lines(ridge + 0.17, 0.08, 0.14)
    return 0.1 * crests - 0.16 * _specks(u, v, 0.009), 0.0


@tile(2.4)
def strata(u: Grid, v: Grid) -> Painting:
    layers = lines(v * 3 + 0.08 * wave(u), 0.2, 0.05)
    return -0.04 - 0.09 * layers - 0.12 * _specks(u, v, 0.016), 0.0


@tile(3.0)
def drifts(u: Grid, v: Grid) -> Painting:
    """Snow in the accent colour, with hollows that let a little of the main colour through."""
    swell = wave(v, 2, 1.4 * wave(u)) + 0.6 * wave(2 * u + v)
    return 0.5 * _specks(u, v, 0.01) - 0.03, 1 - 0.08 * inside(swell + 0.55, 0.3)


@tile(1.6, "hang")
def snowcap(u: Grid, v: Grid) -> Painting:
    edge = 0.8 - 0.08 * abs(wave(u)) - 0.04 * abs(wave(u, 2.5))
    snow = inside(edge - v)
    return -0.2 * (1 - snow) * inside(edge - v - 0.06, 0.05), snow


@tile(2.0)
def plates(u: Grid, v: Grid) -> Painting:
    across = zigzag(u)
    along = zigzag(v)
    from_rivet = np.hypot(across - 0.08, zigzag(v * 3 + 0.5) / 3)
    from_rivet = np.minimum(from_rivet, np.hypot(along - 0.08, zigzag(u * 3 + 0.5) / 3))
    rivets = 0.55 * inside(from_rivet - 0.02, 0.012) - 0.22 * inside(from_rivet - 0.032, 0.012)
    seams = inside(np.minimum(across, along) - 0.01, 0.012)
    return rivets - 0.34 * seams + 0.06 * lines(u + v, 0.12, 0.1), 0.0


@tile(3.2)
def hexagons(u: Grid, v: Grid) -> Painting:
    middles = [((column + row / 2) / 3, row / 4) for row in range(4) for column in range(3)]
    return 0.04 + _paving(u, v, middles, 0.42), 0.0


@tile(3.2)
def columns(u: Grid, v: Grid) -> Painting:
    column = np.floor(u * 5)
    cracks = np.maximum(lines(u * 5, 0.05, 0.05), lines(v + column * 0.41, 0.006, 0.01))
    return 0.07 * np.sin(column * 2.4) + 0.1 * (u * 5 - column - 0.5) - 0.36 * cracks, 0.0


# The tiles on the top and on the sides.
SURFACE_TILES = {
    "studs": (studs, panels),
    "grass": (lawn, turf),
    "chequers": (chequers, panels),
    "smooth": (plain, panels),
    "glass": (gleam, gleam),
    "planks": (planks, planks),
    "bricks": (bricks, bricks),
    "stone": (flagstones, flagstones),
    "hay": (straw, straw),
    "sand": (ripples, strata),
    "snow": (drifts, snowcap),
    "metal": (plates, plates),
    "basalt": (hexagons, columns),
}
# A surface's accent is a fixed colour (earth, twine, snow), or the piece's own with this much white.
ACCENT_COLORS = {"grass": from_hex("#c4834b"), "hay": from_hex("#b5651d"), "snow": from_hex("#eef4ff")}
ACCENT_TINTS = {"chequers": 0.4, "bricks": 0.55}


def surfaced_part(piece: Piece, now: DrawState, surface: Surface, mesh: Mesh | None = None) -> Instance:
    """A piece's whole shape, with a surface on it."""
    top, side = SURFACE_TILES[surface]
    accent = ACCENT_COLORS.get(surface, WHITE)
    if surface in ACCENT_TINTS:
        accent = piece.tint(ACCENT_TINTS[surface])
    if piece.tilts and top is chequers:
        side = chequers
    if piece.tilts and piece.is_round and side in (panels, planks):
        side = staves
        accent = piece.tint(0.3)
    part = piece.part(now, mesh, top=top, side=side, accent=accent)
    if surface == "glass":
        return part._replace(color=piece.tint(0.3), glow=0.4, bevel=3.0).faded(0.5)
    return part
