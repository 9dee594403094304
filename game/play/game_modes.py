"""Game modes: the rules round a run, which solo play and races both read.

The simulation knows nothing of them, so a replay verifies the same way under any mode.
"""

from collections.abc import Callable
from functools import lru_cache
from math import dist
from typing import NamedTuple

from engine.geometry import Vec3
from game.courses.course import Course
from game.pieces.finish import Finish
from game.sim.laps import stage_of_run
from game.sim.physics import TICKS_PER_SECOND
from game.sim.state import State
from game.view.death import DEATH_SECONDS

MOST_FINISHES = 8  # that a distance is measured to

# How far a run has come, from its state and where the player last stood. The lower is ahead.
Measure = Callable[[Course, State, Vec3], tuple[float, ...]]


def along_route(course: Course, state: State, last_ground: Vec3) -> tuple[float, ...]:
    """The lap and stage, and then the distance to the next checkpoint or the finish."""
    progress = state.progress
    stage = min(progress.missed, default=progress.checkpoint + 1)
    pads = [course.piece(pad).position for pad in course.checkpoints[stage - 1 : stage] if pad is not None]
    return -stage_of_run(course, state), min(dist(last_ground, goal) for goal in pads or _finishes(course))


def by_height(course: Course, state: State, last_ground: Vec3) -> tuple[float, ...]:
    """The stage, and then the height, since a tower's route goes round and round."""
    return -stage_of_run(course, state), -last_ground[1]


def by_distance(course: Course, state: State, last_ground: Vec3) -> tuple[float, ...]:
    """The furthest reached, on a course with no finish."""
    return (-state.distance,)


class GameMode(NamedTuple):
    """How progress is measured, what a death costs, when a run ends, and what it may record."""

    measure: Measure | None = None  # None leaves it to the course

    # With 0, everything waits while a death is shown. Otherwise the clock runs, and the player idles so long.
    death_ticks: int = 0

    # Whether the run ends in this state, as it does at the finish in any mode. The player then stays put.
    # A state's `respawns` count deaths and also those that the player asks for, which cost no `death_ticks`.
    is_over: Callable[[State], bool] = lambda state: False
    can_play_on: bool = True  # whether a respawn after the finish goes back to the course, for practice
    closing_ticks: int = 30 * TICKS_PER_SECOND  # the least that other racers have, after the first finish

    records_replay: bool = True  # a run with no replay is practice, and has no time
    saves_results: bool = True  # bests, medals and coins. The seed is listed as played in any case.
    allows_assists: bool = True  # slowing the game down, skipping a stage, and the offer of those

    status: Callable[[State], str] = lambda state: ""  # words for the HUD, such as the lives that are left

    def measure_on(self, course: Course) -> Measure:
        """The mode's own measure, or else the one that suits the course."""
        if self.measure:
            return self.measure
        if not course.has_finish:
            return by_distance
        return by_height if course.plan.is_climb else along_route


SOLO = GameMode()
PRACTICE = GameMode(records_replay=False, saves_results=False)
PLAYTEST = GameMode(saves_results=False, allows_assists=False)
RACE = GameMode(death_ticks=round(DEATH_SECONDS * TICKS_PER_SECOND), can_play_on=False, allows_assists=False)


@lru_cache(maxsize=1)
def _finishes(course: Course) -> list[Vec3]:
    """Where the course's first few finishes are."""
    return [piece.position for piece in course.plan.pieces if isinstance(piece, Finish)][:MOST_FINISHES]
