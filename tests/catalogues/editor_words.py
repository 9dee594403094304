"""The editor's messages that come from data: kinds, their fields and choices, and the library's prefabs."""

from collections import defaultdict

from game.courses.design import ENTRY_KINDS, Design
from game.editor.brushes import BRUSHES
from game.editor.fields import fields_of_type
from game.editor.prefab_library import campaign_prefabs, capitalised
from game.editor.words import ONE_WAY, choice_context, english, field_message, kind_message
from game.palette import PALETTE
from game.screens.editor.rows import TIPS

WORDS = "game/editor/words.py"
LIBRARY = "game/editor/prefab_library.toml"
MOST_OWNERS = 5  # that a note names


def editor_words():
    """Yields (context or None, message, file, note)."""
    yield from _kinds()
    yield from _fields()
    for color in PALETTE:
        yield choice_context("color"), color, WORDS, "A colour."
    for group, prefabs in campaign_prefabs().items():
        yield "prefab group", group, LIBRARY, "A heading and a small button in the editor's library."
        for prefab in prefabs:
            note = f"A model under {group}. There is room for three lines of about 11 letters."
            yield "prefab", capitalised(prefab.title), LIBRARY, note


def _kinds():
    for kind in *ENTRY_KINDS, ONE_WAY:
        about = kind_message(kind) if kind in BRUSHES else "A copy of a reusable set of pieces."
        name = english(kind)
        yield "kind", name.capitalize(), WORDS, f"A kind of piece, in two lines of about 12 letters. {about}"
        yield choice_context("kind"), name, WORDS, "A kind of piece, as it is written within a sentence."
        if kind in BRUSHES:
            yield None, about, WORDS, f"The tip for the kind of piece “{kind}”."


def _fields():
    records = {**ENTRY_KINDS, "course": Design}
    owners = defaultdict(list)
    waiting = list(records)
    for owner in waiting:
        for name, field in fields_of_type(records[owner]).items():
            owners[name].append(owner)
            for choice in field.choices:
                yield (
                    choice_context(name),
                    english(choice),
                    WORDS,
                    f"A small button beside “{field_message(name)}”.",
                )
            if field.table and name not in records:
                records[name] = field.table
                waiting.append(name)
    for name, found in owners.items():
        whose = ", ".join(found) if len(found) <= MOST_OWNERS else "most pieces"
        note = f"A short label for the field `{name}` of: {whose}. {TIPS.get(name, '')}"
        yield "field", field_message(name), WORDS, note.strip()
