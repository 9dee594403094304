"""Everything that changes during a run, and the events that report the changes.

A new field is one line, at the end of its record. Each tick sets the first few fields of `Body` and `State`
by position, which is quicker than `_replace`, and passes the rest on.
"""

from enum import IntEnum
from typing import Any, NamedTuple

from engine.geometry import Vec2, Vec3
from game.sim.rules import LATEST, Rules

_latest_timers: tuple[object, dict[int, int]] = None, {}  # State.timer's latest table


class ModeId(IntEnum):
    """The movement modes. Replay files hold these numbers, so they never change."""

    FOOT = 0  # or on a ladder, which is known by the piece that is held
    DOUBLE_JUMP = 1
    WALL = 2
    WALL_KICK = 3
    DIVE = 4
    ROLL = 5
    THROWN = 6
    ZIPLINE = 7
    ROPE = 8


class Momentum(NamedTuple):
    """How a body that was flung through the air answers the stick, until it lands or catches hold."""

    top_speed: float  # that steering can bring it up to
    agility: float  # in m/s a second
    landing_speed: float  # the most that it keeps on the ground
    locked_ticks: int = 0  # for which it cannot be steered
    yields: bool = False  # to ordinary control, once it is steered at no more than its top speed
    gravity: float = 0.0  # in place of the course's, unless it is 0


class Kick(NamedTuple):
    """The latest kick off a wall."""

    piece: int
    spot: Vec2  # on the wall
    peak: float  # the height to which it could carry the feet


class AirMoves(NamedTuple):
    """What the body has done since it last stood on a piece or held one."""

    double_jumped: bool = False
    dived: bool = False
    wall_ticks: int = 0  # coyote time, for a wall that it touched
    kick: Kick | None = None


class Release(NamedTuple):
    """The line that the hands let go of, while they may not catch it again."""

    piece: int
    tick: int
    by_jump: bool


class Body(NamedTuple):
    """What changes from tick to tick. A respawn makes a new one."""

    position: Vec3  # the middle of the feet
    velocity: Vec3 = (0.0, 0.0, 0.0)
    ground: int | None = None  # the piece underfoot
    coyote_ticks: int = 0
    drift: Vec2 = (0.0, 0.0)  # the ground's own speed, which a jump keeps until the player steers
    buffer_ticks: int = 0
    jump_held: bool = False
    boost_ticks: int = 0
    boost: float = 1.0  # multiplies top speed while boost_ticks last
    carrier: int | None = None  # the moving piece that it last stood on, until the player steers in the air
    waited_ticks: int = 0  # above 0, it waits, untouchable, until there is somewhere safe to respawn
    arrived: frozenset[int] = frozenset()  # the teleporters that it was put down in and has not yet left
    gusts: tuple[tuple[int, Vec2], ...] = ()  # (fan, its [x, z] wind) for each fan that adds to the drift
    momentum: Momentum | None = None
    air: AirMoves = AirMoves()
    dive_held: bool = True  # so that a key that is held through a respawn or a teleport starts no dive
    dive_buffer_ticks: int = 0
    heading: tuple[int, int] = (0, 0)  # the stick, as it was last held, on a course that has a dive
    grip_metres: float = 0.0  # along the zip line or rope that it holds
    released: Release | None = None


class Progress(NamedTuple):
    """What changes only now and then. A replay keeps each field that is a whole number or a set of them."""

    checkpoint: int = 1
    coins: frozenset[int] = frozenset()
    timers: tuple[tuple[int, int], ...] = ()  # (piece, the tick at which it was stood on, or a button left)
    zone: int | None = None  # the last zone entered since a checkpoint or respawn
    respawns: int = 0
    start_tick: int | None = None  # the tick before the first input
    finish_tick: int | None = None
    pad: int | None = None  # the checkpoint that was touched, on a course that numbers its stages
    ladder: int | None = None  # any piece that is held: see `State.held`. Replays store it by this name.
    pressed: frozenset[int] = frozenset()  # the buttons that are down
    signals: tuple[tuple[int, int], ...] = ()  # (signal, the tick at which it came on)
    kept: frozenset[int] = frozenset()  # the buttons that were down at the checkpoint
    rewound_tick: int = 0  # of the latest respawn, when paths that go once began again
    mode: int = ModeId.FOOT
    mode_tick: int = 0  # at which the body entered that movement mode
    lap: int = 1
    lap_ends: tuple[tuple[int, int], ...] = ()  # (lap, the tick at which it ended), for all but the last
    missed: frozenset[int] = frozenset()  # the stages before `checkpoint` that a shut finish still needs
    delays: tuple[tuple[int, int], ...] = ()  # (a button whose signal is yet to come, the tick of its press)
    kept_delays: frozenset[int] = frozenset()  # those buttons, at the checkpoint


