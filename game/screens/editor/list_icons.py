"""The small pictures in the list of pieces. Each differs from its opposite in shape, not only in colour."""

from functools import lru_cache

from engine.color import Rgba, rgba
from engine.ui.sprites import Arc, Polygon
from engine.ui.widgets import Icon
from game.editor.marks import Mark
from game.hud.theme import WHITE, YELLOW, rectangle
from game.palette import rgb

SIDE = 17
QUIET = rgba("#aab7de")
DARK = rgba("#101a3c")

ALMOND: Polygon = (
    (0, 0.5),
    (0.2, 0.28),
    (0.5, 0.19),
    (0.8, 0.28),
    (1, 0.5),
    (0.8, 0.72),
    (0.5, 0.81),
    (0.2, 0.72),
)
IRIS = Arc((0.09, 0.22), (0, 1))
SLASH: Polygon = (0.86, 0.03), (0.97, 0.14), (0.14, 0.97), (0.03, 0.86)
SLASH_EDGE: Polygon = (0.8, 0), (1, 0.2), (0.2, 1), (0, 0.8)
SHACKLE = Arc((0.17, 0.29), (-0.25, 0.25))
OPEN_SHACKLE = (
    rectangle(0.56, 0.08, 0.66, 0.55),
    rectangle(0.56, 0.06, 1, 0.16),
    rectangle(0.9, 0.08, 1, 0.38),
)
HALF = rectangle(0.1, 0.88, 0.9, 1), WHITE  # the bar under a mark that only some of a branch has


def _eye(color: Rgba, struck: bool) -> Icon:
    slash = ((SLASH_EDGE, DARK), (SLASH, color)) if struck else ()
    return Icon(((ALMOND, color), (IRIS, DARK), *slash), SIDE)


def _padlock(color: Rgba, shut: bool) -> Icon:
    if shut:
        body = (rectangle(0.12, 0.48, 0.88, 0.98), color), (rectangle(0.44, 0.62, 0.56, 0.84), DARK)
        return Icon(((SHACKLE, color), *body), SIDE)
    body = (rectangle(0.06, 0.5, 0.72, 0.92), color), (rectangle(0.16, 0.6, 0.62, 0.82), DARK)
    return Icon((*((bar, color) for bar in OPEN_SHACKLE), *body), SIDE)


@lru_cache
def mark_icon(mark: Mark, on: bool, partly: bool = False) -> Icon:
    """An eye, which is struck through if `on`, or a padlock, which is then shut."""
    icon = (_eye if mark == "hidden" else _padlock)(YELLOW if on or partly else QUIET, on)
    return icon._replace(polygons=(*icon.polygons, HALF)) if partly else icon


def swatch(color: str, stacked: bool) -> Icon:
    """A square of a colour, or for a group or a prefab's copy, two that overlap."""
    fill = *rgb(color), 1.0
    squares = [(0.3, 0.06, 0.94, 0.7), (0.06, 0.3, 0.7, 0.94)] if stacked else [(0.12, 0.12, 0.88, 0.88)]
    shapes: list[tuple[Polygon, Rgba]] = []
    for left, top, right, bottom in squares:
        shapes.append((rectangle(left, top, right, bottom), WHITE if stacked else QUIET))
        shapes.append((rectangle(left + 0.07, top + 0.07, right - 0.07, bottom - 0.07), fill))
    return Icon(tuple(shapes), 15)
