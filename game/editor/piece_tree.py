"""A draft's entries as a tree: stages, the groups in each, and the groups within those."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.courses.design import Repeat, repeat_of
from game.courses.difference import changed_ranges
from game.courses.links import MOST_PARENTS
from game.editor.draft import Draft
from game.editor.groups import ids_of, riders_by_parent
from game.editor.stage_map import Stage, stages_of
from game.pieces.piece import Piece


@dataclass(eq=False)
class Branch:
    """A stage, or as much of a group as is in one stage. A group's parent is the first of its children."""

    key: Hashable  # which lasts through edits
    stage: Stage | None
    parent: int | None = None  # the entry that a group rides
    above: Branch | None = None
    children: list[Branch | int] = field(default_factory=list)

    @property
    def entries(self) -> list[int]:
        """All the entries that are under it."""
        entries: list[int] = []
        for child in self.children:
            if isinstance(child, Branch):
                entries += child.entries
            else:
                entries.append(child)
        return entries


class RepeatRow(NamedTuple):
    """One copy of a repeated entry."""

    entry: int
    step: int


Row = tuple[int, Branch | RepeatRow | int]  # how deep it is, and what it shows


class PieceTree:
    """Some of a draft's entries, sorted under their stages and groups. An open prefab has no stages."""

    def __init__(self, draft: Draft, stage_map: StageMap, entries: Iterable[int]) -> None:
        self._draft = draft
        parents = riders_by_parent(draft.pieces)
        self._ids = ids_of(draft.pieces) if parents else {}
        self._groups: dict[tuple[Branch, int], Branch] = {}
        self.root = Branch(None, None)
        self.holders: dict[int, Branch] = {}  # the branch that each entry is directly under
        stages, places = stage_map
        tops = [Branch(_stage_key(draft, stage), stage, above=self.root) for stage in stages] or [self.root]
        pieces = draft.pieces
        for entry in entries:
            piece = pieces[entry]
            holder = tops[places[entry]]
            if piece.id in parents:
                holder = self._group(holder, entry)
                holder.children.insert(0, entry)
            else:
                if piece.parent in self._ids:
                    holder = self._group(holder, self._ids[piece.parent])
                holder.children.append(entry)
            self.holders[entry] = holder
        if stages:
            self.root.children += (top for top in tops if top.children)

    def rows(self, is_open: Callable[[Branch], bool], open_repeats: set[Hashable]) -> list[Row]:
        """The rows of the list, without what is in a folded branch. `open_repeats` holds entries' keys."""
        draft = self._draft
        keys = draft.entry_keys

        def under(branch: Branch, depth: int) -> Iterator[Row]:
            for child in branch.children:
                yield depth, child
                if isinstance(child, Branch):
                    if is_open(child):
                        yield from under(child, depth + 1)
                elif keys[child] in open_repeats and (repeat := repeat_of(draft.pieces[child])):
                    yield from ((depth + 1, RepeatRow(child, step)) for step in range(repeat.total))

        return list(under(self.root, 0))

    def _group(self, top: Branch, parent: int, depth: int = 0) -> Branch:
        """The branch for a parent's riders in a stage, which is made when it is first asked for."""
        if (top, parent) not in self._groups:
            higher = self._ids.get(self._draft.pieces[parent].parent) if depth < MOST_PARENTS else None
            above = top if higher is None else self._group(top, higher, depth + 1)
            group = Branch((top.key, self._draft.entry_keys[parent]), top.stage, parent, above)
            above.children.append(group)
            self._groups[top, parent] = group
        return self._groups[top, parent]


StageMap = tuple[list[Stage], list[int]]  # the stages, and each entry's place among them


def stage_map_of(draft: Draft) -> StageMap:
    """What to sort a draft's entries by."""
    if draft.outer:
        return [], [0] * len(draft.pieces)
    stages, places = stages_of(draft)
    return stages, places.tolist()


def have_same_outline(old: Draft, new: Draft) -> bool:
    """Whether two drafts list the same entries, in the same groups and with as many copies."""

    def outline(entries: Iterable[Piece]) -> list[tuple[str, str, Repeat | None]]:
        return [(entry.id, entry.parent, repeat_of(entry)) for entry in entries]

    was, now = changed_ranges(old.pieces, new.pieces)
    return old.entry_keys == new.entry_keys and outline(old.pieces[was]) == outline(new.pieces[now])


def _stage_key(draft: Draft, stage: Stage) -> Hashable:
    """A stage is known by its checkpoint, since its number changes when another is added."""
    if not stage.pads:
        return "start"
    entry = draft.expansion.entry_of(stage.pads[0])
    return "stage", draft.entry_keys[entry], stage.pads[0] - draft.span(entry).start
