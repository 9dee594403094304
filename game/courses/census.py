"""Counting what a design would expand to, without expanding it, and tracing a piece back to its entries."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.courses.design import MOST_ITEMS, Design, Prefab, PrefabCopy, Repeatable, repeat_of
from game.courses.field_hints import suggest
from game.courses.files import MEGABYTE, MOST_BYTES
from game.courses.problems import CourseError, PieceRef, Problem
from game.courses.schema import shown
from game.pieces.piece import Piece

MOST_DEPTH = 8  # of prefabs within prefabs
# About what it takes to write a piece, and a point of its path.
PIECE_BYTES = 60
POINT_BYTES = 30


class Amount(NamedTuple):
    """How much an entry or a prefab expands to."""

    pieces: int
    bytes: int
    depth: int = 0  # of the prefabs within it


class Census:
    """The amounts of a design's prefabs. Raises CourseError unless every one of them can be expanded."""

    def __init__(self, prefabs: Mapping[str, Prefab]) -> None:
        self._prefabs = prefabs
        self._amounts: dict[str, Amount] = {}
        for name in prefabs:
            self._of_prefab(name, ())

    def check(self, entries: Sequence[Piece]) -> None:
        """Raise CourseError if a course's entries would expand past a limit."""
        listed = ((index, entry) for index, entry in enumerate(entries) if isinstance(entry, Repeatable))
        amounts = {index: self.of_entry(entry, index) for index, entry in listed}
        count = len(entries) + sum(amount.pieces - 1 for amount in amounts.values())
        if count > MOST_ITEMS:
            problem = Problem("too_many_copies", most=MOST_ITEMS, count=count)
        elif sum(amount.bytes for amount in amounts.values()) > MOST_BYTES:
            problem = Problem("copies_too_large", most=MOST_BYTES // MEGABYTE)
        else:
            return
        if amounts:
            largest = max(amounts, key=amounts.__getitem__)
            problem.piece = PieceRef(largest, entries[largest].kind, "")
        raise CourseError(problem)

    def of_entry(self, entry: Piece, index: int = 0, within: tuple[str, ...] = ()) -> Amount:
        """The amount of the entry at an index of the course, or of the last of the prefabs `within`."""
        texts = [value for value in vars(entry).values() if isinstance(value, str)]
        size = len("".join(texts).encode()) + POINT_BYTES * len(entry.path.points if entry.path else ())
        one = Amount(1, size + PIECE_BYTES)
        if isinstance(entry, PrefabCopy):
            where = PieceRef(index, entry.kind, within[-1] if within else "")
            inner = self._of_use(entry.use, where, within)
            one = Amount(inner.pieces, inner.bytes + inner.pieces * (size - len(entry.use)), inner.depth + 1)
        repeat = repeat_of(entry)
        total = repeat.total if repeat else 1
        return Amount(one.pieces * total, one.bytes * total, one.depth)

    def _of_use(self, name: str, where: PieceRef, within: tuple[str, ...]) -> Amount:
        if name not in self._prefabs:
            remedy = suggest(name, self._prefabs) if self._prefabs else Problem("add_prefab", name=name)
            raise CourseError(Problem("unknown_prefab", "use", piece=where, name=name, detail=remedy))
        if name in within:
            names = tuple(map(shown, (*within[within.index(name) :], name)))
            raise CourseError(Problem("prefab_loop", "use", piece=where, names=names))
        if len(within) >= MOST_DEPTH or len(within) + self._of_prefab(name, within).depth >= MOST_DEPTH:
            raise CourseError(Problem("prefabs_too_deep", "use", piece=where, most=MOST_DEPTH))
        return self._amounts[name]

    def _of_prefab(self, name: str, within: tuple[str, ...]) -> Amount:
        if name not in self._amounts:
            entries = self._prefabs[name].pieces
            if not entries:
                raise CourseError(Problem("empty_prefab", "prefab", name, name=name))
            amounts = (self.of_entry(entry, index, (*within, name)) for index, entry in enumerate(entries))
            pieces, sizes, depths = zip(*amounts, strict=True)
            self._amounts[name] = Amount(sum(pieces), sum(sizes), max(depths))
        return self._amounts[name]


def trail(design: Design, index: int) -> list[PieceRef]:
    """The entries that give the plan's piece at an index: the course's own, then one in each prefab."""
    census = Census(design.prefabs)
    found = []
    prefab = ""
    entries = design.pieces
    while True:
        for number, entry in enumerate(entries):
            count = census.of_entry(entry).pieces
            if index < count:
                found.append(PieceRef(number, entry.kind, prefab))
                break
            index -= count
        if not isinstance(entry, PrefabCopy):
            return found
        index %= count // (entry.repeat.total if entry.repeat else 1)
        prefab = entry.use
        entries = design.prefabs[prefab].pieces
