"""The ring that fills while a key or button is held, and the words that say which."""

from engine.color import rgba
from engine.ui.sprites import Arc
from engine.ui.widgets import Anchor, Icon
from game.hud.theme import SOLID_NAVY, WHITE, YELLOW, heading, row

RING_SIDE = 46
RING_RADII = 0.35, 0.49
TRACK = rgba("#ffffff", 0.25)
REWIND = (
    (((0.27, 0.5), (0.48, 0.35), (0.48, 0.65)), WHITE),
    (((0.47, 0.5), (0.68, 0.35), (0.68, 0.65)), WHITE),
)
FADE_TICKS = 15


def hold_ring(key: str, action: str, share: float, reminder_ticks: int) -> Anchor:
    """The ring, `share` full. It fades as `reminder_ticks` run out, and is low, clear of the next landing."""
    arcs = [(Arc(RING_RADII, (0.0, 1.0)), TRACK)]
    if share:
        arcs.append((Arc(RING_RADII, (0.0, share)), YELLOW))
    ring = Icon((*arcs, *REWIND), RING_SIDE)
    words = row(heading(f"Hold {key} to {action}", 20), pad=(12, 0))
    opacity = min(reminder_ticks / FADE_TICKS, 1.0)
    return Anchor(
        row(ring, words, pad=(7, 7), skin=SOLID_NAVY._replace(radius=30), opacity=opacity), 0.5, 0.92
    )
