"""A player: controls, a run, and the camera that watches it."""

from collections.abc import Callable

from game.courses.course import Course
from game.input.controls import Controls
from game.input.hold import Discard, Hold
from game.play.progress_at_risk import ProgressAtRisk
from game.play.run import Run
from game.sim.command import Command, steer
from game.sim.state import Event, EventKind, State
from game.view.camera_rig import CameraRig
from game.view.course_view import CourseView
from game.view.run_view import RunView


class Player:
    run: Run
    view: RunView  # it holds the camera
    hold: Hold | None  # of a respawn or a restart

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

    def needs_hold(self, action: Discard) -> bool:
        return self._stake.is_high(action)

    def begin_hold(self, action: Discard) -> None:
        self.hold = Hold(action, self.controls)

    def cancel_hold(self) -> None:
        self.hold = None

    def tick_hold(self) -> Discard | None:
        """Returns the action, in the one tick in which its hold is complete."""
        hold = self.hold
        if not hold:
            return None
        hold.tick()
        if hold.is_complete or not hold.reminder_ticks:
            self.hold = None
        return hold.action if hold.is_complete else None

    def command(self) -> Command:
        """What they do this tick. The camera decides which way is forward."""
        right, forward, jump = self.controls.take()
        respawn = self._respawning
        self._respawning = False
        if right or forward or jump or respawn:
            self.spectating = False
            self.view.watch_ghost(False)
        if self.bot:
            return self.bot(self.run.state)
        return steer(*self.view.rig.to_world(right, forward), jump, respawn)

    def advance(self, command: Command) -> list[Event]:
        events = self.advance_run(command)
        self.view.follow(self.run.state, events)
        return events

    def advance_run(self, command: Command) -> list[Event]:
        """Without the view. A hold ends with the run, and one for a respawn when a death brings that."""
        events = self.run.advance(command)
        self._stake.follow(command, events)
        is_back = any(event.kind is EventKind.RESPAWN for event in events)
        if self.run.state.finished or (is_back and self.hold and self.hold.action == "respawn"):
            self.cancel_hold()
        return events

    def _look_as(self, old: CameraRig) -> None:
        self.view.rig.pitch = old.pitch
        self.view.rig.distance = old.distance
        self.view.cut(self.run.state)

    def _begin(self, run: Run, course_view: CourseView, character: str) -> None:
        self.run = run
        self.view = RunView(course_view, character, run.state)
        self.spectating = False  # whether the camera is lent to a ghost, until they next move
        self._respawning = False
        self._stake = ProgressAtRisk(run)
        self.hold = None
