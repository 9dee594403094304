"""Which entries are hidden or locked. These marks belong to the editor's view, and never reach the course."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.courses.census import Census
from game.courses.design import PrefabCopy
from game.editor.draft import Draft
from game.pieces.piece import Piece

Mark = Literal["hidden", "locked"]
Mask = NDArray[np.bool_]


class Marks(NamedTuple):
    """The keys of the hidden entries and of the locked ones. Neither sort can be selected."""

    hidden: frozenset[Hashable] = frozenset()
    locked: frozenset[Hashable] = frozenset()

    def of(self, mark: Mark) -> frozenset[Hashable]:
        return self.hidden if mark == "hidden" else self.locked

    def switched(self, mark: Mark, draft: Draft, entries: Iterable[int], on: bool) -> Marks:
        """The marks with one of them put on some entries, or taken off."""
        keys = map(draft.entry_keys.__getitem__, entries)
        return self._replace(**{mark: self.of(mark).union(keys) if on else self.of(mark).difference(keys)})

    def unmarked(self, draft: Draft, entries: Iterable[int]) -> list[int]:
        """Those of some entries that are neither hidden nor locked."""
        keys = draft.entry_keys
        return [each for each in entries if keys[each] not in self.hidden and keys[each] not in self.locked]

    def mask(self, mark: Mark, draft: Draft) -> Mask:
        """Which of the plan's pieces have a mark. One on a prefab's entry holds in every copy."""
        marked = self.of(mark)
        if not marked:
            return np.zeros(len(draft.plan.pieces), bool)
        while draft.outer:  # Undo can open a copy that has been hidden since
            draft = draft.closed
            marked -= {draft.entry_keys[draft.selection[0]]}
        prefabs = draft.design.prefabs
        census = Census(prefabs)

        def of_entries(entries: Sequence[Piece], keys: Sequence[Hashable], starts: Sequence[int]) -> Mask:
            mask = np.repeat(np.array([key in marked for key in keys], bool), np.diff(starts))
            for index, entry in enumerate(entries):
                if isinstance(entry, PrefabCopy) and (inner := of_prefab(entry.use)) is not None:
                    start, stop = starts[index : index + 2]
                    mask[start:stop] |= np.resize(inner, stop - start)
            return mask

        @cache
        def of_prefab(name: str) -> Mask | None:
            entries = prefabs[name].pieces
            starts = np.cumsum([0, *(census.of_entry(entry).pieces for entry in entries)]).tolist()
            mask = of_entries(entries, draft.keys_in(name), starts)
            return mask if mask.any() else None

        return of_entries(draft.pieces, draft.entry_keys, draft.expansion.starts)

    def changes(self, before: Draft, after: Draft) -> int:
        """How many marked entries were changed, removed or brought back from one draft to the next."""
        if not any(self) or before.plan is after.plan or before.scope != after.scope:
            return 0
        marked = self.hidden | self.locked
        old, new = (
            {key: entry for key, entry in zip(draft.entry_keys, draft.pieces, strict=True) if key in marked}
            for draft in (before, after)
        )
        return sum(old.get(key) is not new.get(key) and old.get(key) != new.get(key) for key in old | new)
