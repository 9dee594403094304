"""Models of animals and a snowman, for props. Each faces -Z."""

from itertools import pairwise

from engine.model import Model, put
from game.pieces.shapes import DARKER, LIGHTER, OWN, Shapes, ball, box, faceted, limb, pair, revolved


@Model
def sheep() -> Shapes:
    yield ball((0, 0.78, 0.1), (1.05, 0.9, 1.35))
    yield pair(*(ball((0.24, 0.9, z), 0.68, OWN, 6) for z in (-0.15, 0.4)))
    yield ball((0, 0.95, 0.82), 0.26, OWN, 4)
    yield ball((0, 1, -0.68), (0.46, 0.5, 0.56), "dark", 6)
    yield ball((0, 1.24, -0.6), (0.42, 0.24, 0.4), OWN, 6)
    yield pair(
        box((0.32, 1.06, -0.6), (0.24, 0.08, 0.13), "dark"),
        ball((0.13, 1.08, -0.87), 0.11, "white", 4),
        *(limb((0.26, 0, z), (0.26, 0.5, z), 0.17, "dark", sides=4) for z in (-0.25, 0.45)),
    )


@Model
def crab() -> Shapes:
    yield ball((0, 0.36, 0), (1, 0.46, 0.75))
    yield pair(
        limb((0.15, 0.5, -0.2), (0.17, 0.72, -0.24), 0.06, sides=3),
        ball((0.17, 0.74, -0.24), 0.18, "white", 5),
        ball((0.17, 0.75, -0.32), 0.09, "black", 4),
        limb((0.38, 0.35, -0.15), (0.62, 0.45, -0.42), 0.11, sides=4),
        ball((0.62, 0.5, -0.48), 0.34, LIGHTER, 6),
        *(limb((x, 0.55, -0.52), (x - 0.04, 0.76, -0.74), 0.17, LIGHTER, 0.0, 4) for x in (0.55, 0.71)),
        *(limb((0.36, 0.36, z), (0.78, 0, z * 1.8), 0.14, DARKER, 0.3, 3) for z in (-0.05, 0.1, 0.24)),
    )


@Model
def penguin() -> Shapes:
    yield revolved(((0, 0.04), (0.34, 0.1), (0.43, 0.45), (0.33, 0.9), (0.28, 1.18), (0.16, 1.36), (0, 1.4)))
    yield ball((0, 0.52, -0.17), (0.62, 0.85, 0.58), "white")
    yield limb((0, 1.03, -0.25), (0, 1, -0.54), 0.17, "orange", 0.0)
    yield revolved(((0.37, 0.84), (0.34, 0.96), (0.28, 0.98)), "red")
    yield pair(
        ball((0.11, 1.15, -0.21), 0.17, "white", 5),
        ball((0.11, 1.16, -0.29), 0.08, "black", 4),
        limb((0.32, 0.82, 0), (0.58, 0.34, 0), 0.24, taper=0.2, sides=4),
        box((0.17, 0.03, -0.24), (0.22, 0.06, 0.36), "orange"),
    )


@Model
def snowman() -> Shapes:
    for y, size in ((0.55, 1.25), (1.32, 0.92), (1.94, 0.68)):
        yield ball((0, y, 0), size, "white", 10)
    yield revolved(((0.38, 1.6), (0.4, 1.7), (0.27, 1.78)))
    yield box((0.2, 1.45, -0.41), (0.16, 0.42, 0.08))
    hat = (0, 2.18), (0.4, 2.18), (0.4, 2.23), (0.24, 2.23), (0.26, 2.6), (0, 2.6)
    yield faceted(hat, "dark")
    yield limb((0, 1.93, -0.3), (0, 1.9, -0.68), 0.13, "orange", 0.0)
    yield pair(ball((0.12, 2.04, -0.29), 0.09, "black", 4), limb((0.4, 1.4, 0), (0.9, 1.8, 0), 0.07, "brown"))
    for y, z in ((1.3, -0.45), (0.85, -0.54)):
        yield ball((0, y, z), 0.12, "black", 4)


@Model
def lizard() -> Shapes:
    yield ball((0, 0.26, -0.1), (0.5, 0.36, 1.1))
    yield ball((0, 0.38, -0.82), (0.42, 0.3, 0.6))
    tail = (0, 0.26, 0.3), (0.12, 0.2, 0.8), (-0.08, 0.16, 1.2), (-0.25, 0.26, 1.5)
    for n, (start, end) in enumerate(pairwise(tail)):
        yield limb(start, end, 0.28 * 0.6**n, taper=0.6)
    for z in (-0.4, -0.15, 0.1, 0.35):
        yield put(revolved(((0.09, 0), (0, 0.22)), "yellow", 4), (0, 0.38, z))
    yield pair(
        ball((0.14, 0.51, -0.84), 0.17, "white", 5),
        ball((0.17, 0.53, -0.9), 0.09, "black", 4),
        *(limb((0.15, 0.26, z), (0.45, 0.03, z - 0.1), 0.14, DARKER, sides=4) for z in (-0.35, 0.25)),
        *(box((0.47, 0.025, z - 0.15), (0.18, 0.05, 0.2), "yellow") for z in (-0.35, 0.25)),
    )
