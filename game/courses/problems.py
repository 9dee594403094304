"""What is wrong with a course, as data. `messages` words it for a file, and the editor for its panel."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class PieceRef:
    """A piece that a problem is about, and its kind if that could be read.

    The index is in the plan, unless there is a `prefab`. Then it is among the entries as they are written:
    those of the prefab with that name, or for "", the course's own.
    """

    index: int
    kind: str = ""
    prefab: str | None = None


class Problem:
    """A mistake or a warning. Its `code` chooses a sentence, and its `values` fill the blanks.

    `field` is the path to the value at fault, from `piece` or else from the top of the course, such as
    ("path", "points", 0). Three values mean the same in every problem: `detail` is a Problem that gives
    the cause or the remedy, `other` is a second piece that is involved, and `key` is an unknown key.
    """

    def __init__(self, code: str, *field: str | int, piece: PieceRef | None = None, **values: Any) -> None:
        self.code = code
        self.piece = piece
        self.field = field
        self.values = values


class CourseError(Exception):
    """A problem that stops a course from being read or played."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def invalid(code: str, *field: str, **values: Any) -> CourseError:
    """The error to raise for a new problem."""
    return CourseError(Problem(code, *field, **values))
