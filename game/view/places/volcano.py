"""Ember Peak: dark crags and rivers of lava below a smoking volcano, with a dragon, bats and embers."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, pi, sin, tau

from engine.color import from_hex
from engine.geometry import Vec2, mix
from engine.model import Model, joined, put
from engine.rotation import turn
from engine.scene import Instance, Layer
from game.courses.rng import Rng
from game.pieces.clouds import CLOUDS, cloud_card
from game.pieces.shapes import Paint, Shapes, ball, leaf, limb, pair, ring, turned
from game.view.places.biome import PLOT_METRES, Biome, Site, circling
from game.view.places.forms import crag, flock, flying, glare, patch, pool, skyline, strewn, variants, weather

LAVA, MOLTEN, SCORCHED = "#f4501a", "#ffb030", ("#d0301a", 0.3)
ROCK, ASH, SOOT = ("#5a4660", 0.55), ("#8a6c7c", 0.5), ("black", 0.3)
CONE = (130, 0), (88, 18), (54, 42), (31, 66), (22, 78)
SCALES, WINGS = "#d8323c", "#ff9a3c"
PUFFS = 5
PUFF_SECONDS = 22.0


def _bend(width: float, height: float, paint: Paint, shine: float) -> Shapes:
    """A river round a corner of the plot, from the middle of one edge to that of the next."""
    half = PLOT_METRES / 2

    def banks(step: int) -> list[Vec2]:
        angle = pi / 2 * step / 8
        swing = 6 * sin(4 * angle) * sin(2 * angle)
        wide = width * (1 + 0.6 * sin(3 * angle) * sin(2 * angle))
        return [
            ((half + swing + out) * cos(angle) - half, (half + swing + out) * sin(angle) - half)
            for out in (-wide, wide)
        ]

    for (inner, outer), (next_inner, next_outer) in pairwise(map(banks, range(9))):
        yield patch((inner, next_inner, next_outer, outer), height, paint, shine)


def _lake(x: float, z: float, radius: float) -> Shapes:
    yield pool((x, 0.25, z), radius + 4, SCORCHED)
    yield pool((x, 0.55, z), radius, LAVA, shine=0.8)
    yield pool((x, 0.85, z), radius * 0.55, MOLTEN, shine=0.8)


def _plot(rng: Rng, number: int) -> Shapes:
    river = *_bend(4.5, 0.15, SCORCHED, 0.0), *_bend(2.4, 0.45, LAVA, 0.7), *_bend(0.7, 0.75, MOLTEN, 0.7)
    yield ring(2, *river)
    spike = crag(rng, ((5, 0), (3, 5), (0, 11)), (ROCK, ASH), 5)
    yield from strewn(rng, spike, 3, (32, 0, -32), 9)
    if number % 2:
        yield from _lake(-31, -31, 8)
        yield from strewn(
            rng, turned(((0.9, 0), (1.5, 4), (0, 6)), "#b070ff", 4, False, 0.6), 3, (-30, 0, 30), 3
        )
    else:
        yield from strewn(rng, spike, 2, (-30, 0, -30), 8)
        yield put(spike, (0, 0, 0), (2, 0.6, 2))


def _crags(rng: Rng, number: int) -> Shapes:
    if number:
        spire = crag(rng, ((30, 0), (17, 20), (11, 46), (0, 70)), (SOOT, ROCK, ASH), 6)
        yield from (
            put(spire, (x, 0, z), size) for x, z, size in ((0, 0, 1), (26, 12, 0.62), (-16, 24, 0.45))
        )
    else:
        yield crag(rng, ((48, 0), (27, 16), (14, 36)), (SOOT, ROCK), 8)
        yield turned(((14, 29), (11, 36), (0, 38)), LAVA, shine=1.0)


@Model
def _skyline() -> Shapes:
    rng = Rng("crags")
    outline = ((125, 0), (48, 55), (0, 118))
    return skyline([crag(rng, outline, (SOOT, SOOT), 6) for _ in range(4)], 28)


def _flow(rng: Rng, length: int) -> Shapes:
    """Lava down the +Z side of the cone."""
    slope = [(radius, y, 0.0) for radius, y in CONE[::-1]]
    steps = [mix(high, low, n / 3) for high, low in pairwise(slope) for n in range(3)][:length]
    path = [
        (rng.between(-0.08, 0.08) * z, y + 1, z + 1, 5.5 * (1 - n / length))
        for n, (z, y, _) in enumerate(steps)
    ]
    for share, lift, paint in ((1.0, 0.0, LAVA), (0.4, 1.5, MOLTEN)):
        edges = [((x - half * share, y + lift, z), (x + half * share, y + lift, z)) for x, y, z, half in path]
        for (left, right), (next_left, next_right) in pairwise(edges):
            yield leaf(left, next_left, next_right, right, paint=paint, shine=1.0)


@Model
def _volcano() -> Shapes:
    rng = Rng("volcano")
    yield turned(CONE, ("#5a3850", 0.85), 13, False, 0.15)
    yield turned(((24.5, 75), (22, 79), (0, 83)), MOLTEN, 13, shine=1.0)
    yield ring(7, put(crag(rng, ((7, 0), (0, 15)), (ROCK,), 4), (0, 69, 24)), start=26)
    yield from (put(joined(_flow(rng, length)), (0, 0, 0), 1.0, turn(yaw)) for yaw, length in FLOWS)
    yield ring(7, put(crag(rng, ((24, 0), (11, 20), (0, 42)), (SOOT, ROCK), 5), (0, 0, 108)), start=24)


@Model
def _dragon() -> Shapes:
    yield ball((0, 0, 0), (4.4, 4.2, 11), SCALES, 6, 0.4)
    yield limb((0, 0.4, -4), (0, 3, -9.5), 2.8, SCALES, 0.65, shine=0.4)
    yield ball((0, 3.2, -11), (2.8, 2.4, 5.2), SCALES, 6, 0.4)
    yield limb((0, 0, 4), (0, -1, 11), 3, SCALES, 0.45, shine=0.4)
    yield limb((0, -1, 11), (0, 1, 18), 1.4, SCALES, 0.0, shine=0.4)
    yield leaf((0, 0.6, 16), (0, 3, 19.5), (0, -1, 19.5), paint=WINGS, shine=0.5)
    yield pair(limb((0.7, 4, -10), (1.4, 6.4, -7.8), 0.9, "#fff0c0", 0.0, 3))


@Model
def _wings() -> Shapes:
    root = (0, 0, -2.5)
    wrist = (8, 6, -5)
    tips = (18, 7, 0), (12, 5.5, 2), (9, 4, 5), (0, 0, 3)
    yield pair(*(leaf(wrist, a, b, paint=WINGS, shine=0.5) for a, b in pairwise((*tips, root))))
    yield pair(limb(root, wrist, 1.2, SCALES, sides=3), limb(wrist, tips[0], 1.1, SCALES, 0.0, 3))


FLOWS = (0, 12), (42, 9), (-40, 10), (125, 9), (-125, 9), (180, 10)
BATS = flock("#2a1c38", "#8a5ac0", "#5a3a88")
SMOKE, FIRELIGHT = from_hex("#5c4658"), from_hex("#ff7a30")


def _landmark(spot: Site, seconds: float) -> Iterator[Instance]:
    yield spot.show(_volcano)
    yield glare(spot, (0, 84, 30), 95 + 8 * sin(seconds * 1.3), FIRELIGHT)
    for puff in range(PUFFS):
        age = (seconds / PUFF_SECONDS + puff / PUFFS) % 1
        at = spot.at((75 * age**2, 88 + 46 * age, -10 * age))
        wide = (36 + 70 * age) * spot.scale
        smoke = Instance(cloud_card, at, (wide, wide * 0.62, 1), SMOKE, top=CLOUDS[puff % 3])
        fade = min(1, 8 * age, 2.5 * (1 - age))
        yield smoke._replace(
            accent=mix(FIRELIGHT, SMOKE, age**0.6), glow=1.0, alpha=fade, layer=Layer.BACKDROP
        )
    at, heading = circling(seconds / 7 - 2.4, 115, 66 + 7 * sin(seconds / 3), 18)
    yield spot.show(_dragon, at, heading, (1.3, 1.3, 1.3))
    yield spot.show(_wings, at, heading, (1.3, 0.3 + 1.3 * sin(seconds * tau / 2.2 + 1) or 1, 1.3))


def _wildlife(spot: Site, seconds: float, top: float) -> Iterator[Instance]:
    yield flying(spot, BATS, seconds, 36, top + 3)


SPARK = (0, -0.08), (0.05, 0), (0, 0.08), (-0.05, 0)
EMBERS = weather(420, SPARK, ("#ffb030", "#ff7a30", "#ffe08a"), (0.4, 1.4, 0), 0.5, 0.4)
PLACE = Biome(variants(4, _plot), variants(3, _crags), _skyline, _landmark, _wildlife, EMBERS)
