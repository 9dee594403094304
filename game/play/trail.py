"""The checkpoints that a run has had, so that it can go back to one."""

from typing import NamedTuple

from game.courses.course import Course
from game.play.resume import ResumePoint
from game.sim.safe_respawn import respawned
from game.sim.state import State


class Trail(NamedTuple):
    """A point for each stage that was reached, in order. The last is the current one."""

    points: tuple[ResumePoint, ...] = (ResumePoint(),)

    def after(self, state: State) -> "Trail":
        """The trail once the run is in this state."""
        point = ResumePoint.of(state.progress)
        if point == self.points[-1]:
            return self
        return Trail((*(each for each in self.points if each.order < point.order), point))

    @property
    def previous(self) -> ResumePoint | None:
        """The point before the current one, or the very start. None if a respawn does as much."""
        if len(self.points) > 1:
            return self.points[-2]
        return None if self == Trail() else ResumePoint()


def resumed(course: Course, state: State, point: ResumePoint) -> State:
    """The state as a respawn at this point leaves it. It keeps its clock and its coins."""
    there = state.with_progress(
        checkpoint=point.number,
        pad=point.pad,
        kept=point.buttons,
        kept_delays=point.delays,
        lap=point.lap,
        missed=point.missed,
        finish_tick=None,
    )
    return respawned(course, there)
