"""Frostworks: snowy peaks, firs and lit villages round a clock tower, with an airship, geese and snow."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, sin, tau

from engine.geometry import add
from engine.meshes import Geometry
from engine.model import Model, joined, put
from engine.rotation import combine, turn
from engine.scene import Instance
from game.courses.rng import Rng
from game.palette import rgb
from game.pieces.shapes import ORIGIN, Paint, Shapes, ball, box, faceted, gable, leaf, revolved, ring
from game.pieces.things import LAMPLIGHT, gear
from game.view.places.biome import Biome, Site
from game.view.places.models import crag, flock, orbit, polar, pool, rotated, scatter, skyline, weather

SNOW = "white", 0.9
DRIFT = "white", 0.3
ROCK = "#3c4080", 0.65
WALLS = "#c8544a", "#e0a050", "#4f7fc0"
BRICK = "#b0564e"
BRASS = "#ffc845"
COPPER = "#2fae9e"
QUARTERS = (-25, -25), (25, -25), (25, 25), (-25, 25)  # their middles, in a plot
CLOCK_AT = 0, 68, 12.6


def _fir() -> Geometry:
    return joined(
        revolved(((3, 0.4), (1.2, 5)), "#1c7068", 5),
        revolved(((2.2, 4), (1, 6.8)), "#25857a", 5),
        revolved(((1.3, 6.4), (0, 9.5)), SNOW, 5),
    )


def _house(paint: Paint) -> Geometry:
    window = leaf(LAMPLIGHT, (-1, 1.2, 0), (1, 1.2, 0), (1, 3, 0), (-1, 3, 0), shine=1.0)
    windows = ring(2, put(window, (0, 0, 3.7)), put(window, (2.95, 0, 0), (1.9, 1, 1), turn(90)))
    return joined(box((0, 2, 0), (5.5, 4, 7), paint), gable((0, 5.6, 0), (7, 3.4, 8), SNOW), windows)


def _plot(rng: Rng, number: int) -> Shapes:
    wood, drift, clearing, snowfield = (
        (x + rng.between(-6, 6), 0, z + rng.between(-6, 6)) for x, z in QUARTERS
    )
    yield from scatter(rng, _fir(), 6, wood, 15)
    yield put(revolved(((21, 0), (12, 3.6), (0, 5)), DRIFT, 9), drift, (1, 1, 0.7))
    yield pool((snowfield[0], 0.1, snowfield[2]), 19, ("white", 0.16))
    yield from scatter(rng, _fir(), 2, snowfield, 16)
    x, _, z = clearing
    if number % 2:
        yield pool((x, 0.15, z), 19, (LAMPLIGHT, 0.2), shine=1.0)
        for house, paint in enumerate(WALLS):
            yield put(_house(paint), add(clearing, polar(house * 2.1, 11)), 1, turn(house * 120))
    else:
        yield pool((x, 0.15, z), 19, DRIFT)
        yield pool((x, 0.4, z), 16, ("#6fdcf5", 0.6))


def _peak(rng: Rng) -> Geometry:
    return crag(rng, ((54, 0), (37, 17), (21, 40), (0, 72)), (("white", 0.15), ROCK, SNOW))


def _mountain(rng: Rng, number: int) -> Shapes:
    yield put(_peak(rng), ORIGIN, (1, 0.8 + 0.15 * number, 1))
    yield put(_peak(rng), (28, 0, 18), 0.55)


@Model
def _skyline() -> Shapes:
    rng = Rng("peaks")
    outline = ((135, 0), (58, 68), (0, 125))
    return skyline([crag(rng, outline, (ROCK, ("white", 0.8))) for _ in range(4)], 34)


@Model
def _tower() -> Shapes:
    rng = Rng("town")
    yield revolved(((85, 0), (62, 9), (34, 15), (0, 16)), ("white", 0.55), 12)
    yield box((0, 21, 0), (25, 14, 25), "#77709c")
    yield box((0, 42, 0), (19, 30, 19), BRICK, shine=0.4)
    yield box((0, 68, 0), (24, 24, 24), BRICK, shine=0.4)
    for y, wide in (28.5, 27), (55.5, 26), (80.5, 27):
        yield box((0, y, 0), (wide, 1.8, wide), SNOW)
    yield rotated(faceted(((17, 81), (7, 90), (0, 104)), COPPER, 4, shine=0.4), 45)
    yield ball((0, 104, 0), 3.4, BRASS, 5, 0.6)
    face = joined(
        revolved(((11, 0), (0, 0)), BRASS, 16, shine=0.7),
        revolved(((9.6, 0.5), (0, 0.5)), "#fff3c4", 16, shine=1.0),
        ring(12, box((0, 0.8, 8), (0.8, 0.4, 2), "dark")),
    )
    windows = [box((x, y, 9.6), (2.4, 6, 0.8), LAMPLIGHT, shine=1.0) for x in (-4, 4) for y in (36, 47)]
    yield ring(4, *windows, put(revolved(((2.4, 81), (0, 91)), COPPER, 4), (11, 0, 11)))
    yield put(face, CLOCK_AT, 1.0, turn(pitch=90))
    for house in range(11):
        radius, height = ((34, 14), (56, 9))[house % 2]
        at = polar(tau * house / 11, radius, height)
        yield put(_house(WALLS[house % 3]), at, rng.between(1.8, 2.4), turn(rng.between(0, 90)))
    yield ring(9, put(_fir(), (0, 3, 74), 2.0))


@Model
def _clock_hand() -> Shapes:
    yield leaf("#20203a", (0, -2, 0), (1.1, 0.5, 0), (0, 9, 0), (-1.1, 0.5, 0), shine=1.0)


@Model
def _airship() -> Shapes:
    hull = (0, -18), (4.2, -14), (6.2, -7), (6.5, 0), (5.7, 7), (3.6, 14), (0, 19)
    for band, ends in enumerate(pairwise(hull)):
        yield rotated(revolved(ends, ("#f0655a", "#fff0d0")[band % 2], shine=0.4), 0, 90)
    yield box((0, -8, 0), (4, 3.4, 12), "#6b4226")
    yield box((0, -7.8, 0), (4.6, 1.3, 9), LAMPLIGHT, shine=1.0)
    fin = leaf(BRASS, (0, 0, 8), (0, 8, 20), (0, -8, 20))
    yield fin
    yield rotated(fin, 0, 0, 90)


GEESE = flock("white", "#e8e0d8", "dark")


def _landmark(site: Site, seconds: float) -> Iterator[Instance]:
    yield site.draw(_tower)
    spindle = add(CLOCK_AT, (0, 0, 1.6))
    yield site.draw(_clock_hand, spindle, turn(roll=-60 - seconds * 12))
    yield site.draw(_clock_hand, spindle, turn(roll=55 - seconds), (1.3, 0.65, 1))
    for side in (-1, 1):
        cog = site.draw(gear, (side * 13, 42 + side * 4, 0), turn(roll=side * seconds * 15), scale=5.5)
        yield cog._replace(color=rgb(BRASS), rotation=combine(cog.rotation, turn(pitch=90)))
    yield site.draw(_airship, *orbit(seconds / 26 - 2.6, 125, 76))


FLAKE = [(0.065 * cos(tau * n / 5), 0.065 * sin(tau * n / 5)) for n in range(5)]
SNOWFALL = weather(900, FLAKE, ("white",), (0.5, -1.7, 0), 0.35, 0.0)
PLACE = Biome(_plot, _mountain, _skyline, _landmark, GEESE, 45, SNOWFALL)
