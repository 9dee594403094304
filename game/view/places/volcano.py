"""Ember Peak: dark crags and rivers of lava below a smoking volcano, with a dragon, bats and embers."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, pi, sin, tau

from engine.color import from_hex
from engine.geometry import Vec2, mix
from engine.model import Model, joined, put
from engine.scene import Instance, Layer
from game.courses.rng import Rng
from game.pieces.clouds import CLOUDS, cloud_card
from game.pieces.shapes import ORIGIN, Paint, Shapes, ball, faceted, leaf, limb, pair, revolved, ring
from game.view.places.biome import PLOT_METRES, Biome, Site
from game.view.places.models import crag, flock, glare, orbit, patch, pool, rotated, scatter, skyline, weather

LAVA = "#f4501a"
MOLTEN = "#ffb030"
SCORCHED = "#d0301a", 0.3
ROCK = "#5a4660", 0.55
ASH = "#8a6c7c", 0.5
SOOT = "black", 0.3
CONE = (130, 0), (88, 18), (54, 42), (31, 66), (22, 78)
DRAGON_SKIN = "#d8323c"
DRAGON_WING = "#ff9a3c"
LAVA_FLOWS = (0, 12), (42, 9), (-40, 10), (125, 9), (-125, 9), (180, 10)  # the yaw and length of each
PUFFS = 5
PUFF_SECONDS = 22.0


def _river(width: float, height: float, paint: Paint, shine: float) -> Shapes:
    """A river round a corner of the plot, from the middle of one edge to that of the next."""
    half = PLOT_METRES / 2

    def banks(step: int) -> list[Vec2]:
        angle = pi / 2 * step / 8
        swing = 6 * sin(4 * angle) * sin(2 * angle)
        wide = width * (1 + 0.6 * sin(3 * angle) * sin(2 * angle))
        radii = half + swing - wide, half + swing + wide
        return [(radius * cos(angle) - half, radius * sin(angle) - half) for radius in radii]

    for (inner, outer), (next_inner, next_outer) in pairwise(map(banks, range(9))):
        yield patch((inner, next_inner, next_outer, outer), height, paint, shine)


def _plot(rng: Rng, number: int) -> Shapes:
    river = *_river(4.5, 0.15, SCORCHED, 0.0), *_river(2.4, 0.45, LAVA, 0.7), *_river(0.7, 0.75, MOLTEN, 0.7)
    yield ring(2, *river)
    spike = crag(rng, ((5, 0), (3, 5), (0, 11)), (ROCK, ASH), 5)
    yield from scatter(rng, spike, 3, (32, 0, -32), 9)
    if number % 2:
        yield pool((-31, 0.25, -31), 12, SCORCHED)
        yield pool((-31, 0.55, -31), 8, LAVA, shine=0.8)
        yield pool((-31, 0.85, -31), 4.4, MOLTEN, shine=0.8)
        crystal = faceted(((0.9, 0), (1.5, 4), (0, 6)), "#b070ff", 4, shine=0.6)
        yield from scatter(rng, crystal, 3, (-30, 0, 30), 3)
    else:
        yield from scatter(rng, spike, 2, (-30, 0, -30), 8)
        yield put(spike, ORIGIN, (2, 0.6, 2))


def _crags(rng: Rng, number: int) -> Shapes:
    if number:
        spire = crag(rng, ((30, 0), (17, 20), (11, 46), (0, 70)), (SOOT, ROCK, ASH), 6)
        yield spire
        yield put(spire, (26, 0, 12), 0.62)
        yield put(spire, (-16, 0, 24), 0.45)
    else:
        yield crag(rng, ((48, 0), (27, 16), (14, 36)), (SOOT, ROCK), 8)
        yield revolved(((14, 29), (11, 36), (0, 38)), LAVA, shine=1.0)


@Model
def _skyline() -> Shapes:
    rng = Rng("crags")
    outline = ((125, 0), (48, 55), (0, 118))
    return skyline([crag(rng, outline, (SOOT, SOOT), 6) for _ in range(4)], 28)


def _lava_flow(rng: Rng, length: int) -> Shapes:
    """A stream of lava down the +Z side of the cone."""
    slope = [(0, y, radius) for radius, y in CONE[::-1]]
    steps = [mix(high, low, n / 3) for high, low in pairwise(slope) for n in range(3)][:length]
    path = [
        (rng.between(-0.08, 0.08) * z, y + 1, z + 1, 5.5 * (1 - n / length))
        for n, (_, y, z) in enumerate(steps)
    ]
    for share, lift, paint in ((1.0, 0.0, LAVA), (0.4, 1.5, MOLTEN)):
        edges = [((x - half * share, y + lift, z), (x + half * share, y + lift, z)) for x, y, z, half in path]
        for (left, right), (next_left, next_right) in pairwise(edges):
            yield leaf(paint, left, next_left, next_right, right, shine=1.0)


@Model
def _volcano() -> Shapes:
    rng = Rng("volcano")
    yield faceted(CONE, ("#5a3850", 0.85), 13, shine=0.15)
    yield revolved(((24.5, 75), (22, 79), (0, 83)), MOLTEN, 13, shine=1.0)
    yield ring(7, put(crag(rng, ((7, 0), (0, 15)), (ROCK,), 4), (0, 69, 24)), start=26)
    for yaw, length in LAVA_FLOWS:
        yield rotated(joined(*_lava_flow(rng, length)), yaw)
    yield ring(7, put(crag(rng, ((24, 0), (11, 20), (0, 42)), (SOOT, ROCK), 5), (0, 0, 108)), start=24)


@Model
def _dragon() -> Shapes:
    yield ball(ORIGIN, (4.4, 4.2, 11), DRAGON_SKIN, 6, 0.4)
    yield limb((0, 0.4, -4), (0, 3, -9.5), 2.8, DRAGON_SKIN, 0.65, shine=0.4)
    yield ball((0, 3.2, -11), (2.8, 2.4, 5.2), DRAGON_SKIN, 6, 0.4)
    yield limb((0, 0, 4), (0, -1, 11), 3, DRAGON_SKIN, 0.45, shine=0.4)
    yield limb((0, -1, 11), (0, 1, 18), 1.4, DRAGON_SKIN, 0.0, shine=0.4)
    yield leaf(DRAGON_WING, (0, 0.6, 16), (0, 3, 19.5), (0, -1, 19.5), shine=0.5)
    yield pair(limb((0.7, 4, -10), (1.4, 6.4, -7.8), 0.9, "#fff0c0", 0.0, 3))


@Model
def _wings() -> Shapes:
    root = (0, 0, -2.5)
    wrist = (8, 6, -5)
    tips = (18, 7, 0), (12, 5.5, 2), (9, 4, 5), (0, 0, 3)
    yield pair(*(leaf(DRAGON_WING, wrist, a, b, shine=0.5) for a, b in pairwise((*tips, root))))
    yield pair(limb(root, wrist, 1.2, DRAGON_SKIN, sides=3), limb(wrist, tips[0], 1.1, DRAGON_SKIN, 0.0, 3))


BATS = flock("#2a1c38", "#8a5ac0", "#5a3a88")
SMOKE = from_hex("#5c4658")
FIRELIGHT = from_hex("#ff7a30")


def _landmark(site: Site, seconds: float) -> Iterator[Instance]:
    yield site.draw(_volcano)
    yield glare(site, (0, 84, 30), 95 + 8 * sin(seconds * 1.3), FIRELIGHT)
    for puff in range(PUFFS):
        age = (seconds / PUFF_SECONDS + puff / PUFFS) % 1
        at = site.to_world((75 * age**2, 88 + 46 * age, -10 * age))
        wide = (36 + 70 * age) * site.scale
        yield Instance(
            cloud_card,
            at,
            (wide, wide * 0.62, 1),
            SMOKE,
            top=CLOUDS[puff % 3],
            accent=mix(FIRELIGHT, SMOKE, age**0.6),
            glow=1.0,
            alpha=min(1, 8 * age, 2.5 * (1 - age)),
            layer=Layer.BACKDROP,
        )
    flight = orbit(seconds / 7 - 2.4, 115, 66 + 7 * sin(seconds / 3), 18)
    yield site.draw(_dragon, *flight, scale=1.3)
    yield site.draw(_wings, *flight, (1.3, 0.3 + 1.3 * sin(seconds * tau / 2.2 + 1) or 1, 1.3))


SPARK = (0, -0.08), (0.05, 0), (0, 0.08), (-0.05, 0)
EMBERS = weather(420, SPARK, ("#ffb030", "#ff7a30", "#ffe08a"), (0.4, 1.4, 0), 0.5, 0.4)
PLACE = Biome(_plot, _crags, _skyline, _landmark, BATS, 36, EMBERS)
