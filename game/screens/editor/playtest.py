"""Trying the draft: the real game, which sets no bests and goes straight back to the editor."""

from collections.abc import Callable

from engine.events import InputEvent, Key
from engine.geometry import Vec3
from engine.ui.widgets import Anchor
from game.courses.course import Course
from game.hud.theme import PRIMARY, button
from game.play.game_modes import PLAYTEST, PRACTICE
from game.play.games import Game
from game.play.run import Run
from game.replay.replay import Replay
from game.screens.play import CHEER_TICKS, Play
from game.screens.screen import Frame
from game.screens.session import Session
from game.sim.state import State


class Playtest(Play):
    def __init__(
        self,
        session: Session,
        course: Course,
        report: Callable[[list[Vec3], Replay | None], None],
        first: State | None,
    ) -> None:
        """`report` gets the feet's place at each tick, and the run if it was won. It may begin at `first`."""
        super().__init__(session, Game(course, mode=PLAYTEST))
        self._on_close = report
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
            self._trail += [self.state.body.position] if self.state.progress.start_tick is not None else []
        elif not self._finished_within(CHEER_TICKS):
            self.back()
        else:
            self._win = self._win or self._solo.replay()

    def anchors(self, frame: Frame) -> list[Anchor]:
        stop = button("Back to editor", self.back, PRIMARY, text="Back to editor (F5)")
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
        self.player.controls.let_go()

    def close(self) -> None:
        self.session.devices.mouse_locked = False
        self._on_close(self._trail, self._win)
