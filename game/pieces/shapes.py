"""The coloured shapes that models are written in. With no colour, a shape takes its instance's.

A model is a function, decorated with `Model`, that yields shapes measured in metres.
"""

from collections.abc import Iterator
from functools import partial
from math import dist

from engine import meshes
from engine.color import Rgba
from engine.geometry import Vec2, Vec3, mix, subtract
from engine.meshes import Geometry, build
from engine.model import built, colored, facet, joined, lathe, put
from engine.rotation import UPRIGHT, Quat, pointing, turn
from game.palette import Color, rgb

Paint = Color | tuple[Color, float]  # a colour, or a colour and the share of it to mix into the instance's
Shapes = Iterator[Geometry]
OWN: Paint = ("white", 0.0)  # the instance's own colour
LIGHTER: Paint = ("white", 0.3)
DARKER: Paint = ("black", 0.22)
ORIGIN: Vec3 = (0.0, 0.0, 0.0)


def dye(paint: Paint) -> Rgba:
    """A paint as the vertex attribute: a colour, and the share of the instance's that it replaces."""
    color, share = (paint, 1.0) if isinstance(paint, str) else paint
    return (*rgb(color), share)


def painted(shape: Geometry, paint: Paint, shine: float = 0.0) -> Geometry:
    """A shape in one paint. `shine` is how much it glows, from 0 to 1."""
    return colored(shape, dye(paint), shine)


def box(at: Vec3, size: Vec3, paint: Paint = OWN, rotation: Quat = UPRIGHT, shine: float = 0.0) -> Geometry:
    return put(painted(built(meshes.box), paint, shine), at, size, rotation)


def ball(at: Vec3, size: Vec3 | float, paint: Paint = OWN, sides: int = 8, shine: float = 0.0) -> Geometry:
    return put(painted(built(meshes.ball, sides, sides // 2 + 1), paint, shine), at, size)


def revolved(
    outline: tuple[Vec2, ...], paint: Paint = OWN, sides: int = 8, smooth: bool = True, shine: float = 0.0
) -> Geometry:
    """An outline of radii and heights, from the bottom up, turned about the upright through the origin."""
    return painted(lathe(outline, sides, smooth), paint, shine)


faceted = partial(revolved, smooth=False)  # with flat faces and sharp edges


def limb(
    start: Vec3,
    end: Vec3,
    width: float,
    paint: Paint = OWN,
    taper: float = 1.0,
    sides: int = 5,
    shine: float = 0.0,
) -> Geometry:
    """A rod with open ends. At a taper of 0 it is a spike."""
    rod = revolved(((0.5, -0.5), (0.5 * taper, 0.5)), paint, sides, shine=shine)
    return put(rod, mix(start, end, 0.5), (width, dist(start, end), width), pointing(subtract(end, start)))


def leaf(paint: Paint, *corners: Vec3, shine: float = 0.0) -> Geometry:
    """A flat face that is seen from both sides."""
    return painted(build([facet(*corners), facet(*reversed(corners))]), paint, shine)


def gable(at: Vec3, size: Vec3, paint: Paint = OWN) -> Geometry:
    """A roof's prism, with its ridge along Z."""
    return put(painted(built(meshes.prism), paint), at, size)


def ring(count: int, *shapes: Geometry, start: float = 0.0) -> Geometry:
    """Copies of shapes, spread evenly round the upright through the origin."""
    shape = joined(*shapes)
    return joined(*(put(shape, ORIGIN, 1.0, turn(start + 360 * n / count)) for n in range(count)))


def pair(*shapes: Geometry) -> Geometry:
    """Shapes, and their mirror images across X."""
    shape = joined(*shapes)
    image = put(shape, ORIGIN, (-1.0, 1.0, 1.0))
    return joined(shape, Geometry(image.vertices, image.indices[:, ::-1]))
