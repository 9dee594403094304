"""Players for tests, and small courses to put them on. Everything goes through the real `step`."""

from collections.abc import Callable

from engine.geometry import length
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.pieces.platform import Platform
from game.sim.collision import overlaps
from game.sim.command import IDLE, Command, steer
from game.sim.state import Body, EventKind, State
from game.sim.step import start, step

FLOOR = Platform(position=(0.0, -0.5, 0.0), size=(400.0, 1.0, 400.0))  # its top is at 0
EAST, WEST, NORTH, SOUTH = steer(1, 0), steer(-1, 0), steer(0, -1), steer(0, 1)  # +X, -X, -Z, +Z
JUMP = Command(jump=True)
RESPAWN = Command(respawn=True)


class Trace:
    """A run on a course that remembers every state and event."""

    def __init__(self, course, state: State | None = None):
        self.course, self.states, self.events = course, [state or start(course)], []

    @classmethod
    def among(cls, *pieces, body: Body | None = None, **plan) -> "Trace":
        """On a course of just these pieces, from its spawn or else as the given body."""
        return cls(FixedCourse(Plan(pieces=pieces, **plan)), body and State(0, body))

    def play(self, command: Command | Callable[[State], Command] = IDLE, ticks: int = 1) -> "Trace":
        """Hold a command, or follow a player. The body must never end a tick inside a solid."""
        for _ in range(ticks):
            state, events = step(
                self.course, self.state, command(self.state) if callable(command) else command
            )
            self.states.append(state)
            self.events += events
            for index, piece in self.course.under(state).near(state.body.position):
                solid = piece.solid_at(state.tick, state.timer(index))
                assert not (solid and overlaps(solid, state.body.position)), f"{state} is inside {piece}"
        return self

    def until(self, done: Callable[["Trace"], object], command=IDLE, most_ticks: int = 600) -> "Trace":
        for _ in range(most_ticks):
            if done(self.play(command)):
                return self
        raise AssertionError(f"still waiting after {most_ticks} ticks, at {self.state}")

    def until_event(self, kind: EventKind, command=IDLE, most_ticks: int = 600) -> "Trace":
        before = self.count(kind)
        return self.until(lambda run: run.count(kind) > before, command, most_ticks)

    def count(self, kind: EventKind) -> int:
        return sum(event.kind is kind for event in self.events)

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def body(self) -> Body:
        return self.state.body

    @property
    def position(self):
        return self.body.position

    @property
    def speed(self) -> float:
        return length(self.body.velocity[0], self.body.velocity[2])

    @property
    def peak(self) -> float:
        return max(state.body.position[1] for state in self.states)
