"""Counting what a design would expand to, without expanding it, and tracing a piece back to its entries."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from game.courses.copies import INHERITED
from game.courses.design import (
    MOST_ITEMS,
    MOST_WRITTEN,
    Design,
    Prefab,
    PrefabCopy,
    Repeatable,
    entries_in,
    places_of,
    repeat_count,
    repeat_of,
)
from game.courses.field_hints import suggest
from game.courses.files import MEGABYTE, MOST_BYTES, MOST_WRITTEN_BYTES
from game.courses.memo import memo
from game.courses.problems import CourseError, PieceRef, Problem
from game.courses.schema import shown
from game.courses.writer import as_toml, non_defaults
from game.pieces.piece import Piece

MOST_DEPTH = 8  # of prefabs within prefabs
MOST_COPY_BYTES = MOST_WRITTEN_BYTES - MOST_BYTES  # so that a replay holds a file's pieces and its copies
# The most that copying adds to the text of a piece: in its header and new fields, and in each value.
PIECE_BYTES = 100
VALUE_BYTES = 13


class Amount(NamedTuple):
    """How much an entry or a prefab expands to."""

    pieces: int
    bytes: int  # at most, when it is written out
    depth: int = 0  # of the prefabs within it


class Step(NamedTuple):
    """One of the entries that lead to a piece of the plan."""

    ref: PieceRef
    entry: Piece
    repeat: int  # which of its repeats, from 0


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
        _check_limits(entries, amounts, "")
        places = sum(len(places_of(entries[index])) for index in amounts)
        count = len(entries) + places + sum(1 + len(places_of(entry)) for entry in entries_in(self._prefabs))
        if count > MOST_WRITTEN:
            raise CourseError(Problem("too_many_entries", most=MOST_WRITTEN, count=count))

    def of_entry(self, entry: Piece, index: int = 0, within: tuple[str, ...] = ()) -> Amount:
        """The amount of the entry at an index of the course, or of the last of the prefabs `within`."""
        size = memo(entry, "_bytes", None, lambda: _most_bytes(entry))
        one = Amount(1, size + PIECE_BYTES)
        if isinstance(entry, PrefabCopy):
            where = PieceRef(index, entry.kind, within[-1] if within else "")
            inner = self._of_use(entry.use, where, within)
            one = Amount(inner.pieces, inner.bytes + inner.pieces * size, inner.depth + 1)
        total = repeat_count(entry)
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
            amounts = [self.of_entry(entry, index, (*within, name)) for index, entry in enumerate(entries)]
            _check_limits(entries, dict(enumerate(amounts)), name)  # even unused, it can be opened to edit
            pieces, sizes, depths = zip(*amounts, strict=True)
            self._amounts[name] = Amount(sum(pieces), sum(sizes), max(depths))
        return self._amounts[name]


def _check_limits(entries: Sequence[Piece], amounts: Mapping[int, Amount], prefab: str) -> None:
    """Raise CourseError, at the largest, if entries come to too much. Any with no amount is a plain piece."""
    count = len(entries) + sum(amount.pieces - 1 for amount in amounts.values())
    if count > MOST_ITEMS:
        problem = Problem("too_many_copies", most=MOST_ITEMS, count=count)
        largest = max(amounts, key=lambda index: amounts[index].pieces, default=None)
    elif sum(amount.bytes for amount in amounts.values()) > MOST_COPY_BYTES:
        problem = Problem("copies_too_large", most=MOST_COPY_BYTES // MEGABYTE)
        largest = max(amounts, key=lambda index: amounts[index].bytes)
    else:
        return
    if largest is not None:
        problem.piece = PieceRef(largest, entries[largest].kind, prefab)
        problem.field = ("repeat",) if repeat_of(entries[largest]) else ()
    raise CourseError(problem)


def _most_bytes(entry: Piece) -> int:
    """The most that an entry's own values add to the text of each piece that it gives."""
    values = dict(non_defaults(entry, "size", "end", "target"))
    names = values.keys() & INHERITED if isinstance(entry, PrefabCopy) else values.keys() - {"repeat"}
    text = "".join(f"{name} = {as_toml(values[name])}\n" for name in names)
    return len(text.encode(errors="replace")) + VALUE_BYTES * (text.count("=") + text.count(","))


def trail(design: Design, index: int) -> list[PieceRef]:
    """The entries that give the plan's piece at an index: the course's own, then one in each prefab."""
    return [step.ref for step in steps_to(design, index)]


def steps_to(design: Design, index: int) -> list[Step]:
    """Like `trail`, with more about each entry. After the first call for a design, it is quick."""
    all_starts = memo(design, "_starts", None, lambda: _starts(design))
    found = []
    prefab = ""
    entries = design.pieces
    while True:
        starts = all_starts[prefab]
        number = bisect_right(starts, index) - 1
        entry = entries[number]
        each = (starts[number + 1] - starts[number]) // repeat_count(entry)
        which, index = divmod(index - starts[number], each)
        found.append(Step(PieceRef(number, entry.kind, prefab), entry, which))
        if not isinstance(entry, PrefabCopy):
            return found
        prefab = entry.use
        entries = design.prefabs[prefab].pieces


def _starts(design: Design) -> dict[str, list[int]]:
    """For each prefab, and "" for the course: each entry's first piece, and then the number of pieces."""
    census = Census(design.prefabs)
    lists = {"": design.pieces} | {name: prefab.pieces for name, prefab in design.prefabs.items()}
    starts = {}
    for name, entries in lists.items():
        counts = (census.of_entry(entry).pieces if isinstance(entry, Repeatable) else 1 for entry in entries)
        starts[name] = list(accumulate(counts, initial=0))
    return starts
