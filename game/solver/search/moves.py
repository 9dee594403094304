"""Playing a move through the real simulation, and the simplest kind of move."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from math import dist, hypot

from engine.geometry import Vec2, Vec3
from game.courses.course import Course
from game.sim.attempt import attempt
from game.sim.command import FULL_TILT, IDLE, Command, steer
from game.sim.physics import TICK_SECONDS
from game.sim.state import DEATHS, Event, EventKind, State
from game.sim.step import step

Move = Callable[[State], Command | None]  # gives each tick's command, and None when it is over
Mark = Callable[[float], Vec2]  # where to go, at each tick

FOOTHOLDS = EventKind.STEP_ON, EventKind.GRAB
BRAKING_TICKS = 5


def play(course: Course, state: State, move: Move) -> Iterator[tuple[Command, State, list[Event]]]:
    """Each tick of a move. A death is its last."""
    while (command := move(state)) is not None:
        state, events = (step if state.body.waited_ticks else attempt)(course, state, command)
        yield command, state, events
        if events and is_fatal(events):
            return


def is_fatal(events: list[Event]) -> bool:
    return any(event.kind in DEATHS for event in events)


def foothold(events: list[Event], before: int | None) -> int | None:
    """The piece that was last stood on or held."""
    return next((event.piece for event in events if event.kind in FOOTHOLDS), before)


@dataclass(slots=True)
class Dash:
    """Straight towards a mark, with one jump at the most. With no mark, it stands still."""

    mark: Mark | None
    speed: float  # the player's
    end_tick: int
    jump_tick: int = -1
    edge_ticks: int = 0  # off an edge, it jumps when this much coyote time is left; 0 to drop
    stops: bool = False  # at the mark. Otherwise the move is over there.

    def __call__(self, state: State) -> Command | None:
        tick = state.tick
        body = state.body
        if tick >= self.end_tick:
            return None
        jump = tick == self.jump_tick or (0 < body.coyote_ticks == self.edge_ticks and not state.supported)
        if self.mark is None:
            return Command(jump=True) if jump else IDLE
        (x, z) = self.mark(tick)
        stride = self.speed * TICK_SECONDS
        dx, dz = x - body.position[0], z - body.position[2]
        if self.stops:
            return steer(dx / (stride * BRAKING_TICKS), dz / (stride * BRAKING_TICKS), jump)
        return steer(dx / stride, dz / stride, jump) if hypot(dx, dz) > 2 * stride else None


def riding(course: Course, state: State, point: Vec3 | None = None) -> Mark:
    """A point, by default the player's, that goes along with the piece that they stand on or hold."""
    point = point or state.body.position
    index = state.support
    if index is None or not (piece := course.under(state).piece(index)).pace:
        return lambda _: point[::2]
    local = piece.frame(state.tick).local_point(point)
    return lambda tick: piece.frame(tick).point(local)[::2]


def after(tick: int, move: Move) -> Move:
    return lambda state: IDLE if state.tick < tick else move(state)


def retrace(states: Sequence[State], commands: Sequence[Command], speed: float) -> Move:
    """The same commands from a slightly different start, corrected towards the line that they took."""
    script = zip(states, commands, strict=False)
    pull = 1 / (speed * TICK_SECONDS * 2 * BRAKING_TICKS)

    def move(state: State) -> Command | None:
        if (then := next(script, None)) is None:
            return commands[-1]._replace(jump=False) if next(encore, None) else None
        (x, _, z) = then[0].body.position
        (now_x, _, now_z) = state.body.position
        command = then[1]
        if state.body.drift != (0.0, 0.0) or dist((x, z), (now_x, now_z)) < 0.02:
            return command  # the floor has a say in where it goes
        return steer(
            command.x / FULL_TILT + (x - now_x) * pull,
            command.z / FULL_TILT + (z - now_z) * pull,
            command.jump,
        )

    encore = repeat(True, 2 * BRAKING_TICKS)
    return move
