"""Cutting the text of a valid course file into sections, and finding and renaming the keys in them."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from game.courses.design import Key
from game.courses.outline import DOTTED_KEY, HEADER, KEY_PART, masked
from game.courses.schema import value_reader
from game.courses.writer import as_key

ASSIGNMENT = re.compile(rf"(?m)^[ \t]*+({DOTTED_KEY})[ \t]*+=[ \t]*+")  # in masked text
BLANK_LINES = re.compile(r"(?s).*\n[ \t]*+\n|\n?")  # as far as the last of them

KeyPath = tuple[str, ...]  # nested keys from the top of the file, in their standard spelling

standard_key = lru_cache(maxsize=1024)(value_reader(Key, "key"))


class Assignment(NamedTuple):
    """One `key = value` of a section. Its offsets are in the section's body."""

    path: KeyPath
    key: slice
    value: slice
    lines: slice  # with its comment, and the line break before it


class Section(NamedTuple):
    """One table of a file, or the keys above the first."""

    key: str  # what is between its header's brackets, as it was typed
    heading: str  # the comment lines directly above its header
    body: str  # from its header to the end of the line that has its last value
    trailer: str  # the blank lines and comments after that

    @property
    def path(self) -> KeyPath:
        return _path(self.key)

    @property
    def text(self) -> str:
        return self.heading + self.body + self.trailer

    def assignments(self) -> Iterator[Assignment]:
        bare = masked(self.body) + "\n"
        found = list(ASSIGNMENT.finditer(bare))
        starts = [*(each.start() for each in found), len(bare)]
        for each, (start, next_start) in zip(found, pairwise(starts), strict=True):
            key = slice(*each.span(1))
            value_end = _content_end(bare, start, next_start)
            lines = slice(max(start - 1, 0), bare.index("\n", value_end))
            yield Assignment(self.path + _path(self.body[key]), key, slice(each.end(), value_end), lines)

    def assignment(self, *path: str) -> Assignment | None:
        return next((each for each in self.assignments() if each.path == path), None)

    def spliced(self, span: slice, text: str) -> "Section":
        """The section with other text in a span of its body."""
        return self._replace(body=self.body[: span.start] + text + self.body[span.stop :])

    def renamed(self, table: str, names: Mapping[str, str]) -> "Section":
        """The section with new names for some keys of a top-level table."""
        if len(self.path) > 1:
            if self.path[0] != table or self.path[1] not in names:
                return self
            key = _with_part(self.key, 1, names[self.path[1]])
            return self._replace(key=key, body=self.body.replace(self.key, key, 1))
        section = self
        for path, span, _, _ in reversed(self.assignments_of(table)):
            if len(path) > 1 and path[1] in names:
                key = _with_part(self.body[span], 1 - len(self.path), names[path[1]])
                section = section.spliced(span, key)
        return section

    def assignments_of(self, table: str) -> list[Assignment]:
        """The assignments that give a top-level table or its keys, unless the section is deeper than that."""
        if self.path not in ((), (table,)):
            return []
        return [each for each in self.assignments() if each.path[0] == table]

    def removed(self) -> "Section":
        """What is left when it is deleted: any comments below it."""
        return Section("", "", "", self.trailer.lstrip("\n"))


def sections(text: str) -> list[Section]:
    """The sections of a file, in order. Joined together, they are its whole text."""
    bare = masked(text) + "\n"
    keys = {0: ""} | {header.start(): text[slice(*header.span(2))] for header in HEADER.finditer(bare)}
    found = []
    heading = ""
    for start, end in pairwise([*keys, len(text)]):
        body_end = bare.index("\n", _content_end(bare, start, end))
        below = BLANK_LINES.match(text, body_end, end)
        assert below  # the pattern can match nothing at all
        trailer_end = below.end() if end < len(text) else end
        found.append(Section(keys[start], heading, text[start:body_end], text[body_end:trailer_end]))
        heading = text[trailer_end:end]
    return found


def joined(parts: Iterable[Section]) -> str:
    return "".join(section.text for section in parts)


def key_parts(key: str) -> list[str]:
    """The parts of a dotted key, as they were typed."""
    return re.findall(KEY_PART, key)


@lru_cache(maxsize=1024)
def _path(key: str) -> KeyPath:
    return tuple(standard_key(*tomllib.loads(f"{part} = 0")) for part in key_parts(key))


def _with_part(key: str, index: int, name: str) -> str:
    parts = key_parts(key)
    parts[index] = as_key(name)
    return ".".join(parts)


def _content_end(bare: str, start: int, end: int) -> int:
    """Where a span of masked text ends, without its last comments and spaces."""
    return start + len(bare[start:end].rstrip())
