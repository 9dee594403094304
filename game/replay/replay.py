"""A recorded run: its course, what the player did, and what came of it."""

import hashlib
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import overload

from game.courses.endless import AnyCourse
from game.replay.track import Mark, Table, Track
from game.sim.command import Command
from game.sim.physics import RULES_VERSION, TICKS_PER_SECOND
from game.sim.state import State

MOST_TICKS = 6 * 60 * 60 * TICKS_PER_SECOND
MOST_MARKS = 2_000_000  # about a hundred a second, for six hours


class Commands(Sequence[Command]):
    """Commands kept as rows of x, z, jump and respawn, in far less memory than tuples would take."""

    def __init__(self, rows: Table) -> None:
        self.rows = rows

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> Command: ...
    @overload
    def __getitem__(self, index: slice) -> "Commands": ...
    def __getitem__(self, index: int | slice) -> "Command | Commands":
        if isinstance(index, slice):
            return Commands(self.rows[index])
        x, z, jump, respawn = self.rows[index].tolist()
        return Command(x, z, bool(jump), bool(respawn))

    def __iter__(self) -> Iterator[Command]:
        for first in range(0, len(self.rows), 4096):
            for x, z, jump, respawn in self.rows[first : first + 4096].tolist():
                yield Command(x, z, bool(jump), bool(respawn))


@dataclass(frozen=True, eq=False)
class Replay:
    course: AnyCourse
    avatar: str
    commands: Commands  # `commands[n]` leads from tick n to tick n + 1
    track: Track
    digest: str  # of the exact final state, which the track holds only rounded
    rules: int = RULES_VERSION

    @property
    def ticks(self) -> int:
        return len(self.commands)

    @property
    def finished(self) -> bool:
        return self.state_at(self.ticks).finished

    @property
    def race_ticks(self) -> int:
        return self.state_at(self.ticks).race_ticks

    def state_at(self, tick: int) -> State:
        """The state to show, from the track. It is rounded and partial, so it is not one to `step` from."""
        return self.track.state_at(max(0, min(int(tick), self.ticks)))

    @cached_property
    def splits(self) -> dict[int, int]:
        """The race clock, in ticks, on reaching each checkpoint after the first."""
        ticks, numbers = self.track.history[Mark.CHECKPOINT]
        start = self.state_at(self.ticks).start_tick
        return {
            number: 0 if start is None else max(0, tick - start)
            for tick, number in zip(ticks, numbers, strict=True)
        }


def digest_of(state: State) -> str:
    """A name for every bit of the body and the distance. The track's marks hold the rest exactly."""
    body = state.body
    numbers = (*body.position, *body.velocity, *body.drift, body.boost, state.distance)
    counts = (body.coyote_ticks, body.buffer_ticks, body.jump_held, body.boost_ticks, state.furthest)
    # Adding 0.0 drops the sign of a zero, which a course's text does not keep.
    packed = struct.pack("<10d5q", *(number + 0.0 for number in numbers), *counts)
    return hashlib.sha256(packed).hexdigest()[:32]
