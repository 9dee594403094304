"""Offering back the work that the editor never saved."""

from pathlib import Path

from engine.ui.widgets import Action, Call
from game.i18n import N_, tr
from game.screens.question import Question
from game.screens.session import Session
from game.storage.unsaved import Unsaved, abandoned_work

SCAN_POLLS = 30  # between looks at the folder


class UnsavedOffer:
    """Asks once about each piece of work. What is put off is asked about again at Create."""

    def __init__(self, session: Session) -> None:
        self.waiting: list[Unsaved] = []
        self._session = session
        self._asked: set[Path] = set()
        self._polls = 0

    def poll(self) -> None:
        self._polls -= 1
        if self._polls > 0:
            return
        self._polls = SCAN_POLLS
        self.waiting = abandoned_work(self._session.folder)
        work = next((work for work in self.waiting if work.copy not in self._asked), None)
        if work:
            self._asked |= {each.copy for each in self.waiting}
            self._ask(work, {N_("Later"): None})

    def create(self) -> None:
        """Open the editor on a new course, but first offer any work that is waiting."""
        new_course = Call(self._session.edit, None)
        self.waiting = abandoned_work(self._session.folder)
        if self.waiting:
            self._ask(self.waiting[0], {N_("New course"): new_course})
        else:
            new_course()

    def _ask(self, work: Unsaved, otherwise: dict[str, Action | None]) -> None:
        answers = {
            N_("Restore"): Call(self._settle, Call(self._session.edit, work), work),
            N_("Discard"): Call(self._settle, work.discard, work),
            **otherwise,
        }
        text = tr("“{name}” has changes that were never saved.", name=work.name[:80])
        self._session.open(Question, tr("Unsaved changes"), text, answers)

    def _settle(self, action: Action, work: Unsaved) -> None:
        """Restore or discard this work, and then ask about any other."""
        self._session.attempt(action)
        self._asked = {work.copy}
        self._polls = 0
