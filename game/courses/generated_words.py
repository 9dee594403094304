"""The words of Random, Daily and the Tower, in the player's language.

The generators write English, which is part of each course's fingerprint. This reads it back into messages.
"""

import re

from game.courses.generator import DIFFICULTIES
from game.courses.generator.sections import SECTIONS
from game.courses.generator.themes import NAME_ENDINGS, THEMES
from game.courses.plan import Plan
from game.courses.tower import TOWER_NAME
from game.courses.tower.sections import FAMILIES
from game.i18n import tr_in

CONTEXT = "course"
TOWER_SECTIONS = [section for family in FAMILIES for section in family]
THEME_WORDS = [word for theme in THEMES for word in theme.words]
# A Random course is a kind of place with a proper name, so neither part has to agree with the other.
PLACES = {ending: f"{{name}} {ending}" for ending in NAME_ENDINGS}
DIFFICULTY_NAMES = [difficulty.title() for difficulty in DIFFICULTIES]

DAILY = re.compile(r"Daily ([0-9]{4}-[0-9]{2}-[0-9]{2})")
ABOUT = re.compile(
    r"(?:(?P<place>[A-Za-z ]{1,40}) · )?Seed (?P<seed>[-.0-9]{1,24})"
    rf" · (?P<difficulty>{'|'.join(DIFFICULTY_NAMES)})(?P<practice> · Practice)?"
)


def section_words() -> set[str]:
    """The name and hint of every section that a generator can choose."""
    words = {text for section in SECTIONS for text in (*section.names, section.hint)}
    return words | {text for section in TOWER_SECTIONS for text in (section.name, section.hint)}


def generated_heading(plan: Plan) -> dict[str, str]:
    """What to show for a course's name and `about`, or nothing if no generator writes those."""
    about = ABOUT.fullmatch(plan.about)
    if not about or plan.title or plan.author:
        return {}
    facts = [_place(about["place"])] if about["place"] else []
    # Translators: The number that a course is made from.
    facts.append(tr_in("course", "Seed {seed}", seed=about["seed"]))
    difficulty = about["difficulty"]
    facts.append(tr_in(CONTEXT, difficulty))
    if about["practice"]:
        # Translators: Said of a Tower that has checkpoints and sets no time.
        facts.append(tr_in("course", "Practice"))
    name = _name(plan.name)
    return {plan.name: name, plan.about: " · ".join(facts)} if name and all(facts) else {}


def _name(text: str) -> str:
    if text == TOWER_NAME:
        return tr_in(CONTEXT, text)
    if daily := DAILY.fullmatch(text):
        # Translators: The name of one day's course. The date is like 2027-03-09.
        return tr_in("course", "Daily {date}", date=daily[1])
    return _place(text)


def _place(text: str) -> str:
    """A Random course's name, such as "Amber Trail", or "" if the text is not one."""
    word, _, ending = text.rpartition(" ")
    if word not in THEME_WORDS or ending not in PLACES:
        return ""
    return tr_in(CONTEXT, PLACES[ending], name=tr_in(CONTEXT, word))
