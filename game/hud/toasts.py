"""Messages at the top of the screen."""

from functools import lru_cache

from engine.color import Rgba, rgba
from engine.ui.widgets import Anchor, Box, Skin, Text
from game.hud.theme import NAVY, PILL, RIM, caption, centred, column, ink_on

TOAST_TICKS = 150
TICKS_A_LETTER = 3
WIDTH = 460
SHORT_LETTERS = 48  # a short message is only as wide as its words
GHOST_COLOR = rgba("#4a1470", 0.85)
MISTAKE = Skin(rgba("#8f1426", 0.92), 14, RIM, 1, 10)


def note(text: str, skin: Skin = NAVY, room: float = WIDTH) -> Anchor:
    """A message in a panel at the top of the window, no wider than `room`."""
    width = room if len(text) > SHORT_LETTERS * room / WIDTH else 0
    return Anchor(centred(Text(text, 16, centred=True), pad=(16, 10), skin=skin, width=width), 0.5, 0)


def name_tag(name: str, x: float, y: float, color: Rgba = GHOST_COLOR) -> Anchor:
    """A name over a point of the window."""
    return Anchor(_tag(name[:32], color), x, y, tag=True)


@lru_cache(maxsize=64)
def _tag(name: str, color: Rgba) -> Box:
    words = caption(name, 14, ink_on(color))
    return column(words, pad=(9, 3), skin=PILL._replace(fill=color))


class Toasts:
    """The latest two messages, each for as long as it takes to read."""

    def __init__(self) -> None:
        self.showing: dict[str, int] = {}  # the ticks that each has left

    def say(self, message: str) -> None:
        recent = [(text, ticks) for text, ticks in self.showing.items() if text != message][-1:]
        self.showing = dict([*recent, (message, TOAST_TICKS + TICKS_A_LETTER * len(message))])

    def tick(self) -> None:
        self.showing = {text: ticks - 1 for text, ticks in self.showing.items() if ticks > 1}
