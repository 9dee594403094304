"""The ring that fills while a key or button is held, and the words that say which."""

from typing import Protocol

from engine.color import rgba
from engine.ui.sprites import Arc
from engine.ui.widgets import Anchor, Icon, Text
from game.hud.theme import SOLID_NAVY, WHITE, YELLOW, row

RING_SIDE = 46
RING_RADII = 0.35, 0.49
TRACK = rgba("#ffffff", 0.25)
REWIND = (
    (((0.27, 0.5), (0.48, 0.35), (0.48, 0.65)), WHITE),
    (((0.47, 0.5), (0.68, 0.35), (0.68, 0.65)), WHITE),
)
FADE_TICKS = 15


class Holding(Protocol):
    """What the ring shows of a hold."""

    @property
    def action(self) -> str: ...
    @property
    def share(self) -> float: ...
    @property
    def reminder_ticks(self) -> int: ...


def hold_ring(label: str, hold: Holding) -> Anchor:
    """It is low in the picture, clear of the next landing."""
    arcs = [(Arc(RING_RADII, (0.0, 1.0)), TRACK)]
    if hold.share:
        arcs.append((Arc(RING_RADII, (0.0, hold.share)), YELLOW))
    ring = Icon((*arcs, *REWIND), RING_SIDE)
    words = Text(f"Hold {label} to {hold.action}", 20, face="heading", most_lines=2)
    skin = SOLID_NAVY._replace(radius=30)
    opacity = min(hold.reminder_ticks / FADE_TICKS, 1.0)
    return Anchor(row(ring, row(words, pad=(12, 0)), pad=(7, 7), skin=skin, opacity=opacity), 0.5, 0.92)
