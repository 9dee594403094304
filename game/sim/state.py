"""Everything that changes during a run, and the events that report the changes."""

from enum import Enum, auto
from typing import NamedTuple

from engine.geometry import Vec2, Vec3


class Body(NamedTuple):
    position: Vec3  # the middle of the feet
    velocity: Vec3 = (0.0, 0.0, 0.0)
    ground: int | None = None  # the piece underfoot
    drift: Vec2 = (0.0, 0.0)  # the ground's own speed, which a jump keeps until the player steers
    coyote_ticks: int = 0
    buffer_ticks: int = 0
    jump_held: bool = False
    boost: float = 1.0  # multiplies top speed while boost_ticks last
    boost_ticks: int = 0


class State(NamedTuple):
    """Immutable, so a snapshot is a reference. Pieces are named by their index in the course."""

    tick: int
    body: Body
    checkpoint: int = 1
    coins: frozenset[int] = frozenset()
    timers: tuple[tuple[int, int], ...] = ()  # (piece, the tick at which it was stood on)
    touching: tuple[int, ...] = ()  # the triggers that the body is in
    zone: int | None = None  # the last zone entered since a checkpoint or respawn
    respawns: int = 0
    distance: float = 0.0  # the furthest from the spawn along the course's forward direction
    furthest: int = 0  # the highest-numbered piece stood on
    start_tick: int | None = None  # the tick before the first input
    finish_tick: int | None = None

    @property
    def finished(self) -> bool:
        return self.finish_tick is not None

    @property
    def race_ticks(self) -> int:
        """The time-trial clock: from the first input to the finish."""
        if self.start_tick is None:
            return 0
        return (self.tick if self.finish_tick is None else self.finish_tick) - self.start_tick

    def timer(self, piece: int) -> int | None:
        """The tick at which a piece's running timer started."""
        for index, started in self.timers:
            if index == piece:
                return started
        return None


class EventKind(Enum):
    JUMP = auto()
    LAND = auto()
    STEP_ON = auto()  # the piece underfoot changed, by landing or by walking
    COIN = auto()
    CHECKPOINT = auto()
    OUT_OF_ORDER = auto()  # a checkpoint was touched before the one that is due
    HURT = auto()
    FALL = auto()
    RESPAWN = auto()
    FINISH = auto()


class Event(NamedTuple):
    kind: EventKind
    position: Vec3
    piece: int | None = None
