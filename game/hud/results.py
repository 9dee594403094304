"""How a run is going and how it ended: a time trial's clock, and what every finish panel holds."""

from typing import NamedTuple

from engine.ui.widgets import Action, Anchor, Box, Button, Text, Widget
from game.courses.course import Course
from game.hud.laps import lap_splits
from game.hud.theme import (
    GREEN,
    NAVY,
    PILL,
    PRIMARY,
    RED,
    YELLOW,
    button,
    centred,
    clock,
    column,
    dialog,
    heading,
    in_rows,
    muted,
    row,
)
from game.i18n import N_, tr, tr_n
from game.sim.laps import lap_ticks
from game.sim.physics import TICK_SECONDS
from game.sim.state import State

BUTTON_WIDTH = 152
SPLIT_TICKS = 240  # how long a split stays on the screen


class Outcome(NamedTuple):
    """The contents of a finish panel."""

    result: Widget
    choices: dict[str, Action]  # by button id
    has_next: bool  # whether the first choice is the thing to do, and not playing again

    def buttons(self, *own: Button) -> Widget:
        """The HUD's own buttons and the choices, three to a row."""
        every = [button(id_, action, width=BUTTON_WIDTH) for id_, action in self.choices.items()]
        if self.has_next:
            first = next(iter(self.choices.items()))
            every[:1] = button(*first, PRIMARY, BUTTON_WIDTH), *own
        else:
            every[:0] = own
        return centred(*in_rows(every, 2 if len(every) == 4 else 3, 8), gap=8)


def result_card(course: Course, state: State, to_beat: int | None, *lines: Widget | None) -> Box:
    """A finished run's time, its lead over `to_beat`, its falls, coins and laps, and then these lines."""
    ticks = state.race_ticks
    time = row(heading(tr("Time {time}", time=clock(ticks)), 28), lead(ticks, to_beat, 20), gap=12)
    splits = lap_splits(lap_ticks(state))
    return centred(time, muted(tally_of(course, state), 16), splits, *lines, gap=3, pad=(24, 10), skin=PILL)


def untimed_card(course: Course, state: State, *lines: Widget | None) -> Box:
    """The same for an assisted run, which has no time and whose falls nobody counts."""
    coins = muted(_coins(state), 16) if course.coins and state.progress.coins else None
    return centred(heading(tr("Well done!"), 28, YELLOW), coins, *lines, gap=3, pad=(24, 10), skin=PILL)


def verdict(is_new_best: bool, best: int | None) -> Text:
    """How a run that counts compares with the player's best time before it."""
    if is_new_best:
        return heading(tr("New best!"), 20, YELLOW)
    return muted(tr("Not your best") if best is None else tr("Your best is {time}", time=clock(best)))


def game_over(restart: Action, again_id: str, leave: Action) -> Anchor:
    """The panel for a run that its game mode has ended short of the finish."""
    again = button(again_id or "Play again", restart, PRIMARY, text=tr("Play again"))
    return dialog(heading(tr("Game over"), 34), row(again, button(N_("All games"), leave), gap=8), gap=12)


def tally_of(course: Course, state: State) -> str:
    """A run's falls and coins, such as "2 falls · 5 coins"."""
    falls = tr_n("{count} fall", "{count} falls", state.progress.respawns)
    return " · ".join([falls, _coins(state)] if course.coins else [falls])


def _coins(state: State) -> str:
    return tr_n("{count} coin", "{count} coins", len(state.progress.coins))


def timer(state: State, counts: bool, to_beat: int | None, split: tuple[int, int | None] | None) -> Anchor:
    """The clock. `split` is the player's time at the latest checkpoint, and the rival's."""
    ticks = state.race_ticks
    is_lap_start = state.progress.lap > 1 and state.progress.checkpoint == 1
    note: Widget | None = None
    if not counts:
        note = muted(tr("Practice"))
    elif split and ticks - split[0] < SPLIT_TICKS and is_lap_start:
        note = lead(*split, 17)  # the lap's own notice has the time
    elif split and ticks - split[0] < SPLIT_TICKS:
        # Translators: the time on reaching a checkpoint, in a time trial. Keep it short.
        note = row(muted(tr("Split {time}", time=clock(split[0]))), lead(*split, 17), gap=8)
    elif to_beat is not None:
        note = muted(tr("To beat: {time}", time=clock(to_beat)))
    # From a fixed left edge, or the digits would jiggle as their widths change.
    digits = column(heading(clock(ticks), 32), width=132 if ticks < 36_000 else 176)
    return Anchor(centred(digits, note, pad=(10, 7), skin=NAVY, width=196), 0.5, 0)


def lead(mine: int, theirs: int | None, size: float) -> Text | None:
    """The seconds by which one time is behind another, in red, or ahead of it, in green."""
    if theirs is None or theirs == mine:
        return None
    return heading(f"{(mine - theirs) * TICK_SECONDS:+.2f}", size, RED if mine > theirs else GREEN)
