"""How long each timed button has left."""

from math import ceil

from engine.ui.widgets import Anchor
from game.courses.course import Course
from game.hud.theme import NAVY, bar, column, heading, row
from game.sim.physics import TICKS_PER_SECOND
from game.sim.signals import countdowns
from game.sim.state import State

MOST_SHOWN = 3


def countdown_anchors(course: Course, state: State) -> list[Anchor]:
    """A panel with a row of seconds and a bar for each, or nothing if none is running."""
    rows = []
    for left in countdowns(course, state)[: 0 if state.finished else MOST_SHOWN]:
        color = (*course.piece(left.button).tint(0.15), 1.0)
        tenths = ceil(left.ticks * 10 / TICKS_PER_SECOND)
        seconds = column(heading(f"{tenths / 10:.1f}" if tenths < 600 else f"{tenths // 10}", 22), width=54)
        rows.append(row(seconds, bar(round(left.ticks / left.whole_ticks, 2), 112, color), gap=6))
    return [Anchor(column(*rows, pad=(12, 6), skin=NAVY), 0.5, 0)] if rows else []
