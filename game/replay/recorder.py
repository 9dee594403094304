"""Recording a run as it is played."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable

import numpy as np

from game.avatars import DEFAULT_AVATAR
from game.courses.course import Course
from game.replay.history import Table, changes_between
from game.replay.replay import MOST_CHANGES, MOST_EVENTS, MOST_TICKS, Replay, digest_of
from game.replay.track import COLUMNS, EVENT_COLUMNS, Track, event_row, row_of
from game.sim.command import Command
from game.sim.rules import LATEST, Rules
from game.sim.state import Event, Progress, State
from game.sim.step import start, step


class Recorder:
    """Records one run, from its first state to the finish."""

    def __init__(self, course: Course, first: State) -> None:
        self.full = False  # whether the run has outlasted what a replay can hold
        self._course = course
        self._last = first
        self._inputs = array("b")
        self._rows = array("i", row_of(first))
        self._events = array("i")
        self._changes = {name: array("i") for name in Progress._fields}

    @property
    def is_out_of_time(self) -> bool:
        """Whether the run has reached the greatest length that a replay can have."""
        return self._last.tick >= MOST_TICKS

    def add(self, command: Command, state: State, events: list[Event]) -> None:
        """Record a tick: its command, and the state and events that `step` returned."""
        before = self._last.progress
        if self.full or before.finish_tick is not None:
            return
        if events or state.progress is not before:
            fields = zip(self._changes.values(), before, state.progress, strict=True)
            changes = [
                (rows, n) for rows, old, new in fields if old != new for n in changes_between(old, new)
            ]
            self.full = (
                sum(map(len, self._changes.values())) // 2 + len(changes) > MOST_CHANGES
                or len(self._events) // EVENT_COLUMNS + len(events) > MOST_EVENTS
            )
            if self.full:
                return
            for rows, number in changes:
                rows.extend((state.tick, number))
            for event in events:
                self._events.extend(event_row(state.tick, event))
        self._inputs.extend(command)
        self._rows.extend(row_of(state))
        self._last = state
        self.full = state.tick >= MOST_TICKS

    def rewind(self, state: State) -> None:
        """Forget what came after one of the run's states."""
        if state.tick < self._last.tick:
            del self._inputs[state.tick * len(Command._fields) :]
            del self._rows[(state.tick + 1) * COLUMNS :]
            _cut_after(state.tick, self._events, EVENT_COLUMNS)
            for rows in self._changes.values():
                _cut_after(state.tick, rows, 2)
            self._last = state
            self.full = False

    def replay(self, avatar: str) -> Replay:
        """The run so far. It is a copy, so another thread may encode it while recording goes on."""
        changes = {name: _table(rows, 2) for name, rows in self._changes.items()}
        track = Track(_table(self._rows, COLUMNS), changes, _table(self._events, EVENT_COLUMNS))
        inputs = _table(self._inputs, len(Command._fields))
        return Replay(self._course, avatar, inputs, track, digest_of(self._last), self._last.rules.version)


def _table(numbers: "array[int]", columns: int) -> Table:
    return np.array(numbers).reshape(-1, columns)


def _cut_after(tick: int, rows: "array[int]", columns: int) -> None:
    """Delete the rows, each of which begins with its tick, that come after this one."""
    del rows[bisect_right(rows[::columns], tick) * columns :]


def record(
    course: Course, commands: Iterable[Command], avatar: str = DEFAULT_AVATAR, rules: Rules = LATEST
) -> Replay:
    """Play commands through the real `step`, up to the finish."""
    state = start(course, rules)
    recorder = Recorder(course, state)
    for command in commands:
        state, events = step(course, state, command)
        recorder.add(command, state, events)
        if recorder.full or state.progress.finish_tick is not None:
            break
    return recorder.replay(avatar)
