"""The geometry that the generators place pieces with."""

from engine.geometry import Shape, Vec3, cos_sin

ORIGIN = (0.0, 0.0, 0.0)


def rounded(vector: Vec3) -> Vec3:
    """A vector rounded to the millimetre, so that an exported file is easy to read."""
    x, y, z = vector
    return round(x, 3) + 0.0, round(y, 3) + 0.0, round(z, 3) + 0.0  # adding 0.0 turns -0.0 into 0.0


def moved(point: Vec3, yaw: float, offset: Vec3) -> Vec3:
    """A point moved by (right, up, ahead), as someone who faces `yaw` would mean them."""
    x, y, z = point
    right, up, ahead = offset
    cos, sin = cos_sin(yaw)
    return x + cos * right - sin * ahead, y + up, z - sin * right - cos * ahead


def gap_between(one: Shape, other: Shape) -> float:
    """The shortest way across between two footprints, which always starts at a corner of one of them."""
    return min(
        far.clearance(*near.to_world(x * near.half_x, z * near.half_z))[0] - near.radius
        for near, far in ((one, other), (other, one))
        for x in (-1, 1)
        for z in (-1, 1)
    )
