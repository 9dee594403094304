"""What a click selects, and what further clicks on the same spot reach."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import NamedTuple

from engine.geometry import Vec2
from game.courses.design import PrefabCopy
from game.editor.draft import Draft
from game.editor.groups import group_root, with_riders
from game.editor.layout import Projection, RayHit
from game.editor.marks import Marks
from game.editor.prefabs import opened
from game.editor.workspace import Workspace

DRAG_PIXELS = 4  # a press that moves less than this is a click


class Choice(NamedTuple):
    """Something that a click can reach: a draft with it selected, and where the pointer's ray meets it."""

    draft: Draft
    hit: RayHit


@dataclass
class Stack:
    """All that lies under a spot which was clicked, and how far through it the clicks have gone."""

    pixel: Vec2
    projection: Projection
    marks: Marks
    top: Draft  # as it was before any of these clicks opened a prefab
    hits: list[RayHit]  # the nearest first
    reached: Choice

    @cached_property
    def choices(self) -> dict[tuple[int, ...], Choice]:
        """Each piece's group, its entry and what is inside that, once each, in the order of the clicks."""
        choices: dict[tuple[int, ...], Choice] = {}
        for hit in self.hits:
            for draft in self._selections(hit.piece):
                choices.setdefault(_address(draft), Choice(draft, hit))
        return choices

    def following(self) -> Choice:
        """The choice after the one that was reached. After the last comes the first."""
        addresses = list(self.choices)
        here = _address(self.reached.draft)
        place = addresses.index(here) + 1 if here in self.choices else 0
        return self.choices[addresses[place % len(addresses)]]

    def _selections(self, piece: int) -> Iterator[Draft]:
        draft = self.top
        entry = draft.expansion.entry_of(piece)
        yield draft.selecting([_free_root(draft, entry, self.marks)])
        yield draft.selecting([entry])
        while isinstance(draft.pieces[entry], PrefabCopy):
            draft = opened(draft, piece)
            entry = draft.expansion.entry_of(piece)
            yield draft.selecting([entry])


class Clicks:
    """Turns clicks into selections."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._stack: Stack | None = None
        # The press that is under way.
        self.adding = False  # whether it adds to the selection
        self.was_selected: frozenset[int] = frozenset()  # the selection with its riders, as it was before
        self._is_again = False  # whether it is on the spot of the last click

    def stack_at(self, pixel: Vec2 | None, projection: Projection) -> Stack | None:
        """The last click's stack, if that was at this pixel and nothing has changed since."""
        stack = self._stack
        workspace = self._workspace
        if not (stack and pixel and dist(pixel, stack.pixel) <= DRAG_PIXELS):
            return None
        is_same = stack.projection == projection and stack.marks is workspace.marks
        return stack if is_same and stack.reached.draft is workspace.draft else None

    def press(self, pixel: Vec2, projection: Projection, adding: bool) -> None:
        """Note how things stand as the button goes down."""
        self.adding = adding
        self.was_selected = frozenset(with_riders(self._workspace.draft))
        self._is_again = not adding and bool(self.stack_at(pixel, projection))

    def forget(self) -> None:
        """Make the next click a first one, as it is after a drag."""
        self._stack = None

    def click(self, pixel: Vec2, projection: Projection) -> bool:
        """Select what a click reaches. Returns whether there was anything."""
        workspace = self._workspace
        if self._is_again and self._stack:
            draft, hit = self._stack.following()
            workspace.document.push(draft)
            workspace.clicked = hit.piece
            workspace.select(draft.selection)
            self._stack.reached = Choice(workspace.draft, hit)
            return True
        hits = workspace.layout.picks(projection.ray(pixel), workspace.tick)
        if not hits:
            return False
        top = workspace.draft
        if top.entry_of(hits[0].piece) is not None:
            self._select(hits[0].piece)
        elif not self.adding:
            workspace.select_pieces([hits[0].piece])
            top = workspace.draft
        reached = Choice(workspace.draft, hits[0])
        stack = Stack(pixel, projection, workspace.marks, top, _distinct(top, hits), reached)
        self._stack = None if self.adding else stack
        return True

    def target(self, entry: int) -> int:
        """What a first click selects: a piece's whole group, or once any of that is selected, the piece."""
        draft = self._workspace.draft
        root = _free_root(draft, entry, self._workspace.marks)
        is_open = self.was_selected.intersection(with_riders(draft.selecting([root])))
        return entry if is_open and not (self.adding and root in draft.selection) else root

    def _select(self, piece: int) -> None:
        """Select a piece's group or entry. A click on the one selected copy goes into it."""
        workspace = self._workspace
        draft = workspace.draft
        workspace.clicked = piece
        entry = draft.expansion.entry_of(piece)
        target = self.target(entry)
        kept = draft.selection if self.adding else ()
        if self.was_selected == {entry} and not self.adding and isinstance(draft.pieces[entry], PrefabCopy):
            workspace.open_prefab()
            workspace.select([workspace.draft.expansion.entry_of(piece)])
        else:
            workspace.select([each for each in kept if each != target] if target in kept else [*kept, target])


def _free_root(draft: Draft, entry: int, marks: Marks) -> int:
    """The top of an entry's group, or the entry itself if that is hidden or locked."""
    root = group_root(draft, entry) if draft.pieces[entry].parent else entry
    return root if marks.unmarked(draft, [root]) else entry


def _distinct(draft: Draft, hits: Sequence[RayHit]) -> list[RayHit]:
    """The hits that are not outside the open prefab, with only the nearest of each repeated piece."""
    firsts: dict[int, RayHit] = {}
    for hit in hits:
        if (entry := draft.entry_of(hit.piece)) is not None:
            is_copy = isinstance(draft.pieces[entry], PrefabCopy)
            firsts.setdefault(hit.piece if is_copy else draft.span(entry).start, hit)
    return list(firsts.values())


def _address(draft: Draft) -> tuple[int, ...]:
    """The selection, after the entry and the step of each copy that is open round it."""
    if not draft.outer:
        return draft.selection
    return *_address(draft.outer.draft), draft.outer.prefab.step, *draft.selection
