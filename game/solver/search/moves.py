"""Plays a move through the real simulation, and holds the simplest kinds of move."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from math import dist, hypot

from engine.geometry import Vec2, Vec3
from game.courses.course import Course
from game.courses.rng import Rng
from game.sim.attempt import attempt
from game.sim.command import FULL_TILT, Command, steer
from game.sim.physics import TICK_SECONDS
from game.sim.state import DEATHS, Event, EventKind, State
from game.sim.step import step

Move = Callable[[State], Command | None]  # gives each tick's command, and None when it is over
Destination = Callable[[float], Vec2]  # where to go, at each tick

FOOTHOLDS = EventKind.STEP_ON, EventKind.GRAB
BRAKING_TICKS = 5


def play(course: Course, state: State, move: Move) -> Iterator[tuple[Command, State, list[Event]]]:
    """Each tick of a move. A death is its last."""
    while command := move(state):
        state, events = (step if state.body.waited_ticks else attempt)(course, state, command)
        yield command, state, events
        if events and is_fatal(events):
            return


def replay(course: Course, state: State, commands: Iterable[Command]) -> Iterator[tuple[State, list[Event]]]:
    """Each tick of a list of commands. It goes on through a death, as a player's run does."""
    for command in commands:
        state, events = step(course, state, command)
        yield state, events


def is_fatal(events: list[Event]) -> bool:
    """Whether a tick's events include a death."""
    return bool(events) and any(event.kind in DEATHS for event in events)


@dataclass(slots=True)
class Dash:
    """A move straight towards a destination, with some presses. With no destination, it stands still."""

    destination: Destination | None
    speed: float  # the player's
    end_tick: int
    jump_tick: int = -1
    edge_ticks: int = 0  # off an edge, it jumps when this much coyote time is left; 0 to drop
    stops: bool = True  # at the destination. Otherwise the move is over there.
    air_ticks: tuple[int, ...] = ()  # of more presses of jump
    dive_tick: int = -1
    kicks: bool = False  # off each wall that it meets

    def add_random_moves(self, powers: Collection[str], tick: int, rng: Rng) -> None:
        """Add some of the moves that a course's powers allow, to a dash that begins at a tick."""
        tick = max(self.jump_tick, tick)
        if "double_jump" in powers and rng.chance(0.5):
            tick += rng.integer(15, 50)
            self.air_ticks = (tick,)
        if "dive" in powers and rng.chance(0.3):
            self.dive_tick = tick + rng.integer(0, 45)
        self.kicks = "wall_jump" in powers and rng.chance(0.4)

    def __call__(self, state: State) -> Command | None:
        tick = state.tick
        body = state.body
        if tick >= self.end_tick:
            return None
        jump = tick == self.jump_tick or (0 < body.coyote_ticks == self.edge_ticks and not state.supported)
        jump |= tick in self.air_ticks or (self.kicks and body.air.wall_ticks > 0 and not body.jump_held)
        if self.destination is None:
            return Command(jump=jump)
        x, z = self.destination(tick)
        dx, dz = x - body.position[0], z - body.position[2]
        stride = self.speed * TICK_SECONDS * (BRAKING_TICKS if self.stops else 1)
        if not self.stops and hypot(dx, dz) <= 2 * stride:
            return None
        return steer(dx / stride, dz / stride, jump, dive=tick == self.dive_tick)


def riding(course: Course, state: State, point: Vec3 | None = None) -> Destination:
    """A point, by default the player's, that goes along with the piece that they stand on or hold."""
    point = point or state.body.position
    piece = state.support is not None and course.under(state).piece(state.support)
    if not (piece and piece.pace):
        return lambda _: point[::2]
    local = piece.frame(state.tick).local_point(point)
    return lambda tick: piece.frame(tick).point(local)[::2]


def retrace(states: Sequence[State], commands: Sequence[Command], speed: float) -> Move:
    """The same commands from a slightly different start, corrected towards the line that they took."""
    script = zip(states, commands, strict=False)
    extra_ticks = repeat(True, 2 * BRAKING_TICKS)  # for which the last direction is held
    pull = 1 / (speed * TICK_SECONDS * 2 * BRAKING_TICKS)

    def move(state: State) -> Command | None:
        scripted = next(script, None)
        if scripted is None:
            return commands[-1]._replace(jump=False, dive=False) if next(extra_ticks, None) else None
        then, command = scripted
        x, _, z = then.body.position
        now_x, _, now_z = state.body.position
        if any(state.body.drift) or dist((x, z), (now_x, now_z)) < 0.02:
            return command  # the floor has a say in where it goes
        return steer(
            command.x / FULL_TILT + (x - now_x) * pull,
            command.z / FULL_TILT + (z - now_z) * pull,
            command.jump,
            dive=command.dive,
        )

    return move
