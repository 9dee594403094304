"""The limits on a course as a whole: its number of pieces, its chains of parents and the size of its file.

An edit that would cross one is refused with an InputError. The size is found without writing the file.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Sized
from dataclasses import fields, is_dataclass, replace
from math import ceil
from typing import Any

from game.courses.design import MOST_ITEMS, Design, Prefab
from game.courses.difference import additions
from game.courses.files import MEGABYTE, MOST_BYTES
from game.courses.links import MOST_PARENTS, PieceHierarchy, parents
from game.courses.memo import memo
from game.courses.rewrite import CourseText
from game.courses.schema import MOST_NAMES
from game.courses.writer import as_toml, prefab_key, table_entry
from game.editor.draft import Draft
from game.editor.groups import Pieces, ids_of, riders_of
from game.errors import InputError
from game.i18n import N_, tr
from game.pieces.piece import Piece

MOST_MEGABYTES = MOST_BYTES // MEGABYTE
RIDER_MESSAGES = {
    # Translators: {most} is 8. A parent is the piece that another rides.
    "too_many_parents": N_("A piece can have {most} parents above it, and this would make more, or a loop."),
    "rides_too_fast": N_(
        "A piece can move at 120 m/s, and this would make one faster, with its parents' movement."
    ),
}
FIELD_BYTES = 48  # for a field's key, its indent and its line ending
SPARE_BYTES = 16  # for a last line ending or a last comma
LEAST_POINT_BYTES = len("[0, 0, 0],")


def too_large(size: int) -> str:
    """The message for a course that is too large to save."""
    return tr(
        "A course file can be {most} MB, and this is {size} MB. Remove some pieces or points to save it.",
        most=MOST_MEGABYTES,
        size=_megabytes(size),
    )


def check_room(draft: Draft, new: Sequence[Piece], copies: int = 1) -> None:
    """Check that copies of some pieces could fit. Call it before making them, which could take minutes."""
    count = len(draft.plan.pieces) + copies * len(new)
    if count > MOST_ITEMS:
        raise InputError(
            tr("A course can have {most} pieces, and this would make {count}.", most=MOST_ITEMS, count=count)
        )
    points = copies * sum(len(piece.path.points) for piece in new if piece.path)
    if points * LEAST_POINT_BYTES > MOST_BYTES:
        raise InputError(
            tr(
                "A course file can be {most} MB, and these copies have too many points in their paths: "
                "{count}.",
                most=MOST_MEGABYTES,
                count=points,
            )
        )


def check_color_count(colors: Sized) -> None:
    if len(colors) > MOST_NAMES:
        # Translators: {most} is 400.
        raise InputError(tr("A course can have {most} named colours.", most=MOST_NAMES))


def check_prefab_count(prefabs: Sized) -> None:
    if len(prefabs) > MOST_NAMES:
        # Translators: {most} is 400.
        raise InputError(tr("A course can have {most} prefabs.", most=MOST_NAMES))


def check_parents(before: Pieces, after: Pieces) -> None:
    """Check an edit's riders. A mistake that was there already, as in a typed file, holds no edit back."""
    problem = next(_rider_problems(after, before), None)
    if problem and problem not in _rider_problems(before, after):
        raise InputError(tr(RIDER_MESSAGES[problem], most=MOST_PARENTS))


def _rider_problems(pieces: Pieces, others: Pieces) -> Iterator[str]:
    """The problem codes of the riders that are not among `others`, or have an ancestor which is not."""
    touched = additions(others, pieces)
    families = defaultdict(list)
    for index in dict.fromkeys(touched + riders_of(pieces, touched)):
        if pieces[index].parent:
            families[pieces[index].parent].append(index)
    ids = ids_of(pieces) if families else {}
    hierarchy = PieceHierarchy(pieces, ids)
    for first, *rest in families.values():
        above = list(parents(pieces[first], pieces, ids, MOST_PARENTS + 1))
        if len(above) > MOST_PARENTS:
            yield "too_many_parents"
            continue
        if not any(parent.turn or parent.spin for parent in above):
            # Those with no movement of their own all go at one speed, which is no more than the first's.
            rest = [index for index in rest if pieces[index].movement]
        if any(hierarchy.piece(index).problem() for index in (first, *rest)):
            yield "rides_too_fast"


