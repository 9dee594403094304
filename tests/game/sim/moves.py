"""Small courses, and runs on them, for the tests of abilities and of the pieces that move the player."""

from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.pieces import KINDS
from game.sim.command import steer
from game.sim.step import start, step

ALL = "double_jump", "wall_jump", "dive"
AHEAD = steer(0, -1)


def piece(kind, *position, **fields):
    return KINDS[kind](position=position, **fields)


def course(*pieces, floor=200, **fields):
    """The pieces after a square floor, whose top is at 0. The player starts in the middle of it."""
    ground = piece("platform", 0, -0.5, 0, size=(floor, 1, floor))
    return FixedCourse(Plan(pieces=(ground, *pieces), **fields))


class Play:
    """A run that keeps its commands, its states and its events."""

    def __init__(self, course):
        self.course = course
        self.commands = []
        self.states = [start(course)]
        self.events = []

    @property
    def state(self):
        return self.states[-1]

    @property
    def position(self):
        return self.state.body.position

    @property
    def kinds(self):
        return [event.kind for event in self.events]

    @property
    def peak(self):
        return max(state.body.position[1] for state in self.states)

    def hold(self, command, ticks=1):
        """`command` may be a function of the state."""
        for _ in range(ticks):
            self.commands.append(command(self.state) if callable(command) else command)
            state, events = step(self.course, self.state, self.commands[-1])
            self.states.append(state)
            self.events += events
        return self

    def until(self, command, is_done, most_ticks=1200):
        for _ in range(most_ticks):
            if is_done(self.hold(command).state):
                return self
        raise AssertionError(f"It never happened, and the body is at {self.position}.")

    def jump(self, command=AHEAD):
        return self.hold(command._replace(jump=True))

    def dive(self, command=AHEAD):
        return self.hold(command._replace(dive=True))

    def rise(self, command=AHEAD):
        return self.until(command, lambda state: state.body.velocity[1] <= 0)

    def land(self, command=AHEAD):
        return self.until(command, lambda state: state.body.ground is not None)
