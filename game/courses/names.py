"""The names by which pieces refer to each other: ids and signals."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import Any

from game.courses.schema import NAME_LETTERS
from game.pieces.piece import Piece
from game.sim.limits import listed, unlisted

# Each namespace lists the field that defines a name, and then the fields that refer to one.
ID_FIELDS = "id", "parent", "to"
SIGNAL_FIELDS = "signal", "when", "unless"
NAMESPACES = {"id": ID_FIELDS, "signal": SIGNAL_FIELDS}


def names_of(pieces: Sequence[Piece], *fields: str) -> set[str]:
    """The names that the pieces have in these fields, whether or not they lead anywhere."""
    values = {getattr(piece, field, "") for field in fields for piece in pieces}
    return {name for value in values for name in listed(value)}


def users_of(pieces: Sequence[Piece], field: str, names: set[str]) -> list[int]:
    """The indices of the pieces that refer to one of these names. `field` is "id" or "signal"."""
    _, first, second = NAMESPACES[field]
    values = {getattr(piece, user, "") for user in (first, second) for piece in pieces}
    found = {value for value in values if not names.isdisjoint(listed(value))}
    return [i for i, p in enumerate(pieces) if getattr(p, first) in found or getattr(p, second, "") in found]


def free_name(wanted: str, pieces: Sequence[Piece], fields: Sequence[str]) -> str:
    """The wanted name, numbered if any piece has it in one of these fields."""
    return NameAllocator(names_of(pieces, *fields)).take(wanted)


def renamed(pieces: Iterable[Piece], fields: Sequence[str], names: Mapping[str, str]) -> tuple[Piece, ...]:
    """The pieces with names replaced in these fields. A piece with none of them stays the same object.

    A name that is replaced with "" is taken out of its list.
    """

    def rename(piece: Piece) -> Piece:
        changes: dict[str, Any] = {}
        for field in fields:
            old = listed(getattr(piece, field, ""))
            if old and any(name in names for name in old):
                changes[field] = unlisted(names.get(name, name) for name in old)
        return replace(piece, **changes) if changes else piece

    return tuple(map(rename, pieces))


class NameAllocator:
    """Hands out names that are not taken: "gate", then "gate 2"."""

    def __init__(self, taken: set[str]) -> None:
        self._taken = taken
        self._numbers = defaultdict[str, "count[int]"](lambda: count(2))

    def take(self, name: str) -> str:
        """The name itself if it is free, or else the next numbered one. It then counts as taken."""
        stem = name.rstrip("0123456789").rstrip(" -_")[: NAME_LETTERS - 8]
        while name in self._taken:
            name = f"{stem} {next(self._numbers[stem])}".strip()
        self._taken.add(name)
        return name


def with_own_names(copies: Sequence[Sequence[Piece]], others: Sequence[Piece]) -> list[Piece]:
    """The pieces of all the copies of one group, each copy with ids and signals of its own.

    A copy's pieces stay linked to each other, and to nothing among `others` that merely had the same name.
    """
    for field, fields in NAMESPACES.items():
        if own := names_of(copies[0], field):
            allocator = NameAllocator(names_of(others, field) | (names_of(others, *fields) - own))
            copies = [
                renamed(copy, fields, {name: allocator.take(name) for name in sorted(own)}) for copy in copies
            ]
    return list(chain(*copies))
