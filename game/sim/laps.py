"""Laps, and a finish that is shut until every stage has been reached."""

from itertools import pairwise

from game.sim.fixture import Fixture
from game.sim.shove import shove_or_crush
from game.sim.signals import with_pressed
from game.sim.state import Event, EventKind, State
from game.sim.world import World


def stages_left(world: World, state: State) -> int:
    """How many stages of this lap have not been reached."""
    progress = state.progress
    return len(world.checkpoints) - progress.checkpoint + len(progress.missed)


def is_shut(world: World, state: State, finish: Fixture) -> bool:
    """Whether a finish is waiting for checkpoints."""
    return (world.laps > 1 or finish.needs_checkpoints) and stages_left(world, state) > 0


def stage_of_run(world: World, state: State) -> int:
    """The stages reached since the start, counting on through the laps. Play never lowers it."""
    return state.progress.lap * len(world.checkpoints) - stages_left(world, state)


def lap_ticks(state: State) -> list[int]:
    """How long each lap has taken, of those that are over. A lap that was skipped counts with the next."""
    progress = state.progress
    ends = [tick for lap, tick in progress.lap_ends if lap < progress.lap]
    if progress.finish_tick is not None:
        ends.append(progress.finish_tick)
    return [end - began for began, end in pairwise([progress.start_tick or 0, *ends])]


def crossed(world: World, state: State, finish: Fixture) -> tuple[State, EventKind]:
    """What touching a finish does: nothing while it is shut, and else it ends a lap or the run."""
    if is_shut(world, state, finish):
        return state, EventKind.SHUT
    lap = state.progress.lap
    if lap >= world.laps:
        return state.with_progress(finish_tick=state.tick), EventKind.FINISH
    earlier = (end for end in state.progress.lap_ends if end[0] < lap)  # an assist may have gone back
    lap_ends = *earlier, (lap, state.tick)
    state = state.with_progress(lap=lap + 1, lap_ends=lap_ends, checkpoint=1, pad=None, zone=None)
    return state, EventKind.LAP


def reset_for_lap(world: World, state: State, events: list[Event]) -> State:
    """The state with the course as it was for the first lap: no button down, and each path at its start."""
    none = frozenset[int]()
    progress = state.progress
    timers = tuple(timer for timer in progress.timers if timer[0] not in progress.pressed)
    state = state.with_progress(timers=timers, kept=none, kept_delays=none, rewound_tick=state.tick)
    return shove_or_crush(world, with_pressed(world, state, none), events)
