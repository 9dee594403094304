"""Reading a course file into a plan."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from game.courses.checks import check_course
from game.courses.copy_hints import with_copy_hint
from game.courses.design import Design, Repeatable
from game.courses.expand import expanded
from game.courses.files import MEGABYTE, MOST_BYTES, MOST_WRITTEN_BYTES, decode, file_error, read_bounded
from game.courses.lap_checks import check_laps
from game.courses.link_checks import check_links
from game.courses.locate import Locator
from game.courses.messages import sentence
from game.courses.opening import name_text, opening_design, opening_text
from game.courses.outline import plain_lines
from game.courses.plan import FORMAT, Plan
from game.courses.problems import CourseError, Problem, invalid
from game.courses.schema import canonical, table_reader
from game.courses.slips import with_slip_named
from game.courses.syntax import is_too_dense, parse_tables
from game.courses.writer import plan_text
from game.errors import InputError

# Written out again, a text grows at most sixfold. So a shorter one leaves its copies all of their room.
LONG_LETTERS = MOST_BYTES // 8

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
    text = opening_text(text)
    design = _unexpanded(text, str(path))
    if not design.pieces:
        raise file_error(path, "it has no pieces")
    with _located(str(path), text):
        return expanded(opening_design(design)).plan


def read_name(path: Path) -> str:
    """A course's name. It is quick, since nothing else is read."""
    text, _ = _read_text(path)
    return _unexpanded(name_text(text), str(path)).name


def read_locator(path: Path) -> Locator:
    """What finds the lines of a course file's pieces."""
    text, _ = _read_text(path)
    may_have_copies = any(word in text.lower() for word in ("prefab", "repeat"))
    return Locator(text, _unexpanded(text, str(path)) if may_have_copies else None)


@cache
def built_in(name: str) -> Plan:
    """One of the course files that come with the game."""
    return parse_plan(built_in_text(name), f"{name}.toml")


def built_in_text(name: str) -> str:
    return built_in_path(name).read_text("utf-8")


def built_in_path(name: str) -> Path:
    return Path(__file__).parent / f"{name}.toml"


def parse_plan(text: str, source: str) -> Plan:
    """The playable plan in a course file's text. Errors call the file `source`."""
    return parse_linked(text, source, playable=True)


def parse_linked(text: str, source: str, playable: bool = False) -> Plan:
    """A plan whose pieces fit together. Unless `playable` is asked for, today's rules need not find it so."""
    if is_too_dense(text):
        raise file_error(source, sentence(Problem("too_dense")))
    design = parse_design(text, source)
    plan = expanded(design).plan
    if len(text) > LONG_LETTERS and any(isinstance(entry, Repeatable) for entry in design.pieces):
        _check_written_size(plan, source)
    try:
        check_links(plan.pieces)
        check_laps(plan)
        if playable:
            check_course(plan)
    except CourseError as error:
        raise UnplayableError(Locator(text, design).error(source, error.problem), plan) from None
    return plan


def parse_fields(text: str, source: str) -> Plan:
    """A plan whose every field is within its limits. The text may be of any size, as unsaved work is."""
    return expanded(parse_design(text, source)).plan


def parse_design(text: str, source: str) -> Design:
    """The course as it is written, once it is seen to expand."""
    design = _unexpanded(text, source)
    with _located(source, text, design):
        expanded(design)
    return design


def _unexpanded(text: str, source: str) -> Design:
    """The course as it is written, with each value checked by itself."""
    with _located(source, text):
        tables = parse_tables(text)
        _check_format(tables)
        try:
            design: Design = table_reader(Design, "format")(tables)
        except CourseError as error:
            raise CourseError(with_copy_hint(with_slip_named(error.problem), tables)) from None
    return design


@contextmanager
def _located(source: str, text: str, design: Design | None = None) -> Iterator[None]:
    """Turn a CourseError into an InputError that names its line."""
    try:
        yield
    except CourseError as error:
        problem = error.problem
        is_placed = problem.piece or problem.field or "key" in problem.values
        raise Locator(text if is_placed else "", design).error(source, problem) from None


def _check_written_size(plan: Plan, source: str) -> None:
    """Raise InputError unless a replay or a race could hold the plan, with every piece written out."""
    text = plan_text(plan)
    if len(text.encode(errors="replace")) > MOST_WRITTEN_BYTES or is_too_dense(text):
        raise file_error(source, sentence(Problem("copies_too_large", most=MOST_WRITTEN_BYTES // MEGABYTE)))


def _read_text(path: Path, warn: Warn = None) -> tuple[str, str]:
    """A file's text with plain line endings, and any warning about its encoding."""
    text, warning = decode(read_bounded(path, MOST_BYTES, "course file"), path)
    if warning and warn:
        warn(f"{path.name}: {warning}")
    return plain_lines(text), warning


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
