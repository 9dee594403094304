"""How large a draft's file would be, found without writing it."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from math import ceil
from typing import Any, NamedTuple

from game.courses.files import MEGABYTE, MOST_BYTES
from game.courses.plan import Plan
from game.courses.rewrite import CourseText
from game.courses.writer import as_toml
from game.editor.draft import Draft
from game.errors import InputError
from game.pieces.piece import Piece

NO_ROOM = f"A course file can be {MOST_BYTES // MEGABYTE} MB"
FIELD_BYTES = 48  # for a field's key, its indent and its line ending
SPARE_BYTES = 16  # for a last line ending or a last comma


def too_large(size: int) -> str:
    """The message for a course that is too large to save."""
    return f"{NO_ROOM}, and this is {_megabytes(size)}. Remove some pieces or points to save it."


class Growth(NamedTuple):
    """The bytes that a new or edited piece adds to the file."""

    piece: Piece  # held, so that no other takes its id
    size: int


Measure = Callable[[CourseText, Piece, int | None], int]


class SizeEstimator:
    """Estimates a draft's size in bytes, never too low. A piece is measured once after it changes."""

    def __init__(self) -> None:
        self._source: CourseText | None = None
        self._growths: dict[Measure, dict[tuple[int, int | None], Growth]] = {}
        self._head: tuple[Plan, int] | None = None  # the course's own fields, and what they add
        self._last: tuple[Plan, int] | None = None

    def check(self, before: Draft, after: Draft) -> None:
        """Raise InputError if an edit would not fit. A course that is too large already may not grow."""
        was = self.size(before)
        size = self.size(after)
        if size > max(MOST_BYTES, was):
            raise InputError(f"{NO_ROOM}, and this would make it {_megabytes(size)}.")

    def size(self, draft: Draft) -> int:
        """An upper bound: loose while the draft is sure to fit, and close otherwise."""
        if draft.source is not self._source:
            self._source = draft.source
            self._growths = {}
            self._head = self._last = None
        if self._last is None or self._last[0] is not draft.plan:
            self._last = draft.plan, self._measured(draft)
        return self._last[1]

    def _measured(self, draft: Draft) -> int:
        source = draft.source
        rest = source.size + self._head_growth(draft) + SPARE_BYTES
        size = rest + self._piece_growth(draft, _at_most)
        if size <= MOST_BYTES:
            return size
        kept = set(draft.origins)
        freed = source.bytes_in(
            "".join(text for i, text in enumerate(source.original_texts) if i not in kept)
        )
        return rest + self._piece_growth(draft, _as_written) - freed

    def _head_growth(self, draft: Draft) -> int:
        head = replace(draft.plan, pieces=())
        if self._head is None or self._head[0] != head:
            self._head = head, _changed_bytes(replace(draft.source.plan, pieces=()), head)
        return self._head[1]

    def _piece_growth(self, draft: Draft, measure: Measure) -> int:
        originals = draft.source.plan.pieces
        known = self._growths.get(measure, {})
        growths = self._growths[measure] = {}
        total = 0
        for piece, origin in zip(draft.pieces, draft.origins, strict=True):
            if origin is None or piece is not originals[origin]:
                key = id(piece), origin
                growths[key] = known.get(key) or Growth(piece, measure(draft.source, piece, origin))
                total += growths[key].size
        return total


def _at_most(source: CourseText, piece: Piece, origin: int | None) -> int:
    """An upper bound on a piece's growth. It is quick, since an edited piece does not go through tomlkit."""
    if origin is None:
        return _as_written(source, piece, origin)
    return _changed_bytes(source.plan.pieces[origin], piece)


def _as_written(source: CourseText, piece: Piece, origin: int | None) -> int:
    """A piece's growth, measured on the text that it would be given."""
    text = source.piece_text(piece, origin)
    if origin is None:
        return source.bytes_in(text + source.separator)
    return source.bytes_in(text) - source.bytes_in(source.original_texts[origin])


def _changed_bytes(old: Any, new: Any) -> int:
    """An upper bound on the bytes that it takes to write what differs between two values."""
    if new is None or old is new:
        return 0
    if is_dataclass(old) and is_dataclass(new):
        names = (field.name for field in fields(new))
        pairs = ((getattr(old, name), getattr(new, name)) for name in names)
        respelled = (
            isinstance(new, Piece) and isinstance(old, Piece) and new.explicit_fields != old.explicit_fields
        )
        return FIELD_BYTES * respelled + sum(FIELD_BYTES + _changed_bytes(a, b) for a, b in pairs if a != b)
    if isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new) > 3:  # a list of points
        return sum(_changed_bytes(a, b) for a, b in zip(old, new, strict=True) if a != b)
    return len(as_toml(new).encode())


def _megabytes(size: int) -> str:
    """A size in words, rounded up so that too much never reads as 4 MB."""
    return f"{ceil(100 * size / MEGABYTE) / 100:g} MB"
