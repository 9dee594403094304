"""The text of a course's or a prefab's list of entries, cut up so that each can be changed or moved alone.

A list is typed in one of two styles: as [[piece]] tables, or inline, as `piece = [{...}, {...}]`.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from game.courses.outline import inline_braces, masked
from game.courses.sections import KeyPath, Section, joined
from game.courses.table_edits import edited_inline_entry, edited_table_entry
from game.courses.writer import inline_entry, table_entry
from game.pieces.piece import Piece

# An inline entry's comma and the rest of its line. It is matched in masked text, so it takes in a comment.
AFTER_BRACE = re.compile(r"(?:\s*+,)?(?:[ \t]*+(?=\n))?")
LAST_INDENT = re.compile(r"\n[ \t]*+\Z")


class EntryList:
    """Some sections, as the `texts` of the entries at a path and the `gaps` before, between and after them.

    A comment above an entry may head a whole stage, so it belongs to the gap. An entry's `origin` is the
    index of the one that it was edited from, or None if it is new.
    """

    def __init__(self, parts: Sequence[Section], path: KeyPath, entries: Sequence[Piece]) -> None:
        self._entries = entries
        cuts = _inline_cuts(parts, path)
        self._is_inline = bool(cuts)
        if cuts:
            text = joined(parts)
            spans = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
            self.texts = spans[1::2]
            self.gaps = spans[::2]
            indents = filter(None, map(LAST_INDENT.search, self.gaps[:-1]))
            self.separator = next((indent[0] for indent in indents), "\n    ")
        else:
            self.texts, self.gaps = _split_tables(parts, path)
            self.separator = "\n\n"
        # TOML takes a prefab's name in another spelling for another prefab.
        keys = (section.key for section in parts if section.path == path)
        self._key = "piece" if path == ("piece",) else next(keys, "")
        self._edited: dict[int, tuple[Piece, str]] = {}  # by origin: its latest version, and the text of that

    def entry_text(self, entry: Piece, origin: int | None) -> str:
        """The text that `rewritten` gives an entry."""
        if origin is None:
            return inline_entry(entry) + "," if self._is_inline else table_entry(entry, self._key)
        if entry is self._entries[origin]:
            return self.texts[origin]
        if origin not in self._edited or self._edited[origin][0] is not entry:
            self._edited[origin] = entry, self._edited_text(entry, origin)
        return self._edited[origin][1]

    def _edited_text(self, entry: Piece, origin: int) -> str:
        if not self._is_inline:
            return edited_table_entry(self.texts[origin], self._entries[origin], entry)
        table, rest = _split_at_brace(self.texts[origin])
        return edited_inline_entry(table, self._entries[origin], entry) + rest

    def rewritten(self, entries: Sequence[Piece], origins: Sequence[int | None]) -> str:
        """The gaps, with these entries between them."""
        if not self.texts:
            return self.gaps[0] + "".join(f"\n{self.entry_text(entry, None)}\n" for entry in entries)
        needs_commas = self._is_inline and list(origins) != list(range(len(self.texts)))
        parts = [self.gaps[0]]
        for texts, gap in zip(self._slots(entries, origins), self.gaps[1:], strict=True):
            ends_line = gap.startswith("\n")
            if texts:
                parts.append(self.separator.join(map(_with_comma, texts) if needs_commas else texts))
                if needs_commas and not ends_line and _ends_in_comment(texts[-1]):
                    parts.append("\n")  # or the comment would swallow the rest of its new line
            elif ends_line:  # a deleted entry leaves no blank line
                parts[-1] = parts[-1].rstrip()
            parts.append(gap)
        return "".join(parts)

    def _slots(self, entries: Sequence[Piece], origins: Sequence[int | None]) -> list[list[str]]:
        """The texts that take each old entry's place.

        The entries that are left fill the places that are left, in their new order. New ones follow them.
        """
        slots: list[list[str]] = [[] for _ in self.texts]
        kept = sorted(origin for origin in origins if origin is not None)
        free_slots = iter(kept)
        slot = min(kept, default=0)
        for entry, origin in zip(entries, origins, strict=True):
            if origin is not None:
                slot = next(free_slots)
            slots[slot].append(self.entry_text(entry, origin))
        return slots


def _inline_cuts(parts: Sequence[Section], path: KeyPath) -> list[int]:
    """The offsets in the joined sections at which each entry starts and ends, if they are listed inline."""
    for index, section in enumerate(parts):
        listing = section.assignment(*path) if section.path == path[:-1] else None
        if listing:
            # The key may have been typed in quotes, which hide it in masked text.
            bare = "piece=".ljust(listing.value.start) + masked(section.body)[listing.value.start :]
            braces = inline_braces(bare)
            cuts: list[int] = []
            for start, end in zip(braces[::2], braces[1::2], strict=True):
                after = AFTER_BRACE.match(bare, end + 1)
                assert after  # the pattern can match nothing at all
                cuts += start, after.end()
            body_start = len(joined(parts[:index]) + section.heading)
            return [body_start + cut for cut in cuts]
    return []


def _split_tables(parts: Sequence[Section], path: KeyPath) -> tuple[list[str], list[str]]:
    """The text of each entry that is typed as a table, with its own tables; and the gaps."""
    texts: list[str] = []
    gaps = [""]
    for section in parts:
        if section.path[: len(path)] != path:
            gaps[-1] += section.text
        elif section.path == path:
            gaps[-1] += section.heading
            texts.append(section.body)
            gaps.append(section.trailer)
        elif masked(gaps[-1]).strip():  # a [piece.motion] beyond another table is moved up to its entry
            texts[-1] += "\n" + section.heading + section.body
            gaps[-1] += section.trailer
        else:
            texts[-1] += gaps[-1] + section.heading + section.body
            gaps[-1] = section.trailer
    return texts, gaps


def _ends_in_comment(text: str) -> bool:
    return "#" in text[len(masked(text).rstrip()) :]


def _split_at_brace(text: str) -> tuple[str, str]:
    """An inline entry's table, and the comma and comment that may follow it."""
    end = masked(text).rindex("}") + 1
    return text[:end], text[end:]


def _with_comma(text: str) -> str:
    """An inline entry's text, with a comma after its closing brace."""
    table, rest = _split_at_brace(text)
    return text if "," in masked(rest) else f"{table},{rest}"
