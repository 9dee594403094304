"""Trying the draft: the real game, which sets no bests and goes straight back to the editor."""

from engine.events import InputEvent, Key
from engine.geometry import Vec3
from engine.ui.widgets import Anchor
from game.courses.course import Course
from game.editor.validation import Validation
from game.hud.theme import PRIMARY, button
from game.i18n import tr
from game.play.game_modes import PLAYTEST, PRACTICE
from game.play.games import Game
from game.play.run import Run
from game.replay.replay import Replay
from game.screens.play import CHEER_TICKS, Play
from game.screens.screen import Frame
from game.screens.session import Session
from game.sim.state import State


class Playtest(Play):
    """A run of the draft. It gives the proof its trail, and any win that was played from the start."""

    def __init__(self, session: Session, course: Course, validation: Validation, first: State | None) -> None:
        """With a `first` state, the run begins there."""
        super().__init__(session, Game(course, mode=PLAYTEST))
        self._validation = validation
        self._from_start = first is None
        self._trail = list[Vec3]()
        self._win: Replay | None = None
        self.first_focus = None
        if first:
            run = Run(course, PRACTICE)
            run.state = first
            self.player.restart(run, session.choices.character(course.plan))
        self.begin()

    def tick(self) -> None:
        super().tick()
        if not self.state.finished:
            if self.state.progress.start_tick is not None:
                self._trail.append(self.state.body.position)
        elif not self._finished_within(CHEER_TICKS):
            self.back()
        elif self._from_start:
            self._win = self._win or self._solo.replay()

    def anchors(self, frame: Frame) -> list[Anchor]:
        stop = button("Back to editor", self.back, PRIMARY, text=tr("Back to editor (F5)"))
        return [*super().anchors(frame), Anchor(stop._replace(focusable=False), 0.5, 0)]

    def _end_panel(self) -> list[Anchor]:
        return []

    def intercept(self, event: InputEvent) -> bool:
        if event == Key("f5", True):
            self.back()
        return event == Key("f5", True)

    def back(self) -> None:
        self.session.screens.go_back()

    def pause(self) -> None:
        self.player.controls.ignore_held()

    def close(self) -> None:
        self.session.devices.mouse_locked = False
        self._validation.record_try(self._trail, self._win)
