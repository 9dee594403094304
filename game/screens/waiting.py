"""A panel that stands in front of a run while the solver looks for a way."""

from dataclasses import dataclass

from engine.ui.widgets import Anchor
from game.hud.theme import button, dialog, heading
from game.i18n import N_, tr
from game.screens.menu import Menu
from game.screens.screen import Activity
from game.solver.work import Work, run_for


@dataclass(eq=False)
class Waiting(Menu):
    """It closes when its job is done. Closing it sooner drops the job.

    No button has the focus at first, so a jump that is pressed meanwhile cancels nothing.
    """

    job: Work[object]

    activity = Activity.ANIMATED

    def work(self, seconds: float) -> None:
        if run_for(self.job, seconds):
            self.back()

    def content(self) -> Anchor:
        return dialog(heading(tr("Looking for a way"), 26), button(N_("Cancel"), self.back), gap=14)
