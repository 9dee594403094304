"""One attempt at a course: its state and its recording."""

from game.courses.course import Course
from game.play.game_modes import SOLO, GameMode
from game.replay.recorder import Recorder
from game.replay.replay import Replay
from game.sim.command import IDLE, Command
from game.sim.state import DEATHS, Event, State
from game.sim.step import start, step


class Run:
    """A course, played under a game mode."""

    def __init__(self, course: Course, mode: GameMode = SOLO) -> None:
        self.course = course
        self.mode = mode
        self.state = start(course)
        self.last_ground = self.state.body.position  # where the player last stood
        self.recorder = Recorder(course, self.state) if mode.records_replay else None
        self.is_unbroken = True  # whether play alone has led to its state, at full speed
        self.is_assisted = False  # whether it has been slowed, or has skipped a stage or gone back one
        self._idle_until = 0  # the tick until which the latest death keeps the player idle

    @property
    def counts(self) -> bool:
        """Whether it is a whole, unbroken run that could set a best time."""
        return self.recorder is not None and not self.recorder.full

    @property
    def is_over(self) -> bool:
        """Whether it has ended, at the finish or otherwise."""
        return self.state.finished or self.mode.is_over(self.state)

    def replay(self, character: str) -> Replay | None:
        """The run so far, or None if it is practice or assisted."""
        return self.recorder.replay(character) if self.recorder and self.counts else None

    def advance(self, command: Command) -> list[Event]:
        """Play one tick. The command is ignored just after a death, if the mode says so."""
        if not self.state.finished and self.mode.is_over(self.state):  # or it could drift on to the finish
            self.state = self.state._replace(tick=self.state.tick + 1).with_body(velocity=(0.0, 0.0, 0.0))
            return []
        if self.state.tick < self._idle_until:
            command = IDLE
        self.state, events = step(self.course, self.state, command)
        if self.state.supported:
            self.last_ground = self.state.body.position
        if self.recorder:
            self.recorder.add(command, self.state, events)
        if events and any(event.kind in DEATHS for event in events):
            self._idle_until = self.state.tick + self.mode.death_ticks
        return events

    def practise_from(self, state: State) -> None:
        """Carry on from a state that play did not lead to, so that the run no longer counts."""
        self.state = state
        self.recorder = None
        self.is_unbroken = False

    def assist(self, state: State) -> None:
        """Carry on from this state with help. The run can finish, but sets no best and has no replay."""
        self.practise_from(state)
        self.is_assisted = True
