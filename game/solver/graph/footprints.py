"""Questions about shapes seen from above."""

from math import hypot, sqrt

from engine.geometry import Bounds, Shape, Vec2


def closest_points(a: Shape, b: Shape) -> tuple[Vec2, Vec2]:
    """Where two footprints come closest, for a jump from `a` to `b`."""
    # Where many points are equally close, the one to begin with decides: a slope's helpful end,
    # or else the middle of the smaller shape.
    if b.wedge:
        seed = b.to_world(0.0, b.half_z)
    elif a.wedge:
        seed = a.to_world(0.0, -a.half_z)
    else:
        small = min(a, b, key=lambda shape: shape.half_x + shape.half_z + 2 * shape.radius)
        seed = small.x, small.z
    # Two shapes that are apart are closest at a corner of one, unless both are round.
    pairs = []
    for point in (seed, *ring(a, 0.0)[:4], *ring(b, 0.0)[:4]) if a[6:8] != b[6:8] else (seed,):
        on_a = a.nearest(*b.nearest(*a.nearest(*point)))
        pairs.append((on_a, b.nearest(*on_a)))
    return min(pairs, key=lambda pair: round(distance(*pair), 3))


def distance(a: Vec2, b: Vec2) -> float:
    return hypot(b[0] - a[0], b[1] - a[1])


def apart(a: Bounds, b: Bounds) -> float:
    """The gap between two boxes."""
    return hypot(max(a[0] - b[3], b[0] - a[3], 0.0), max(a[2] - b[5], b[2] - a[5], 0.0))


def ring(shape: Shape, margin: float) -> list[Vec2]:
    """Points `margin` outside the footprint: the four corners, then the middles of the four sides."""
    u, v = shape.half_x + shape.radius + margin, shape.half_z + shape.radius + margin
    around = (u, v), (u, -v), (-u, v), (-u, -v), (u, 0.0), (-u, 0.0), (0.0, v), (0.0, -v)
    return [shape.to_world(*point) for point in around]


def span(shape: Shape, start: Vec2, end: Vec2, padding: float = 0.0) -> Vec2 | None:
    """The fractions of a line at which it enters and leaves the footprint, grown by `padding`."""
    (u, v) = shape.to_local(*start)
    (end_u, end_v) = shape.to_local(*end)
    du = end_u - u
    dv = end_v - v
    padding = padding + shape.radius
    enter = 0.0
    leave = 1.0
    if not shape.half_x and (square := du * du + dv * dv):
        middle = -(u * du + v * dv) / square
        spread = middle * middle - (u * u + v * v - padding * padding) / square
        if spread < 0.0:
            return None
        enter = max(enter, middle - sqrt(spread))
        leave = min(leave, middle + sqrt(spread))
    else:
        for at, change, half in (u, du, shape.half_x + padding), (v, dv, shape.half_z + padding):
            if change:
                first = (-half - at) / change
                second = (half - at) / change
                if first > second:
                    first, second = second, first
                enter = max(enter, first)
                leave = min(leave, second)
            elif abs(at) > half:
                return None
    return (enter, leave) if enter <= leave else None
