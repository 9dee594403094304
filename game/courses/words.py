"""A course's words as they are shown: ours in the player's language, and anyone else's as they were typed.

A course is ours if it has the heading of one of ours, and no word that that one lacks. Only the words are
looked at, so it is the same wherever the course came from. A remix has a new name, and is its maker's.
"""

import tomllib
from functools import cache
from importlib import resources

from game.courses.endless import EndlessCourse
from game.courses.generated_words import CONTEXT, generated_heading, section_words
from game.courses.memo import memo
from game.courses.plan import Plan
from game.courses.reader import built_in_text, parse_linked
from game.i18n import ENGLISH, language, tr_in

HEADING_FIELDS = ("name", "title", "author", "about")
PIECE_FIELDS = ("name", "hint", "text")  # of checkpoints, zones and signs


def our_words(text: str) -> str:
    """A name, hint or sign of one of our own courses or worlds, in the player's language."""
    return tr_in(CONTEXT, text) if text else ""


def course_words(plan: Plan, text: str) -> str:
    """A name, hint or sign of this course, whoever made it."""
    if language() == ENGLISH:
        return text
    return memo(plan, "translations", language(), lambda: _translations(plan)).get(text, text)


def words_within(plan: Plan) -> set[str]:
    """The words of a course but for its heading: its hints, its signs and the names of its parts."""
    return {plan.hint, *(getattr(piece, name, "") for piece in plan.pieces for name in PIECE_FIELDS)} - {""}


@cache
def built_in_files() -> dict[tuple[str, ...], str]:
    """The name of each course file that comes with the game, by its heading."""
    files = {}
    for folder in "", "campaign/":
        for file in sorted(entry.name for entry in (resources.files("game.courses") / folder).iterdir()):
            if file.endswith(".toml"):
                name = folder + file.removesuffix(".toml")
                top = tomllib.loads(built_in_text(name).partition("\n[")[0])
                files[tuple(top.get(field, "") for field in HEADING_FIELDS)] = name
    return files


@cache
def plan_in(name: str) -> Plan:
    """The plan in one of `built_in_files`, which may be a map."""
    return parse_linked(built_in_text(name), name)


def _translations(plan: Plan) -> dict[str, str]:
    """What to show for each of a course's words. There is nothing for a player's course."""
    heading = tuple(getattr(plan, field) for field in HEADING_FIELDS)
    file = built_in_files().get(heading)
    if file or plan == EndlessCourse.plan:
        shown = {text: our_words(text) for text in heading}
        ours = words_within(plan_in(file)) if file else set()
    elif shown := generated_heading(plan):
        ours = section_words()
    else:
        return {}
    words = words_within(plan)
    return shown | {text: our_words(text) for text in words} if words <= ours else {}