class State(NamedTuple):
    """A run at one tick. It is immutable, so a snapshot is a reference. Pieces are named by their index."""

    tick: int
    body: Body
    distance: float = 0.0  # the furthest from the spawn along the course's forward direction
    furthest: int = 0  # the highest-numbered piece stood on
    touching: tuple[int, ...] = ()  # the triggers that the body is in
    progress: Progress = Progress()
    rules: Rules = LATEST

    @property
    def finished(self) -> bool:
        return self.progress.finish_tick is not None

    @property
    def held(self) -> int | None:
        """The piece that the body holds on to, in whatever movement mode."""
        return self.progress.ladder

    @property
    def support(self) -> int | None:
        """The piece that the body stands on or holds."""
        return self.held if self.body.ground is None else self.body.ground

    @property
    def supported(self) -> bool:
        """Whether the body stands on a piece or holds one."""
        return self.body.ground is not None or self.progress.ladder is not None

    @property
    def mode_ticks(self) -> int:
        """How long the body has been in its movement mode."""
        return self.tick - self.progress.mode_tick

    @property
    def race_ticks(self) -> int:
        """The time-trial clock: from the first input to the finish."""
        start = self.progress.start_tick
        finish = self.progress.finish_tick
        return 0 if start is None else (self.tick if finish is None else finish) - start

    def timer(self, piece: int) -> int | None:
        """The tick at which a piece's running timer started."""
        global _latest_timers  # every piece about the body asks, and a heap may have thousands running
        timers = self.progress.timers
        if not timers:
            return None
        latest = _latest_timers
        if latest[0] is not timers:
            latest = _latest_timers = timers, dict(timers)
        return latest[1].get(piece)

    def with_body(self, **changes: Any) -> "State":
        return self._replace(body=self.body._replace(**changes))

    def with_progress(self, **changes: Any) -> "State":
        return self._replace(progress=self.progress._replace(**changes))

    def holding(self, piece: int | None) -> "State":
        """The state with the body holding a piece, or nothing."""
        return self if piece == self.progress.ladder else self.with_progress(ladder=piece)

    def in_mode(self, mode: ModeId, afresh: bool = False) -> "State":
        """The state with the body in a movement mode, whose clock starts as this tick ends."""
        if mode == self.progress.mode and not (afresh and mode):
            return self
        return self.with_progress(mode=mode, mode_tick=self.tick + 1)


class EventKind(IntEnum):
    """What can happen in a tick. Replay files hold these numbers, so they never change."""

    JUMP = 1
    LAND = 2
    STEP_ON = 3  # the piece underfoot changed, by landing or by walking
    COIN = 4
    OUT_OF_ORDER = 5  # a checkpoint was touched before the one that is due
    CHECKPOINT = 6
    FINISH = 7
    HURT = 8
    FALL = 9
    RESPAWN = 10
    GRAB = 11  # the body took hold of a piece
    PRESS = 12
    RELEASE = 13  # a timed button came up
    TELEPORT = 14
    DOUBLE_JUMP = 15
    WALL_SLIDE = 16  # the body began to slide down a wall
    WALL_JUMP = 17
    DIVE = 18
    ROLL = 19
    THROW = 20  # by a launcher
    POWER_UP = 21
    POWER_DOWN = 22  # a power-up's time ran out
    SIGNAL = 23  # a button's delay ended
    SHUT = 24  # a finish was touched that still needs checkpoints
    LAP = 25  # one was completed, and there are more to run


DEATHS = EventKind.HURT, EventKind.FALL
NEW_STAGES = EventKind.CHECKPOINT, EventKind.LAP
JUMPS = EventKind.JUMP, EventKind.DOUBLE_JUMP, EventKind.WALL_JUMP


class Event(NamedTuple):
    """Something that happened in a tick, for sounds, particles and replays."""

    kind: EventKind
    position: Vec3
    piece: int | None = None
