"""The symbols that stand for signals and teleporters, and the badge on which each is shown.

No symbol looks like another one turned round, since a floor is seen from every side.
"""

from functools import cache, partial
from itertools import pairwise
from math import cos, sin, tau

from engine import meshes
from engine.color import Rgba, rgba
from engine.tilted import UP
from game.pieces.power_symbols import Outline

PLATE = rgba("#17213f")
INK = rgba("#ffffff")
DONE_PLATE = rgba("#12a53f")
PLATE_RADIUS = 0.46  # the rim outside it takes the button's colour


def _circle(radius: float, sides: int = 16, x: float = 0.0, y: float = 0.0) -> Outline:
    return tuple((x - radius * sin(tau * n / sides), y + radius * cos(tau * n / sides)) for n in range(sides))


def _rectangle(half_width: float, low: float, high: float) -> Outline:
    return (-half_width, low), (half_width, low), (half_width, high), (-half_width, high)


def _strip(outer: Outline, inner: Outline) -> tuple[Outline, ...]:
    """What lies between two anticlockwise curves."""
    steps = zip(pairwise(outer), pairwise(inner), strict=True)
    return tuple(tuple(dict.fromkeys((a, b, d, c))) for (a, b), (c, d) in steps)  # the curves may meet


def _ring(outer_radius: float, inner_radius: float) -> tuple[Outline, ...]:
    outer, inner = _circle(outer_radius), _circle(inner_radius)
    return _strip(outer + outer[:1], inner + inner[:1])


def _star() -> tuple[Outline, ...]:
    tips, corners = _circle(0.42, 5), _circle(0.19, 10)
    return tuple(((0.0, 0.0), corners[2 * n - 1], tip, corners[2 * n + 1]) for n, tip in enumerate(tips))


def _moon() -> tuple[Outline, ...]:
    outer = _circle(0.37)[:9]
    tips = (0.22, 0.29), (0.22, -0.29)
    inner = tuple((0.1 + x * 0.52, y * 0.7) for x, y in outer)
    return _strip((tips[0], *outer, tips[1]), (tips[0], *inner, tips[1]))


SYMBOLS: dict[str, tuple[Outline, ...]] = {
    "triangle": (_circle(0.42, 3),),
    "ring": _ring(0.36, 0.19),
    "plus": (_rectangle(0.37, -0.1, 0.1), _rectangle(0.1, -0.37, 0.37)),
    "square": (_rectangle(0.26, -0.26, 0.26),),
    "moon": _moon(),
    "star": _star(),
    "bars": (_rectangle(0.3, -0.26, -0.08), _rectangle(0.3, 0.08, 0.26)),
    "bolt": (((0.12, 0.42), (-0.27, -0.07), (0.04, -0.07)), ((-0.12, -0.42), (0.27, 0.07), (-0.04, 0.07))),
    "hourglass": (((0.0, -0.05), (0.27, 0.3), (-0.27, 0.3)), ((0.0, 0.05), (-0.27, -0.3), (0.27, -0.3))),
    "heart": (
        _circle(0.19, x=-0.19, y=0.11),
        _circle(0.19, x=0.19, y=0.11),
        ((-0.34, 0.0), (-0.2, -0.18), (0.0, -0.34), (0.2, -0.18), (0.34, 0.0), (0.0, 0.1)),
    ),
}
TICK: tuple[Outline, ...] = (
    ((-0.35, 0.0), (-0.09, -0.28), (-0.09, -0.05), (-0.24, 0.11)),
    ((-0.09, -0.28), (0.36, 0.15), (0.25, 0.27), (-0.09, -0.05)),
)


@cache
def badge_mesh(symbol: str) -> meshes.Mesh:
    """A white symbol on a dark disc that faces up, with its top towards -Z. It can be read on any colour."""
    return partial(_badge, SYMBOLS[symbol], PLATE)


def done_badge() -> meshes.Geometry:
    """A tick, in the place of a symbol whose signal is on."""
    return _badge(TICK, DONE_PLATE)


def _badge(outlines: tuple[Outline, ...], plate_color: Rgba) -> meshes.Geometry:
    def face(outline: Outline, height: float, dye: Rgba) -> meshes.Polygon:
        return [vertex._replace(dye=dye) for vertex in meshes.flat(UP, [(x, height, -y) for x, y in outline])]

    rim = [face(outline, 0.0, (0.0, 0.0, 0.0, 0.0)) for outline in _ring(0.5, PLATE_RADIUS)]
    ink = [face(outline, 0.5, INK) for outline in outlines]
    return meshes.build([*ink, *rim, face(_circle(PLATE_RADIUS), 0.0, plate_color)])
