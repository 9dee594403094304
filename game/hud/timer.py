"""A time trial's clock and splits. A run that does not count is practice."""

from engine.ui.widgets import Anchor, Text, Widget
from game.courses.course import Course
from game.hud.theme import GREEN, NAVY, RED, centred, clock, column, counted, heading, muted, row
from game.sim.physics import TICK_SECONDS
from game.sim.state import State

SPLIT_TICKS = 240  # how long a split stays on the screen


def tally_of(course: Course, state: State) -> str:
    """A run's falls and coins, such as "2 falls · 5 coins"."""
    coins = [counted(len(state.progress.coins), "coin")] if course.coins else []
    return " · ".join([counted(state.progress.respawns, "fall"), *coins])


def timer(ticks: int, counts: bool, to_beat: int | None, split: tuple[int, int | None] | None) -> Anchor:
    """The clock. `split` is the player's time at the latest checkpoint, and the rival's."""
    note: Widget | None = None
    if not counts:
        note = muted("Practice")
    elif split and ticks - split[0] < SPLIT_TICKS:
        note = row(muted(f"Split {clock(split[0])}"), lead(*split, 17), gap=8)
    elif to_beat is not None:
        note = muted(f"To beat: {clock(to_beat)}")
    # From a fixed left edge, or the digits would jiggle as their widths change.
    digits = column(heading(clock(ticks), 32), width=132 if ticks < 36_000 else 176)
    return Anchor(centred(digits, note, pad=(10, 7), skin=NAVY, width=196), 0.5, 0)


def lead(mine: int, theirs: int | None, size: float) -> Text | None:
    """The seconds by which one time is behind another, in red, or ahead of it, in green."""
    if theirs is None or theirs == mine:
        return None
    return heading(f"{(mine - theirs) * TICK_SECONDS:+.2f}", size, RED if mine > theirs else GREEN)
