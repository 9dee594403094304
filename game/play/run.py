"""One attempt at a course: its state and its recording."""

from game.courses.course import Course
from game.play.reload import carried_over
from game.play.resume_point import ResumePoint
from game.replay.recorder import Recorder
from game.sim.command import Command
from game.sim.safe_respawn import respawned
from game.sim.state import Event
from game.sim.step import start, step


class Run:
    def __init__(self, course: Course, recorded: bool = True) -> None:
        self.course = course
        self.state = start(course)
        self.recorder = Recorder(course, self.state) if recorded else None

    @property
    def counts(self) -> bool:
        """Whether it is a whole, unbroken run that could set a best time."""
        return self.recorder is not None and not self.recorder.full

    def advance(self, command: Command) -> list[Event]:
        self.state, events = step(self.course, self.state, command)
        if self.recorder:
            self.recorder.add(command, self.state, events)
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
        self.course, self.state, self.recorder = course, carried_over(self.state, self.course, course), None
