"""The ghost behind "Show me". It runs from the latest checkpoint to the next."""

from collections.abc import Callable, Iterator
from time import perf_counter

from game.courses.course import Course
from game.sim.comeback import respawned
from game.sim.command import IDLE
from game.sim.state import State
from game.sim.step import step
from game.solver.solve import show_me

SEARCH_SECONDS_A_TICK = 0.004  # a quarter of a frame
FIRST_LEAD_TICKS = 50
BOW_TICKS = 40  # how long the ghost stays once it has arrived


def demo_run(course: Course, state: State, say: Callable[[str], None]) -> Iterator[State | None]:
    """One item a tick: None while searching, then the ghost's states.

    The ghost has to meet moving pieces where the player sees them, so its run is planned for a tick
    that is still to come. A search that overruns that tick is made again, for a later one.
    """
    now, lead = state.tick, FIRST_LEAD_TICKS
    while True:
        ghost = _at_checkpoint(course, state, now + lead)
        search, began = show_me(course, ghost), now
        try:
            while True:
                deadline = perf_counter() + SEARCH_SECONDS_A_TICK
                next(search)
                while perf_counter() < deadline:
                    next(search)
                now += 1
                yield None
        except StopIteration as stop:
            commands = stop.value
        if commands is None:
            say("No route was found from this checkpoint.")
            return
        if now <= ghost.tick or not course.keeps_time:
            break
        lead = (now - began) * 3 // 2
    for tick in range(now + 1, ghost.tick + 1):
        yield _at_checkpoint(course, state, tick)
    # The run ends on touching a pad, often in mid-air, so the ghost needs a moment to land.
    for command in (*commands, *[IDLE] * BOW_TICKS):
        ghost, _ = step(course, ghost, command)
        yield ghost


def _at_checkpoint(course: Course, state: State, tick: int) -> State:
    return respawned(course, state._replace(tick=tick).with_progress(respawns=0, finish_tick=None))
