"""The solver's two jobs: a whole winning run for `check`, and one stage of one for "Show me"."""

from collections.abc import Callable, Sequence
from time import monotonic

from game.courses.course import Course
from game.sim.command import Command
from game.sim.state import State
from game.solver.check import Check
from game.solver.graph.goals import NavCache, free_finishes, required_goals
from game.solver.graph.survey import Inventory
from game.solver.report.records import Report, SearchStatus
from game.solver.search.route_finder import STAGE_PATIENCE_TICKS, RouteFinder, first_win
from game.solver.work import Work, run_to_end

DEFAULT_BUDGET_SECONDS = 60.0
SHOW_ME_PATIENCE_TICKS = 250_000
PROGRESS_SECONDS = 0.1


def solve(
    course: Course,
    budget_seconds: float = DEFAULT_BUDGET_SECONDS,
    progress: Callable[[SearchStatus], None] = lambda _: None,
    fast: bool = False,
    lines: Sequence[str] = (),
) -> Report:
    """Search for a run through every checkpoint to the finish, then for one with the coins, or a `fast` one.

    Messages give each piece's line from `lines`.
    """
    check = Check(course)
    began = monotonic()
    out_of_time = False
    progress_due = share = 0.0
    for _ in check.search(fast):
        elapsed = monotonic() - began
        out_of_time = elapsed >= budget_seconds
        if out_of_time:
            break
        if elapsed >= progress_due:
            progress_due = elapsed + PROGRESS_SECONDS
            now = check.progress()
            share = max(share, now.share, elapsed / budget_seconds)
            progress(SearchStatus(share, now.text))
    report = run_to_end(check.report(lines, fast, out_of_time))
    progress(SearchStatus(1.0, "Done"))
    return report


def show_me(
    course: Course, state: State, patience_ticks: int = SHOW_ME_PATIENCE_TICKS
) -> Work[list[Command] | None]:
    """The commands from a state to the next checkpoint or the finish, found a short slice at a time."""
    nav = NavCache(Inventory(course), state)
    yield from nav.inventory.scan()
    goal, *later = required_goals(nav.inventory, state)
    if state.finished or not goal.pieces:
        return None
    finders = []
    if goal.checkpoint and not course.ordered:
        finders.append(RouteFinder(nav, [goal], STAGE_PATIENCE_TICKS))
        others = [each for each in later if each.checkpoint and each.lap == goal.lap]
        finishes = free_finishes(nav.inventory)
        if course.counts_stages:  # the next may have to wait for another, or for a finish that needs none
            others += [later[-1]._replace(pieces=finishes)] * bool(finishes)
            finders += [RouteFinder(nav, [other], STAGE_PATIENCE_TICKS) for other in others]
        else:  # the next may be on another branch, so any later one will do
            pads = (index for each in (goal, *others) for index in each.pieces)
            goal = goal._replace(pieces=(*pads, *finishes))
    return (yield from first_win([*finders, RouteFinder(nav, [goal], patience_ticks)]))
