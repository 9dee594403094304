"""The ghost behind "Show me". It runs from the latest checkpoint to the next."""

from collections.abc import Iterator

from game.courses.course import Course
from game.sim.state import State
from game.sim.step import step
from game.solver.solve import show_me

SLICES_A_TICK = 3
FIRST_LEAD_TICKS = 45
BOW_TICKS = 40  # how long the ghost stays once it has arrived


def guide(course: Course, state: State) -> Iterator[State | None]:
    """One item a tick: None while searching, then the ghost's states. With no route, there are none of those.

    The ghost has to meet moving pieces where the player sees them, so its run is planned for a tick
    that is still to come. A search that overruns that tick is made again, for a later one.
    """
    now, lead = state.tick, FIRST_LEAD_TICKS
    while True:
        ghost = State(now + lead, state.body, state.checkpoint, state.coins)
        ghost = ghost._replace(body=course.respawn(ghost))
        search, began = show_me(course, ghost), now
        try:
            while True:
                for _ in range(SLICES_A_TICK):
                    next(search)
                now += 1
                yield None
        except StopIteration as stop:
            commands = stop.value
        if commands is None:
            return
        if now <= ghost.tick or not course.keeps_time:
            break
        lead = (now - began) * 3 // 2
    for tick in range(now + 1, ghost.tick + 1):
        waiting = ghost._replace(tick=tick)
        yield waiting._replace(body=course.respawn(waiting))
    for command in commands:
        ghost, _ = step(course, ghost, command)
        yield ghost
    yield from [ghost._replace(body=ghost.body._replace(velocity=(0.0, 0.0, 0.0)))] * BOW_TICKS
