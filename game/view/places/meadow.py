"""Clover Hills: patchwork fields, round hills and a windmill, with birds, balloons and butterflies."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import sin

from engine.meshes import Geometry
from engine.model import Model, joined, put
from engine.rotation import turn
from engine.scene import Instance
from game.courses.rng import Rng
from game.palette import rgb
from game.pieces import things
from game.pieces.shapes import (
    ORIGIN,
    Paint,
    Shapes,
    ball,
    box,
    faceted,
    gable,
    leaf,
    limb,
    revolved,
    ring,
)
from game.view.places.biome import Biome, Site
from game.view.places.models import flock, patch, pool, rotated, scatter, skyline, weather

CROPS = ("#ffe066", "#a8e05a", "#c8ec7a", "#7fd65c", "#ffd24a", "#58c46a", "#b6e86a", "#ffe680")
CREAM = "#fff4dc"
ROOF = "#ee5544"
TIMBER = "#8a5a36"
LEAVES = "#1f9e55"
HILL = (55, 0), (46, 11), (33, 21), (17, 27.5), (0, 29.5)


def _tree(paint: Paint) -> Geometry:
    crown = revolved(((1.2, 1.4), (3.1, 3.4), (2.3, 6), (0, 7.2)), paint, 6)
    return joined(crown, limb(ORIGIN, (0, 1.8, 0), 1.1, TIMBER, sides=3))


def _cottage() -> Geometry:
    walls = box((0, 1.8, 0), (5, 3.6, 7), CREAM)
    roof = gable((0, 5, 0), (6.2, 2.8, 8), ROOF)
    return joined(walls, roof, box((0, 2, 0), (5.2, 1.2, 1.4), "#4f86c6"))


def _plot(rng: Rng, number: int) -> Shapes:
    """Nine fields: a wood, a cottage or a pond, and seven of crops, some with furrows or a hedge."""
    columns, rows = (pairwise((-50, rng.between(-24, -10), rng.between(10, 24), 50)) for _ in range(2))
    for field, ((left, right), (far, near)) in enumerate(rng.shuffled(list(product(columns, rows)))):
        middle = x, _, z = (left + right) / 2, 0, (far + near) / 2
        if field == 0:
            yield from scatter(rng, _tree((LEAVES, "#3db54a")[number % 2]), 5, middle, 11)
        elif field == 1 and number % 2:
            yield put(_cottage(), middle, 1.0, turn(20))
            yield put(_tree("#ff9fcb"), (x + 8, 0, z + 4))
        elif field == 1:
            yield pool((x, 0.1, z), 11.5, "#d9efa0")
            yield pool((x, 0.3, z), 10, "#58c4f5")
        else:
            left += 1.2
            right -= 1.2
            far += 1.2
            near -= 1.2
            crop = rng.pick(CROPS)
            yield patch(((left, far), (left, near), (right, near), (right, far)), 0.1, (crop, 0.75))
            for furrow in range(5 if field < 5 else 0):
                at = left + (right - left) * (furrow + 0.35) / 5
                strip = (at, far + 1), (at, near - 1), (at + 2, near - 1), (at + 2, far + 1)
                yield patch(strip, 0.3, (crop, 0.4))
            if field > 6:
                yield gable((left - 1.2, 0.9, z), (2.4, 1.8, near - far), "#2a9a50")


def _hill(rng: Rng, number: int) -> Shapes:
    tall = 1 + 0.35 * number
    yield put(revolved(HILL, (("#a5e557", "#6fd45a", "#3fb863")[number], 0.75), 12), ORIGIN, (1, tall, 1))
    yield put(revolved(HILL, ("#c5ec6a", 0.6), 10), (30, 0, 22), 0.55)
    yield from scatter(rng, _tree(LEAVES), 3, (0, 27.5 * tall, 0), 11)


@Model
def _skyline() -> Shapes:
    greens = (("#58c46a", 0.5), ("#9be070", 0.5), ("#2f9f78", 0.4))
    return skyline([put(revolved(HILL, green, 10), ORIGIN, (2.6, 3, 2.6)) for green in greens], 30)


@Model
def _mill() -> Shapes:
    yield put(revolved(HILL, ("#9be455", 0.8), 16), ORIGIN, (1.5, 0.75, 1.3))
    yield faceted(((15, 19), (14, 28)), "#b9a89a")
    yield faceted(((14, 28), (9.5, 66)), CREAM, shine=0.45)
    yield faceted(((13, 34), (17.5, 36), (17.5, 38), (12, 38)), TIMBER)
    yield faceted(((9, 65), (12, 65), (10.5, 72), (6, 78), (0, 81)), ROOF, shine=0.45)
    yield limb((0, 68, 8), (0, 68, 19), 3, TIMBER)
    yield box((0, 25, 13.5), (5, 9, 3), TIMBER)
    yield ring(4, box((0, 46, 11), (3, 5, 2.4), "#3f6fb5"), box((0, 57, 9.8), (2.6, 4, 2.4), "#3f6fb5"))
    for at in ((-36, 16, 14), (-47, 12, 22), (40, 15, 16), (52, 11, 8), (30, 13, 36)):
        yield put(_tree(LEAVES), at, 1.7)
    yield put(_cottage(), (-22, 16.5, 24), 1.8, turn(60))


@Model
def _sails() -> Shapes:
    cloth = [
        leaf(paint, (0, y, 0), (9.5, y, 0), (9.5, y + 6.4, 0), (0, y + 6.4, 0), shine=0.45)
        for y, paint in ((8, "white"), (14.4, ROOF), (20.8, "white"), (27.2, ROOF))
    ]
    sail = joined(box((0, 17, 0.5), (1.5, 35, 1), TIMBER), *cloth)
    for n in range(4):
        yield rotated(sail, 0, 0, 90 * n)
    yield ball((0, 0, 1), 5, "gold")


@Model
def _balloon() -> Shapes:
    yield things.balloon.shape
    yield box((0, -0.5, 0), (2.3, 1.2, 2.3), TIMBER)


BIRDS = flock("white", "white", "#5a6a8a")
BALLOONS = (("red", -135, 78, 30), ("purple", 120, 66, 70), ("orange", -230, 62, 130))


def _landmark(site: Site, seconds: float) -> Iterator[Instance]:
    yield site.draw(_mill)
    yield site.draw(_sails, (0, 68, 19), turn(roll=30 + seconds * 14))
    for color, x, y, z in BALLOONS:
        at = x + 18 * sin(seconds / 23 + x), y + 5 * sin(seconds / 7 + z), z
        yield site.draw(_balloon, at, scale=2.2)._replace(color=rgb(color))


WINGS = (0, 0), (0.13, -0.13), (0.2, 0.15), (0, 0.03), (-0.2, 0.15), (-0.13, -0.13)
BUTTERFLIES = weather(70, WINGS, ("white", "pink", "orange", "#fff07a"), ORIGIN, 0.7, 0.8)
PLACE = Biome(_plot, _hill, _skyline, _landmark, BIRDS, 38, BUTTERFLIES)
