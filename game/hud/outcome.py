"""What every finish panel holds, whichever HUD frames it: the result, and the ways on."""

from collections.abc import Callable
from typing import NamedTuple

from engine.ui.widgets import Anchor, Text, Widget
from game.courses.course import Course
from game.hud.theme import MIST, PILL, PRIMARY, YELLOW, button, clock, column, dialog, heading, in_rows, row
from game.hud.timer import lead, tally_of
from game.sim.state import State

BUTTON_WIDTH = 136


class Outcome(NamedTuple):
    counts: bool  # or it was practice
    new_best: bool
    best: int | None  # the player's own time, before this run
    rival: int | None  # the time of the ghost that was raced
    ways_on: dict[str, Callable[[], object]]  # by label
    awards: tuple[Widget, ...] = ()
    leads_on: bool = False  # whether the first way on is the thing to do, and not playing again
    way_to_count: str = "restart"
    why_practice: str = ""  # if the player did not choose it

    def result(self, course: Course, state: State) -> Widget:
        ticks = state.race_ticks
        to_beat = self.best if self.rival is None else self.rival
        time = row(
            heading(f"Time {clock(ticks)}", 28), *lead(ticks, to_beat if self.counts else None, 20), gap=12
        )
        if not self.counts:
            verdict = Text(f"Practice: {self.way_to_count} for a time that counts", 15, MIST)
        elif self.new_best:
            verdict = heading("New best!", 20, YELLOW)
        else:
            verdict = Text(
                "Not your best" if self.best is None else f"Your best is {clock(self.best)}", 15, MIST
            )
        tally = Text(tally_of(course, state), 16, MIST)
        why = [Text(self.why_practice, 15, YELLOW)] if self.why_practice else []
        lines = time, tally, *why, verdict, *self.awards
        return column(*lines, gap=3, pad=(24, 10), skin=PILL, align="centre")

    def buttons(self, *first: Widget) -> Widget:
        """The HUD's own buttons, and then the ways on, three to a row."""
        ways = [button(label, action, width=BUTTON_WIDTH) for label, action in self.ways_on.items()]
        every = [*first, *ways]
        if self.leads_on:
            label, action = next(iter(self.ways_on.items()))
            every = [button(label, action, PRIMARY, BUTTON_WIDTH), *first, *ways[1:]]
        return column(*in_rows(every, 2 if len(every) == 4 else 3, 8), gap=8, align="centre")


def game_over(restart: Callable[[], object], again_id: str, leave: Callable[[], object]) -> Anchor:
    """The panel for a run that its game mode has ended short of the finish."""
    again = button(again_id or "Play again", restart, PRIMARY, text="Play again")
    return dialog(heading("Game over", 34), row(again, button("All games", leave), gap=8), gap=12)
