"""Offsets measured to the right, up and back, as seen by someone who stands level and faces a yaw."""

from engine.geometry import Vec3, add, dot, facing, subtract


def axes(yaw: float) -> tuple[Vec3, Vec3]:
    """The unit vectors to the right and back."""
    x, z = facing(yaw)
    return (-z, 0.0, x), (-x, 0.0, -z)


def shifted(point: Vec3, yaw: float, shift: Vec3) -> Vec3:
    """A point moved to the right, up and back."""
    x, z = facing(yaw)
    right, up, back = shift
    return add(point, (-z * right - x * back, up, x * right - z * back))


def shift_between(start: Vec3, end: Vec3, yaw: float) -> Vec3:
    """How far `end` is to the right of `start`, above it and behind it. It is the inverse of `shifted`."""
    right, back = axes(yaw)
    offset = subtract(end, start)
    return dot(offset, right), offset[1], dot(offset, back)
