"""Whether the body fits all along a line, and not only at its end."""

from collections.abc import Iterable
from itertools import combinations
from math import inf

from engine.geometry import Shape, Vec3, above, level_distance, mix
from engine.tilted import Tilted
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, SKIN_METRES, STEP_METRES
from game.sim.planes import is_near, push_out

PROBE_METRES = 0.03  # between the points that are tried. A gap that this misses is under 1 mm too narrow.
MOST_SQUEEZE = 3.0  # closing walls squeeze the body out at up to this many times their speed
CLEAR = -inf, 0.0, 0.0

Depth = tuple[float, float, float]  # how far the body is in a solid, on the level, and the [x, z] way out


def can_pass(solids: Iterable[Shape], origin: Vec3, start: Vec3, end: Vec3) -> bool:
    """Whether the body can go straight from `start` to `end`, and be no deeper in any solid than at `origin`.

    It may leave a solid that holds its middle in any direction.
    """
    points = _probes(start, end)
    metres = level_distance(start, end)
    for shape in solids:
        if max(depth_in(shape, start)[0], depth_in(shape, end)[0]) < -metres:
            continue
        allowed = max(depth_in(shape, origin)[0], 0.0) + SKIN_METRES
        if allowed <= BODY_RADIUS and any(depth_in(shape, point)[0] > allowed for point in points):
            return False
    return True


def squeezes(solids: Iterable[Shape], start: Vec3, end: Vec3) -> bool:
    """Whether the line between two points leads through a gap that is narrower than the body.

    Whatever is pushing the body, and so overlaps it at the start, makes no gap.
    """
    walls = [shape for shape in solids if _depth_in_wall(shape, start)[0] < SKIN_METRES]
    for point in _probes(start, end):
        depths = [_depth_in_wall(shape, point) for shape in walls]
        close = [depth for depth in depths if depth[0] > -BODY_RADIUS]
        for (first, first_x, first_z), (second, second_x, second_z) in combinations(close, 2):
            facing = min(first_x * second_x + first_z * second_z, 0.0)
            if first + second > SKIN_METRES * 4 and is_pinch(facing):
                return True
    return False


def is_pinch(facing: float) -> bool:
    """Whether two walls face each other too squarely to squeeze the body out. `facing` is their cosine."""
    return (1.0 - facing * facing) * MOST_SQUEEZE * MOST_SQUEEZE < 1.0


def _probes(start: Vec3, end: Vec3) -> list[Vec3]:
    """Closely spaced points along a line, as far as its end."""
    count = int(level_distance(start, end) / PROBE_METRES) + 1
    return [mix(start, end, n / count) for n in range(1, count + 1)]


def depth_in(shape: Shape, position: Vec3) -> Depth:
    """How deep the body is in a shape, and the way out. The depth is negative if it is clear."""
    if isinstance(shape, Tilted):
        return push_out(shape, position) if is_near(shape, position, BODY_RADIUS) else CLEAR
    x, y, z = position
    if y + BODY_HEIGHT <= shape.y - shape.half_y + SKIN_METRES or y >= shape.top(x, z) - SKIN_METRES:
        return CLEAR
    gap, out_x, out_z = shape.clearance(x, z)
    return BODY_RADIUS - gap, out_x, out_z


def _depth_in_wall(shape: Shape, position: Vec3) -> Depth:
    """`depth_in`, but the body counts as clear of whatever it could step over or slip under."""
    return min(depth_in(shape, above(position, rise)) for rise in (STEP_METRES, -STEP_METRES))
