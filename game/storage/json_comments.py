"""Carrying a person's comments over when the game writes their JSON file again."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from game.storage.json_text import STRING, letters

TOKEN = re.compile(rf"{STRING}|//.*|[][{{}}:\n]")

Field = tuple[str, ...]  # the names that lead to it; none for the outer object


class Mark(NamedTuple):
    """The start of a field, or a comment."""

    line: int
    field: Field | None = None
    comment: str = ""


def with_comments(text: str, old_text: str) -> str:
    """Each comment of `old_text` goes beside or above the field that it did there, or else at the end."""
    if "//" not in old_text:
        return text
    lines = text.splitlines()
    line_of = {mark.field: mark.line for mark in _marks(text)}
    above = defaultdict[int, list[str]](list)
    waiting: list[str] = []  # for the next field
    latest = Mark(-1)
    for mark in _marks(old_text):
        if mark.comment and mark.line == latest.line:
            lines[line_of[latest.field]] += f"  {mark.comment}"
        elif mark.comment:
            waiting.append(mark.comment)
        elif mark.field in line_of:
            latest = mark
            above[line_of[mark.field]] += waiting
            waiting = []
    written: list[str] = []
    for number, line in enumerate(lines):
        indent = line.removesuffix(line.lstrip())
        written += [indent + comment for comment in above[number]]
        written.append(line)
    return "\n".join([*written, *waiting, ""])


def _marks(text: str) -> Iterator[Mark]:
    """The text must be one that parses."""
    line = 0
    string = ""
    field: Field = ()
    parents: list[Field] = []
    for token in TOKEN.findall(text):
        if token == "\n":
            line += 1
        elif token.startswith("//"):
            yield Mark(line, comment=token.rstrip())
        elif token == ":":
            field = (*parents[-1], letters(json.loads(string)))
            yield Mark(line, field)
        elif token in "{[":
            if not parents:
                yield Mark(line, ())
            parents.append(field)
        elif token in "}]":
            field = parents.pop()
        else:
            string = token
