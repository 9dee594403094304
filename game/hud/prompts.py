"""What a run shows under any HUD: the ring of a held key, and the clocks of timed and delayed buttons."""

from functools import cache
from math import ceil

from engine.color import rgba
from engine.geometry import mix
from engine.ui.sprites import Arc
from engine.ui.widgets import Anchor, Box, Icon
from game.courses.course import Course
from game.hud.theme import SOLID_NAVY, WHITE, YELLOW, bar, caption, column, heading, navy_panel, row
from game.i18n import N_, tr, tr_in
from game.pieces.power_symbols import Outline
from game.sim.physics import TICKS_PER_SECOND
from game.sim.signals import Countdown, countdowns, waiting_buttons
from game.sim.state import State
from game.view.legend import Badge, Legend
from game.view.symbols import SYMBOLS

MOST_COUNTDOWNS = 3
SYMBOL_SIDE = 32
WAIT_LETTER_WIDTH = 12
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
    """A panel with a row for each signal that will soon go off or come on, or nothing if there is none."""
    if state.finished:
        return []
    rows = [_countdown_row(legend.signals[left.signal], left) for left in countdowns(course, state)]
    rows += [_wait_row(legend.signals[signal], ticks) for signal, ticks in _waits(course, state).items()]
    return [Anchor(navy_panel(*rows[:MOST_COUNTDOWNS], pad=(12, 6)), 0.5, 0)] if rows else []


def seconds_left(ticks: int) -> str:
    """Rounded up, and in tenths if it is under a minute."""
    tenths = ceil(ticks * 10 / TICKS_PER_SECOND)
    return f"{tenths / 10:.1f}" if tenths < 600 else f"{tenths // 10}"


def _countdown_row(badge: Badge, left: Countdown) -> Box:
    color = (*mix(badge.color, WHITE[:3], 0.15), 1.0)
    seconds = column(heading(seconds_left(left.ticks), 22), width=54)
    time_left = bar(round(left.ticks / left.total_ticks, 2), 112, color)
    return row(symbol_icon(badge.symbol), seconds, time_left, gap=6)


def _wait_row(badge: Badge, ticks: int) -> Box:
    """It has no bar, so that it is not taken for time that is running out."""
    # Translators: The seconds until a door opens or a bridge appears, such as "in 2.5". Very short.
    words = tr_in("delay", "in {seconds}", seconds=seconds_left(ticks))
    steady_width = WAIT_LETTER_WIDTH * len(words)
    return row(symbol_icon(badge.symbol), column(caption(words, 22), width=steady_width), gap=6)


def _waits(course: Course, state: State) -> dict[str, int]:
    """The ticks until each signal that a delay holds back comes on, the soonest first."""
    buttons = ((course.piece(index), pressed) for index, pressed in waiting_buttons(course, state))
    waits = dict[str, int]()
    for due, signal in sorted((pressed + button.delay_ticks, button.turns_on) for button, pressed in buttons):
        waits.setdefault(signal, due - state.tick)
    return waits


@cache
def symbol_icon(symbol: str) -> Icon:
    return outline_icon(SYMBOLS[symbol], SYMBOL_SIDE)


def outline_icon(outlines: tuple[Outline, ...], side: float) -> Icon:
    """A symbol's shapes, in white."""
    polygons = (tuple((0.5 + x, 0.5 - y) for x, y in reversed(outline)) for outline in outlines)
    coat = tuple((polygon, WHITE) for polygon in polygons)
    return Icon(coat * 2, side)  # one coat would leave seams where the outlines meet
