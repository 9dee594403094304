"""Reading a course file into a plan."""

import re
from collections.abc import Callable
from importlib import resources
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from game.courses.checks import check_course
from game.courses.files import MOST_BYTES, decode, read_bounded, refusal
from game.courses.link_checks import check_links
from game.courses.plan import Plan
from game.courses.schema import CourseError, labelled_piece, shown, table_reader, tidy
from game.courses.syntax import is_too_dense, parse_tables
from game.courses.tokens import key_offset, line_at, piece_starts, plain_lines
from game.errors import InputError

FORMAT = 2
OPENING_LETTERS = 20_000
HEAD_LETTERS = 2000  # in most files the first piece starts within so many
LATER_KEY = r"""(?im)^[ \t]*+["']?{}["']?[ \t]*+=.*"""


class Unplayable(InputError):
    """Every field is in order, but the course as a whole is not."""

    def __init__(self, error: InputError, plan: Plan) -> None:
        super().__init__(*error.lines)
        self.name = plan.name or Plan.name


def read_plan(path: Path, warn: Callable[[str], object] = lambda _: None) -> Plan:
    text, warning = _read_text(path, warn)
    # A wrong reading can itself be the mistake: in some code pages, half of a letter is a backslash.
    return parse_plan(text, f"{path} ({warning})" if warning else str(path))


def read_opening(path: Path, warn: Callable[[str], object]) -> Plan:
    """A course with only its first pieces: enough for a name and a picture, and quick however large it is."""
    text = plain_lines(_read_text(path, warn)[0])
    # After a long route or long comments, it takes the first piece that there is.
    starts = piece_starts(text[:OPENING_LETTERS]) or piece_starts(text)[:1]
    if not starts:
        raise refusal(path, "it has no pieces")
    return parse_fields(_before_piece(text, starts[-1]), str(path))


def read_name(path: Path) -> str:
    """Quickly, since no piece is read."""
    text = plain_lines(_read_text(path, lambda _: None)[0])
    starts = piece_starts(text[:HEAD_LETTERS]) or piece_starts(text)
    return parse_fields(_before_piece(text, starts[0]) if starts else text, str(path)).name


def _before_piece(text: str, start: int) -> str:
    """A course's text, cut off where a piece starts."""
    if text[start] != "{":
        return text[:start]
    # The course's own keys may follow a list of pieces.
    later = (re.search(LATER_KEY.format(key), text[start:]) for key in ("format", "name"))
    return "\n".join([text[:start] + "]", *(found[0] for found in later if found)])


def piece_lines(path: Path) -> list[int]:
    """The line on which each piece of a course file begins."""
    text = plain_lines(_read_text(path, lambda _: None)[0])
    spans = pairwise((0, *piece_starts(text)))
    return list(accumulate((text.count("\n", *span) for span in spans), initial=1))[1:]


def built_in(name: str) -> Plan:
    """One of the course files that come with the game."""
    return parse_plan(built_in_text(name), f"{name}.toml")


def built_in_text(name: str) -> str:
    return (resources.files("game.courses") / f"{name}.toml").read_text("utf-8")


def parse_plan(text: str, source: str) -> Plan:
    """The playable plan in a course file's text. Errors call the file `source`."""
    plan = parse_linked(text, source)
    try:
        check_course(plan)
    except CourseError as error:
        raise Unplayable(_refusal(source, text, error), plan) from None
    return plan


def parse_linked(text: str, source: str) -> Plan:
    """A plan whose pieces fit together, whether or not today's rules find it playable."""
    if is_too_dense(text):
        raise refusal(source, "it holds more than a course file of 4 MB has room for")
    plan = parse_fields(text, source)
    try:
        check_links(plan.pieces)
    except CourseError as error:
        raise Unplayable(_refusal(source, text, error), plan) from None
    return plan


def parse_fields(text: str, source: str) -> Plan:
    """A plan whose every field is within its limits. The text may be of any size, as unsaved work is."""
    try:
        tables = parse_tables(text)
        _check_format(tables)
        plan: Plan = table_reader(Plan, "format")(tables)
    except CourseError as error:
        raise _refusal(source, text, error) from None
    return plan


def _read_text(path: Path, warn: Callable[[str], object]) -> tuple[str, str]:
    text, warning = decode(read_bounded(path, MOST_BYTES, "course file"), path)
    if warning:
        warn(f"{path.name}: {warning}")
    return text, warning


def _refusal(source: str, text: str, error: CourseError) -> InputError:
    """The error with the line that it is about, and the line at which a piece that it names begins."""
    problem = error.problem
    where = error.where
    text = plain_lines(text)
    if not (steps := [*where, error.key] if error.key else where) or steps[0].startswith("line "):
        return refusal(source, problem, *where, excerpt=error.excerpt)
    starts = [*piece_starts(text), len(text)]
    about = labelled_piece(steps[0])
    named = labelled_piece(problem)
    if about is None:
        offset = key_offset(text, steps, None)
    else:
        offset = (
            key_offset(text, steps[1:], range(*starts[about : about + 2]))
            if about + 1 < len(starts)
            else None
        )
    line = None if offset is None else line_at(text, offset)
    index = about if named is None else named
    if index is not None and index + 1 < len(starts) and line_at(text, starts[index]) != line:
        problem += f" (piece {index + 1} begins at line {line_at(text, starts[index])})"
    return refusal(source, problem, *([f"line {line}"] if line else []), *where)


def _check_format(tables: dict[str, Any]) -> None:
    """This comes first, since a newer file's other keys may all be strange to us."""
    version = next((value for key, value in tables.items() if tidy(key) == "format"), None)
    if not tables:
        raise CourseError("it is empty; start from a copy of a course: blockbound export spinner FILE")
    if version is None:
        raise CourseError("it is missing; make the first line of the file: format = 1", "format")
    if type(version) in (int, float) and version >= FORMAT + 1:
        newer = f"it needs a newer Blockbound, as this one reads up to format {FORMAT}, not {shown(version)}"
        raise CourseError(f"{newer}; update the game", "format")
    if version not in range(1, FORMAT + 1) or version is True:
        raise CourseError(
            f"{shown(version)} is not a format; write format = 1 or 2, without quotes", "format"
        )
