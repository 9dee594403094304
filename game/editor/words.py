"""What the editor calls the kinds, fields, choices and colours, whose own names in a file are English.

These messages come from data, so they are not marked here: tests/catalogues/editor_words.py lists them.
"""

import sys

from game.i18n import N_, tr, tr_in
from game.palette import PALETTE
from game.pieces import KINDS

ONE_WAY = "one_way"  # the palette offers a one-way platform as if it were a kind
# The English for the names that a file spells otherwise. In any other, an underscore is a space.
SPELLED = {"zipline": "zip line", "powerup": "power-up", ONE_WAY: "one-way"}


def english(name: str) -> str:
    """A kind, a field or a choice in English words."""
    return SPELLED.get(name, name.replace("_", " "))


def kind_label(kind: str) -> str:
    """A kind's name as a heading, or under its picture."""
    return tr_in("kind", english(kind).capitalize())


def choice_label(field: str, choice: str) -> str:
    """One of the values that a field can have, such as a surface. A piece's kind counts as a field."""
    return tr_in(choice_context(field), english(choice)) if choice else ""


def choice_context(field: str) -> str:
    return f"choice of {field}"


def color_label(color: str) -> str:
    """The name of one of the palette's colours. Any other is the maker's own, and is not translated."""
    return choice_label("color", color) if color in PALETTE else color


def typed_color(text: str) -> str:
    """The palette's colour that has this label in the player's language, or else the text as it is."""
    wanted = text.strip().casefold()
    return next((color for color in PALETTE if color_label(color).casefold() == wanted), text)


def field_label(name: str) -> str:
    return tr_in("field", field_message(name))


def field_message(name: str) -> str:
    """A field's label in English."""
    return english(name).replace("color", "colour").capitalize()


def kind_message(kind: str) -> str:
    """What a kind is, in English: the first sentence of its file."""
    if kind == ONE_WAY:
        return N_("A platform that is solid only from above, to jump up through.")
    return (sys.modules[KINDS[kind].__module__].__doc__ or "").partition(". ")[0].rstrip(".") + "."


def piece_label(number: int, kind: str = "") -> str:
    """A piece by its number and, in brackets where it agrees with nothing, its kind."""
    if kind:
        return tr("Piece {number} ({kind})", number=number, kind=choice_label("kind", kind))
    return tr("Piece {number}", number=number)


def with_label(label: str, text: str) -> str:
    """Some text after a label and a colon."""
    # Translators: only the punctuation, as in "Size: use a whole number."
    return tr("{label}: {text}", label=label, text=text)
