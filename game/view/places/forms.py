"""Shapes that several places are built from."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from math import cos, sin, tau

from engine.color import WHITE, Rgb
from engine.geometry import Vec2, Vec3
from engine.meshes import Geometry, Vertex, build, round_card
from engine.model import DYE, NORMAL, POSITION, Model, dyed, facet, joined, put
from engine.rotation import place, turn
from engine.scene import Instance, Layer
from game.courses.rng import Rng
from game.palette import Color
from game.pieces.patterns import halo
from game.pieces.shapes import Paint, Shapes, dye, leaf, pair
from game.view.places.biome import Site, circling

SKYLINE_METRES = 700.0
STARS_METRES = 880.0
WEATHER_METRES = 44.0


def variants(count: int, shapes: Callable[[Rng, int], Shapes]) -> list[Model]:
    """Models that differ by their dice and their number."""
    return [Model(partial(shapes, Rng("variant", number), number)) for number in range(count)]


def patch(corners: Iterable[Vec2], height: float, paint: Paint, shine: float = 0.0) -> Geometry:
    """A level, convex patch of colour, whose corners in X and Z run anticlockwise seen from above."""
    return dyed(build([[Vertex((x, height, z), (0, 1, 0)) for x, z in corners]]), dye(paint), shine)


def pool(at: Vec3, radius: float, paint: Paint, sides: int = 10, shine: float = 0.0) -> Geometry:
    """A level patch that is roughly round. Pools at one spot have the same outline, whatever their size."""
    (x, y, z) = at
    angles = (tau * side / sides for side in range(sides))
    rim = ((angle, radius * (1 + 0.13 * sin(2 * angle + x) + 0.05 * sin(3 * angle + z))) for angle in angles)
    return patch([(x + out * sin(angle), z + out * cos(angle)) for angle, out in rim], y, paint, shine)


def crag(rng: Rng, outline: Sequence[Vec2], paints: Sequence[Paint], sides: int = 7) -> Geometry:
    """A rough, faceted mountain: radii and heights from the bottom up, and a paint for each band between."""

    def corner(number: int, side: int) -> Vec3:
        (radius, y) = outline[number]
        gaps = [high - low for (_, low), (_, high) in pairwise(outline)]
        angle = tau * (side + number / 2 + rng.between(-0.2, 0.2)) / sides
        out = radius * rng.between(0.85, 1.15)
        if 0 < number < len(gaps):
            y += rng.between(-0.4, 0.4) * min(gaps[number - 1 : number + 1])
        return out * sin(angle), y, out * cos(angle)

    bands = []
    rims = [[corner(number, side) for side in range(sides)] for number in range(len(outline))]
    for (low, high), paint in zip(pairwise(rims), paints, strict=True):
        corners = [(low[n - 1], low[n], high[n - 1]) for n in range(sides)]
        corners += [(low[n], high[n], high[n - 1]) for n in range(sides) if high[n] != high[n - 1]]
        bands.append(dyed(build(facet(*each) for each in corners), dye(paint)))
    return joined(bands)


def strewn(rng: Rng, shape: Geometry, count: int, at: Vec3, radius: float) -> Shapes:
    """Copies of several sizes, spread evenly over a circle."""
    for number in range(count):
        out = radius * ((number + 0.4) / count) ** 0.5
        angle = number * 2.4 + at[0]
        where = at[0] + out * sin(angle), at[1], at[2] + out * cos(angle)
        yield put(shape, where, rng.between(0.75, 1.25), turn(rng.between(0, 360)))


def skyline(shapes: Sequence[Geometry], count: int) -> Shapes:
    """Shapes about 100 m high and 250 m wide, in a circle. They are lowest ahead, behind the landmark."""
    rng = Rng("skyline")
    for number in range(count):
        angle = tau * (number + rng.between(-0.25, 0.25)) / count
        wide = rng.between(0.8, 1.15)
        out = SKYLINE_METRES + rng.between(-35, 35)
        high = rng.between(0.7, 1.25) * (1 - 0.25 * cos(angle) ** 8)
        at = out * sin(angle), 0, out * cos(angle)
        yield put(rng.pick(shapes), at, (wide, high, wide), turn(rng.between(0, 360)))


@Model
def stars() -> Shapes:
    rng = Rng("stars")
    star = leaf((0, 1.5, 0), (-1, 0, 0), (0, -1.5, 0), (1, 0, 0), paint="#fff6d8", shine=1.0)
    for _ in range(240):
        way = turn(rng.between(0, 360), -6 - 30 * rng.between(0, 1) ** 2)
        yield put(star, place((0, 0, 0), way, (0, 0, STARS_METRES)), rng.between(0.7, 1.7), way)


def flock(body: Color, wings: Color, tips: Color) -> Model:
    """Birds with their wings raised, all at one height, so that stretching the model flaps them."""

    def shapes() -> Shapes:
        elbow = (0.75, 0.42, 0.25)
        wrist = (0.7, 0.42, -0.35)
        bird = joined(
            [
                pair(leaf((0, 0, -0.3), wrist, elbow, (0, 0, 0.3), paint=wings)),
                pair(leaf(wrist, (1.55, 0.5, 0.3), elbow, paint=tips)),
                leaf((0, 0.03, -0.85), (0.2, 0.03, -0.3), (0, 0.03, 0.8), (-0.2, 0.03, -0.3), paint=body),
                leaf((0, 0, 0.3), (0.25, 0, 1), (-0.25, 0, 1), paint=tips),
            ]
        )
        return (put(bird, (3 * rank, 0, 2.8 * abs(rank) + 0.6 * rank)) for rank in range(-2, 3))

    return Model(shapes)


def flying(spot: Site, birds: Model, seconds: float, radius: float, height: float) -> Instance:
    flap = 0.3 + 0.9 * sin(seconds * 6.5)
    return spot.show(birds, *circling(seconds * 7 / radius, radius, height, 12), (1, flap or 1, 1))


def weather(
    count: int,
    outline: Sequence[Vec2],
    colors: Sequence[Color],
    velocity: Vec3,
    wander: float,
    flutter: float,
) -> Instance:
    """Specks with an outline in metres. Each strays from the velocity by up to `wander` metres a second."""

    def specks() -> Geometry:
        rng = Rng("weather")
        speck = build([[Vertex((0, 0, 0), (0, 0, 0), corner) for corner in outline]])
        copies = [Geometry(speck.vertices.copy(), speck.indices) for _ in range(count)]
        for vertices, _ in copies:
            vertices[:, POSITION] = [rng.between(-0.5, 0.5) for _ in range(3)]
            vertices[:, NORMAL] = [speed + rng.between(-wander, wander) for speed in velocity]
            vertices[:, DYE] = dye(rng.pick(colors))
        return joined(copies)

    size = WEATHER_METRES, WEATHER_METRES, WEATHER_METRES
    return Instance(specks, (0, 0, 0), size, WHITE, bevel=flutter, layer=Layer.WEATHER)


def glare(spot: Site, offset: Vec3, metres: float, color: Rgb) -> Instance:
    size = metres * spot.scale, metres * spot.scale, 1
    return Instance(
        round_card, spot.at(offset), size, color, top=halo, accent=color, glow=1.0, layer=Layer.BACKDROP
    )
