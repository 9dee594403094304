"""What a run shows under any HUD: the ring of a held key, and the countdowns of timed buttons."""

from functools import cache
from math import ceil

from engine.color import rgba
from engine.geometry import mix
from engine.ui.sprites import Arc
from engine.ui.widgets import Anchor, Icon
from game.courses.course import Course
from game.hud.theme import SOLID_NAVY, WHITE, YELLOW, bar, column, heading, navy_panel, row
from game.i18n import N_, tr
from game.sim.physics import TICKS_PER_SECOND
from game.sim.signals import countdowns
from game.sim.state import State
from game.view.legend import Legend
from game.view.symbols import SYMBOLS

MOST_COUNTDOWNS = 3
SYMBOL_SIDE = 32
RING_SIDE = 46
RING_RADII = 0.35, 0.49
TRACK = rgba("#ffffff", 0.25)
REWIND = (
    (((0.27, 0.5), (0.48, 0.35), (0.48, 0.65)), WHITE),
    (((0.47, 0.5), (0.68, 0.35), (0.68, 0.65)), WHITE),
)
FADE_TICKS = 15
HOLD_PROMPTS = {
    # Translators: to go back to the last checkpoint. {key} is the name of a key or a button.
    "respawn": N_("Hold {key} to respawn"),
    "restart": N_("Hold {key} to restart"),
}


def hold_ring(key: str, action: str, share: float, reminder_ticks: int) -> Anchor:
    """The ring, `share` full. It fades as `reminder_ticks` run out, and is low, clear of the next landing."""
    arcs = [(Arc(RING_RADII, (0.0, 1.0)), TRACK)]
    if share:
        arcs.append((Arc(RING_RADII, (0.0, share)), YELLOW))
    ring = Icon((*arcs, *REWIND), RING_SIDE)
    words = row(heading(tr(HOLD_PROMPTS[action], key=key), 20), pad=(12, 0))
    opacity = min(reminder_ticks / FADE_TICKS, 1.0)
    return Anchor(
        row(ring, words, pad=(7, 7), skin=SOLID_NAVY._replace(radius=30), opacity=opacity), 0.5, 0.92
    )


def countdown_anchors(course: Course, legend: Legend, state: State) -> list[Anchor]:
    """A panel with a symbol, the seconds and a bar for each, or nothing if none is running."""
    rows = []
    for left in countdowns(course, state)[: 0 if state.finished else MOST_COUNTDOWNS]:
        badge = legend.signals[left.signal]
        color = (*mix(badge.color, WHITE[:3], 0.15), 1.0)
        tenths = ceil(left.ticks * 10 / TICKS_PER_SECOND)
        seconds = column(heading(f"{tenths / 10:.1f}" if tenths < 600 else f"{tenths // 10}", 22), width=54)
        time_left = bar(round(left.ticks / left.total_ticks, 2), 112, color)
        rows.append(row(symbol_icon(badge.symbol), seconds, time_left, gap=6))
    return [Anchor(navy_panel(*rows, pad=(12, 6)), 0.5, 0)] if rows else []


@cache
def symbol_icon(symbol: str) -> Icon:
    outlines = (tuple((0.5 + x, 0.5 - y) for x, y in reversed(outline)) for outline in SYMBOLS[symbol])
    coat = tuple((outline, WHITE) for outline in outlines)
    return Icon(coat * 2, SYMBOL_SIDE)  # one coat would leave seams where the outlines meet
