"""Cutting a line into runs of one script each, in the order in which they stand from left to right."""

from itertools import groupby
from typing import NamedTuple
from unicodedata import bidirectional, name

RIGHT_TO_LEFT = {"R": "Hebr", "AL": "Arab"}  # from Unicode's direction classes to ISO 15924 codes


class Run(NamedTuple):
    text: str
    backwards: str = ""  # the script's code, if it is written from right to left


def runs(line: str) -> list[Run]:
    """Enough of Unicode's bidirectional rules for names: no nesting, and no direction marks."""
    scripts = [_script(letter) for letter in line]
    known = [script for script in scripts if script]
    main = known[0] if known else ""
    # Spaces, marks and punctuation join the letters before them, unless the direction changes there.
    for at, script in enumerate(scripts):
        if not script:
            before, after = scripts[at - 1] if at else main, next(filter(None, scripts[at:]), main)
            joins = _backwards(before) == _backwards(after) or bidirectional(line[at]) == "NSM"
            scripts[at] = before if joins or _backwards(before) == _backwards(main) else after
            if line[at] == ")" and (opened := line.rfind("(", 0, at)) >= 0:
                scripts[at] = scripts[opened]
    found = [
        Run("".join(letter for _, letter in group), script if _backwards(script) else "")
        for script, group in groupby(zip(scripts, line, strict=True), key=lambda pair: pair[0])
    ]
    ordered: list[Run] = []
    for backwards, group in groupby(found, key=lambda run: bool(run.backwards)):
        ordered += list(group)[:: -1 if backwards != _backwards(main) else 1]
    return ordered[::-1] if _backwards(main) else ordered


def _script(letter: str) -> str:
    """Empty for what every script shares. Digits go left to right even among letters that do not."""
    direction = bidirectional(letter)
    if direction in ("EN", "AN"):
        return "LATIN" if letter.isascii() else "DIGIT"
    return name(letter, "?").partition(" ")[0] if direction == "L" else RIGHT_TO_LEFT.get(direction, "")


def _backwards(script: str) -> bool:
    return script in RIGHT_TO_LEFT.values()
