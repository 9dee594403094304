"""Rotations for drawing, as quaternions (x, y, z, w). Angles are in degrees."""

from math import atan2, cos, degrees, hypot, radians, sin, sqrt

from engine.geometry import Vec2, Vec3

Quat = tuple[float, float, float, float]
UPRIGHT: Quat = (0.0, 0.0, 0.0, 1.0)


def turn(yaw: float = 0.0, pitch: float = 0.0, roll: float = 0.0) -> Quat:
    """The rotation that rolls about Z, then pitches about X, then yaws about Y."""
    y = radians(yaw) / 2
    p = radians(pitch) / 2
    r = radians(roll) / 2
    sy = sin(y)
    cy = cos(y)
    sp = sin(p)
    cp = cos(p)
    sr = sin(r)
    cr = cos(r)
    return (
        cy * sp * cr + sy * cp * sr,
        sy * cp * cr - cy * sp * sr,
        cy * cp * sr - sy * sp * cr,
        cy * cp * cr + sy * sp * sr,
    )


def yaw_of(direction: Vec2 | Vec3) -> float:
    """The yaw that faces along a direction, which may be just [x, z]."""
    return degrees(atan2(-direction[0], -direction[-1]))


def shortest_turn(start: float, goal: float) -> float:
    """The turn from one yaw to another, between -180 and 180 degrees."""
    return (goal - start + 180) % 360 - 180


def pointing(direction: Vec3) -> Quat:
    """A rotation that takes +Y to this direction."""
    x, y, z = direction
    return turn(degrees(atan2(x, z)), degrees(atan2(hypot(x, z), y)))


def from_axes(x: Vec3, y: Vec3, z: Vec3) -> Quat:
    """The rotation that takes the world's axes to these."""
    # Each row is the answer times one of its own parts. The largest loses the least to rounding.
    rows = (
        (1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]),
        (x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]),
        (z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]),
        (y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]),
    )
    largest, part = max((rows[part][part], part) for part in range(4))
    a, b, c, d = rows[part]
    size = 2 * sqrt(largest)
    return a / size, b / size, c / size, d / size


def combine(outer: Quat, inner: Quat) -> Quat:
    """The rotation that applies `inner`, then `outer`."""
    ax, ay, az, aw = outer
    bx, by, bz, bw = inner
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def place(origin: Vec3, rotation: Quat, offset: Vec3) -> Vec3:
    """Where an offset ends up, turned about an origin."""
    qx, qy, qz, qw = rotation
    x, y, z = offset
    tx, ty, tz = 2 * (qy * z - qz * y), 2 * (qz * x - qx * z), 2 * (qx * y - qy * x)
    return (
        origin[0] + x + qw * tx + qy * tz - qz * ty,
        origin[1] + y + qw * ty + qz * tx - qx * tz,
        origin[2] + z + qw * tz + qx * ty - qy * tx,
    )
