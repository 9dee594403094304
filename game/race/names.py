"""Racers' names: short, plain, and no two alike."""

import unicodedata
from collections.abc import Iterable
from itertools import count

MOST_NAME_LETTERS = 16
MOST_PASSWORD_LETTERS = 64
DEFAULT_NAME = "Player"


def clean_text(text: str, most_letters: int = MOST_NAME_LETTERS) -> str:
    """The text as one short line, with nothing that moves the cursor, turns the text round or hides."""
    letters = (
        letter for letter in unicodedata.normalize("NFC", text) if letter.isprintable() or letter.isspace()
    )
    return " ".join("".join(letters).split())[:most_letters].rstrip()


def unique(name: str, others: Iterable[str]) -> str:
    """The name, with a number after it if one of the others has it already, in any case."""
    taken = {other.casefold() for other in others}
    numbered = (f"{name[: MOST_NAME_LETTERS - 3].rstrip()} {number}" for number in count(2))
    return name if name.casefold() not in taken else next(n for n in numbered if n.casefold() not in taken)
