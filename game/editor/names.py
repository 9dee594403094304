"""The names by which pieces know each other: ids and signals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from game.courses.schema import NAME_LETTERS
from game.pieces.piece import Piece

ID_FIELDS, SIGNAL_FIELDS = ("id", "parent", "to"), ("signal", "when", "unless")
USES = {"id": ID_FIELDS, "turns_on": SIGNAL_FIELDS}  # what gives a name, and the fields that hold it


def names_of(pieces: Iterable[Piece], owner: str) -> set[str]:
    return {getattr(piece, owner) for piece in pieces} - {""}


def renamed(piece: Piece, fields: Sequence[str], names: Mapping[str, str]) -> Piece:
    changes: dict[str, Any] = {f: names[old] for f in fields if (old := getattr(piece, f, "")) in names}
    return replace(piece, **changes) if changes else piece


class Namer:
    """Hands out names that are not taken: "gate", then "gate 2"."""

    def __init__(self, taken: set[str]) -> None:
        self._taken, self._numbers = taken, dict[str, Iterator[int]]()

    def __call__(self, wish: str) -> str:
        name, stem = wish, wish.rstrip("0123456789").rstrip()[: NAME_LETTERS - 8]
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
                namer = namers[owner] = namers.get(owner) or Namer(names_of(others, owner))
                names = {name: namer(name) for name in sorted(own)}
                pieces = [renamed(piece, uses, names) for piece in pieces]
        yield from pieces
