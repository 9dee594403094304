"""A time trial's clock and splits. A run that does not count is practice."""

from engine.ui.widgets import Anchor, Text, Widget
from game.courses.course import Course
from game.hud.theme import GREEN, MIST, NAVY, RED, clock, column, counted, heading, row
from game.sim.physics import TICK_SECONDS
from game.sim.state import State

SPLIT_TICKS = 240  # how long a split stays on the screen


def tally_of(course: Course, state: State) -> str:
    coins = [counted(len(state.progress.coins), "coin")] if course.coins else []
    return " · ".join([counted(state.progress.respawns, "fall"), *coins])


def timer(ticks: int, counts: bool, to_beat: int | None, split: tuple[int, int | None] | None) -> Anchor:
    """`split` is the player's time at the latest checkpoint, and the rival's."""
    lines = list[Widget]()
    if not counts:
        lines.append(Text("Practice", 15, MIST))
    elif split and ticks - split[0] < SPLIT_TICKS:
        lines.append(row(Text(f"Split {clock(split[0])}", 15, MIST), *lead(*split, 17), gap=8))
    elif to_beat is not None:
        lines.append(Text(f"To beat: {clock(to_beat)}", 15, MIST))
    # From a fixed left edge, or the digits would jiggle as their widths change.
    digits = column(heading(clock(ticks), 32), width=132 if ticks < 36_000 else 176)
    return Anchor(column(digits, *lines, pad=(10, 7), skin=NAVY, width=196, align="centre"), 0.5, 0)


def lead(mine: int, theirs: int | None, size: float) -> list[Text]:
    if theirs is None or theirs == mine:
        return []
    return [heading(f"{(mine - theirs) * TICK_SECONDS:+.2f}", size, RED if mine > theirs else GREEN)]
