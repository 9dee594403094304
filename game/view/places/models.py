"""The shapes, models and effects that several places share."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, degrees, sin, tau

from engine.color import WHITE, Rgb
from engine.geometry import Vec2, Vec3, add
from engine.meshes import Geometry, Vertex, build, round_card
from engine.model import DYE, NORMAL, POSITION, Model, facet, joined, put
from engine.rotation import Quat, place, turn
from engine.scene import Instance, Layer
from game.courses.rng import Rng
from game.palette import Color
from game.pieces.patterns import halo
from game.pieces.shapes import ORIGIN, Paint, Shapes, dye, leaf, painted, pair
from game.view.places.biome import Site

SKYLINE_METRES = 700.0
STARS_METRES = 880.0
WEATHER_METRES = 44.0


def polar(angle: float, radius: float, height: float = 0.0) -> Vec3:
    """The point on a level circle round the origin, at an angle in radians from +Z."""
    return radius * sin(angle), height, radius * cos(angle)


def orbit(angle: float, radius: float, height: float, bank: float = 0.0) -> tuple[Vec3, Quat]:
    """The offset and rotation of something that flies round a site. The angle is in radians from +X."""
    return (radius * cos(angle), height, -radius * sin(angle)), turn(degrees(angle), 0, bank)


def rotated(shape: Geometry, *angles: float) -> Geometry:
    """A shape turned about the origin by a yaw, a pitch and a roll."""
    return put(shape, ORIGIN, 1.0, turn(*angles))


def patch(corners: Iterable[Vec2], height: float, paint: Paint, shine: float = 0.0) -> Geometry:
    """A level, convex patch of colour, whose corners in X and Z run anticlockwise seen from above."""
    return painted(build([[Vertex((x, height, z), (0, 1, 0)) for x, z in corners]]), paint, shine)


def pool(at: Vec3, radius: float, paint: Paint, sides: int = 10, shine: float = 0.0) -> Geometry:
    """A level patch that is roughly round. Pools at one position have the same outline at any size."""
    x, y, z = at
    angles = (tau * side / sides for side in range(sides))
    rim = (polar(a, radius * (1 + 0.13 * sin(2 * a + x) + 0.05 * sin(3 * a + z))) for a in angles)
    return patch([(x + dx, z + dz) for dx, _, dz in rim], y, paint, shine)


def crag(rng: Rng, outline: Sequence[Vec2], paints: Sequence[Paint], sides: int = 7) -> Geometry:
    """A rough, faceted mountain: radii and heights from the bottom up, and a paint for each band between."""

    gaps = [high - low for (_, low), (_, high) in pairwise(outline)]

    def corner(number: int, side: int) -> Vec3:
        radius, y = outline[number]
        angle = tau * (side + number / 2 + rng.between(-0.2, 0.2)) / sides
        radius *= rng.between(0.85, 1.15)
        if 0 < number < len(gaps):
            y += rng.between(-0.4, 0.4) * min(gaps[number - 1 : number + 1])
        return polar(angle, radius, y)

    bands = []
    rims = [[corner(number, side) for side in range(sides)] for number in range(len(outline))]
    for (low, high), paint in zip(pairwise(rims), paints, strict=True):
        corners = [(low[n - 1], low[n], high[n - 1]) for n in range(sides)]
        corners += [(low[n], high[n], high[n - 1]) for n in range(sides) if high[n] != high[n - 1]]
        bands.append(painted(build(facet(*each) for each in corners), paint))
    return joined(*bands)


def scatter(rng: Rng, shape: Geometry, count: int, at: Vec3, radius: float) -> Shapes:
    """Copies of a shape in several sizes, spread evenly over a circle."""
    for number in range(count):
        offset = polar(number * 2.4 + at[0], radius * ((number + 0.4) / count) ** 0.5)
        yield put(shape, add(at, offset), rng.between(0.75, 1.25), turn(rng.between(0, 360)))


def skyline(shapes: Sequence[Geometry], count: int) -> Shapes:
    """A circle of these shapes, each about 100 m high and 250 m wide. It is lowest behind the landmark."""
    rng = Rng("skyline")
    for number in range(count):
        angle = tau * (number + rng.between(-0.25, 0.25)) / count
        wide = rng.between(0.8, 1.15)
        at = polar(angle, SKYLINE_METRES + rng.between(-35, 35))
        high = rng.between(0.7, 1.25) * (1 - 0.25 * cos(angle) ** 8)
        yield put(rng.pick(shapes), at, (wide, high, wide), turn(rng.between(0, 360)))


@Model
def stars() -> Shapes:
    """The stars of a night sky, low over the horizon."""
    rng = Rng("stars")
    star = leaf("#fff6d8", (0, 1.5, 0), (-1, 0, 0), (0, -1.5, 0), (1, 0, 0), shine=1.0)
    for _ in range(240):
        rotation = turn(rng.between(0, 360), -6 - 30 * rng.between(0, 1) ** 2)
        yield put(star, place(ORIGIN, rotation, (0, 0, STARS_METRES)), rng.between(0.7, 1.7), rotation)


def flock(body: Color, wings: Color, tips: Color) -> Model:
    """A flock of birds with their wings raised, all at one height, so that stretching it flaps them."""

    @Model
    def birds() -> Shapes:
        elbow = 0.75, 0.42, 0.25
        wrist = 0.7, 0.42, -0.35
        bird = joined(
            pair(leaf(wings, (0, 0, -0.3), wrist, elbow, (0, 0, 0.3))),
            pair(leaf(tips, wrist, (1.55, 0.5, 0.3), elbow)),
            leaf(body, (0, 0.03, -0.85), (0.2, 0.03, -0.3), (0, 0.03, 0.8), (-0.2, 0.03, -0.3)),
            leaf(tips, (0, 0, 0.3), (0.25, 0, 1), (-0.25, 0, 1)),
        )
        for rank in range(-2, 3):
            yield put(bird, (3 * rank, 0, 2.8 * abs(rank) + 0.6 * rank))

    return birds


def weather(
    count: int,
    outline: Sequence[Vec2],
    colors: Sequence[Color],
    velocity: Vec3,
    wander: float,
    flutter: float,
) -> Instance:
    """One instance that draws `count` specks, such as snowflakes, with this outline in metres.

    Each speck strays from the velocity by up to `wander` metres a second, and flaps by `flutter`.
    """

    def specks() -> Geometry:
        rng = Rng("weather")
        speck = build([[Vertex(ORIGIN, ORIGIN, corner) for corner in outline]])
        copies = [Geometry(speck.vertices.copy(), speck.indices) for _ in range(count)]
        for vertices, _ in copies:
            vertices[:, POSITION] = [rng.between(-0.5, 0.5) for _ in range(3)]
            vertices[:, NORMAL] = [speed + rng.between(-wander, wander) for speed in velocity]
            vertices[:, DYE] = dye(rng.pick(colors))
        return joined(*copies)

    size = WEATHER_METRES, WEATHER_METRES, WEATHER_METRES
    return Instance(specks, ORIGIN, size, WHITE, bevel=flutter, layer=Layer.WEATHER)


def glare(site: Site, offset: Vec3, metres: float, color: Rgb) -> Instance:
    """A glowing halo that faces the camera."""
    size = metres * site.scale, metres * site.scale, 1
    position = site.to_world(offset)
    return Instance(round_card, position, size, color, top=halo, accent=color, glow=1.0, layer=Layer.BACKDROP)
