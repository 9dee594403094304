"""Guessing which name a typo was meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_LETTERS = 40  # comparing takes quadratic time, and no name of ours is longer


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name most like `word`, whatever the letter case, if any is at least this alike (0 to 1)."""
    names = {name.lower(): name for name in known}
    matches = get_close_matches(word[:MOST_LETTERS].lower(), names, n=1, cutoff=likeness)
    return names[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence to add to the end of a message, or nothing."""
    name = nearest(word, known, likeness)
    return f" Did you mean {name}?" if name else ""
