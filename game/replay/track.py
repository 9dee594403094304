"""What a run looked like, tick by tick, in whole numbers. Showing a replay needs this and no physics."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from game.replay.history import NOTHING, History, Table
from game.sim.rules import Rules
from game.sim.state import Body, Event, EventKind, Progress, State

PER_METRE = 100  # positions and the distance are in centimetres
PER_SPEED = 10  # velocities are in tenths of a metre a second
POSITION = slice(0, 3)
VELOCITY = slice(3, 6)
DISTANCE = 6
GROUND = 7
COLUMNS = 8
EVENT_COLUMNS = 6


def row_of(state: State) -> tuple[int, ...]:
    """A state's row in a track: position, velocity, distance and the piece underfoot."""
    (x, y, z), (vx, vy, vz), ground = state.body[:3]
    return (
        *(round(x * PER_METRE), round(y * PER_METRE), round(z * PER_METRE)),
        *(round(vx * PER_SPEED), round(vy * PER_SPEED), round(vz * PER_SPEED)),
        int(state.distance * PER_METRE),  # rounded down, like the whole metres on the HUD
        NOTHING if ground is None else ground,
    )


def event_row(tick: int, event: Event) -> tuple[int, ...]:
    """An event's row in a track: tick, kind, piece and position."""
    piece = NOTHING if event.piece is None else event.piece
    return tick, event.kind, piece, *(round(metres * PER_METRE) for metres in event.position)


@dataclass(frozen=True, eq=False)
class Track:
    """The rounded states and the events of a run."""

    rows: Table  # a `row_of` for each tick from 0
    changes: dict[str, Table]  # the history of each field of Progress that there was when it was recorded
    events: Table  # an `event_row` for each event, in order
    inferred: bool = False  # whether the events were worked out from the rest, and so prove nothing

    def state_at(self, tick: int, rules: Rules) -> State:
        """The rounded state at a tick, with only the fields that are needed to draw it."""
        x, y, z, vx, vy, vz, distance, ground = self.rows[tick].tolist()
        position = x / PER_METRE, y / PER_METRE, z / PER_METRE
        velocity = vx / PER_SPEED, vy / PER_SPEED, vz / PER_SPEED
        body = Body(position, velocity, None if ground == NOTHING else ground)
        progress = Progress(**{name: history.at(tick) for name, history in self._histories.items()})
        return State(tick, body, distance / PER_METRE, progress=progress, rules=rules)

    def events_at(self, tick: int) -> list[Event]:
        """The events of the step that led to this tick."""
        first, end = (bisect_left(self.events[:, 0], each) for each in (tick, tick + 1))
        return [
            Event(EventKind(kind), (x / PER_METRE, y / PER_METRE, z / PER_METRE), None if n == NOTHING else n)
            for _, kind, n, x, y, z in self.events[first:end].tolist()
        ]

    @cached_property
    def _histories(self) -> dict[str, History]:
        return {name: History(Progress._field_defaults[name], rows) for name, rows in self.changes.items()}
