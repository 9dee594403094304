"""A screen whose picture is the player's character, dressed as they are, standing somewhere."""

from functools import cached_property

from engine.camera import Camera
from engine.scene import Scene
from game.courses.course import Course
from game.hud.theme import NARROW_ASPECT
from game.screens.screen import Frame, Screen, ScreenReport
from game.screens.session import Session
from game.sim.state import Body, State
from game.sim.step import start
from game.view.course_view import CourseView
from game.view.run_view import RunView
from game.view.showcase import island, island_camera

CHEER_TICKS = 50
FACING_US = 190.0


class Showroom(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._cheer_until = 0

    @cached_property
    def view(self) -> RunView:
        """Built when first shown, so that starting straight into a game does not pay for it."""
        course = self.setting()
        view = RunView(CourseView(course), self.session.choices.avatar, start(course))
        view.actor.face(FACING_US)
        return view

    @property
    def state(self) -> State:
        return self.view.actor.state

    def report(self) -> ScreenReport:
        return ScreenReport(self.view.course, self.state, self.view.rig.yaw)

    def setting(self) -> Course:
        return island()

    def camera(self, tick: float, aspect: float) -> Camera:
        return island_camera(tick, aspect, aspect > NARROW_ASPECT)

    def dress(self) -> None:
        choices = self.session.choices
        self.view.actor.character = choices.character(self.view.course.plan)
        self.view.outfit = choices.outfit

    def next_body(self) -> Body:
        """Where the character is after this tick."""
        return self.state.body

    def cheer(self) -> None:
        self._cheer_until = self.state.tick + CHEER_TICKS

    def scene(self, frame: Frame) -> Scene:
        self.dress()
        camera = self.camera(0.0 if frame.reduced_motion else self.state.tick + frame.blend, frame.aspect)
        return self.view.scene_from(camera, frame.blend, frame.aspect, frame.reduced_motion)

    def tick(self) -> None:
        state = self.state._replace(tick=self.state.tick + 1, body=self.next_body())
        self.view.pose(
            state.with_progress(finish_tick=0 if state.tick < self._cheer_until else None), FACING_US
        )

    def back(self) -> None:
        self.session.screens.go_back()
