"""What a replay in format 1 lacks: it has one table of marks in place of the histories, and no events."""

import numpy as np
from numpy.typing import ArrayLike

from game.replay.history import NOTHING, Table
from game.replay.replay import Replay
from game.replay.track import GROUND, PER_METRE, PER_SPEED, POSITION, VELOCITY
from game.sim.physics import TICK_SECONDS
from game.sim.state import EventKind

FIELDS = ("start_tick", "finish_tick", "checkpoint", "respawns", "zone", "coins", "timers")  # by kind of mark
TIMER_ON = 6
TIMER_OFF = 7


def changes_in(marks: Table) -> dict[str, Table]:
    """The history of each field, split out of the one table of marks."""
    ticks, kinds, values = marks.T
    rows = np.column_stack([ticks, np.where(kinds == TIMER_OFF, ~values, values)])
    return {name: rows[np.minimum(kinds, TIMER_ON) == kind] for kind, name in enumerate(FIELDS)}


def infer_events(replay: Replay) -> Table:
    """The events that leave a trace in the track. Simulating the run would find all, but slowly."""
    rows = replay.track.rows
    changes = replay.track.changes
    physics = replay.course.physics
    height = rows[:, POSITION][:, 1] / PER_METRE
    climb = rows[:, VELOCITY][:, 1] / PER_SPEED
    respawns = changes["respawns"][:, 0]
    timers = changes["timers"][changes["timers"][:, 1] >= 0]
    ground = rows[:, GROUND]
    stood = rows[:, GROUND].copy()
    stood[timers[:, 0]] = timers[:, 1]  # a bounce pad is left in the very tick that starts its timer
    ticks = np.setdiff1d(np.arange(1, len(rows)), respawns, assume_unique=True)

    gain = physics.gravity * TICK_SECONDS
    rose = ticks[(climb[ticks] > climb[ticks - 1]) & (stood[ticks] == NOTHING)]
    jumps = rose[abs(climb[rose] - physics.jump - gain) < 1 / PER_SPEED]
    steps = ticks[(stood[ticks] != NOTHING) & (stood[ticks] != ground[ticks - 1])]
    landings = steps[ground[steps - 1] == NOTHING]
    deaths = respawns[replay.inputs[respawns - 1, 3] == 0]
    fell = height[deaths - 1] + (climb[deaths - 1] + gain) * TICK_SECONDS < replay.course.fall_height + 0.01

    def events(kind: EventKind, at: ArrayLike, pieces: ArrayLike = NOTHING, earlier: int = 0) -> Table:
        columns = np.broadcast_arrays(*(np.asarray(each, np.int32) for each in (at, kind, pieces)))
        return np.column_stack([*columns, rows[columns[0] - earlier, POSITION]])

    found = [
        events(EventKind.JUMP, jumps, ground[jumps - 1], earlier=1),
        events(EventKind.LAND, landings, stood[landings]),
        events(EventKind.STEP_ON, steps, stood[steps]),
        events(EventKind.COIN, *changes["coins"].T),
        events(EventKind.CHECKPOINT, changes["checkpoint"][:, 0]),
        events(EventKind.FINISH, changes["finish_tick"][:, 0]),
        events(EventKind.HURT, deaths[~fell], earlier=1),
        events(EventKind.FALL, deaths[fell], earlier=1),
        events(EventKind.RESPAWN, respawns, ground[respawns]),
    ]
    table = np.concatenate(found)
    return table[np.argsort(table[:, 0], kind="stable")]
