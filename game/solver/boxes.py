"""Boxes that line up with the axes, for asking a course what is nearby."""

from math import hypot

from engine.geometry import Bounds, Vec3


def grown(box: Bounds, sideways: float, down: float, up: float) -> Bounds:
    low_x, low_y, low_z, high_x, high_y, high_z = box
    return low_x - sideways, low_y - down, low_z - sideways, high_x + sideways, high_y + up, high_z + sideways


def around(*points: Vec3) -> Bounds:
    xs, ys, zs = zip(*points, strict=True)
    return min(xs), min(ys), min(zs), max(xs), max(ys), max(zs)


def apart(a: Bounds, b: Bounds) -> float:
    """The gap between two boxes, seen from above."""
    return hypot(max(a[0] - b[3], b[0] - a[3], 0.0), max(a[2] - b[5], b[2] - a[5], 0.0))
