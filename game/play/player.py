"""A player: controls, a run, and the camera that watches it."""

from collections.abc import Callable

from game.courses.course import Course
from game.input.controls import Controls
from game.input.hold import Hold, HoldAction
from game.play.progress_at_risk import ProgressAtRisk
from game.play.reload import migrate_state
from game.play.run import Run
from game.sim.abilities import has_power
from game.sim.command import IDLE, Command, steer
from game.sim.state import Event, EventKind, State
from game.view.characters import Costume
from game.view.course_view import CourseView
from game.view.run_view import RunView


class Player:
    """Turns what a person holds into commands, and plays them. It needs no window, sound or saves."""

    run: Run
    view: RunView  # it holds the camera
    hold: Hold | None  # of a respawn or a restart

    def __init__(
        self, controls: Controls, run: Run, character: str | Costume, course_view: CourseView | None = None
    ) -> None:
        """Players on one course can share its view."""
        self.controls = controls
        self.bot: Callable[[State], Command] | None = None  # plays instead of the controls
        self.guards_progress = True  # not in a time trial, where starting over in an instant is the point
        self._begin(run, course_view or CourseView(run.course), character)

    def restart(self, run: Run, character: str) -> None:
        """Take up another run of the same course."""
        old = self.view
        self._begin(run, old.course_view, character)
        self._copy_camera(old)

    def move_to(self, course: Course, character: str) -> None:
        """Carry on in an edited course, looking the same way."""
        old = self.view
        self.run.practise_from(migrate_state(self.run.state, old.course, course))
        self.run.course = course
        self.view = RunView(CourseView(course), character, self.run.state, old.death_stops_clock)
        if course.plan.camera == old.course.plan.camera:  # a maker who changed it wants to see the new one
            self._copy_camera(old)
        self.view.actor.face(old.actor.pose.yaw)
        self.view.rig.yaw = old.rig.yaw

    def respawn(self) -> None:
        """Go back to the checkpoint in the next tick, unless the run is over for good."""
        run = self.run
        if run.state.finished and run.mode.can_play_on:
            run.practise_from(run.state.with_progress(finish_tick=None))
        self._respawning = not run.is_over

    def place(self, state: State, events: list[Event]) -> None:
        """Put the player in a state that an assist has led to, and show these events there."""
        self.run.assist(state)
        self.run.last_ground = state.body.position
        self.spectating = False
        self.view.watch_ghost(False)
        self.view.cut(state)
        self.view.follow(state, events)
        self._respawning = False
        self._at_risk.follow(IDLE, [Event(EventKind.RESPAWN, state.body.position)])
        self.hold = None

    @property
    def can_dive(self) -> bool:
        return has_power(self.run.course, self.run.state, "dive")

    def needs_hold(self, action: HoldAction) -> bool:
        """Whether the action would throw away so much that its key must be held."""
        return self.guards_progress and self._at_risk.is_high(action)

    def ask_for(self, action: HoldAction) -> bool:
        """Returns whether the action may happen at once. If not, its hold begins."""
        if self.needs_hold(action):
            self.hold = Hold(action, self.controls)
            return False
        return True

    def cancel_hold(self) -> None:
        self.hold = None

    def tick_hold(self) -> HoldAction | None:
        """Move any hold on. Returns its action, in the one tick in which it is complete."""
        hold = self.hold
        if not hold:
            return None
        hold.tick()
        if hold.is_complete or not hold.reminder_ticks:
            self.hold = None
        return hold.action if hold.is_complete else None

    def command(self) -> Command:
        """The player's command for this tick. The camera decides which way is forward."""
        right, forward, jump, dive = self.controls.take()
        dive &= "dive" in self.run.course.powers
        respawn = self._respawning
        self._respawning = False
        if right or forward or jump or dive or respawn:
            self.spectating = False
            self.view.watch_ghost(False)
        if self.bot:
            return self.bot(self.run.state)
        return steer(*self.view.rig.to_world(right, forward), jump, respawn, dive)

    def advance(self, command: Command) -> list[Event]:
        """Play one tick. A hold ends with the run, and a hold for a respawn ends with a death."""
        events = self.run.advance(command)
        self.view.follow(self.run.state, events)
        self._at_risk.follow(command, events)
        respawned = any(event.kind is EventKind.RESPAWN for event in events)
        if self.run.is_over or (respawned and self.hold and self.hold.action == "respawn"):
            self.hold = None
        return events

    def _copy_camera(self, old: RunView) -> None:
        self.view.rig.pitch = old.rig.pitch
        self.view.rig.distance = old.rig.distance
        self.view.cut(self.run.state)

    def _begin(self, run: Run, course_view: CourseView, character: str | Costume) -> None:
        self.run = run
        self.view = RunView(course_view, character, run.state, death_stops_clock=not run.mode.death_ticks)
        self.spectating = False  # whether the camera is lent to a ghost, until they next move
        self._respawning = False
        self._at_risk = ProgressAtRisk(run)
        self.hold = None
