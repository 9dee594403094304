"""What a run shows under any HUD: the ring of a held key, and the countdowns of timed buttons."""

from math import ceil

from engine.color import rgba
from engine.ui.sprites import Arc
from engine.ui.widgets import Anchor, Icon
from game.courses.course import Course
from game.hud.theme import SOLID_NAVY, WHITE, YELLOW, bar, column, heading, navy_panel, row
from game.sim.physics import TICKS_PER_SECOND
from game.sim.signals import countdowns
from game.sim.state import State

MOST_COUNTDOWNS = 3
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


def countdown_anchors(course: Course, state: State) -> list[Anchor]:
    """A panel with a row of seconds and a bar for each, or nothing if none is running."""
    rows = []
    for left in countdowns(course, state)[: 0 if state.finished else MOST_COUNTDOWNS]:
        color = (*course.piece(left.button).tint(0.15), 1.0)
        tenths = ceil(left.ticks * 10 / TICKS_PER_SECOND)
        seconds = column(heading(f"{tenths / 10:.1f}" if tenths < 600 else f"{tenths // 10}", 22), width=54)
        rows.append(row(seconds, bar(round(left.ticks / left.total_ticks, 2), 112, color), gap=6))
    return [Anchor(navy_panel(*rows, pad=(12, 6)), 0.5, 0)] if rows else []
