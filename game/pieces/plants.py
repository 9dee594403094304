"""Models of plants, coral and crystals, for props."""

from itertools import pairwise

from engine.geometry import mix
from engine.model import Model, joined, put
from engine.rotation import pointing, turn
from game.pieces.shapes import (
    DARKER,
    LIGHTER,
    ORIGIN,
    OWN,
    Shapes,
    ball,
    faceted,
    leaf,
    limb,
    pair,
    revolved,
    ring,
)


@Model
def mushroom() -> Shapes:
    yield revolved(((0.32, 0), (0.36, 0.25), (0.25, 1.15)), "#fff1d6")
    yield revolved(((0.2, 1.12), (0.94, 1.05)), "#f0cfa0", 12)
    yield revolved(((0.94, 1.05), (1, 1.22), (0.84, 1.6), (0.48, 1.9), (0, 2)), OWN, 12)
    spot = revolved(((0.2, -0.04), (0.13, 0.03), (0, 0.045)), "white", 7)
    yield ring(5, put(spot, (0, 1.44, 0.9), 1.0, pointing((0, 0.42, 1))))
    yield ring(3, put(spot, (0, 1.83, 0.55), 1.1, pointing((0, 1, 0.66))), start=30)


@Model
def bush() -> Shapes:
    dome = (0.42, 0), (0.5, 0.3), (0.36, 0.7), (0, 0.86)
    yield put(revolved(dome), ORIGIN, 1.45)
    yield put(revolved(dome, DARKER), (0.58, 0, 0.2), 0.95)
    yield put(revolved(dome, ("yellow", 0.2)), (-0.55, 0, -0.2))
    yield ring(3, ball((0.1, 0.82, 0.56), 0.17, "pink", 4), ball((0.28, 1.1, -0.1), 0.15, "white", 4))


@Model
def palm() -> Shapes:
    trunk = [(-0.5 + 0.5 * (n / 5) ** 2, n * 1.05, 0.0) for n in range(6)]
    for n, (low, high) in enumerate(pairwise(trunk)):
        yield limb(low, mix(low, high, 1.08), 0.42 - 0.03 * n, ("#b98149", "#cf9a5c")[n % 2], 1.2, 6)
    for start, rise, paint in ((0, 0.15, OWN), (36, 0.75, ("yellow", 0.22))):
        root = (0, 5.2, 0)
        rib = (0, 5.5 + rise * 0.7, 1.1)
        tip = (0, 4.3 + rise * 1.5, 2.3 - rise / 2)
        edge = (0.45, 5.2 + rise * 0.7, 1.1)
        yield ring(5, pair(leaf(paint, root, rib, edge), leaf(paint, rib, tip, edge)), start=start)
    yield ring(3, ball((0, 4.95, 0.28), 0.4, "#7a4a28", 5))


@Model
def coral() -> Shapes:
    yield limb(ORIGIN, (0, 1.8, 0), 0.42, taper=0.6)
    yield ball((0, 1.8, 0), 0.36, LIGHTER, 5)
    for start, y, reach in ((0, 0.15, 0.8), (60, 0.6, 0.5)):
        elbow = (0, y + 0.35, reach * 0.85)
        tip = (0, y + 0.95, reach)
        arm = limb((0, y, 0), elbow, 0.28), ball(elbow, 0.3, OWN, 4), limb(elbow, tip, 0.27, taper=0.8)
        yield ring(3, *arm, ball(tip, 0.32, LIGHTER, 5), start=start)


@Model
def fir() -> Shapes:
    yield limb(ORIGIN, (0, 0.9, 0), 0.45, "brown")
    for y, radius in ((0.7, 1.5), (1.9, 1.15), (3.1, 0.8)):
        yield faceted(((0, y), (radius, y), (radius * 0.68, y + 0.6)), OWN, 7)
        yield faceted(((radius * 0.74, y + 0.55), (0, y + 1.9)), "white", 7)


@Model
def snag() -> Shapes:
    """A dead tree."""
    yield limb(ORIGIN, (0.15, 2.1, 0), 0.6, taper=0.6)
    yield limb((0.15, 2, 0), (-0.2, 4, 0.1), 0.38, taper=0.0)
    yield ring(4, limb((0, 0.35, 0), (0, 0.03, 0.75), 0.36, DARKER, 0.0, 4))
    elbow = 0, 0.55, 0.85
    branch = joined(
        limb(ORIGIN, elbow, 0.28, taper=0.7, sides=4),
        limb((0, 0.5, 0.83), (0.1, 1.55, 1), 0.2, taper=0.0, sides=4),
        limb(elbow, (-0.15, 0.7, 1.4), 0.14, taper=0.0, sides=4),
    )
    for yaw, y, size in (80, 1.3, 1.0), (230, 1.8, 0.95), (340, 2.3, 0.75):
        yield put(branch, (0.08, y, 0), size, turn(yaw))


@Model
def crystal() -> Shapes:
    shard = joined(
        faceted(((0.24, 0), (0.4, 1.8)), OWN, 5, shine=0.5),
        faceted(((0.4, 1.8), (0, 2.5)), ("white", 0.5), 5, shine=0.7),
    )
    for x, z, size in (0, 0.05, 1.0), (0.55, 0.2, 0.66), (-0.5, 0.3, 0.55), (-0.1, -0.6, 0.6):
        yield put(shard, (x * 0.4, 0, z * 0.4), size, pointing((x, 1, z)))
