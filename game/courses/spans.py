"""Where each table and each entry is written in a course file's text, in whichever form TOML allows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.courses.outline import DOTTED_KEY, HEADER, KEY_PART, key_path, masked

KEY_OR_BRACKET = re.compile(rf"(?<![\w-])({DOTTED_KEY})[ \t]*+=|[][{{}}]")
# With two more inside it, as a repeat and its places are, and with the comma after it.
INLINE_TABLE = re.compile(r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}(?:\s*+,)?")
KEY = re.compile(rf"(?<![\w-])({KEY_PART})[ \t]*+[=.]")
LEADING_KEY = re.compile(rf"(?m)^[ \t]*+({KEY_PART})[ \t]*+[=.]")

Keys = tuple[str | int, ...]


class Span(NamedTuple):
    """A table's part of the text."""

    keys: Keys  # that lead to the table: from its entry, if it is in one, or else from the top
    start: int
    end: int


class Spans:
    """The spans of a text with plain line endings."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._bare = masked(text)
        self.tables = list(self._tables())
        # By prefab, with "" for the course: each entry's own table, and then those under it.
        self.entries = defaultdict[str, list[list[Span]]](list)
        for table in self.tables:
            self._add(table)

    def offset(self, keys: Keys, spans: Sequence[Span]) -> int | None:
        """The offset of the innermost of some nested keys that is written in these spans, if any is."""
        best = None
        most = 0
        for span in spans:
            shared = min(len(keys), len(span.keys))
            if keys[:shared] == span.keys[:shared]:
                inner = list(self._key_offsets(keys[shared:], span))
                if shared + len(inner) > most:
                    most = shared + len(inner)
                    best = inner[-1] if inner else span.start
        return best

    def _key_offsets(self, keys: Keys, span: Span) -> Iterator[int]:
        """The offset of each of some nested keys in turn, for as long as they are written."""
        start = span.start
        pattern = KEY if self._bare.startswith("{", start) else LEADING_KEY
        for key in keys:
            if isinstance(key, int):
                items = INLINE_TABLE.finditer(self._bare, start, span.end) if "places" in keys else ()
                start = next((item.start() for number, item in enumerate(items) if number == key), start)
            else:
                named = (found.span(1) for found in pattern.finditer(self._bare, start, span.end))
                start = next((at for at, end in named if key_path(self.text[at:end]) == (key,)), -1)
            if start < 0:
                return
            yield start
            pattern = KEY

    def _tables(self) -> Iterator[Span]:
        """The keys at the top, and each table that has a header. One in double brackets ends with a 0."""
        keys: Keys = ()
        start = 0
        for header in HEADER.finditer(self._bare):
            yield Span(keys, start, header.start())
            keys = key_path(self.text[header.start(2) : header.end(2)]) + (0,) * len(header[1])
            start = header.start()
        yield Span(keys, start, len(self.text))

    def _add(self, table: Span) -> None:
        prefab, inner = _in_entries(table.keys)
        if prefab is None:
            if table.keys[:1] in ((), ("prefab",)):
                self._add_inline(table)
        elif inner == (0,):
            self.entries[prefab].append([Span((), table.start, table.end)])
        elif self.entries[prefab]:
            entry = self.entries[prefab][-1]
            last = entry[-1].keys
            if last and last[:-1] == inner[:-1] and isinstance(last[-1], int):
                inner = *inner[:-1], last[-1] + 1
            entry.append(Span(inner, table.start, table.end))

    def _add_inline(self, table: Span) -> None:
        """Add the entries that a table lists between braces."""
        within = [table.keys]  # the keys of each bracket that is open
        key: Keys = ()
        at = table.start
        while found := KEY_OR_BRACKET.search(self._bare, at, table.end):
            at = found.end()
            prefab, inner = _in_entries(within[-1])
            entry = INLINE_TABLE.match(self._bare, found.start()) if prefab is not None else None
            if entry and prefab is not None and not inner:
                self.entries[prefab].append([Span((), *entry.span())])
                at = entry.end()
            elif found[1]:
                key = key_path(self.text[found.start() : found.end(1)])
            elif found[0] in "[{":
                within.append((within[-1] + key)[:4])  # no list of entries is deeper
                key = ()
            elif len(within) > 1:
                within.pop()


def _in_entries(keys: Keys) -> tuple[str | None, Keys]:
    """The prefab, or "" for the course, into whose entries some keys lead; and the keys after that."""
    if keys[:1] == ("piece",):
        return "", keys[1:]
    if keys[:1] == ("prefab",) and keys[2:3] == ("piece",):
        return str(keys[1]), keys[3:]
    return None, ()
