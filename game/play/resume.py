"""Where an unfinished run was left, and how the save holds that for a course with buttons."""

from typing import NamedTuple

from game.courses.course import Course
from game.play.campaign import level_with
from game.play.games import Game
from game.sim.state import Progress


class ResumePoint(NamedTuple):
    """A stage, and what a run that begins there needs to know."""

    number: int = 1
    pad: int | None = None  # the checkpoint's piece, where a stage may have several
    buttons: frozenset[int] = frozenset()  # those that were down there
    delays: frozenset[int] = frozenset()  # those of them whose signal was yet to come
    lap: int = 1
    missed: frozenset[int] = frozenset()  # the stages before it that a shut finish still needs

    @classmethod
    def of(cls, progress: Progress) -> "ResumePoint":
        """The point that a run would respawn at."""
        return cls(
            progress.checkpoint,
            progress.pad,
            progress.kept,
            progress.kept_delays,
            progress.lap,
            progress.missed,
        )

    @property
    def order(self) -> tuple[int, int]:
        """A sort key that rises with each stage that a run reaches."""
        return self.lap, self.number - len(self.missed)


def resume_pieces(course: Course) -> list[int]:
    """The pieces that a resume point can name: the checkpoints and the buttons."""
    pieces = enumerate(course.plan.pieces)
    return [index for index, piece in pieces if piece.turns_on or index in course.names.stages]


def resume_fields(game: Game, progress: Progress) -> dict[str, object]:
    """The save's fields for a run that has just reached a checkpoint."""
    numbers = _saved_numbers(game)
    pad = None if progress.pad is None else numbers[progress.pad]
    buttons = sorted(numbers[index] for index in progress.kept)
    delays = sorted(numbers[index] for index in progress.kept_delays)
    return {"stage": progress.checkpoint, "pad": pad, "buttons": buttons} | (
        {"delays": delays} if delays else {}
    )


def saved_resume_point(game: Game, fields: object) -> ResumePoint:
    """The resume point that a save's fields describe, or the first stage if they do not fit the course."""
    match fields:
        case {"stage": int(stage), "pad": int() | None as pad, "buttons": list(buttons), **rest}:
            course = game.course
            indices = {number: index for index, number in _saved_numbers(game).items()}
            has_stage = 1 <= stage <= len(course.checkpoints)
            has_pad = pad is None or (pad in indices and course.names.stages.get(indices[pad]) == stage)
            has_buttons = all(
                isinstance(number, int) and number in indices and course.piece(indices[number]).turns_on
                for number in buttons
            )
            if has_stage and has_pad and has_buttons:
                down = frozenset(indices[number] for number in buttons)
                waiting = rest.get("delays")
                delays = frozenset(indices[n] for n in buttons if isinstance(waiting, list) and n in waiting)
                return ResumePoint(stage, None if pad is None else indices[pad], down, delays)
    return ResumePoint()


def _saved_numbers(game: Game) -> dict[int, int]:
    """The number that the save has for each resume piece: its index before any change of scenery."""
    indices = resume_pieces(game.course)
    level = level_with(game.fingerprint)
    numbers = level.first_numbers if level and level.first_numbers else indices
    return dict(zip(indices, numbers, strict=True))
