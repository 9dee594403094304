"""Cutting a line into runs of one script each, in the order in which they stand from left to right."""

from typing import NamedTuple
from unicodedata import bidirectional, name

from bidi import get_base_level, get_display

RIGHT_TO_LEFT = {"HEBREW": "Hebr", "ARABIC": "Arab"}  # from Unicode's names to ISO 15924 codes
DIRECTION_MARKS = "\u200e\u200f"  # unseen letters that run left to right, and right to left


class TextRun(NamedTuple):
    """A stretch of text in one script."""

    text: str  # in reading order, which is how SDL_ttf joins Arabic letters up and places vowel marks
    rtl_script: str = ""  # the script's code, if it is written from right to left


def with_direction_of(paragraph: str, line: str) -> str:
    """A line of a paragraph, with a direction mark in front if its first letter runs the other way."""
    if not line or paragraph.isascii():
        return line
    direction = get_base_level(paragraph)
    return line if get_base_level(line) == direction else DIRECTION_MARKS[int(direction)] + line


def runs(line: str) -> list[TextRun]:
    """A line's runs, from left to right."""
    # The library orders the letters and mirrors the brackets. It leaves each mark after its letter.
    shown = str(get_display(line)).strip(DIRECTION_MARKS)
    groups: list[tuple[str, list[str]]] = [("", [])]  # each run's script, and its clusters from the left
    for cluster in _clusters(shown):
        script = _script(cluster[0])
        last = groups[-1][0]
        # What every script shares joins the letters on its left, unless those are to be turned round.
        if script != last and cluster[0] != " " and (script or last in RIGHT_TO_LEFT):
            groups.append((script, []))
        groups[-1][1].append(cluster)
    return [_run(script, clusters) for script, clusters in groups if clusters]


def _clusters(text: str) -> list[str]:
    """Each letter, with the marks that are drawn on it."""
    clusters: list[str] = []
    for letter in text:
        if clusters and bidirectional(letter) == "NSM":
            clusters[-1] += letter
        else:
            clusters.append(letter)
    return clusters


def _run(script: str, left_to_right: list[str]) -> TextRun:
    if script in RIGHT_TO_LEFT:
        return TextRun("".join(reversed(left_to_right)), RIGHT_TO_LEFT[script])
    return TextRun("".join(left_to_right))


def _script(letter: str) -> str:
    """The name of a letter's script, or "" for signs that every script shares."""
    word = "LATIN" if letter.isascii() else name(letter, "?").partition(" ")[0]
    return word if letter.isalnum() or word in RIGHT_TO_LEFT else ""
