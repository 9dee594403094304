"""Reading a course file into a plan."""

import re
from collections.abc import Callable
from importlib import resources
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from game.courses.checks import check_course
from game.courses.design import Design
from game.courses.expand import expanded
from game.courses.files import MOST_BYTES, decode, file_error, read_bounded
from game.courses.link_checks import check_links
from game.courses.messages import place, sentence
from game.courses.outline import course_key_offset, key_offset, line_at, piece_starts, plain_lines
from game.courses.plan import FORMAT, Plan
from game.courses.problems import CourseError, Problem, invalid
from game.courses.schema import canonical, table_reader
from game.courses.syntax import is_too_dense, parse_tables
from game.errors import InputError

OPENING_LETTERS = 20_000  # of a file, that a preview reads
HEAD_LETTERS = 2000  # in most files the first piece starts within so many
LATER_KEY = r"""(?im)^[ \t]*+["']?{}["']?[ \t]*+=.*"""

Warn = Callable[[str], object] | None  # is told if the file's letters may have been misread


class UnplayableError(InputError):
    """The error for a course whose fields are all valid, but which cannot be played."""

    def __init__(self, error: InputError, plan: Plan) -> None:
        super().__init__(*error.lines)
        self.plan = plan
        self.name = plan.name or Plan.name


def read_plan(path: Path, warn: Warn = None) -> Plan:
    """The playable plan in a course file. Raises InputError, as do all the readers here."""
    text, warning = _read_text(path, warn)
    # A wrong reading can itself be the mistake: in some code pages, half of a letter is a backslash.
    return parse_plan(text, f"{path} ({warning})" if warning else str(path))


def read_opening(path: Path, warn: Warn) -> Plan:
    """A course with only its first pieces: enough for a name and a picture, and quick however large it is."""
    text, _ = _read_text(path, warn)
    # After a long route or long comments, it takes the first piece that there is.
    starts = piece_starts(text[:OPENING_LETTERS]) or piece_starts(text)[:1]
    if not starts:
        raise file_error(path, "it has no pieces")
    return parse_fields(_before_piece(text, starts[-1]), str(path))


def read_name(path: Path) -> str:
    """A course's name. It is quick, since no piece is read."""
    text, _ = _read_text(path)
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
    text, _ = _read_text(path)
    spans = pairwise((0, *piece_starts(text)))
    return list(accumulate((text.count("\n", *span) for span in spans), initial=1))[1:]


def built_in(name: str) -> Plan:
    """One of the course files that come with the game."""
    return parse_plan(built_in_text(name), f"{name}.toml")


def built_in_text(name: str) -> str:
    return (resources.files("game.courses") / f"{name}.toml").read_text("utf-8")


def parse_plan(text: str, source: str) -> Plan:
    """The playable plan in a course file's text. Errors call the file `source`."""
    return parse_linked(text, source, playable=True)


def parse_linked(text: str, source: str, playable: bool = False) -> Plan:
    """A plan whose pieces fit together. Unless `playable` is asked for, today's rules need not find it so."""
    if is_too_dense(text):
        raise file_error(source, sentence(Problem("too_dense")))
    plan = parse_fields(text, source)
    try:
        check_links(plan.pieces)
        if playable:
            check_course(plan)
    except CourseError as error:
        raise UnplayableError(_located_error(source, text, error.problem), plan) from None
    return plan


def parse_fields(text: str, source: str) -> Plan:
    """A plan whose every field is within its limits. The text may be of any size, as unsaved work is."""
    return expanded(parse_design(text, source)).plan


def parse_design(text: str, source: str) -> Design:
    """The course as it is written, once it is seen to expand."""
    try:
        tables = parse_tables(text)
        _check_format(tables)
        design: Design = table_reader(Design, "format")(tables)
        expanded(design)
    except CourseError as error:
        raise _located_error(source, text, error.problem) from None
    return design


def _read_text(path: Path, warn: Warn = None) -> tuple[str, str]:
    """A file's text with plain line endings, and any warning about its encoding."""
    text, warning = decode(read_bounded(path, MOST_BYTES, "course file"), path)
    if warning and warn:
        warn(f"{path.name}: {warning}")
    return plain_lines(text), warning


def _located_error(source: str, text: str, problem: Problem) -> InputError:
    """A problem in words, with its line, and the line at which a piece that it names begins."""
    text = plain_lines(text)
    values = problem.values
    keys = [*problem.field, values["key"]] if "key" in values else problem.field
    line = values.get("line")
    words = sentence(problem)
    if keys or problem.piece:
        spans = dict(enumerate(pairwise([*piece_starts(text), len(text)])))
        if problem.piece:
            span = spans.get(problem.piece.index)
            offset = key_offset(text, keys, *span) if span else None
        else:
            offset = course_key_offset(text, keys)
        line = None if offset is None else line_at(text, offset)
        named = values.get("detail", problem).values.get("other", problem.piece)
        if named and named.index in spans:
            first_line = line_at(text, spans[named.index][0])
            if first_line != line:
                words += f" (piece {named.index + 1} begins at line {first_line})"
    where = [f"line {line}"] if line else []
    return file_error(source, words, *where, *place(problem), excerpt=values.get("excerpt"))


def _check_format(tables: dict[str, Any]) -> None:
    """Check the format before anything else, since a newer file's other keys may all be unknown."""
    version = next((value for key, value in tables.items() if canonical(key) == "format"), None)
    if not tables:
        raise invalid("empty_file")
    if version is None:
        raise invalid("no_format", "format")
    if type(version) in (int, float) and version >= FORMAT + 1:
        raise invalid("newer_format", "format", most=FORMAT, value=version)
    if version not in range(1, FORMAT + 1) or version is True:
        raise invalid("bad_format", "format", value=version)
