"""Carrying a person's comments over when the game writes their JSON file again. Parsers drop them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from game.storage.json_text import normalised

# A comment, a string, a bare word, or punctuation.
TOKEN = re.compile(
    r"""//[^\n\u2028\u2029]*|/\*.*?\*/|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\w+|[][{}:\n]""", re.DOTALL
)

FieldPath = tuple[str, ...]  # the names that lead to a field; none for the outer object


def with_comments(text: str, old_text: str) -> str:
    """`text`, with each comment of `old_text` beside or above the same field, or else at the end."""
    if "/" not in old_text:
        return text
    lines = text.splitlines()
    line_of = {field: line for line, field in _fields_and_comments(text)}
    above = defaultdict[int, list[str]](list)
    waiting: list[str] = []  # for the next field
    new_lines: dict[int, int] = {}  # for each old line with a field, the new line of its last field
    for line, item in _fields_and_comments(old_text):
        if isinstance(item, str):
            if line in new_lines and "\n" not in item:
                lines[new_lines[line]] += f"  {item}"
            else:
                waiting.append(item)
        elif item in line_of:
            new_lines[line] = line_of[item]
            above[line_of[item]] += waiting
            waiting = []
    written: list[str] = []
    for number, code in enumerate(lines):
        indent = code.removesuffix(code.lstrip())
        written += [indent + comment for comment in above[number]]
        written.append(code)
    return "\n".join([*written, *waiting, ""])


def _fields_and_comments(text: str) -> Iterator[tuple[int, FieldPath | str]]:
    """Each field's path and each comment of a valid JSON5 text, in order, with its line."""
    line = 0
    name = ""
    field: FieldPath = ()
    parents: list[FieldPath] = []
    for token in TOKEN.findall(text):
        if token == "\n":
            line += 1
        elif token.startswith("/"):
            yield line, token.rstrip()
        elif token == ":":
            field = (*parents[-1], normalised(name))
            yield line, field
        elif token in "{[":
            if not parents:
                yield line, ()
            parents.append(field)
        elif token in "}]":
            field = parents.pop()
        else:
            name = token
