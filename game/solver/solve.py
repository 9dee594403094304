"""The solver's two jobs: a whole winning run for `check`, and one stage of one for "Show me"."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import TypeVar

from game.courses.course import Course
from game.sim.command import Command
from game.sim.state import State
from game.solver.check import STAGE_PATIENCE_TICKS, Check, smoothed
from game.solver.graph.goals import Atlas, Itinerary, required
from game.solver.graph.survey import Stock, Work
from game.solver.report.records import Report, SearchStatus
from game.solver.search.pursuit import Pursuit

T = TypeVar("T")

DEFAULT_BUDGET_SECONDS = 60.0
SHOW_ME_PATIENCE_TICKS = 250_000
PROGRESS_SECONDS = 0.1


def solve(
    course: Course,
    budget_seconds: float = DEFAULT_BUDGET_SECONDS,
    progress: Callable[[SearchStatus], None] | None = None,
    fast: bool = False,
    lines: Sequence[int] = (),
) -> Report:
    """Search for a run through every checkpoint to the finish, then for one with the coins, or a `fast` one.

    Messages give each piece's line from `lines`.
    """
    check = Check(course)
    out_of_time = False
    began = monotonic()
    shown = -PROGRESS_SECONDS
    share = 0.0
    for _ in check.search(fast):
        if out_of_time := (elapsed := monotonic() - began) >= budget_seconds:
            break
        if progress and elapsed >= shown + PROGRESS_SECONDS:
            now = check.progress()
            shown = elapsed
            share = max(share, now.share, elapsed / budget_seconds)
            progress(SearchStatus(share, now.text))
    report = finish(check.report(lines, fast, out_of_time))
    if progress:
        progress(SearchStatus(1.0, "Done"))
    return report


def finish(work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result


def show_me(course: Course, state: State) -> Work[list[Command] | None]:
    """The commands from a state to the next checkpoint or the finish, found a short slice at a time."""
    atlas = Atlas(Stock(course), state)
    yield from atlas.stock.scan()
    goal, *later = required(atlas.stock, state.progress.checkpoint)
    if state.finished or not goal.pieces:
        return None
    tries = [(goal, SHOW_ME_PATIENCE_TICKS)]
    if later and not course.ordered:  # the next checkpoint may be on another branch
        beyond = goal._replace(pieces=tuple(index for each in (goal, *later) for index in each.pieces))
        tries = [(goal, STAGE_PATIENCE_TICKS), (beyond, SHOW_ME_PATIENCE_TICKS)]
    for goal, patience in tries:
        pursuit = Pursuit(Itinerary(atlas, [goal]), patience)
        if (yield from pursuit.run()):
            return (yield from smoothed(atlas, pursuit.best)).run()
    return None
