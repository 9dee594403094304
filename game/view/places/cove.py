"""Parrot Cove: a sea of palm islands, stacks and sails round a lighthouse, with parrots and dolphins."""

from collections.abc import Iterator
from math import degrees, pi

from engine import meshes
from engine.color import from_hex
from engine.geometry import scaled
from engine.meshes import Geometry
from engine.model import Model, joined, put
from engine.rotation import combine, turn
from engine.scene import Instance, Layer
from engine.tiles import Grid, Painting, decal
from game.courses.rng import Rng
from game.pieces.shapes import (
    ORIGIN,
    Shapes,
    ball,
    box,
    faceted,
    gable,
    leaf,
    limb,
    pair,
    revolved,
    ring,
)
from game.view.places.biome import Biome, Site
from game.view.places.models import crag, flock, glare, orbit, patch, polar, pool, scatter, skyline

SAND = "#ffe6a8"
CLIFF = "#ffb27a"
JUNGLE = "#3cbf5c"
FOAM = "white", 0.75
SHALLOWS = "#b8ffe8", 0.4
LEAP_SECONDS = 1.9
DIVE_SECONDS = 1.5


def _palm() -> Geometry:
    frond = leaf("#22a850", (0, 8, 0), (1.3, 8.4, 2.4), (0, 6.6, 5), (-1.3, 8.4, 2.4))
    return joined(limb((1.2, 0, 0), (0, 8.2, 0), 0.9, "#b07a45", 0.6, 3), ring(5, frond))


def _shore(radius: float, x: float = 0, z: float = 0) -> Shapes:
    yield pool((x, 0.3, z), radius * 1.3 + 3, SHALLOWS, 12)
    yield pool((x, 0.55, z), radius + 1.2, FOAM, 12)
    yield pool((x, 0.8, z), radius, SAND, 12)


def _sea_stack(rng: Rng) -> Geometry:
    """A pillar of rock with jungle on top."""
    outline = (11, 0), (8, 14), (8.5, 26), (9.5, 33), (7, 37), (0, 39)
    return crag(rng, outline, ("#f09a6c", CLIFF, "#ffcf98", JUNGLE, JUNGLE), 6)


def _boat(paint: str) -> Shapes:
    yield patch(((0, -7), (-3.4, 9), (3.4, 9)), 0.5, ("white", 0.35))
    yield put(faceted(((1.2, 0), (2, 1.6), (0, 1.4)), "#b5653a", 6), ORIGIN, (1, 1, 2.6))
    yield leaf("white", (0, 2.2, -0.6), (0, 12, -0.6), (1.8, 2.4, 4.6), shine=0.5)
    yield leaf(paint, (0, 2, -5), (0, 10.5, -0.9), (1.2, 2.2, -1.1), shine=0.3)


def _plot(rng: Rng, number: int) -> Shapes:
    """Waves, with an islet, a boat, rocks or a reef in one corner. The middle is left for the dolphins."""
    yield pool((rng.between(-20, 20), 0.05, rng.between(-20, 20)), 24, ("#0a78c8", 0.16), 12)
    inner = patch(((0, -0.55), (0, 0.1), (1.6, 0.25), (1.8, -0.15)), 0.25, FOAM)
    outer = patch(((1.8, -0.15), (1.6, 0.25), (3.2, 0.9)), 0.25, FOAM)
    crest = joined(pair(inner), pair(outer))
    for wave in range(16):
        at = wave % 4 * 25 - 37 + rng.between(-9, 9), 0, wave // 4 * 25 - 37 + rng.between(-9, 9)
        yield put(crest, at, rng.between(0.9, 1.5))
    if number == 0:
        yield from _shore(10, 31, 30)
        yield from scatter(rng, _palm(), 3, (31, 0.8, 30), 6)
    elif number == 1:
        yield put(joined(*_boat("red")), (-33, 0, 30), 1.0, turn(50))
    elif number == 2:
        yield pool((33, 0.3, -31), 13, SHALLOWS)
        yield pool((33, 0.55, -31), 7.5, FOAM)
        yield from scatter(rng, crag(rng, ((4, 0), (2.6, 4), (0, 6)), (CLIFF, CLIFF), 5), 3, (33, 0, -31), 5)
    else:
        yield pool((-28, 0.3, -27), 17, SHALLOWS)
        for coral in ("#ff7ab8", "#ffb060", "#b070ff"):
            middle = rng.between(-35, -21), 0.55, rng.between(-34, -20)
            yield from scatter(rng, pool(ORIGIN, 1.7, (coral, 0.8), 6, 0.5), 3, middle, 5)


def _island(rng: Rng, number: int) -> Shapes:
    if number:
        yield from _shore(36)
        hill = ((26, 0), (17, 9), (0, 14)) if number == 1 else ((28, 0), (17, 16), (9, 36), (0, 44))
        yield crag(rng, hill, (JUNGLE, "#62d162", "#8fdc66")[: len(hill) - 1])
        yield ring(5, put(_palm(), (0, 0.8, 29), 1.4))
    else:
        yield pool((0, 0.4, 0), 36, SHALLOWS)
        for x, z, size in ((-8, 0, 1.25), (17, 10, 0.8), (8, -19, 0.5)):
            yield pool((x, 0.7, z), 14 * size, FOAM)
            yield put(_sea_stack(rng), (x, 0, z), size)


