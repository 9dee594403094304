"""Reading a course file into a plan."""

from importlib import resources
from pathlib import Path
from typing import Any

from game.courses.checks import check_course
from game.courses.files import MEGABYTE, decode, read_bounded, refusal
from game.courses.plan import Plan
from game.courses.schema import CourseError, shown, table_reader, tidy
from game.courses.syntax import parse_tables

FORMAT = 1
MOST_BYTES = 4 * MEGABYTE


def read_plan(path: Path) -> Plan:
    return parse_plan(decode(read_bounded(path, MOST_BYTES, "course file"), path), str(path))


def built_in(name: str) -> Plan:
    """One of the course files that come with the game."""
    return parse_plan(built_in_text(name), f"{name}.toml")


def built_in_text(name: str) -> str:
    return (resources.files("game.courses") / f"{name}.toml").read_text("utf-8")


def parse_plan(text: str, source: str) -> Plan:
    """The playable plan in a course file's text. Errors call the file `source`."""
    if len(text) > MOST_BYTES:
        raise refusal(source, "it is larger than the 4 MB that a course file may be; remove some pieces")
    plan = parse_fields(text, source)
    try:
        check_course(plan)
    except CourseError as error:
        raise refusal(source, error.problem, *error.where) from None
    return plan


def parse_fields(text: str, source: str) -> Plan:
    """A plan whose every field is within its limits, whether or not today's rules find it playable."""
    try:
        tables = parse_tables(text)
        _check_format(tables)
        plan: Plan = table_reader(Plan, "format")(tables)
    except CourseError as error:
        raise refusal(source, error.problem, *error.where) from None
    return plan


def _check_format(tables: dict[str, Any]) -> None:
    """This comes first, since a newer file's other keys may all be strange to us."""
    version = next((value for key, value in tables.items() if tidy(key) == "format"), None)
    if not tables:
        raise CourseError("it is empty; start from a copy of a course: blockbound export spinner FILE")
    if version is None:
        raise CourseError(f"it is missing; make the first line of the file: format = {FORMAT}", "format")
    if type(version) in (int, float) and version >= FORMAT + 1:
        newer = f"it needs a newer Blockbound, as this one reads format {FORMAT}, not {shown(version)}"
        raise CourseError(f"{newer}; update the game", "format")
    if version != FORMAT or version is True:
        raise CourseError(
            f"{shown(version)} is not a format; write format = {FORMAT}, without quotes", "format"
        )
