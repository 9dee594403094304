"""The symbol of each power that a power-up can lend. The pickup and the HUD show the same shapes."""

from math import dist

from engine.geometry import Vec2

Outline = tuple[Vec2, ...]  # convex and anticlockwise, on a badge that is 1 wide, with y up


def _stroke(start: Vec2, end: Vec2, width: float) -> Outline:
    """A straight bar between two points."""
    (ax, ay), (bx, by) = start, end
    share = width / 2 / dist(start, end)
    x, y = (by - ay) * share, (ax - bx) * share
    return (ax + x, ay + y), (bx + x, by + y), (bx - x, by - y), (ax - x, ay - y)


def _arrowhead(base: Vec2, tip: Vec2, width: float) -> Outline:
    right, _, _, left = _stroke(base, tip, width)
    return right, tip, left


def chevron(top: float) -> tuple[Outline, ...]:
    """One that points up."""
    return (
        ((0.0, top), (-0.36, top - 0.26), (-0.36, top - 0.46), (0.0, top - 0.2)),
        ((0.0, top), (0.0, top - 0.2), (0.36, top - 0.46), (0.36, top - 0.26)),
    )


POWER_SYMBOLS: dict[str, tuple[Outline, ...]] = {
    "double_jump": (*chevron(0.42), *chevron(0.06)),
    "wall_jump": (  # an arrow that rebounds from a wall
        _stroke((-0.33, -0.42), (-0.33, 0.42), 0.16),
        _stroke((0.22, -0.37), (-0.16, -0.06), 0.14),
        _stroke((-0.16, -0.16), (0.16, 0.16), 0.14),
        _arrowhead((0.12, 0.12), (0.39, 0.39), 0.42),
    ),
    "dive": (  # an arrow that swoops to the ground
        _stroke((-0.42, 0.29), (-0.15, 0.27), 0.15),
        _stroke((-0.2, 0.29), (0.13, 0.1), 0.15),
        _arrowhead((0.1, 0.13), (0.41, -0.15), 0.46),
        _stroke((-0.4, -0.32), (0.4, -0.32), 0.13),
    ),
    "low_gravity": (  # a feather
        ((0.36, 0.42), (0.08, 0.37), (-0.08, 0.25), (0.0, 0.02)),
        ((-0.14, 0.2), (-0.25, 0.0), (-0.24, -0.2), (-0.05, -0.02)),
        ((0.36, 0.42), (0.06, 0.06), (0.3, 0.05), (0.37, 0.2)),
        ((0.08, 0.1), (-0.22, -0.24), (0.04, -0.22), (0.25, -0.03)),
        _stroke((-0.38, -0.41), (0.2, 0.24), 0.08),
    ),
}
