"""A prefab that is open in place. Its entries are edited where one copy shows them, and written back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import is_

from game.courses.census import Census
from game.courses.copies import Move
from game.courses.design import Design, NameTable, Prefab, PrefabCopy, field_values
from game.editor.fields import checked_piece
from game.editor.prefab_colors import with_swaps_mended
from game.pieces.piece import Piece


@dataclass(frozen=True, eq=False)
class OpenPrefab:
    """Which prefab is open, and at which copy."""

    outer: Design  # that lists the copy, as it was when the prefab was opened
    name: str
    entry: int  # the copy's index among the outer entries
    step: int  # which of them it is, if that entry is repeated
    copy: PrefabCopy  # that one alone

    @cached_property
    def move(self) -> Move:
        """From the prefab to the copy."""
        return Move.of(self.copy)

    @cached_property
    def design(self) -> Design:
        """The design to start editing from. It lists the prefab's entries, moved to the copy."""
        return replace(self.outer, pieces=tuple(map(self.move.applied, self._entries)))

    def written_back(self, design: Design, origins: Sequence[int | None]) -> Design:
        """The outer design, with the prefab as edited. Raises CourseError or InputError."""
        if design is self.design:
            return self.outer
        entries = tuple(map(self._local, design.pieces, origins))
        prefabs = design.prefabs
        if len(entries) != len(self._entries) or not all(map(is_, entries, self._entries)):
            prefabs = NameTable({**prefabs, self.name: Prefab(entries)})
        Census(prefabs)
        pairs = ((self._entries[i], new) for i, new in zip(origins, entries, strict=True) if i is not None)
        recolored = {old.color: new.color for old, new in pairs if old.color != new.color}
        return with_swaps_mended(replace(design, pieces=self.outer.pieces, prefabs=prefabs), recolored)

    @property
    def _entries(self) -> tuple[Piece, ...]:
        return self.outer.prefabs[self.name].pieces

    def _local(self, entry: Piece, origin: int | None) -> Piece:
        """An entry as the prefab lists it. What was not edited stays as it was written, with no rounding."""
        if origin is None:
            return checked_piece(self.move.undone(entry))
        written = self._entries[origin]
        shown = self.design.pieces[origin]
        if entry is shown:
            return written
        was = field_values(shown)
        same = [name for name, value in field_values(entry).items() if name in was and value is was[name]]
        local = replace(self.move.undone(entry), **{name: getattr(written, name) for name in same})
        return checked_piece(local, written)
