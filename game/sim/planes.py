"""The body against a tilted shape.

The shape is grown by the body, so that the feet are a point, which is in it when it is behind every one of
some planes. Each plane touches the true grown shape, so a body that is clear of them is really clear.
"""

from functools import lru_cache
from math import inf, sqrt
from typing import NamedTuple

from engine.geometry import Shape, Vec3, add, cos_sin, scaled, subtract
from engine.tilted import UP, ZERO, Tilted, Transform, cross, extent, norm, unit
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, SKIN_METRES

GENTLE = 0.64  # the least upward part of a floor's normal: it slopes by up to 50 degrees
FLAT = 1e-6  # a normal's part that is smaller counts as none

Plane = tuple[float, float, float, float, float]  # its normal, the normal's level length, and its distance

_LEVEL = [(x, 0.0, z) for x, z in map(cos_sin, range(0, 180, 30))]
_ROUND = [cos_sin(step * 11.25) for step in range(16)]


class Column(NamedTuple):
    """The heights of the feet, at one spot, between which the body is in a shape."""

    low: float
    high: float
    roof: bool  # whether its underside is gentle there
    tread: float  # the lowest that a gentle plane passes over the spot. On a gentle top, that is `high`.


def is_near(shape: Tilted, position: Vec3, metres: float) -> bool:
    """False if the body is plainly over `metres` from a shape. It saves working out the planes."""
    x, y, z = position
    origin, *axes = shape.frame
    form = shape.form
    dx, dy, dz = x - origin[0], y + BODY_HEIGHT / 2 - origin[1], z - origin[2]
    halves = form.half_x + form.radius, form.half_y, form.half_z + form.radius
    for (ax, ay, az), half in zip(axes, halves, strict=True):
        body = BODY_RADIUS * sqrt(ax * ax + az * az) + BODY_HEIGHT / 2 * abs(ay)
        if abs(ax * dx + ay * dy + az * dz) > half + body + metres:
            return False
    return True


def column(shape: Tilted, x: float, z: float) -> Column | None:
    """The heights over [x, z] at which the body would be in a shape, or None if there are none."""
    x, z = x - shape.x, z - shape.z
    low = -inf
    high = inf
    roof = False
    tread = inf
    for normal_x, normal_y, normal_z, _, distance in _planes(shape.form, shape.frame[1:]):
        room = distance - normal_x * x - normal_z * z
        if normal_y > FLAT:
            height = room / normal_y
            if height < high:
                high = height
            if height < tread and normal_y >= GENTLE:
                tread = height
        elif normal_y < -FLAT:
            if room / normal_y > low:
                low = room / normal_y
                roof = normal_y <= -GENTLE
        elif room <= SKIN_METRES:
            return None
    return Column(shape.y + low, shape.y + high, roof, shape.y + tread) if low < high else None


def push_out(shape: Tilted, position: Vec3) -> tuple[float, float, float]:
    """How far the body must go on the level to be clear, and which way; negative if it is clear."""
    x, y, z = subtract(position, shape.frame.origin)
    least = inf
    out_x = 1.0
    out_z = 0.0
    for normal_x, normal_y, normal_z, level, distance in _planes(shape.form, shape.frame[1:]):
        depth = distance - normal_x * x - normal_y * y - normal_z * z
        if level <= FLAT:
            if depth <= SKIN_METRES:
                return -inf, 1.0, 0.0
        elif depth < least * level:
            least = depth / level
            out_x = normal_x / level
            out_z = normal_z / level
    return least, out_x, out_z


def surface_height(shape: Tilted, x: float, z: float) -> float:
    """The height at which feet at [x, z] rest on a shape, or would if its faces were extended."""
    x, z = x - shape.x, z - shape.z
    return shape.y + min(
        (distance - normal_x * x - normal_z * z) / normal_y
        for normal_x, normal_y, normal_z, _, distance in _planes(shape.form, shape.frame[1:])
        if normal_y > FLAT
    )


@lru_cache(maxsize=256)
def _planes(form: Shape, axes: tuple[Vec3, Vec3, Vec3]) -> list[Plane]:
    """The planes round a grown shape. Every pose of a turning piece needs them, so `extent` is inlined."""
    frame = Transform(ZERO, *axes)
    planes = list[Plane]()
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = axes
    half_x, half_y, half_z = form[3:6]
    radius = form.radius
    for x, y, z in _drum_normals(frame) if radius else _box_normals(form, frame):
        size = sqrt(x * x + y * y + z * z)
        if size < 0.001:
            continue
        x, y, z = x / size, y / size, z / size
        a = x * xx + y * xy + z * xz
        b = x * yx + y * yy + z * yz
        c = x * zx + y * zy + z * zz
        if radius:
            ahead = behind = abs(b) * half_y + radius * sqrt(a * a + c * c)
        elif form.wedge:
            ahead = extent(form, (a, b, c))
            behind = extent(form, (-a, -b, -c))
        else:
            ahead = behind = abs(a) * half_x + abs(b) * half_y + abs(c) * half_z
        level = sqrt(x * x + z * z)
        rim = BODY_RADIUS * level
        head = BODY_HEIGHT * y
        ahead, behind = (ahead + rim, behind + rim + head) if y > 0.0 else (ahead + rim - head, behind + rim)
        planes += (x, y, z, level, ahead), (-x, -y, -z, level, behind)
    return planes


def _box_normals(form: Shape, frame: Transform) -> list[Vec3]:
    """The normals with which a face, an edge or a corner can meet the body's ends, side and rims."""
    faces = [frame.x, frame.y, frame.z]
    edges = [frame.x, frame.y, frame.z]
    if form.wedge:
        faces.append(frame.vector(unit((0.0, form.half_z, form.half_y))))
        edges.append(frame.vector(unit((0.0, form.half_y, -form.half_z))))
    rims = [(y * c, z * a - x * c, -y * a) for x, y, z in edges for a, _, c in _LEVEL]  # crossed with a rim
    return [*faces, UP, *_LEVEL, *(cross(edge, UP) for edge in edges), *rims]


def _drum_normals(frame: Transform) -> list[Vec3]:
    """The same normals for a drum. They do not turn with it, so a rolling log is smooth."""
    axis = frame.y
    level = cross(axis, UP)
    side = unit(level) if norm(level) > 0.001 else frame.x
    over = cross(side, axis)
    along = cross(UP, side)
    barrel = [add(scaled(side, cos), scaled(over, sin)) for cos, sin in _ROUND]
    outline = [add(scaled(side, cos), scaled(along, sin)) for cos, sin in _ROUND[1:]]
    rims = [join(normal, axis) for normal in barrel[::2] for join in (add, subtract)]
    return [axis, UP, *barrel, *outline, *rims]
