"""One attempt at a course: its state and its recording."""

from game.courses.course import Course
from game.play.game_modes import SOLO, GameMode
from game.play.reload import migrate_state
from game.play.resume_point import ResumePoint
from game.replay.recorder import Recorder
from game.sim.command import IDLE, Command
from game.sim.safe_respawn import respawned
from game.sim.state import DEATHS, Event
from game.sim.step import start, step


class Run:
    """A course, played under a game mode."""

    def __init__(self, course: Course, mode: GameMode = SOLO) -> None:
        self.course = course
        self.mode = mode
        self.state = start(course)
        self.recorder = Recorder(course, self.state) if mode.records_replay else None
        self._idle_until = 0  # the tick at which the latest death has been paid for

    @property
    def counts(self) -> bool:
        """Whether it is a whole, unbroken run that could set a best time."""
        return self.recorder is not None and not self.recorder.full

    @property
    def is_over(self) -> bool:
        """Whether it has ended, at the finish or otherwise."""
        return self.state.finished or self.mode.is_over(self.state)

    def advance(self, command: Command) -> list[Event]:
        """Play one tick. The command is ignored just after a death, and once the run is lost."""
        is_lost = self.is_over and not self.state.finished
        if is_lost or self.state.tick < self._idle_until:
            command = IDLE
        self.state, events = step(self.course, self.state, command)
        if self.recorder:
            self.recorder.add(command, self.state, events)
        if events and any(event.kind in DEATHS for event in events):
            self._idle_until = self.state.tick + self.mode.death_ticks
        return events

    def skip_to(self, stage: ResumePoint) -> None:
        """Begin further on, for practice."""
        there = self.state.with_progress(checkpoint=stage.number, pad=stage.pad, kept=stage.buttons)
        self.state = respawned(self.course, there)
        self.recorder = None

    def reopen(self) -> None:
        """Play on after the finish, for practice."""
        self.state = self.state.with_progress(finish_tick=None)
        self.recorder = None

    def move_to(self, course: Course) -> None:
        """Carry on in an edited course, from the same spot, for practice."""
        self.state = migrate_state(self.state, self.course, course)
        self.course = course
        self.recorder = None
