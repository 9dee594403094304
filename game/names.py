"""The names that people give themselves: short, plain, and no two alike."""

import unicodedata
from collections.abc import Iterable
from itertools import count

MOST_NAME_LETTERS = 16


def clean_text(text: str, most_letters: int = MOST_NAME_LETTERS) -> str:
    """The text as one short line, with nothing that moves the cursor, turns the text round or hides."""
    letters = (
        letter for letter in unicodedata.normalize("NFC", text) if letter.isprintable() or letter.isspace()
    )
    return " ".join("".join(letters).split())[:most_letters].rstrip()


def folded(name: str) -> str:
    """What a name has in common with itself in any other case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())


def unique(name: str, others: Iterable[str]) -> str:
    """The name, with a number after it if one of the others has it already, in any case."""
    taken = set(map(folded, others))
    numbered = (f"{name[: MOST_NAME_LETTERS - 3].rstrip()} {number}" for number in count(2))
    return name if folded(name) not in taken else next(n for n in numbered if folded(n) not in taken)