@Model
def _skyline() -> Shapes:
    rng = Rng("isles")
    paints = ("#3cbf7c", 0.5), ("#62d182", 0.55)
    peaks = [crag(rng, ((110, 0), (52, 52), (0, 95)), paints) for _ in range(3)]
    return skyline([joined(peak, put(peak, (70, 0, 30), 0.65)) for peak in peaks], 13)


@Model
def _lighthouse() -> Shapes:
    rng = Rng("lighthouse")
    yield from _shore(56)
    yield crag(rng, ((44, 0), (35, 12), (33, 22), (24, 27), (0, 28)), ("#f09a6c", CLIFF, JUNGLE, JUNGLE), 9)
    for band in range(5):
        low, high = ((11.5 - 0.9 * n, 25 + 11 * n) for n in (band, band + 1))
        yield revolved((low, high), ("red", "white")[band % 2], 12, shine=0.25)
    yield faceted(((7, 78), (10.5, 81), (10.5, 83), (0, 83)), "#34456b", 12)
    yield revolved(((5.6, 83), (5.6, 92)), "#fff3a0", shine=1.0)
    yield revolved(((0, 92), (8, 92), (3, 98), (0, 102)), "red", 12)
    yield box((17, 29, 8), (11, 9, 13), "white")
    yield gable((17, 36, 8), (13, 6, 15), "red")
    for at in (-22, 24, 10), (-46, 0, 22), (44, 0, 28), (-28, 0, 42):
        yield put(_palm(), at, 2.0)
    yield put(_sea_stack(rng), (-82, 0, 0), 1.1)
    yield put(_sea_stack(rng), (78, 0, -10), 0.8)


@decal
def _fading(u: Grid, v: Grid) -> Painting:
    return 0.0, (1 - v) ** 1.5


def _beam() -> Geometry:
    """A cone that widens along +Y."""
    shape = meshes.tube()
    shape.vertices[shape.vertices[:, 1] < 0, 0:3:2] *= 0.15
    return shape


@Model
def _dolphins() -> Shapes:
    skin = "#4a78c0"
    dolphin = joined(
        ball(ORIGIN, (1.3, 1.35, 4.4), skin, 6),
        limb((0, -0.1, -1.8), (0, -0.25, -2.9), 0.6, "#d8e8ff", 0.4, 4),
        limb((0, 0, 1.2), (0, -0.4, 3.1), 0.9, skin, 0.2, 4),
        leaf(skin, (0, 0.5, -0.5), (0, 1.5, 0.7), (0, 0.5, 0.6)),
        leaf(skin, (0, -0.3, 2.7), (1.1, -0.5, 3.7), (-1.1, -0.5, 3.7)),
        leaf(skin, (0, 0, -1.3), (1.5, -0.6, 0), (-1.5, -0.6, 0)),
    )
    yield dolphin
    yield put(dolphin, (3, -0.3, 1.5), 0.75)


@Model
def _splash() -> Shapes:
    yield revolved(((4.4, 0.6), (3.4, 0.6)), "white", 10)


SHIP = Model(lambda: _boat("gold"))
PARROTS = flock("red", "red", "#ffd52b")
LIGHT = from_hex("#fff6b8")


def _landmark(site: Site, seconds: float) -> Iterator[Instance]:
    yield site.draw(_lighthouse)
    yield site.draw(SHIP, *orbit(seconds / 30 - 2.4, 115, 0), scale=2.6)
    yield glare(site, (0, 87.5, 12), 44, LIGHT)
    angle = seconds * 0.45 + 1.2
    size = scaled((24, 130, 24), site.scale)
    for heading in (angle, angle + pi):
        at = site.to_world(polar(heading, 68, 87.5))
        rotation = combine(site.rotation, turn(degrees(heading), 90))
        yield Instance(
            _beam, at, size, LIGHT, rotation, side=_fading, glow=1.0, alpha=0.75, layer=Layer.LIGHT
        )


def _leaping_dolphins(site: Site, seconds: float) -> Iterator[Instance]:
    since = seconds % (LEAP_SECONDS + DIVE_SECONDS)
    share = since / LEAP_SECONDS
    spread = since - LEAP_SECONDS  # of the splash
    if share < 1:
        at, heading = orbit(seconds * 0.4, 19, 30 * share * (1 - share) - 2.5)
        yield site.draw(_dolphins, at, combine(heading, turn(pitch=55 - 110 * share)), scale=1.4)
    elif spread < 0.8:
        at, _ = orbit((seconds - spread) * 0.4, 19, 0)
        yield site.draw(_splash, at, stretch=(0.5 + spread, 1, 0.5 + spread))


PLACE = Biome(_plot, _island, _skyline, _landmark, PARROTS, 42, animals=_leaping_dolphins)
