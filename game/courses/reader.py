"""Reading a course file into a plan."""

import tomllib
from importlib import resources
from pathlib import Path

from game.courses.plan import Plan
from game.courses.schema import Misfit, table_reader
from game.errors import InputError

FORMAT = 1


def read_plan(path: Path) -> Plan:
    try:
        return parse_plan(path.read_text("utf-8-sig"), str(path))
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from None


def built_in(name: str) -> Plan:
    """One of the course files that come with the game."""
    file = resources.files("game.courses") / f"{name}.toml"
    return parse_plan(file.read_text("utf-8"), file.name)


def parse_plan(text: str, source: str) -> Plan:
    """The plan in a course file's text. Errors call the file `source`."""
    try:
        plan: Plan = table_reader(Plan, "format")(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{source}: {error}") from None
    except Misfit as misfit:
        raise InputError(f"{', '.join([source, *misfit.where])}: {misfit.problem}") from None
    return plan
