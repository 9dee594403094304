"""Cutting a line into runs of one script each, in the order in which they stand from left to right."""

import re
from typing import NamedTuple
from unicodedata import name

from bidi import get_base_level, get_display

RIGHT_TO_LEFT = {"HEBREW": "Hebr", "ARABIC": "Arab"}  # from Unicode's names to ISO 15924 codes
MIRRORED = dict(zip("()[]{}<>«»‹›≤≥", ")(][}{><»«›‹≥≤", strict=True))
BRACKET = f"([{re.escape(''.join(MIRRORED))}])"
# The library orders letters but mirrors none. This unseen mark follows each bracket, to show its direction.
TAG = "\u034f"
DIRECTION_MARKS = "\u200e\u200f"  # unseen letters that run left to right, and right to left


class TextRun(NamedTuple):
    text: str  # in reading order, which is how SDL_ttf joins Arabic letters up
    backwards: str = ""  # the script's code, if it is written from right to left


def as_part_of(paragraph: str, line: str) -> str:
    """A line takes its direction from its first letter, so one cut from a paragraph may need a mark."""
    if not line or paragraph.isascii() or get_base_level(line) == (direction := get_base_level(paragraph)):
        return line
    return DIRECTION_MARKS[int(direction)] + line


def runs(line: str) -> list[TextRun]:
    shown = str(get_display(re.sub(BRACKET, rf"\1{TAG}", line.replace(TAG, ""))))
    shown = re.sub(f"{BRACKET}{TAG}|{TAG}{BRACKET}", lambda found: found[1] or MIRRORED[found[2]], shown)
    scripts, texts = [""], [""]
    for letter in shown.strip(DIRECTION_MARKS):
        script = _script(letter)
        # What every script shares joins the letters on its left, unless those are to be turned round.
        if script != scripts[-1] and letter != " " and (script or scripts[-1] in RIGHT_TO_LEFT):
            scripts.append(script)
            texts.append("")
        texts[-1] += letter
    return [
        TextRun(text[::-1], RIGHT_TO_LEFT[script]) if script in RIGHT_TO_LEFT else TextRun(text)
        for script, text in zip(scripts, texts, strict=True)
        if text
    ]


def _script(letter: str) -> str:
    word = "LATIN" if letter.isascii() else name(letter, "?").partition(" ")[0]
    return word if letter.isalnum() or word in RIGHT_TO_LEFT else ""
