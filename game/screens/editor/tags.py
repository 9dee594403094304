"""The labels that stand among the pieces."""

from collections.abc import Iterable

from engine.color import Rgb
from engine.geometry import Vec2
from engine.ui.widgets import Anchor, Skin, Text
from game.hud.theme import column
from game.screens.editor.widgets import text_width

TEXT_SIZE = 14
PAD = 8, 2
HEIGHT = 22
CLEARANCE = 18  # between a label and the middle of a knob


def tag(text: str, color: Rgb, x: float, y: float) -> Anchor:
    """A label that stands on a point, given in shares of the window."""
    words = Text(text, TEXT_SIZE, face="heading", most_lines=1)
    return Anchor(column(words, pad=PAD, skin=Skin((*color, 0.95), 10)), x, y, tag=True)


def clear_of(knobs: Iterable[Vec2], text: str, pixel: Vec2, scale: float) -> float:
    """The nearest x to a pixel's at which a label stands and covers none of the knobs' pixels."""
    x, y = pixel
    reach = (text_width(text, TEXT_SIZE, "heading") / 2 + PAD[0] + CLEARANCE) * scale
    level = [at for at, height in knobs if -CLEARANCE < (y - height) / scale < HEIGHT + CLEARANCE]
    places = x, *(at + side * (reach + 1) for at in level for side in (-1, 1))
    free = (place for place in places if all(abs(place - at) > reach for at in level))
    return min(free, key=lambda place: abs(place - x))
