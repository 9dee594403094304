"""Whether a replay from a file is safe to show. Whether it is true is for `verify` to say."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from game.courses.endless import SLOTS, EndlessCourse
from game.pieces.coin import Coin
from game.pieces.finish import Finish
from game.pieces.piece import Piece
from game.pieces.zone import Zone
from game.replay.replay import Replay
from game.replay.track import DISTANCE, GROUND, NOTHING, PER_METRE, PER_SPEED, POSITION, VELOCITY, Mark
from game.sim.command import FULL_TILT

FURTHEST = 10_000_000 * PER_METRE  # six hours at the speed of the fastest platform comes to less
FASTEST = 1000 * PER_SPEED
STRETCH_TICKS = 240  # no one crosses a stretch of Endless this quickly


def flaw(replay: Replay) -> str | None:
    """The name of the first part that holds an impossible value."""
    rows, marks, commands, ticks = replay.track.rows, replay.track.marks, replay.commands.rows, replay.ticks
    if not (_within(commands[:, :2], -FULL_TILT, FULL_TILT) and _within(commands[:, 2:], 0, 1)):
        return "command"
    if not (_within(rows[:, POSITION], -FURTHEST, FURTHEST) and _within(rows[:, DISTANCE], 0, FURTHEST)):
        return "position"
    if not _within(rows[:, VELOCITY], -FASTEST, FASTEST):
        return "velocity"
    if not (_within(marks[:, 0], 1, ticks) and _within(np.diff(marks[:, 0]), 0, ticks)):
        return "time"
    if not _within(marks[:, 1], min(Mark), max(Mark)):
        return "event"
    return _progress_flaw(replay) or _piece_flaw(replay)


def _progress_flaw(replay: Replay) -> str | None:
    history, course = replay.track.history, replay.course
    ticks, values = history[Mark.START]
    if len(ticks) > 1 or any(value != tick - 1 for tick, value in zip(ticks, values, strict=True)):
        return "start"
    ticks, values = history[Mark.FINISH]
    has_finish = any(isinstance(piece, Finish) for piece in course.plan.pieces)
    if len(ticks) > has_finish or any(tick != replay.ticks for tick in (*ticks, *values)):
        return "finish"
    if not _rising(history[Mark.CHECKPOINT][1], 2, len(course.checkpoints)):
        return "checkpoint"
    if not _rising(history[Mark.RESPAWNS][1], 1, replay.ticks):
        return "count of falls"
    return None


def _piece_flaw(replay: Replay) -> str | None:
    values = {mark: np.asarray(values) for mark, (_, values) in replay.track.history.items()}
    ground, zones, coins = replay.track.rows[:, GROUND], values[Mark.ZONE], values[Mark.COIN]
    timers = np.concatenate([values[Mark.TIMER_ON], values[Mark.TIMER_OFF]])
    if not _all_pieces(replay, ground[ground != NOTHING], lambda piece: True):
        return "piece underfoot"
    if not _all_pieces(replay, zones[zones != NOTHING], lambda piece: isinstance(piece, Zone)):
        return "zone"
    if not _all_pieces(replay, coins, lambda piece: isinstance(piece, Coin)) or not _rising(np.sort(coins)):
        return "coin"
    if not _all_pieces(replay, timers, lambda piece: piece.timer_ticks > 0):
        return "timer"
    return None


def _all_pieces(replay: Replay, indices: ArrayLike, fits: Callable[[Piece], bool]) -> bool:
    course = replay.course
    endless = isinstance(course, EndlessCourse)
    count = SLOTS * (2 + replay.ticks // STRETCH_TICKS) if endless else len(course.plan.pieces)
    try:
        return _within(indices, 0, count - 1) and all(
            fits(course.piece(index)) for index in np.unique(indices).tolist()
        )
    except IndexError:  # Endless leaves some of each stretch's indices unused
        return False


def _within(values: ArrayLike, low: int, high: int) -> bool:
    array = np.asarray(values)
    return not array.size or (low <= int(array.min()) and int(array.max()) <= high)


def _rising(values: ArrayLike, low: int = 0, high: int = 2**31) -> bool:
    return _within(values, low, high) and bool((np.diff(values) > 0).all())