class SizeEstimator:
    """Estimates a draft's size in bytes, never too low. A piece is measured once after it changes."""

    _last: Draft | None = None  # the draft that `_size` is of
    _size = 0

    def check(self, before: Draft, after: Draft) -> None:
        """Check that an edit would fit. A course that is too large already may not grow."""
        size = self.size(after)
        if size > MOST_BYTES and size > self.size(before):
            raise InputError(
                tr(
                    "A course file can be {most} MB, and this would make it {size} MB.",
                    most=MOST_MEGABYTES,
                    size=_megabytes(size),
                )
            )

    def size(self, draft: Draft) -> int:
        """An upper bound: loose while the draft is sure to fit, and close otherwise."""
        draft = draft.root
        source = draft.source
        if not self._last or self._last.source is not source:
            # The bytes that each new or edited piece adds. The piece is held, so that no other takes its id.
            self._growths: dict[bool, dict[object, tuple[Piece, int]]] = {}
            self._head: tuple[Design | None, int] = None, 0  # the course's own fields, and the bytes they add
        elif self._last.design is draft.design:
            return self._size
        head = replace(draft.design, pieces=())
        if head != self._head[0]:
            self._head = head, _changed_bytes(replace(source.design, pieces=()), head)
        rest = source.size + self._head[1] + SPARE_BYTES
        self._size = rest + self._piece_growth(draft, exact=False)
        if self._size > MOST_BYTES:
            kept = set(draft.origins)
            deleted = "".join(text for i, text in enumerate(source.original_texts) if i not in kept)
            self._size = rest + self._piece_growth(draft, exact=True) - source.bytes_in(deleted)
        self._last = draft
        return self._size

    def _piece_growth(self, draft: Draft, exact: bool) -> int:
        """The bytes that all of the new and edited pieces add to the file."""
        originals = draft.source.design.pieces
        known = self._growths.get(exact, {})
        growths = self._growths[exact] = {}
        total = 0
        for piece, origin in zip(draft.pieces, draft.origins, strict=True):
            if origin is None or piece is not originals[origin]:
                key = id(piece), origin
                growths[key] = known.get(key) or (piece, _growth(draft.source, piece, origin, exact))
                total += growths[key][1]
        return total


def _growth(source: CourseText, piece: Piece, origin: int | None, exact: bool) -> int:
    """The bytes that a new or edited piece adds to the file.

    Unless it is `exact`, an edited piece gets an upper bound, which is quick since it does not use tomlkit.
    """
    if origin is None:
        return source.bytes_in(source.piece_text(piece, None) + source.separator)
    if exact:
        return source.bytes_in(source.piece_text(piece, origin)) - source.bytes_in(
            source.original_texts[origin]
        )
    old = source.design.pieces[origin]
    return FIELD_BYTES * (piece.explicit_fields != old.explicit_fields) + _changed_bytes(old, piece)


def _changed_bytes(old: Any, new: Any) -> int:
    """An upper bound on the bytes that it takes to write what differs between two values."""
    if new is None:
        return 0
    if isinstance(new, Piece) and type(old) is not type(new):
        return _piece_bytes(new)
    if isinstance(new, dict):
        return sum(_named_bytes(name, value) for name, value in new.items() if old.get(name) != value)
    if is_dataclass(old):
        pairs = ((getattr(old, field.name), getattr(new, field.name)) for field in fields(old))
        return sum(FIELD_BYTES + _changed_bytes(a, b) for a, b in pairs if a != b)
    if isinstance(old, tuple) and len(old) == len(new) > 3:  # a list of points
        return sum(_changed_bytes(a, b) for a, b in zip(old, new, strict=True) if a != b)
    return len(as_toml(new).encode()) + SPARE_BYTES * len(getattr(new, "places", ()))


def _named_bytes(name: str, value: Prefab | str) -> int:
    """An upper bound on the bytes of a prefab or a named colour."""
    header = len(prefab_key(name).encode()) + SPARE_BYTES
    if isinstance(value, str):
        return header + len(value.encode())
    return memo(value, "_bytes", name, lambda: sum(header + _piece_bytes(entry) for entry in value.pieces))


def _piece_bytes(piece: Piece) -> int:
    text = table_entry(piece, "piece")
    return len(text.encode()) + SPARE_BYTES * (text.count("\n") + 1)


def _megabytes(size: int) -> str:
    """A size in megabytes, rounded up so that too much never reads as 4 MB."""
    return f"{ceil(100 * size / MEGABYTE) / 100:g}"
