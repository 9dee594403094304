"""Playing a replay's commands again, to learn what really happened."""

from typing import NamedTuple

import numpy as np

from game.replay.recorder import record
from game.replay.replay import Replay
from game.replay.track import Table
from game.sim.physics import RULES_VERSION, TICK_SECONDS


class Verdict(NamedTuple):
    """All but `valid` and `message` come from the simulation alone."""

    valid: bool
    finished: bool
    ticks: int
    coins: int
    falls: int
    race_ticks: int
    distance: int  # whole metres
    message: str


def verify(replay: Replay) -> Verdict:
    real = record(replay.course, replay.commands)
    end, parting = real.state_at(real.ticks), _parting_tick(replay, real)
    coins, distance = len(end.coins), int(end.distance)
    outcome = "finishes in" if end.finished else f"covers {distance} m without finishing, in"
    outcome += f" {end.race_ticks * TICK_SECONDS:.2f} s (coins: {coins}, falls: {end.respawns})"
    if parting is None:
        message = f"Verified: the run {outcome}."
    elif replay.rules != RULES_VERSION:
        message = (
            f"Not verified: it was recorded under rules version {replay.rules}, and this game has version "
            f"{RULES_VERSION}. It can still be watched; verify it with the release that recorded it."
        )
    else:
        message = (
            f"Not verified: from tick {parting}, what the file shows is not what its commands do. "
            f"The real run {outcome}."
        )
    return Verdict(
        parting is None, end.finished, real.ticks, coins, end.respawns, end.race_ticks, distance, message
    )


def _parting_tick(claimed: Replay, real: Replay) -> int | None:
    """The first tick at which two recordings differ."""
    ticks = [] if claimed.digest == real.digest else [real.ticks]
    if (row := _first_difference(claimed.track.rows, real.track.rows)) is not None:
        ticks.append(row)
    if (row := _first_difference(claimed.track.marks, real.track.marks)) is not None:
        ticks += [int(marks[row, 0]) for marks in (claimed.track.marks, real.track.marks) if row < len(marks)]
    return min(ticks, default=None)


def _first_difference(a: Table, b: Table) -> int | None:
    shared = min(len(a), len(b))
    different = np.flatnonzero((a[:shared] != b[:shared]).any(axis=1))
    if len(different):
        return int(different[0])
    return None if len(a) == len(b) else shared
