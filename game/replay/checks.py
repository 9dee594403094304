"""Whether a replay from a file is safe to show. Whether it is true is for `verify` to say."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.piece import Piece
from game.pieces.zone import Zone
from game.replay.history import NOTHING, Table
from game.replay.replay import Replay
from game.replay.track import DISTANCE, GROUND, PER_METRE, PER_SPEED, POSITION, VELOCITY
from game.sim.command import FULL_TILT
from game.sim.movement_modes import MODES
from game.sim.state import EventKind, ModeId, Progress

FURTHEST = 10_000_000 * PER_METRE  # six hours at the speed of the fastest platform comes to less
FASTEST = 1000 * PER_SPEED


def impossible_part(replay: Replay) -> str | None:
    """The name of the first part of a replay that holds an impossible value, or None."""
    return next((part for part, possible in _parts(replay) if not possible), None)


def _parts(replay: Replay) -> Iterator[tuple[str, bool]]:
    """The name of each part of a replay, and whether it is possible. Each check relies on those before."""
    course = replay.course
    inputs = replay.inputs
    ticks = replay.ticks
    rows = replay.track.rows
    events = replay.track.events
    # A file has no table for a field that is newer than it is.
    changes = dict.fromkeys(Progress._fields, np.empty((0, 2), np.int32)) | replay.track.changes
    count = course.most_pieces(ticks)

    def pieces(indices: Table, fits: Callable[[Piece], bool] = bool) -> bool:
        try:
            return _within(indices, NOTHING, count - 1) and all(
                fits(course.piece(index)) for index in np.unique(indices).tolist() if index != NOTHING
            )
        except IndexError:  # Endless leaves some of each stretch's indices unused
            return False

    yield "command", _within(inputs[:, :2], -FULL_TILT, FULL_TILT) and _within(inputs[:, 2:], 0, 1)
    yield "position", _within(rows[:, POSITION], -FURTHEST, FURTHEST)
    yield "distance", _within(rows[:, DISTANCE], 0, FURTHEST)
    yield "velocity", _within(rows[:, VELOCITY], -FASTEST, FASTEST)
    yield "piece underfoot", pieces(rows[:, GROUND])
    for table in (*changes.values(), events):
        yield "time", _within(table[:, 0], 1, ticks) and _within(np.diff(table[:, 0]), 0, ticks)
    yield "event", _within(events[:, 1], min(EventKind), max(EventKind)) and pieces(events[:, 2])
    yield "position", _within(events[:, 3:], -FURTHEST, FURTHEST)
    yield (
        "crowd of events",
        _within(np.bincount(events[:, 0]), 0, 2 * len(course.plan.pieces) + len(EventKind)),
    )

    starts = changes["start_tick"]
    finishes = changes["finish_tick"]
    coins = changes["coins"][:, 1]
    yield "start", len(starts) <= 1 and _within(starts[:, 0] - starts[:, 1], 1, 1)
    yield "finish", len(finishes) <= course.has_finish and _within(finishes, ticks, ticks)
    yield "lap", _rising(changes["lap"][:, 1], 2, course.laps)
    yield "lap", _rising(changes["lap_ends"][:, 1], 1, course.laps - 1)
    stages = changes["checkpoint"]
    laps_run = np.searchsorted(changes["lap"][:, 0], stages[:, 0], "right")
    most = len(course.checkpoints)
    yield "checkpoint", _within(stages[:, 1], 1, most)
    yield "checkpoint", _rising(stages[:, 1] + laps_run * most, 2, course.laps * most)
    yield "checkpoint", _within(_members(changes["missed"]), 2, most)
    yield "count of falls", _rising(changes["respawns"][:, 1], 1, ticks)
    yield "zone", pieces(changes["zone"][:, 1], lambda piece: isinstance(piece, Zone))
    yield "coin", _rising(np.sort(coins), 0, count) and pieces(coins, lambda piece: isinstance(piece, Coin))
    yield "timer", pieces(_members(changes["timers"]), lambda piece: piece.timer_ticks > 0)
    yield "checkpoint", pieces(changes["pad"][:, 1], lambda piece: isinstance(piece, Checkpoint))
    # The piece that is held, in any movement mode, is stored under this name.
    yield "ladder", pieces(changes["ladder"][:, 1], lambda piece: any(mode.can_hold(piece) for mode in MODES))
    for name in "pressed", "signals", "kept", "delays", "kept_delays":
        yield "signal", pieces(_members(changes[name]), lambda piece: bool(piece.turns_on))
    yield "movement", _within(changes["mode"][:, 1], min(ModeId), max(ModeId))
    yield "time", _within(changes["mode_tick"][:, 1], 0, ticks + 1)
    yield "time", _within(changes["rewound_tick"][:, 1], 0, ticks)


def _members(changes: Table) -> Table:
    """The members that joined or left a set."""
    return np.maximum(changes[:, 1], ~changes[:, 1])


def _within(values: NDArray[np.integer], low: int, high: int) -> bool:
    return not values.size or (low <= int(values.min()) and int(values.max()) <= high)


def _rising(values: Table, low: int, high: int) -> bool:
    """Whether values are within a range, and each is greater than the last."""
    return _within(values, low, high) and bool((np.diff(values) > 0).all())
