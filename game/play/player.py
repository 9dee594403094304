"""A player: controls, a run, and the camera that watches it."""

from collections.abc import Callable

from game.courses.course import Course
from game.input.controls import Controls
from game.play.run import Run
from game.sim.command import Command, steer
from game.sim.state import Event, State
from game.view.camera_rig import CameraRig
from game.view.course_view import CourseView
from game.view.run_view import RunView


class Player:
    run: Run
    view: RunView  # it holds the camera

    def __init__(
        self, controls: Controls, run: Run, character: str, course_view: CourseView | None = None
    ) -> None:
        """Players on one course can share its view."""
        self.controls = controls
        self.bot: Callable[[State], Command] | None = None  # plays instead of the controls
        self._begin(run, course_view or CourseView(run.course), character)

    def restart(self, run: Run, character: str) -> None:
        """Take up another run of the same course."""
        old = self.view.rig
        self._begin(run, self.view.course_view, character)
        self._look_as(old)

    def move_to(self, course: Course, character: str) -> None:
        """Carry on in an edited course, looking the same way."""
        old = self.view
        self.run.move_to(course)
        self.view = RunView(CourseView(course), character, self.run.state)
        if course.plan.camera == old.course.plan.camera:  # a maker who changed it wants to see the new one
            self._look_as(old.rig)
        self.view.actor.face(old.actor.pose.yaw)
        self.view.rig.yaw = old.rig.yaw

    def respawn(self) -> None:
        """It happens in the next tick."""
        if self.run.state.finished:
            self.run.reopen()
        self._respawning = True

    def command(self) -> Command:
        """What they do this tick. The camera decides which way is forward."""
        right, forward, jump = self.controls.take()
        respawn, self._respawning = self._respawning, False
        if right or forward or jump or respawn:
            self.spectating = False
            self.view.watch_ghost(False)
        if self.bot:
            return self.bot(self.run.state)
        return steer(*self.view.rig.to_world(right, forward), jump, respawn)

    def advance(self, command: Command) -> list[Event]:
        events = self.run.advance(command)
        self.view.follow(self.run.state, events)
        return events

    def _look_as(self, old: CameraRig) -> None:
        self.view.rig.pitch, self.view.rig.distance = old.pitch, old.distance
        self.view.cut(self.run.state)

    def _begin(self, run: Run, course_view: CourseView, character: str) -> None:
        self.run, self.view = run, RunView(course_view, character, run.state)
        self.spectating = False  # whether the camera is lent to a ghost, until they next move
        self._respawning = False
