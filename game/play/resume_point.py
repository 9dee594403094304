"""A stage at which a run can be taken up again."""

from typing import Any, NamedTuple

from game.courses.course import Course
from game.sim.state import State


class ResumePoint(NamedTuple):
    number: int = 1
    pad: int | None = None  # the checkpoint's piece, where a stage may have several
    buttons: frozenset[int] = frozenset()  # those that were down there

    @staticmethod
    def of(state: State) -> "ResumePoint":
        return ResumePoint(state.progress.checkpoint, state.progress.pad, state.progress.kept)

    @property
    def fields(self) -> dict[str, Any]:
        """As a save holds it."""
        return {"stage": self.number, "pad": self.pad, "buttons": sorted(self.buttons)}


def stored_stage(course: Course, fields: object) -> ResumePoint:
    """The first stage, unless the fields make sense on this course."""
    match fields:
        case {"stage": int(number), "pad": int() | None as pad, "buttons": list(buttons)}:
            pieces = course.plan.pieces
            has_stage = 1 <= number <= len(course.checkpoints)
            has_pad = pad is None or course.names.stages.get(pad) == number
            has_buttons = all(
                isinstance(index, int) and 0 <= index < len(pieces) and pieces[index].turns_on
                for index in buttons
            )
            if has_stage and has_pad and has_buttons:
                return ResumePoint(number, pad, frozenset(buttons))
    return ResumePoint()
