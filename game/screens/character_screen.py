"""A screen whose picture is the player's character, dressed as they are, standing somewhere."""

from functools import cached_property

from engine.camera import Camera
from engine.scene import Instance, Scene
from game.courses.course import Course
from game.hud.theme import NARROW_ASPECT
from game.screens.screen import Frame, ScreenReport
from game.screens.session import SessionScreen
from game.sim.state import Body, State
from game.sim.step import start
from game.view.course_view import CourseView
from game.view.run_view import RunView
from game.view.showcase import island, island_camera

CHEER_TICKS = 50
FACING_CAMERA = 190.0


class CharacterScreen(SessionScreen):
    """By default the character stands on the picker's island. Subclasses change the place and the camera."""

    _cheer_until = 0

    @cached_property
    def view(self) -> RunView:
        """The scene's view. It is built when first shown, so that starting in a game skips it."""
        course = self.backdrop()
        view = RunView(CourseView(course, is_backdrop=True), self.session.choices.avatar, start(course))
        view.actor.face(FACING_CAMERA)
        return view

    @property
    def state(self) -> State:
        return self.view.actor.state

    def report(self) -> ScreenReport:
        return ScreenReport(self.view.course, self.state, self.view.rig.yaw)

    def backdrop(self) -> Course:
        """The course on which the character stands."""
        return island()

    def camera(self, tick: float, aspect: float) -> Camera:
        return island_camera(tick, aspect, aspect > NARROW_ASPECT)

    def apply_outfit(self) -> None:
        """Give the character its costume, hat and trail for this frame."""
        choices = self.session.choices
        self.view.actor.character = choices.character(self.view.course.plan)
        self.view.outfit = choices.outfit

    def next_body(self) -> Body:
        """Where the character is after this tick."""
        return self.state.body

    def cheer(self) -> None:
        self._cheer_until = self.state.tick + CHEER_TICKS

    def other_figures(self, frame: Frame) -> list[Instance]:
        """Whoever else is in the picture."""
        return []

    def animation_tick(self, frame: Frame) -> float:
        """The time that moves the camera and the figures. With reduced motion it stands still."""
        return 0.0 if frame.reduced_motion else self.state.tick + frame.blend

    def scene(self, frame: Frame) -> Scene:
        self.apply_outfit()
        camera = self.camera(self.animation_tick(frame), frame.aspect)
        scene = self.view.scene_from(camera, frame.blend, frame.aspect, frame.reduced_motion)
        return scene._replace(instances=[*scene.instances, *self.other_figures(frame)])

    def tick(self) -> None:
        state = self.state._replace(tick=self.state.tick + 1, body=self.next_body())
        self.view.pose(
            state.with_progress(finish_tick=0 if state.tick < self._cheer_until else None), FACING_CAMERA
        )
