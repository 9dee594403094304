"""Playing a replay's commands again, to learn what really happened."""

from typing import NamedTuple

import numpy as np

from game.replay.history import Table
from game.replay.recorder import record
from game.replay.replay import Replay
from game.sim.physics import TICK_SECONDS
from game.sim.rules import LATEST, RULES


class Verification(NamedTuple):
    """The result of verifying a replay. All but `valid` and `message` come from the simulation alone."""

    valid: bool
    finished: bool
    ticks: int
    coins: int
    falls: int
    race_ticks: int
    distance: int  # whole metres
    message: str


def verify(replay: Replay) -> Verification:
    """Simulate a replay's commands, and compare the result with what the replay shows."""
    real = record(replay.course, replay.commands, rules=replay.nearest_rules)
    end = real.end
    divergence = _divergence_tick(replay, real)
    coins = len(end.progress.coins)
    falls = end.progress.respawns
    distance = int(end.distance)
    outcome = "finishes in" if end.finished else f"covers {distance} m without finishing, in"
    outcome += f" {end.race_ticks * TICK_SECONDS:.2f} s (coins: {coins}, falls: {falls})"
    if divergence is None:
        message = f"Verified: the run {outcome}."
    elif replay.rules not in RULES:
        message = (
            f"Not verified: it was recorded under rules version {replay.rules}, and this game has version "
            f"{LATEST.version}. It can still be watched; update the game to verify it."
        )
    else:
        message = (
            f"Not verified: from tick {divergence}, what the file shows is not what its commands do. "
            f"The real run {outcome}."
        )
    return Verification(
        divergence is None, end.finished, real.ticks, coins, falls, end.race_ticks, distance, message
    )


def _divergence_tick(claimed: Replay, real: Replay) -> int | None:
    """The first tick at which two recordings differ, in anything that the claimed one holds."""
    ticks = [] if claimed.digest == real.digest else [real.ticks]
    row = _first_difference(claimed.track.rows, real.track.rows)
    if row is not None:
        ticks.append(row)
    pairs = [(rows, real.track.changes[name]) for name, rows in claimed.track.changes.items()]
    if not claimed.track.inferred:
        pairs.append((claimed.track.events, real.track.events))
    for pair in pairs:
        row = _first_difference(*pair)
        if row is not None:
            ticks += [int(table[row, 0]) for table in pair if row < len(table)]
    return min(ticks, default=None)


def _first_difference(a: Table, b: Table) -> int | None:
    """The index of the first row that differs or that only one table has, or None if they are equal."""
    shared = min(len(a), len(b))
    different = np.flatnonzero((a[:shared] != b[:shared]).any(axis=1))
    if len(different):
        return int(different[0])
    return None if len(a) == len(b) else shared
