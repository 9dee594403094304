"""A brief search for the way that a run which can go on to win passes through some stage."""

from game.courses.course import Course
from game.sim.state import State
from game.solver.graph.goals import NavCache
from game.solver.graph.survey import Inventory
from game.solver.search.route_finder import RouteFinder, finders_to_finish
from game.solver.work import Work

# Effort is counted in the search's steps, so that a busy machine finds the same run.
LEAST_STEPS = 10_000  # after these, a run that has reached the stage will do if its way on looks clear
MOST_STEPS = 30_000


def look_ahead(course: Course, state: State, stage: int) -> Work[list[State]]:
    """States of a run from `state` in a later stage, from its arrival on. Empty if none is found soon.

    The stage after the last is the finish. The search goes on past the stage, to find out about any key that
    must be fetched before it.
    """
    nav = NavCache(Inventory(course), state)
    yield from nav.inventory.scan()
    finder = finders_to_finish(nav)[0]
    for steps, _ in enumerate(finder.run()):
        will_do = (
            steps >= LEAST_STEPS and finder.looks_clear and _stage_of(finder.best.state, course) >= stage
        )
        if will_do or steps >= MOST_STEPS:
            break
        yield
    return _passage(finder, stage)


def _passage(finder: RouteFinder, stage: int) -> list[State]:
    """The best run's states in a stage, unless it has found no way on from there."""
    course = finder.nav.course
    if not finder.won and not finder.looks_clear and _stage_of(finder.best.state, course) <= stage:
        return []
    states = (node.state for node in finder.best.lineage())
    return [state for state in states if _stage_of(state, course) == stage]


def _stage_of(state: State, course: Course) -> int:
    return len(course.checkpoints) + 1 if state.finished else state.progress.checkpoint
