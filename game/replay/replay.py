"""A recorded run: its course, what the player did, and what came of it."""

import hashlib
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from game.courses.course import Course
from game.replay.history import Table
from game.replay.track import Track
from game.sim.command import Command
from game.sim.laps import stage_of_run
from game.sim.physics import TICKS_PER_SECOND
from game.sim.rules import LATEST, RULES, Rules
from game.sim.state import State

MOST_TICKS = 6 * 60 * 60 * TICKS_PER_SECOND
MOST_CHANGES = 2_000_000  # about a hundred a second, for six hours
MOST_EVENTS = 4_000_000


@dataclass(frozen=True, eq=False)
class Replay:
    """A whole run: the commands that prove it, and the track that shows it."""

    course: Course
    avatar: str
    inputs: Table  # a row for each command, in far less memory than tuples would take
    track: Track
    digest: str  # of the exact final state, which the track holds only rounded
    rules: int  # the version that it ran under
    name: str = ""  # of the file that it was read from

    @property
    def ticks(self) -> int:
        return len(self.inputs)

    @property
    def nearest_rules(self) -> Rules:
        """The rules that it ran under, or the latest if those are a later release's."""
        return RULES.get(self.rules, LATEST)

    @property
    def commands(self) -> Iterator[Command]:
        for first in range(0, self.ticks, 4096):
            for x, z, jump, respawn, dive in self.inputs[first : first + 4096].tolist():
                yield Command(x, z, bool(jump), bool(respawn), bool(dive))

    @cached_property
    def end(self) -> State:
        return self.state_at(self.ticks)

    def state_at(self, tick: int) -> State:
        """The state to show, from the track. It is rounded and partial, so it is not one to `step` from."""
        return self.track.state_at(max(0, min(int(tick), self.ticks)), self.nearest_rules)

    @cached_property
    def splits(self) -> dict[int, int]:
        """The race clock, in ticks, on reaching each stage after the first, by `stage_of_run`."""
        start = self.end.progress.start_tick
        changes = self.track.changes
        ticks = {
            tick
            for name in ("checkpoint", "missed")
            if name in changes
            for tick in changes[name][:, 0].tolist()
        }
        return {
            stage_of_run(self.course, self.state_at(tick)): 0 if start is None else max(0, tick - start)
            for tick in sorted(ticks)
        }


def digest_of(state: State) -> str:
    """A hash of the exact body and distance. Released replays hold it, so it must never gain a field."""
    body = state.body
    numbers = (*body.position, *body.velocity, *body.drift, body.boost, state.distance)
    counts = (body.coyote_ticks, body.buffer_ticks, body.jump_held, body.boost_ticks, state.furthest)
    # Adding 0.0 drops the sign of a zero, which a course's text does not keep.
    packed = struct.pack("<10d5q", *(number + 0.0 for number in numbers), *counts)
    return hashlib.sha256(packed).hexdigest()[:32]
