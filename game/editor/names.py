"""The names by which pieces know each other: ids and signals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from game.courses.schema import NAME_LETTERS
from game.pieces.piece import Piece

ID_FIELDS = ("id", "parent", "to")
SIGNAL_FIELDS = ("signal", "when", "unless")
USES = {"id": ID_FIELDS, "turns_on": SIGNAL_FIELDS}  # what gives a name, and the fields that hold it


def names_of(pieces: Iterable[Piece], owner: str) -> set[str]:
    return {getattr(piece, owner) for piece in pieces} - {""}


def mentioned(pieces: Sequence[Piece], fields: Sequence[str]) -> set[str]:
    """The names in these fields, whether or not they lead anywhere."""
    return {getattr(piece, field, "") for field in fields for piece in pieces} - {""}


def users_of(pieces: Sequence[Piece], owner: str, names: set[str]) -> list[int]:
    """The pieces that refer to one of these ids or signals."""
    _, first, second = USES[owner]
    return [i for i, p in enumerate(pieces) if getattr(p, first) in names or getattr(p, second, "") in names]


def with_free_names(piece: Piece, others: Sequence[Piece]) -> Piece:
    """A new piece, whose signal or exit is no name that the course has used."""
    if piece.turns_on:
        return renamed(piece, ("signal",), {piece.turns_on: free_name(piece.turns_on, others, SIGNAL_FIELDS)})
    if piece.leads_to:
        return renamed(piece, ("to",), {piece.leads_to: free_name(piece.leads_to, others, ID_FIELDS)})
    return piece


def free_name(wish: str, pieces: Sequence[Piece], fields: Sequence[str]) -> str:
    return Namer(mentioned(pieces, fields))(wish)


def renamed(piece: Piece, fields: Sequence[str], names: Mapping[str, str]) -> Piece:
    changes: dict[str, Any] = {f: names[old] for f in fields if (old := getattr(piece, f, "")) in names}
    return replace(piece, **changes) if changes else piece


class Namer:
    """Hands out names that are not taken: "gate", then "gate 2"."""

    def __init__(self, taken: set[str]) -> None:
        self._taken = taken
        self._numbers = dict[str, Iterator[int]]()

    def __call__(self, wish: str) -> str:
        name = wish
        stem = wish.rstrip("0123456789").rstrip()[: NAME_LETTERS - 8]
        while name in self._taken:
            name = f"{stem} {next(self._numbers.setdefault(stem, count(2)))}".strip()
        self._taken.add(name)
        return name


def with_own_names(copies: Iterable[Sequence[Piece]], others: Sequence[Piece]) -> Iterator[Piece]:
    """The pieces of each copy stay linked to each other, and to nothing that merely had the same name."""
    namers: dict[str, Namer] = {}
    for pieces in copies:
        for owner, uses in USES.items():
            if own := names_of(pieces, owner):
                if owner not in namers:
                    namers[owner] = Namer(names_of(others, owner) | (mentioned(others, uses) - own))
                names = {name: namers[owner](name) for name in sorted(own)}
                pieces = [renamed(piece, uses, names) for piece in pieces]
        yield from pieces
