"""The messages that our courses hold, read from their files and from the generators' tables."""

import re

from game.courses.endless import EndlessCourse
from game.courses.generated_words import CONTEXT, DIFFICULTY_NAMES, PLACES, THEME_WORDS, TOWER_SECTIONS
from game.courses.generator.sections import SECTIONS
from game.courses.links import names_in
from game.courses.tower import TOWER_NAME
from game.courses.words import built_in_files, plan_in
from game.play.campaign import worlds

SYMBOL = re.compile(r".|[IVX]+")  # a rune or a clock's numeral, which is the same in every language
PROPER_NAME = (
    "The {name} of a Random course, as in Amber Trail. Give one short noun that can be the name of any place."
)
PLACE = (
    "A Random course's name. {name} is a noun such as Amber or Firefly, and does not change its form: "
    "join it as a proper name, with a hyphen or in quotation marks if need be."
)


def course_messages():
    for file, words in [
        *((f"courses/{name}.toml", _file_words(name)) for name in built_in_files().values()),
        ("play/campaign.toml", [(world.name, f"Name of world {world.number}") for world in worlds()]),
        ("courses/endless.py", [(EndlessCourse.plan.name, "Name of a game. Blockbound stays as it is.")]),
        ("courses/generator", _random_words()),
        ("courses/tower", _tower_words()),
    ]:
        for text, note in words:
            if text and not SYMBOL.fullmatch(text):
                yield CONTEXT, text, f"game/{file}", note


def _file_words(name):
    plan = plan_in(name)
    stages = names_in(plan.pieces).stages
    id_ = name.removeprefix("campaign/") if "/" in name else plan.name
    if not id_.startswith("map"):  # a map's name is never shown
        yield plan.name, f"Name of the course {id_}: keep it short"
    yield plan.title, f"Title of {id_}"
    yield plan.about, f"The line about {id_}"
    yield plan.hint, f"A hint in {id_}"
    for index, piece in enumerate(plan.pieces):
        stage = stages.get(index)
        part = f"stage {stage}" if stage else "an area"
        yield getattr(piece, "name", ""), f"Name of {part} of {id_}"
        yield getattr(piece, "hint", ""), f"Hint for {part} of {id_}"
        yield getattr(piece, "text", ""), f"A sign in {id_}: keep it short"


def _random_words():
    yield from ((name, "How hard a generated course is") for name in DIFFICULTY_NAMES)
    yield from ((word, PROPER_NAME) for word in THEME_WORDS)
    yield from ((place, PLACE) for place in PLACES.values())
    for section in SECTIONS:
        yield from (
            (name, f"Name of a stage of Random, whose hint is: {section.hint}") for name in section.names
        )
        yield section.hint, "Hint for a stage of Random"


def _tower_words():
    yield TOWER_NAME, "Name of a game"
    for section in TOWER_SECTIONS:
        yield section.name, f"Name of a storey of the Tower, also on a sign. Its hint is: {section.hint}"
        yield section.hint, "Hint for a storey of the Tower"
