"""The solver's two jobs: a whole winning run for `check`, and one stage of one for "Show me"."""

from collections.abc import Callable
from time import monotonic

from game.courses.course import Course
from game.sim.command import Command
from game.sim.state import State
from game.solver.check import Check
from game.solver.goals import Guides, Itinerary, required
from game.solver.network import Network
from game.solver.node import Node
from game.solver.pursuit import Pursuit
from game.solver.report import Report, SearchStatus
from game.solver.survey import Survey, Work

DEFAULT_BUDGET_SECONDS = 60.0
PATIENCE_TICKS = 60_000  # simulated at one sticking point before giving up; a larger budget adds more
SHOW_ME_PATIENCE_TICKS = 40_000
SHOW_ME_SLICES = 200_000
PROGRESS_SECONDS = 0.1


def solve(
    course: Course,
    budget_seconds: float = DEFAULT_BUDGET_SECONDS,
    progress: Callable[[SearchStatus], None] | None = None,
) -> Report:
    """Search for a run through every checkpoint to the finish, then for one that takes the coins too."""
    generosity = min(max(1.0, budget_seconds / DEFAULT_BUDGET_SECONDS), 1e6)
    check = Check(course, round(PATIENCE_TICKS * generosity))
    began, shown, share = monotonic(), -PROGRESS_SECONDS, 0.0
    out_of_time = False
    for _ in check.run():
        elapsed = monotonic() - began
        if elapsed >= budget_seconds:
            out_of_time = True
            break
        if progress and elapsed >= shown + PROGRESS_SECONDS:
            now = check.progress()
            shown, share = elapsed, max(share, now.share, elapsed / budget_seconds)
            progress(SearchStatus(share, now.text))
    if progress:
        progress(SearchStatus(1.0, "Done"))
    return check.report(out_of_time)


def show_me(course: Course, state: State) -> Work[list[Command] | None]:
    """The commands from a state to the next checkpoint or the finish, found a short slice at a time."""
    survey = Survey(course)
    yield from survey.scan()
    goal = required(survey, state.progress.checkpoint, 1)[0]
    if state.finished or not goal.places:
        return None
    itinerary = Itinerary(Guides(Network(survey)), [goal])
    pursuit = Pursuit(itinerary, Node.root(survey, state), SHOW_ME_PATIENCE_TICKS)
    for _ in zip(pursuit.run(), range(SHOW_ME_SLICES), strict=False):
        yield
    return pursuit.best.run() if pursuit.best.leg else None
