"""Frames of reference, and shapes that lean. Like `geometry`, it gives the same bits on every machine."""

from __future__ import annotations

from math import sqrt
from typing import Any, NamedTuple

from engine.geometry import Shape, Vec3, add, cos_sin, dot, length, scaled, subtract

ZERO: Vec3 = 0.0, 0.0, 0.0
UP: Vec3 = 0.0, 1.0, 0.0


def cross(a: Vec3, b: Vec3) -> Vec3:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def norm(a: Vec3) -> float:
    """A vector's length."""
    return sqrt(dot(a, a))


def unit(a: Vec3) -> Vec3:
    """A vector scaled to length 1."""
    size = norm(a)
    return a[0] / size, a[1] / size, a[2] / size


class Transform(NamedTuple):
    """A frame of reference: an origin and three unit axes. It also serves as a rotation and a move."""

    origin: Vec3 = ZERO
    x: Vec3 = 1.0, 0.0, 0.0
    y: Vec3 = UP
    z: Vec3 = 0.0, 0.0, 1.0

    def vector(self, local: Vec3) -> Vec3:
        """A direction in this frame's axes, as a world direction."""
        (_, (xx, xy, xz), (yx, yy, yz), (zx, zy, zz)) = self
        a, b, c = local
        return a * xx + b * yx + c * zx, a * xy + b * yy + c * zy, a * xz + b * yz + c * zz

    def point(self, local: Vec3) -> Vec3:
        """A point in this frame, as a world point."""
        return add(self.origin, self.vector(local))

    def local_vector(self, world: Vec3) -> Vec3:
        """A world direction in this frame's axes."""
        (_, (xx, xy, xz), (yx, yy, yz), (zx, zy, zz)) = self
        a, b, c = world
        return a * xx + b * xy + c * xz, a * yx + b * yy + c * yz, a * zx + b * zy + c * zz

    def local_point(self, point: Vec3) -> Vec3:
        """A world point in this frame."""
        return self.local_vector(subtract(point, self.origin))

    def carrying(self, inner: Transform) -> Transform:
        """The world frame of `inner`, which is given relative to this one."""
        return Transform(
            self.point(inner.origin), self.vector(inner.x), self.vector(inner.y), self.vector(inner.z)
        )

    def moved(self, offset: Vec3) -> Transform:
        return Transform(add(self.origin, offset), *self[1:])


def turned(axis: Vec3, degrees: float, about: Vec3 = ZERO) -> Transform:
    """A right-handed turn about a unit axis through a point."""
    cos, sin = cos_sin(degrees)
    x, y, z = axis
    rest = 1.0 - cos
    turn = Transform(
        ZERO,
        (cos + rest * x * x, rest * x * y + sin * z, rest * x * z - sin * y),
        (rest * x * y - sin * z, cos + rest * y * y, rest * y * z + sin * x),
        (rest * x * z + sin * y, rest * y * z - sin * x, cos + rest * z * z),
    )
    return turn.moved(subtract(about, turn.vector(about)))


def oriented(position: Vec3, yaw: float, pitch: float, roll: float) -> Transform:
    """The frame at a position that is rolled about Z, then pitched about X, then yawed about Y."""
    leaning = turned((1.0, 0.0, 0.0), pitch).carrying(turned((0.0, 0.0, 1.0), roll))
    return turned(UP, yaw).carrying(leaning).moved(position)


def extent(form: Shape, direction: Vec3) -> float:
    """How far a shape at the origin reaches in a unit direction."""
    x, y, z = direction
    if form.radius:
        return abs(y) * form.half_y + form.radius * sqrt(x * x + z * z)
    up = y * form.half_y
    along = z * form.half_z
    return abs(x) * form.half_x + (max(abs(along) - up, up - along) if form.wedge else abs(up) + abs(along))


class Tilted(Shape):
    """A shape, the `form`, placed in a frame that may lean any way.

    Its own fields are those of the upright box round it, which will do for rough questions.
    """

    frame: Transform
    form: Shape

    @classmethod
    def of(cls, form: Shape, frame: Transform) -> Tilted:
        """An upright shape at the origin, placed in a frame."""
        level = min(frame.x, frame.z, key=lambda axis: abs(axis[1]))
        size = length(level[0], level[2])
        cos, sin = level[0] / size, -level[2] / size
        box = form._replace(wedge=False) if form.wedge else form
        halves = [extent(box, frame.local_vector(axis)) for axis in ((cos, 0.0, -sin), UP, (sin, 0.0, cos))]
        shape = cls(*frame.origin, halves[0], halves[1], halves[2], cos, sin)
        shape.frame = frame
        shape.form = form
        return shape

    def top(self, x: float, z: float, uphill: float = 0.0) -> float:
        """The height of the top over a point. For a point beside the shape, it is the centre's height."""
        reach = self.half_y + 1.0
        hit = self.hit((x, self.y + reach, z), (x, self.y - reach, z))
        return self.y + reach * (1 - 2 * hit[0]) if hit else self.y

    def hit(self, start: Vec3, end: Vec3, padding: float = 0.0) -> tuple[float, Vec3] | None:
        hit = self.form.hit(self.frame.local_point(start), self.frame.local_point(end), padding)
        return hit and (hit[0], self.frame.vector(hit[1]))


def reshaped(shape: Shape, rise: float = 0.0, **changes: Any) -> Shape:
    """A copy of a shape with some fields changed, and moved `rise` along its own upward axis."""
    if isinstance(shape, Tilted):
        return Tilted.of(shape.form._replace(**changes), shape.frame.moved(scaled(shape.frame.y, rise)))
    return shape._replace(y=shape.y + rise, **changes)
