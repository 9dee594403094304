"""Vectors, angles and upright shapes, in arithmetic that gives the same bits on every machine.

Only + - * / and sqrt are used: the C library's sine differs from build to build.
Y is up. Yaw is in degrees, anticlockwise seen from above, and yaw 0 faces -Z.
"""

from math import floor, sqrt
from typing import NamedTuple

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
PixelSize = tuple[int, int]  # a width and a height
Bounds = tuple[float, float, float, float, float, float]  # lowest x, y, z, then highest

TAU = 6.283185307179586


def sine(turns: float) -> float:
    """The sine of an angle in whole turns, good to 1e-9 and exact at each quarter."""
    turns -= floor(turns + 0.25)
    if turns > 0.25:
        turns = 0.5 - turns
    if turns in (0.25, -0.25):
        return turns * 4.0
    x = turns * TAU
    q = x * x
    tail = 1.0 - q / 72.0 * (1.0 - q / 110.0 * (1.0 - q / 156.0))  # floats are quicker than whole numbers
    return x * (1.0 - q / 6.0 * (1.0 - q / 20.0 * (1.0 - q / 42.0 * tail)))


def cos_sin(degrees: float) -> Vec2:
    """The cosine and the sine of an angle."""
    turns = degrees / 360.0
    return sine(turns + 0.25), sine(turns)


def facing(yaw: float) -> Vec2:
    """The unit [x, z] direction of a yaw."""
    cos, sin = cos_sin(yaw)
    return 0.0 - sin, 0.0 - cos


def length(x: float, z: float) -> float:
    return sqrt(x * x + z * z)


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def eased(share: float) -> float:
    """From 0 to 1 as `share` is, but starting and stopping gently."""
    share = clamp(share, 0.0, 1.0)
    return share * share * (3 - 2 * share)


def add(a: Vec3, b: Vec3) -> Vec3:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def subtract(a: Vec3, b: Vec3) -> Vec3:
    """The vector a - b."""
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def scaled(a: Vec3, by: float) -> Vec3:
    return a[0] * by, a[1] * by, a[2] * by


def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def above(point: Vec3, metres: float) -> Vec3:
    """The point that is some metres straight above another."""
    return point[0], point[1] + metres, point[2]


def level_distance(a: Vec3, b: Vec3) -> float:
    """The distance between two points as seen from above."""
    return length(b[0] - a[0], b[2] - a[2])


def mix(a: Vec3, b: Vec3, blend: float) -> Vec3:
    """The point that is `blend` of the way from a to b."""
    return a[0] + (b[0] - a[0]) * blend, a[1] + (b[1] - a[1]) * blend, a[2] + (b[2] - a[2]) * blend


def mix_along_arc(a: Vec3, b: Vec3, height: float, blend: float) -> Vec3:
    """Like `mix`, but along a parabola whose middle is `height` above the line."""
    return above(mix(a, b, blend), 4 * height * blend * (1 - blend))


def bounds_of(*points: Vec3) -> Bounds:
    """The smallest bounds that hold these points."""
    xs, ys, zs = zip(*points, strict=True)
    return min(xs), min(ys), min(zs), max(xs), max(ys), max(zs)


def grown(box: Bounds, sideways: float, down: float, up: float) -> Bounds:
    """Bounds with a margin added on the four sides, below and above."""
    low_x, low_y, low_z, high_x, high_y, high_z = box
    return low_x - sideways, low_y - down, low_z - sideways, high_x + sideways, high_y + up, high_z + sideways


class Area(NamedTuple):
    """A part of the window, which runs from (0, 0) at the top left to (1, 1)."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    def pixels(self, size: PixelSize) -> tuple[int, int, int, int]:
        """The area's left, top, width and height in a window of this size. Areas that meet leave no gap."""
        left, top, right, bottom = (round(share * side) for share, side in zip(self, size * 2, strict=True))
        return left, top, max(right - left, 1), max(bottom - top, 1)

    def aspect(self, window_aspect: float) -> float:
        """The area's width over its height."""
        return window_aspect * (self.right - self.left) / (self.bottom - self.top)


FULL_WINDOW = Area()


