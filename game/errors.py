"""The error for input that a player can mend."""

from collections.abc import Callable
from typing import NamedTuple
from unicodedata import combining, east_asian_width

Say = Callable[[str], None]  # tells the player something


def printable(text: str) -> str:
    """The text with ? for each character that could upset a terminal."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else "?" for letter in text)


class Excerpt(NamedTuple):
    """A line of a file, split where it goes wrong."""

    before: str
    after: str


class InputError(Exception):
    """A bad argument or file. It names the cause and the remedy; the exit status is 2.

    `lines` are for a terminal, where a mark can stand under an excerpt. `str` suits any font.
    """

    def __init__(self, *lines: str, excerpt: Excerpt | None = None) -> None:
        self.lines = [printable(line) for line in lines]
        text = "\n".join(self.lines)
        if excerpt:
            before, after = map(printable, excerpt)
            cells = sum(1 + (east_asian_width(letter) in "WF") for letter in before if not combining(letter))
            self.lines += [f"    {before}{after}", f"    {' ' * cells}^"]
            text += f" {before}>>>{after}"
        super().__init__(text)
