"""Models of buildings, machines and other objects, for props. Each faces -Z."""

from engine.model import Model, lathe, put
from engine.rotation import turn
from game.pieces.shapes import (
    DARKER,
    LIGHTER,
    ORIGIN,
    OWN,
    Shapes,
    box,
    faceted,
    gable,
    limb,
    painted,
    pair,
    revolved,
    ring,
)

LAMPLIGHT = "#ffd966"


@Model
def fence() -> Shapes:
    for x in (-1.9, -0.95, 0, 0.95, 1.9):
        yield box((x, 0.5, 0), (0.24, 1, 0.2))
        yield gable((x, 1.1, 0), (0.24, 0.2, 0.2))
    for y in (0.35, 0.78):
        yield box((0, y, 0), (3.8, 0.16, 0.1), ("brown", 0.15))


@Model
def balloon() -> Shapes:
    envelope = (0.7, 2.2), (2, 3.7), (2.85, 5.1), (3, 6.3), (2.5, 7.7), (1.4, 8.65), (0, 9)
    gore = lathe(envelope, sides=1, share=1 / 12)  # one upright panel
    yield ring(6, painted(gore, OWN))
    yield ring(6, painted(gore, "#fff6e0"), start=30)
    yield revolved(((0, 2.1), (0.72, 1.9), (0.78, 2.3)), DARKER, 12)
    yield ring(4, limb((0, 0, 1.7), (0, 2.1, 0.7), 0.08, "brown", sides=3), start=45)


@Model
def barrel() -> Shapes:
    yield faceted(((0, 0), (0.4, 0), (0.5, 0.4), (0.5, 0.8), (0.4, 1.2), (0.35, 1.2)), OWN, 10)
    yield faceted(((0.35, 1.2), (0.35, 1.15), (0, 1.15)), LIGHTER, 10)
    yield revolved(((0.465, 0.2), (0.495, 0.32)), "dark", 10)
    yield revolved(((0.495, 0.88), (0.465, 1)), "dark", 10)


@Model
def lamp() -> Shapes:
    yield revolved(((0.26, 0), (0.2, 0.25), (0.07, 0.45), (0.06, 2.3), (0.22, 2.45)), "dark", 6)
    yield faceted(((0.2, 2.45), (0.33, 3.05)), OWN, 6, shine=1.0)
    yield faceted(((0, 3.05), (0.42, 3.05), (0.08, 3.35), (0, 3.5)), "dark", 6)


@Model
def gear() -> Shapes:
    rim = (0, -0.2), (1.68, -0.2), (1.68, 0.2), (1.3, 0.2), (1.3, 0.1)
    yield faceted(rim, OWN, 12)
    yield ring(12, box((0, 0, 1.78), (0.46, 0.38, 0.44)), start=15)
    yield revolved(((1.3, 0.1), (0, 0.1)), ("black", 0.35), 12)
    yield ring(3, box(ORIGIN, (0.3, 0.44, 2.7), LIGHTER))
    yield faceted(((0, -0.25), (0.42, -0.25), (0.42, 0.25), (0, 0.25)), "dark", 6)


@Model
def house() -> Shapes:
    yield box((0, 1.5, 0), (4.4, 3, 4.4))
    yield gable((0, 3.85, 0), (4.4, 1.7, 4.4))
    yield pair(box((1.22, 3.88, 0), (3.3, 0.36, 5), "white", turn(roll=-38)))
    yield box((1.2, 4.4, 1), (0.6, 1.2, 0.6), "#a5503c")
    yield box((1.2, 5.05, 1), (0.74, 0.16, 0.74), "white")
    yield box((0, 0.9, -2.22), (0.95, 1.8, 0.1), "#6b4226")
    yield box((0, 3.5, 0), (0.6, 0.6, 4.5), LAMPLIGHT, shine=1.0)
    yield pair(
        box((1.35, 1.7, 0), (0.8, 0.95, 4.52), LAMPLIGHT, shine=1.0),
        box((1.35, 1.16, 0), (1, 0.14, 4.7), "white"),
    )
    for z in (-1, 1):
        yield box((0, 1.7, z), (4.52, 0.95, 0.9), LAMPLIGHT, shine=1.0)


@Model
def flame() -> Shapes:
    """A fire in a brazier."""
    yield faceted(((0.36, 0), (0.14, 0.2), (0.12, 0.75), (0.5, 1.05), (0.55, 1.25)), "dark", 6)
    yield revolved(((0.55, 1.25), (0, 1.2)), "red", 6, shine=1.0)
    tongue = (0.1, 0), (0.24, 0.25), (0.13, 0.6), (0, 1)
    yield put(revolved(tongue, ("yellow", 0.85), 6, shine=1.0), (0, 1.15, 0), 1.25)
    yield ring(5, put(revolved(tongue, OWN, 5, shine=1.0), (0, 1.15, 0.22), 0.78, turn(0, 12, 10)))