class Shape(NamedTuple):
    """An upright prism: a rectangle, turned by a yaw and grown by `radius`, between two heights.

    A box has no radius and a disc has no rectangle. A wedge's top rises towards its own -Z.
    """

    x: float
    y: float
    z: float
    half_x: float
    half_y: float
    half_z: float
    cos: float = 1.0
    sin: float = 0.0
    radius: float = 0.0
    wedge: bool = False

    def to_local(self, x: float, z: float) -> Vec2:
        """A world [x, z] in the shape's own axes, measured from its centre."""
        dx, dz = x - self.x, z - self.z
        return self.cos * dx - self.sin * dz, self.sin * dx + self.cos * dz

    def to_world(self, x: float, z: float) -> Vec2:
        """The opposite of `to_local`."""
        return self.x + self.cos * x + self.sin * z, self.z - self.sin * x + self.cos * z

    def clearance(self, x: float, z: float) -> tuple[float, float, float]:
        """How far a point is outside the footprint (negative inside), and the unit [x, z] direction out."""
        centre_x, _, centre_z, half_x, _, half_z, cos, sin, radius, _ = self
        dx, dz = x - centre_x, z - centre_z
        local_x, local_z = cos * dx - sin * dz, sin * dx + cos * dz
        over_x, over_z = abs(local_x) - half_x, abs(local_z) - half_z
        if over_x > 0.0 and over_z > 0.0:
            distance = sqrt(over_x * over_x + over_z * over_z) or over_x
            out_x, out_z = over_x / distance, over_z / distance
        elif over_x > over_z:
            distance = over_x
            out_x, out_z = 1.0, 0.0
        else:
            distance = over_z
            out_x, out_z = 0.0, 1.0
        if local_x < 0.0:
            out_x = -out_x
        if local_z < 0.0:
            out_z = -out_z
        return distance - radius, cos * out_x + sin * out_z, cos * out_z - sin * out_x

    def nearest(self, x: float, z: float, inset: float = 0.0) -> Vec2:
        """The nearest point that is `inset` within the footprint, or on the middle line of a narrow one."""
        u, v = self.to_local(x, z)
        core = max(inset - self.radius, 0.0)
        half_u = max(self.half_x - core, 0.0)
        half_v = max(self.half_z - core, 0.0)
        near_u = clamp(u, -half_u, half_u)
        near_v = clamp(v, -half_v, half_v)
        over = length(u - near_u, v - near_v) if self.radius > inset else 0.0
        if over:
            fraction = min((self.radius - inset) / over, 1.0)
            near_u += (u - near_u) * fraction
            near_v += (v - near_v) * fraction
        return self.to_world(near_u, near_v)

    def top(self, x: float, z: float, uphill: float = 0.0) -> float:
        """The height of the top over a point; on a wedge, `uphill` metres further up the slope."""
        if not self.wedge:
            return self.y + self.half_y
        return self.y - self.half_y * clamp((self.to_local(x, z)[1] - uphill) / self.half_z, -1.0, 1.0)

    def crosses(self, start: Vec3, end: Vec3, padding: float = 0.0) -> bool:
        """Whether a line segment touches the shape, grown by `padding`."""
        return self.hit(start, end, padding) is not None

    def hit(self, start: Vec3, end: Vec3, padding: float = 0.0) -> tuple[float, Vec3] | None:
        """Where a line segment enters the shape, grown by `padding`: the share of its length, and the normal.

        It is None for a miss. From inside, the share and the normal are zero. A disc counts as twelve-sided.
        """
        _, y, _, half_x, half_y, half_z, cos, sin, radius, wedge = self
        ax, az = self.to_local(start[0], start[2])
        bx, bz = self.to_local(end[0], end[2])
        ay = start[1] - y
        by = end[1] - y
        # The shape is what lies between each pair of planes: their direction, and where they are along it.
        slabs = [(0.0, 1.0, 0.0, -half_y, half_y)]
        if radius:
            slabs += [(x, 0.0, z, -radius, radius) for x, z in _DISC_SIDES]
        else:
            slabs += (1.0, 0.0, 0.0, -half_x, half_x), (0.0, 0.0, 1.0, -half_z, half_z)
        if wedge:
            slope = length(half_y, half_z)
            slabs.append((0.0, half_z / slope, half_y / slope, -slope, 0.0))
        enter = 0.0
        leave = 1.0
        out_x = out_y = out_z = 0.0
        for x, y, z, low, high in slabs:
            a = ax * x + ay * y + az * z
            b = bx * x + by * y + bz * z
            low -= padding
            high += padding
            if (a < low and b < low) or (a > high and b > high):
                return None
            if a != b:
                near, far, side = (low, high, -1.0) if a < b else (high, low, 1.0)
                share = (near - a) / (b - a)
                if share > enter:
                    enter = share
                    out_x = x * side
                    out_y = y * side
                    out_z = z * side
                leave = min(leave, (far - a) / (b - a))
        if enter > leave:
            return None
        return enter, (cos * out_x + sin * out_z, out_y, cos * out_z - sin * out_x)


_DISC_SIDES = [cos_sin(degrees) for degrees in range(0, 180, 30)]
