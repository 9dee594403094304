"""Geometry of shapes as seen from above."""

from math import dist, hypot, sqrt

from engine.geometry import Bounds, Shape, Vec2


def closest_points(a: Shape, b: Shape) -> tuple[Vec2, Vec2]:
    """The point on each footprint where the two come closest, for a jump from `a` to `b`."""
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
    for point in (seed, *corners(a), *corners(b)) if a[6:8] != b[6:8] else (seed,):
        on_a = a.nearest(*b.nearest(*a.nearest(*point)))
        pairs.append((on_a, b.nearest(*on_a)))
    return min(pairs, key=lambda pair: round(dist(*pair), 3))


def box_gap(a: Bounds, b: Bounds) -> float:
    """The level distance between two boxes."""
    return hypot(max(a[0] - b[3], b[0] - a[3], 0.0), max(a[2] - b[5], b[2] - a[5], 0.0))


def half_size(shape: Shape, margin: float = 0.0) -> Vec2:
    """Half of a footprint's width and depth, with a margin added to each."""
    return shape.half_x + shape.radius + margin, shape.half_z + shape.radius + margin


def corners(shape: Shape, margin: float = 0.0, with_sides: bool = False) -> list[Vec2]:
    """Points `margin` outside the footprint: the four corners, and if asked the middles of the sides."""
    u, v = half_size(shape, margin)
    points = [(u, v), (u, -v), (-u, v), (-u, -v)]
    if with_sides:
        points += (u, 0.0), (-u, 0.0), (0.0, v), (0.0, -v)
    return [shape.to_world(*point) for point in points]


def span(shape: Shape, start: Vec2, end: Vec2, padding: float = 0.0) -> Vec2 | None:
    """The fractions of a line at which it enters and leaves the footprint, grown by `padding`."""
    u, v = shape.to_local(*start)
    end_u, end_v = shape.to_local(*end)
    du, dv = end_u - u, end_v - v
    square = du * du + dv * dv
    padding += shape.radius
    enter = 0.0
    leave = 1.0
    if square and not shape.half_x:
        middle = -(u * du + v * dv) / square
        spread = middle * middle - (u * u + v * v - padding * padding) / square
        if spread < 0.0:
            return None
        enter = max(enter, middle - sqrt(spread))
        leave = min(leave, middle + sqrt(spread))
    else:
        for at, change, half in (u, du, shape.half_x + padding), (v, dv, shape.half_z + padding):
            if change:
                far_side = half if change > 0 else -half
                enter = max(enter, (-far_side - at) / change)
                leave = min(leave, (far_side - at) / change)
            elif abs(at) > half:
                return None
    return (enter, leave) if enter <= leave else None
