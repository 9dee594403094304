"""The panel at the bottom: the verdict, the list of problems, and the time slider."""

from collections.abc import Callable

from engine.color import rgba
from engine.ui.interface import Interface
from engine.ui.widgets import Box, Button, Call, Skin, Text, Widget
from game.editor.problems import Culprits, culprits, editor_text
from game.editor.proof import Proof
from game.hud.theme import GREEN, MIST, RED, YELLOW, clock, column, heading, row
from game.screens.editor.parts import PANEL, chip, slider
from game.sim.physics import TICK_SECONDS, TICKS_PER_SECOND

COLORS = {
    "looking": YELLOW,
    "beatable": GREEN,
    "respawns": YELLOW,
    "stuck": RED,
    "broken": RED,
    "unfinished": YELLOW,
}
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
        self.tick = (self.tick + self.running) % (self._span + 1)

    def row(self, cycle_ticks: int, width: float) -> Widget:
        cycles = -(-SHORTEST_TICKS // cycle_ticks)
        self._span = min(cycles * cycle_ticks, LONGEST_TICKS)
        return row(
            chip(
                "Run time",
                self.toggle,
                self.running,
                "Stop" if self.running else "Animate",
                "Shows what moves. Space",
            ),
            slider("Time", self.tick / self._span, self._slide, width - 140),
            Text(f"{self.tick * TICK_SECONDS:.1f} s", 13, MIST),
            gap=8,
        )

    def toggle(self) -> None:
        """Start the animation, or stop it and go back to tick 0."""
        if self.running:
            self.tick = 0
        self.running = not self.running

    def _slide(self, share: float | None) -> None:
        if share is not None:
            self.tick = round(share * self._span)
            self.running = False


def status(
    ui: Interface, proof: Proof, show: Callable[[Culprits], object], width: float, *more: Widget
) -> Widget:
    """The panel, with `more` rows under it. A click on a problem calls `show`."""
    verdict = proof.solver.verdict
    light = Box(skin=Skin(COLORS[verdict.outcome], 6), width=12, height=12)
    lines: list[Widget] = [row(light, heading(verdict.headline, 16, COLORS[verdict.outcome]), gap=8)]
    if proof.cleared:
        proved = heading(f"Proved: you cleared it in {clock(proof.cleared.end.race_ticks)}", 16, GREEN)
        lines = [proved, Text(f"The solver: {verdict.headline}", 14, MIST)]
    problems = [
        Button(
            f"Problem {number}",
            column(Text(editor_text(problem), 13, most_lines=4), pad=(8, 4), skin=PROBLEM, width=width - 32),
            Call(show, culprits(problem)),
            focusable=False,
            tip="Click to go there.",
        )
        for number, problem in enumerate(verdict.problems, 1)
    ]
    lines += [ui.scroll("problems", column(*problems, gap=3), LIST_HEIGHT)] if problems else []
    return column(*lines, *more, gap=5, pad=(10, 7), skin=PANEL, width=width)
