"""Taking a run down as it is played."""

from array import array
from collections.abc import Iterable

import numpy as np

from game.courses.endless import AnyCourse
from game.replay.replay import MOST_MARKS, MOST_TICKS, Commands, Replay, digest_of
from game.replay.track import COLUMNS, Track, marks_between, row_of
from game.sim.command import Command
from game.sim.state import State
from game.sim.step import start, step


class Recorder:
    """One run, from `start(course)` to the finish."""

    def __init__(self, course: AnyCourse) -> None:
        self.course = course
        self.full = False  # whether the run has outlasted what a replay can hold
        self._last = start(course)
        self._commands, self._rows, self._marks = array("b"), array("i", row_of(self._last)), array("i")

    def add(self, command: Command, state: State) -> None:
        """Call this every tick, with the command and the state that it led to."""
        if self.full or self._last.finish_tick is not None:
            return
        tick, marks = len(self._rows) // COLUMNS, marks_between(self._last, state)
        if len(self._marks) // 3 + len(marks) > MOST_MARKS:
            self.full = True
            return
        for mark, value in marks:
            self._marks.extend((tick, mark, value))
        self._commands.extend(command)
        self._rows.extend(row_of(state))
        self._last, self.full = state, tick >= MOST_TICKS

    def replay(self, avatar: str) -> Replay:
        """The run so far. It is a copy, so another thread may encode it while recording goes on."""
        commands = Commands(np.array(self._commands).reshape(-1, 4))
        track = Track(np.array(self._rows).reshape(-1, COLUMNS), np.array(self._marks).reshape(-1, 3))
        return Replay(self.course, avatar, commands, track, digest_of(self._last))


def record(course: AnyCourse, commands: Iterable[Command], avatar: str = "yellow") -> Replay:
    """Play commands through the real `step`, up to the finish."""
    recorder, state = Recorder(course), start(course)
    for command in commands:
        state, _ = step(course, state, command)
        recorder.add(command, state)
        if state.finish_tick is not None or recorder.full:
            break
    return recorder.replay(avatar)
