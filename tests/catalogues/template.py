"""Every message of the game: those that are marked in the source, and those that are in its data."""

from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir

from game.i18n import DOMAIN, FOLDER
from tests.catalogues.course_words import course_messages
from tests.catalogues.editor_words import editor_words

GAME = Path(FOLDER).parent
TEMPLATE = FOLDER / f"{DOMAIN}.pot"
KEYWORDS = {"tr": None, "N_": None, "tr_n": (1, 2), "tr_in": ((1, "c"), 2), "NC_": ((1, "c"), 2)}
NOTE_TAG = "Translators:"

# Functions that yield (context or None, message, the file that it comes from, a note or "").
DATA_SOURCES = course_messages, editor_words


def template():
    catalogue = Catalog(
        project="Blockbound",
        header_comment="# Blockbound's messages. See docs/translating.md.",
        creation_date=datetime(2026, 12, 31, tzinfo=UTC),
        fuzzy=False,
    )
    found = extract_from_dir(GAME, keywords=KEYWORDS, comment_tags=[NOTE_TAG], strip_comment_tags=True)
    for file, _, message, notes, context in found:
        catalogue.add(message, None, [(f"game/{file}", 0)], auto_comments=notes, context=context)
    for source in DATA_SOURCES:
        for context, message, file, note in source():
            catalogue.add(message, None, [(file, 0)], auto_comments=[note] if note else [], context=context)
    return catalogue
