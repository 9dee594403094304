"""What a run looked like, tick by tick, in whole numbers. Showing a replay needs this and no physics."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.sim.state import Body, State

Table = NDArray[np.int32]

PER_METRE = 100  # positions and the distance are in centimetres
PER_SPEED = 10  # velocities are in tenths of a metre a second
NOTHING = -1  # in place of a piece's index
POSITION, VELOCITY, DISTANCE, GROUND, COLUMNS = slice(0, 3), slice(3, 6), 6, 7, 8


class Mark(IntEnum):
    """The things that change now and then. Files hold these numbers, so they never change."""

    START = 0  # the value is the start tick
    FINISH = 1  # the finish tick
    CHECKPOINT = 2  # the checkpoint's number
    RESPAWNS = 3  # how many there have been
    ZONE = 4  # the zone's piece, or NOTHING
    COIN = 5  # the piece that was taken
    TIMER_ON = 6  # the piece whose timer started
    TIMER_OFF = 7


def row_of(state: State) -> tuple[int, ...]:
    (x, y, z), (vx, vy, vz), ground = state.body[:3]
    return (
        round(x * PER_METRE),
        round(y * PER_METRE),
        round(z * PER_METRE),
        round(vx * PER_SPEED),
        round(vy * PER_SPEED),
        round(vz * PER_SPEED),
        int(state.distance * PER_METRE),  # rounded down, like the whole metres on the HUD
        NOTHING if ground is None else ground,
    )


def marks_between(before: State, after: State) -> list[tuple[Mark, int]]:
    marks = []
    if after.start_tick is not None and before.start_tick is None:
        marks.append((Mark.START, after.start_tick))
    if after.finish_tick is not None and before.finish_tick is None:
        marks.append((Mark.FINISH, after.finish_tick))
    if after.checkpoint != before.checkpoint:
        marks.append((Mark.CHECKPOINT, after.checkpoint))
    if after.respawns != before.respawns:
        marks.append((Mark.RESPAWNS, after.respawns))
    if after.zone != before.zone:
        marks.append((Mark.ZONE, NOTHING if after.zone is None else after.zone))
    if after.coins is not before.coins:
        marks += [(Mark.COIN, piece) for piece in sorted(after.coins - before.coins)]
    if after.timers != before.timers:
        old, new = set(before.timers), set(after.timers)
        marks += [(Mark.TIMER_OFF, piece) for piece, _ in sorted(old - new)]
        marks += [(Mark.TIMER_ON, piece) for piece, _ in sorted(new - old)]
    return marks


class Track:
    """`rows` has a row for each tick from 0. `marks` has rows of tick, Mark and value, in tick order."""

    def __init__(self, rows: Table, marks: Table) -> None:
        self.rows, self.marks = rows, marks
        self._coins: frozenset[int] = frozenset()

    def state_at(self, tick: int) -> State:
        x, y, z, vx, vy, vz, distance, ground = self.rows[tick].tolist()
        zone = self._latest(Mark.ZONE, tick)
        position = x / PER_METRE, y / PER_METRE, z / PER_METRE
        velocity = vx / PER_SPEED, vy / PER_SPEED, vz / PER_SPEED
        return State(
            tick,
            Body(position, velocity, None if ground == NOTHING else ground),
            checkpoint=self._latest(Mark.CHECKPOINT, tick) or 1,
            coins=self._coins_at(tick),
            timers=self._timers_at(tick),
            zone=None if zone == NOTHING else zone,
            respawns=self._latest(Mark.RESPAWNS, tick) or 0,
            distance=distance / PER_METRE,
            start_tick=self._latest(Mark.START, tick),
            finish_tick=self._latest(Mark.FINISH, tick),
        )

    @cached_property
    def history(self) -> dict[Mark, tuple[Sequence[int], Sequence[int]]]:
        """The ticks and the values of each kind of mark. Memory views are compact, and quick to bisect."""
        ticks, kinds, values = self.marks.T
        return {mark: (ticks[kinds == mark].data, values[kinds == mark].data) for mark in Mark}

    def _latest(self, mark: Mark, tick: int) -> int | None:
        ticks, values = self.history[mark]
        count = bisect_right(ticks, tick)
        return values[count - 1] if count else None

    def _coins_at(self, tick: int) -> frozenset[int]:
        ticks, pieces = self.history[Mark.COIN]
        count = bisect_right(ticks, tick)
        if count != len(self._coins):  # most frames want the same set as the last
            self._coins = frozenset(pieces[:count])
        return self._coins

    def _timers_at(self, tick: int) -> tuple[tuple[int, int], ...]:
        pieces, starts, ends = self._timers
        running = np.flatnonzero((starts <= tick) & (ends > tick))
        return tuple(zip(pieces[running].tolist(), starts[running].tolist(), strict=True))

    @cached_property
    def _timers(self) -> tuple[Table, Table, Table]:
        """The piece, first tick and end of every timer. Each lasts until its piece's next mark."""
        ticks, kinds, pieces = self.marks[self.marks[:, 1] >= Mark.TIMER_ON].T
        order = np.argsort(pieces, kind="stable")
        same_piece = pieces[order[:-1]] == pieces[order[1:]]
        ends = np.full_like(ticks, len(self.rows))
        ends[order[:-1][same_piece]] = ticks[order[1:][same_piece]]
        started = kinds == Mark.TIMER_ON
        return pieces[started], ticks[started], ends[started]
