"""The ghost behind "Show me". It runs from the latest checkpoint to the next."""

from collections.abc import Generator, Iterator
from time import perf_counter

from game.courses.course import Course
from game.errors import Say
from game.i18n import tr
from game.sim.abilities import Loan, loans
from game.sim.command import IDLE, Command
from game.sim.laps import stage_of_run
from game.sim.safe_respawn import respawned
from game.sim.state import State
from game.solver.search.moves import replay
from game.solver.search.route_finder import STAGE_PATIENCE_TICKS
from game.solver.solve import SHOW_ME_PATIENCE_TICKS, show_me
from game.solver.work import T, Work

SEARCH_SECONDS_A_TICK = 0.004  # a quarter of a frame
FIRST_LEAD_TICKS = 50
MOST_LATER_STARTS = 12
SILENT_TICKS = 30  # before a search is mentioned
REMINDER_TICKS = 90  # between mentions
LINGER_TICKS = 40  # how long the ghost stays once it has arrived


def narrated(ghosts: Iterator[State | None], say: Say) -> Iterator[State | None]:
    """The items of `demo_run`, with messages that tell the player what is going on."""
    for waited, ghost in enumerate(ghosts):
        if ghost:
            say(tr("Watch the ghost. Move to take over."))
            yield ghost
            yield from ghosts
            return
        if waited % REMINDER_TICKS == SILENT_TICKS:
            say(tr("Looking for a way. You can play on."))
        yield None


def demo_run(course: Course, state: State, say: Say) -> Iterator[State | None]:
    """One item a tick: None while searching, then the ghost's states.

    The ghost has to meet moving pieces where the player sees them, so its run is planned for a tick
    that is still to come. If the search overruns that tick, the run is put off, or else planned again.
    """
    now = state.tick
    lead = FIRST_LEAD_TICKS
    lent = loans(course, state)  # the ghost is given these only if it finds no way without them
    given = list[Loan]()
    while True:
        ghost = _at_checkpoint(course, state, now + lead, given)
        began = now
        patience = STAGE_PATIENCE_TICKS if lent != given else SHOW_ME_PATIENCE_TICKS
        commands, now = yield from _in_slices(show_me(course, ghost, patience), now)
        if commands is None and lent != given:
            given = lent
            continue
        if commands is None:
            say(tr("No route was found from this checkpoint."))
            return
        if now <= ghost.tick or not course.keeps_time:
            break
        later, now = yield from _in_slices(_put_off(course, ghost, commands, now + FIRST_LEAD_TICKS), now)
        if later and now <= later.tick:
            ghost = later
            break
        lead = (now - began) * 3 // 2
    for tick in range(now + 1, ghost.tick + 1):
        yield _at_checkpoint(course, state, tick, given)
    # The run ends on touching a pad, often in mid-air, so the ghost needs a moment to land.
    for later, _ in replay(course, ghost, commands + [IDLE] * LINGER_TICKS):
        yield later


def _in_slices(work: Work[T], now: int) -> Generator[None, None, tuple[T, int]]:
    """Do a little of the work on each tick. Returns its result, and the tick at which it ended."""
    try:
        while True:
            deadline = perf_counter() + SEARCH_SECONDS_A_TICK
            next(work)
            while perf_counter() < deadline:
                next(work)
            now += 1
            yield
    except StopIteration as stop:
        return stop.value, now


def _put_off(course: Course, ghost: State, commands: list[Command], soonest: int) -> Work[State | None]:
    """A later start from which the commands still arrive: at once, or when some piece is as it was."""
    cycles = {piece.cycle_ticks for _, piece in course.loaded(ghost.body.position)}
    waits = {(ghost.tick - soonest) % cycle for cycle in cycles if cycle}
    for wait in sorted({0, *waits})[:MOST_LATER_STARTS]:
        start = _at_checkpoint(course, ghost, soonest + wait, loans(course, ghost))
        for state, _ in replay(course, start, commands):
            if state.progress.respawns:
                break
            if state.finished or stage_of_run(course, state) != stage_of_run(course, start):
                return start
            yield
    return None


def _at_checkpoint(course: Course, state: State, tick: int, given: list[Loan]) -> State:
    """The state of a fresh respawn at a tick, with these loans running."""
    state = respawned(course, state._replace(tick=tick).with_progress(respawns=0, finish_tick=None))
    timers = ((loan.piece, tick + loan.ticks - loan.total_ticks) for loan in given)
    return state.with_progress(timers=(*state.progress.timers, *timers))
