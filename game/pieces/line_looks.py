"""How a zip line and a rope are drawn: at rest, in the hands, and going back to rest."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from math import cos, dist, exp, sin
from typing import Any

from engine import meshes
from engine.color import Rgb, lightness
from engine.geometry import Vec3, above, add, clamp, dot, eased, mix, scaled, subtract
from engine.model import Model
from engine.rotation import pointing, turn, yaw_of
from engine.scene import Instance
from engine.tiles import Grid, Painting, tile
from engine.tilted import ZERO, norm, unit
from game.palette import rgb
from game.pieces.patterns import lines
from game.pieces.piece import DrawState, Grip, Piece
from game.pieces.shapes import Shapes, ball, box, faceted, limb, pair
from game.sim.hanging import share_along
from game.sim.physics import TICK_SECONDS

RETURN_TICKS = 130  # after this long, a line that was let go is at rest

HANGER_METRES = 0.62  # the cable is drawn this far above the hands' line, to clear the head
ARROW_METRES = 3.0  # between the arrowheads on a cable
MOST_ARROWS = 16
CATCH_TICKS = 4  # for the handle to reach hands that caught the line further along
PAUSE_TICKS = 12  # before it slides home
SLIDE_TICKS = 45
PASSED_OPACITY = 0.22

LINKS = 4  # in a rope's tail, and above the hands once it is let go
SWING_RATE = 5.0  # radians a second, of a rope with nobody on it
DAMPING = 2.2  # a second
LAG_SECONDS = 0.035  # of each link behind the one above it
TRAILING = 0.018  # how far each link of a tail leans back, for each m/s
DOWN: Vec3 = 0.0, -1.0, 0.0


@tile(1.0)
def dashes(u: Grid, v: Grid) -> Painting:
    return 0.0, lines(v, 0.2, 0.04)


@tile(0.5)
def strands(u: Grid, v: Grid) -> Painting:
    return 0.0, lines(u + v, 0.15, 0.08)


@Model
def handle() -> Shapes:
    """A trolley on the cable, which runs along Z, with a bar below it at the origin."""
    yield box((0, HANGER_METRES, 0), (0.26, 0.32, 0.62))
    yield pair(
        *(ball((0.12, HANGER_METRES + 0.05, z), (0.12, 0.26, 0.26), "white", 6) for z in (-0.16, 0.16)),
        limb((0.04, HANGER_METRES, 0), (0.62, 0, 0), 0.11, "dark"),
        limb((0, 0, 0), (0.66, 0, 0), 0.19, sides=6),
        ball((0.66, 0, 0), 0.28, sides=6),
    )


@Model
def anchor() -> Shapes:
    """What a line is made fast to. The line leaves its underside."""
    yield faceted(((0, 0), (0.2, 0), (0.3, 0.22), (0.3, 0.3)), "dark")
    yield faceted(((0, 0.3), (0.5, 0.3), (0.5, 0.48), (0.34, 0.6), (0, 0.6)))


@Model
def arrowhead() -> Shapes:
    """A cone that points along +Y."""
    yield faceted(((0, 0), (0.5, 0), (0, 1)), sides=6)


def zip_line_parts(piece: Piece, now: DrawState) -> list[Instance]:
    """A cable with an anchor at its start, a buffer at its end, arrowheads between, and its handle.

    What a rider has passed is see-through, since it lies between them and the camera.
    """
    start, end = (above(point, HANGER_METRES) for point in piece.line_at(now.tick))
    color = piece.tint()
    core = rgb("white" if lightness(color) < 0.35 else "dark")
    metres = dist(start, end)
    way = scaled(subtract(end, start), 1 / (metres or 1.0))
    along = pointing(way)
    behind = add(start, scaled(way, -0.7))
    beyond = add(end, scaled(way, 0.5))
    ridden = _ridden(piece, now)
    split = mix(start, end, ridden)
    cable = partial(_link, width=0.11, color=core, side=dashes, accent=color, flow=3.0, glow=0.3)
    passed = [
        Instance(anchor, behind, (0.55, 0.5, 0.55), color, pointing(scaled(way, -1.0)), glow=0.3),
        cable(behind, split),
    ]
    ahead = [
        cable(split, beyond),
        Instance(meshes.pillar, beyond, (1.1, 0.22, 1.1), color, along, glow=0.3),
        Instance(meshes.pillar, beyond, (0.6, 0.4, 0.6), core, along),
    ]
    count = int(clamp(metres / ARROW_METRES, 2, MOST_ARROWS + 1))
    for share in (number / count for number in range(1, count)):
        arrow = Instance(arrowhead, mix(start, end, share), (0.42, 0.62, 0.42), color, along, glow=0.45)
        (passed if share < ridden else ahead).append(arrow)
    if now.grip and now.grip.is_held:
        passed = [part.faded(PASSED_OPACITY) for part in passed]
    return [*passed, *ahead, *zip_handle(piece, now)]


def zip_handle(piece: Piece, now: DrawState) -> list[Instance]:
    start, end = piece.line_at(now.tick)
    (_, middle, _), size = handle.box
    place = above(mix(start, end, _ridden(piece, now)), middle)
    return [Instance(handle, place, size, piece.tint(), turn(yaw_of(subtract(end, start))), glow=0.35)]


def _ridden(piece: Piece, now: DrawState) -> float:
    """The share of the line that the handle has gone: with the hands, or less as it slides back."""
    grip = now.grip
    if not grip:
        return 0.0
    line = piece.line_at(now.tick)
    age = max(now.tick - grip.since, 0.0)
    share = share_along(line, add(line[0], grip.hands))
    if grip.is_held:
        return share * min((age + 1) / CATCH_TICKS, 1.0)
    return share * (1 - eased((age - PAUSE_TICKS) / SLIDE_TICKS))


def rope_parts(piece: Piece, now: DrawState) -> list[Instance]:
    """An anchor, and then the rope and its knots."""
    top, bottom = piece.line_at(now.tick)
    up = unit(subtract(top, bottom))
    mount = Instance(
        anchor, add(top, scaled(up, 0.2)), (1.1, 0.66, 1.1), piece.tint(), pointing(up), glow=0.3
    )
    return [mount, *rope_strand(piece, now)]


def rope_strand(piece: Piece, now: DrawState) -> list[Instance]:
    """The rope, with a knot at its end and a smaller one above."""
    top, bottom = piece.line_at(now.tick)
    whole = piece.size[1]
    points = [top, bottom]
    if now.grip:
        points = [top]
        for step in _rope_steps(now.grip, now.tick, whole, unit(subtract(bottom, top))):
            points.append(add(points[-1], step))
    width = clamp(piece.size[0] * 0.53, 0.08, 0.5)
    color = piece.tint()
    twist = mix(color, rgb("brown"), 0.85) if piece.color != "brown" else piece.tint(0.5)
    parts = [_link(*ends, width, color, side=strands, accent=twist, glow=0.35) for ends in pairwise(points)]
    for metres, swell in (0.0, 3.0), (min(1.0, whole / 3), 2.0):
        size = width * swell
        parts.append(Instance(meshes.ball, _from_end(points, metres), (size, size, size), color, glow=0.35))
    return parts


def _rope_steps(grip: Grip, tick: float, whole: float, rest: Vec3) -> Iterator[Vec3]:
    """Each link of a rope that is or was held, from the top down. At `rest` it would hang that way."""
    reach = max(norm(grip.hands), 0.01)
    taut = scaled(grip.hands, 1 / reach)
    tail = max(whole - reach, 0.0) / LINKS
    spin = scaled(subtract(grip.velocity, scaled(taut, dot(grip.velocity, taut))), 1 / max(reach, 2.0))
    seconds = 0.0 if grip.is_held else max(tick - grip.since, 0.0) * TICK_SECONDS
    if grip.is_held:
        yield grip.hands
    else:
        for number in range(LINKS):
            yield scaled(_swung(taut, spin, rest, seconds, number), min(reach, whole) / LINKS)
    for number in range(LINKS if tail else 0):
        hanging = unit(add(mix(taut, DOWN, 0.7), scaled(grip.velocity, -TRAILING * (number + 1))))
        yield scaled(_swung(hanging, ZERO, rest, seconds, LINKS + number), tail)


def _swung(way: Vec3, spin: Vec3, rest: Vec3, seconds: float, link: int) -> Vec3:
    """Where a link points, so long after it was let go. The swing dies away, and lower links lag."""
    left = clamp(3 * (1 - seconds / (RETURN_TICKS * TICK_SECONDS)), 0.0, 1.0)
    seconds -= LAG_SECONDS * link * (1 - exp(-3 * seconds))
    strength = left * exp(-DAMPING * seconds)
    angle = SWING_RATE * seconds
    aside = subtract(way, scaled(rest, dot(way, rest)))
    swing = add(scaled(aside, cos(angle)), scaled(spin, sin(angle) / SWING_RATE))
    drop = 1 - (1 - dot(way, rest)) * strength * cos(angle) ** 2
    return unit(add(scaled(rest, drop or 0.01), scaled(swing, strength)))


def _from_end(points: list[Vec3], metres: float) -> Vec3:
    """The point so far back along a line of points."""
    for here, there in pairwise(reversed(points)):
        gap = dist(here, there)
        if metres < gap:
            return mix(here, there, metres / gap)
        metres -= gap
    return points[0]


def _link(start: Vec3, end: Vec3, width: float, color: Rgb, **style: Any) -> Instance:
    size = width, dist(start, end) + width / 4, width
    along = pointing(subtract(end, start))
    return Instance(meshes.rod, mix(start, end, 0.5), size, color, along, bevel=0.0, **style)
