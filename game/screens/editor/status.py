"""The panel at the bottom: the verdict, the list of problems, and the time slider."""

from collections.abc import Callable
from math import ceil

from engine.color import rgba
from engine.ui.interface import Interface
from engine.ui.widgets import Box, Button, Call, Skin, Text, Widget
from game.courses.design import Design
from game.courses.origins import as_written
from game.editor.messages import editor_text
from game.editor.problems import ProblemFocus, problem_focus
from game.editor.validation import Validation
from game.hud.theme import GREEN, MIST, RED, YELLOW, clock, column, heading, row
from game.i18n import tr
from game.screens.editor.widgets import PANEL, chip, slider, width_of
from game.sim.physics import TICK_SECONDS, TICKS_PER_SECOND

COLORS = {"beatable": GREEN, "stuck": RED, "broken": RED}  # any other outcome is yellow
PROBLEM = Skin(rgba("#ffffff", 0.1), 7)
LIST_HEIGHT = 96
# The least and the most time that the slider covers.
SHORTEST_TICKS = 10 * TICKS_PER_SECOND
LONGEST_TICKS = 120 * TICKS_PER_SECOND


class Timeline:
    """The tick at which moving pieces are shown, and the slider that sets it."""

    def __init__(self) -> None:
        self.tick = 0
        self.running = False
        self._span = SHORTEST_TICKS

    def advance(self) -> None:
        """Move on by a tick, if the animation is running."""
        self.tick = (self.tick + self.running) % (self._span + 1)

    def row(self, cycle_ticks: int, width: float) -> Widget:
        """The slider and its button. It covers a whole number of cycles, up to its limit."""
        self._span = min(ceil(SHORTEST_TICKS / cycle_ticks) * cycle_ticks, LONGEST_TICKS)
        # Translators: starts and stops the moving pieces.
        text = tr("Stop") if self.running else tr("Animate")
        run = chip("Run time", self.toggle, tr("Shows what moves. Space"), text, self.running)
        seconds = tr("{seconds} s", seconds=format(self.tick * TICK_SECONDS, ".1f"))
        return row(
            run,
            slider("Time", self.tick / self._span, self._slide, width - max(width_of(run) + 68, 140)),
            Text(seconds, 13, MIST),
            gap=8,
        )

    def toggle(self) -> None:
        """Start the animation, or stop it and go back to tick 0."""
        if self.running:
            self.tick = 0
        self.running = not self.running

    def _slide(self, share: float) -> None:
        self.tick = round(share * self._span)
        self.running = False


def status(
    ui: Interface,
    validation: Validation,
    design: Design,
    show: Callable[[ProblemFocus], object],
    width: float,
    *more: Widget,
) -> Widget:
    """The panel, with `more` rows under it. A click on a problem calls `show`."""
    verdict = validation.solver.verdict
    color = COLORS.get(verdict.outcome, YELLOW)
    light = Box(skin=Skin(color, 6), width=12, height=12)
    lines: list[Widget] = [row(light, heading(verdict.text, 16, color), gap=8)]
    if validation.maker_win:
        proved = heading(
            tr("Proved: you cleared it in {time}", time=clock(validation.maker_win.end.race_ticks)), 16, GREEN
        )
        # Translators: the solver is the program that looks for a way to win the course.
        lines = [proved, Text(tr("The solver: {verdict}", verdict=verdict.text), 14, MIST)]
    texts = (editor_text(as_written(problem, design)) for problem in verdict.problems)
    problems = [
        Button(
            f"Problem {number}",
            column(Text(text, 13, most_lines=4), pad=(8, 4), skin=PROBLEM, width=width - 32),
            Call(show, problem_focus(problem)),
            focusable=False,
            tip=tr("Click to go there."),
        )
        for number, (problem, text) in enumerate(zip(verdict.problems, texts, strict=True), 1)
    ]
    if problems:
        lines.append(ui.scroll("problems", column(*problems, gap=3), LIST_HEIGHT))
    return column(*lines, *more, gap=5, pad=(10, 7), skin=PANEL, width=width)
