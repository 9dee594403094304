"""A course as it is being edited. An edit is a function from one draft to the next, so undo is a list."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain, count, islice
from typing import Any, NamedTuple

from game.courses.census import Census
from game.courses.design import Design, repeat_count
from game.courses.expand import Expansion, expanded
from game.courses.memo import IdentityKey, memo
from game.courses.plan import Plan
from game.courses.problems import CourseError
from game.courses.rewrite import CourseText
from game.editor.fields import FieldPath, value_at
from game.editor.messages import editor_text
from game.editor.open_prefab import OpenPrefab
from game.errors import InputError
from game.pieces.piece import Piece

_new_keys = count()


class Cut(NamedTuple):
    """Pieces that were cut and are not yet pasted. They keep their names, and follow any renaming."""

    copied: tuple[Piece, ...]  # what went to the clipboard, by which a paste recognises them
    pieces: tuple[Piece, ...]
    origins: list[int | None]
    stages: list[int]  # the stages that the cut checkpoints had
    stages_left: dict[int, int]  # the stages that the other checkpoints had then, by their indices now


class Outer(NamedTuple):
    """What a draft of an open prefab returns to."""

    draft: Draft
    prefab: OpenPrefab


class Draft(NamedTuple):
    """One immutable version of the course, with its selection.

    Edits and the selection work on the entries of its `design`, which are its `pieces`. All that is drawn,
    measured or solved is its `plan`, whose pieces have indices of their own. While a prefab is open, the
    entries are that prefab's, and the plan is still the whole course.
    """

    design: Design
    source: CourseText  # the text that it began as
    origins: tuple[int | None, ...]  # each entry's index in the source or the open prefab, or None if new
    selection: tuple[int, ...] = ()  # in the order in which they were selected
    cut: Cut | None = None
    outer: Outer | None = None
    # What each entry is known by through every edit: the course's under "", and a prefab's under its name.
    keys: Mapping[str, Sequence[Hashable]] = {}

    @classmethod
    def of(cls, text: str, design: Design) -> Draft:
        """The unedited draft of a file's text, and the design that was read from it."""
        lists = {"": design.pieces} | {name: prefab.pieces for name, prefab in design.prefabs.items()}
        keys = {name: tuple(islice(_new_keys, len(entries))) for name, entries in lists.items()}
        return cls(design, CourseText(text, design), tuple(range(len(design.pieces))), keys=keys)

    @property
    def scope(self) -> str:
        """The name of the open prefab, or "" for the course."""
        return self.outer.prefab.name if self.outer else ""

    @property
    def entry_keys(self) -> Sequence[Hashable]:
        return self.keys_in(self.scope)

    def keys_in(self, scope: str) -> Sequence[Hashable]:
        """The keys of a prefab's entries. Those of one that was brought in whole are their places in it."""
        length = len(self.pieces if scope == self.scope else self.design.prefabs[scope].pieces)
        keys = self.keys.get(scope, ())
        return keys if len(keys) == length else [(scope, index) for index in range(length)]

    def with_keys(self, scope: str, keys: Iterable[Hashable]) -> Draft:
        return self._replace(keys={**self.keys, scope: tuple(keys)})

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.design.pieces

    @property
    def plan(self) -> Plan:
        """The course, expanded: the same object until an edit changes it. Raises InputError."""
        return _expansion(self.root.design).plan

    def expand_after(self, before: Draft) -> Plan:
        """The plan, made if need be from that of the draft that was edited into this. Raises InputError."""
        return _expansion(self.root.design, before.root.design).plan

    @property
    def closed(self) -> Draft:
        """The draft with its open prefab closed, and the copy selected. Raises InputError."""
        if not self.outer:
            return self
        outer, prefab = self.outer
        key = IdentityKey(prefab), IdentityKey(self.origins)
        try:
            design = memo(self.design, "_closed", key, lambda: prefab.written_back(self.design, self.origins))
        except CourseError as error:
            raise InputError(editor_text(error.problem)) from None
        return outer._replace(design=design, keys=self.keys)

    @property
    def root(self) -> Draft:
        """The draft with every prefab closed."""
        return self.closed.root if self.outer else self

    @property
    def expansion(self) -> Expansion:
        """The plan, with the index in it at which each entry's pieces start."""
        if not self.outer:
            return _expansion(self.design)
        return memo(self.design, "_starts_in_copy", IdentityKey(self.outer.prefab), self._starts_in_copy)

    def _starts_in_copy(self) -> Expansion:
        assert self.outer
        prefab = self.outer.prefab
        span = self.closed.span(prefab.entry)
        census = Census(self.closed.design.prefabs)
        counts = [census.of_entry(entry).pieces for entry in self.pieces]
        return Expansion(self.plan, list(accumulate(counts, initial=span.start + prefab.step * sum(counts))))

    def span(self, entry: int) -> range:
        """The indices in the plan of an entry's pieces."""
        return self.expansion.span(entry)

    def step_span(self, entry: int, step: int) -> range:
        """The indices in the plan of one of an entry's repeats, counted from 0."""
        span = self.span(entry)
        each = len(span) // repeat_count(self.pieces[entry])
        return span[step * each : (step + 1) * each]

    def step_of(self, entry: int, piece: int) -> int:
        """Which of an entry's repeats gave the plan's piece at an index."""
        first = self.step_span(entry, 0)
        return (piece - first.start) // len(first)

    def spans(self, entries: Iterable[int]) -> list[int]:
        """The indices in the plan of all the pieces of some entries."""
        return list(chain.from_iterable(map(self.expansion.span, entries)))

    def parts(self, entries: Iterable[int]) -> list[Piece]:
        """The plan's pieces that some entries give."""
        pieces = self.plan.pieces
        return [pieces[index] for index in self.spans(entries)]

    def entry_of(self, piece: int) -> int | None:
        """The entry that gave the plan's piece at an index, or None if that is outside the open prefab."""
        entry = self.expansion.entry_of(piece)
        return entry if 0 <= entry < len(self.pieces) else None

    def number(self, entry: int) -> int:
        """What the maker is told to know an entry by: the number of its first piece."""
        return self.span(entry).start + 1

    @property
    def with_cut(self) -> tuple[Piece, ...]:
        """The course's pieces and then the cut ones: every piece whose names and links count."""
        return self.pieces + self.cut.pieces if self.cut else self.pieces

    @property
    def selected(self) -> list[Piece]:
        return [self.pieces[index] for index in self.selection]

    def selecting(self, indices: Iterable[int]) -> Draft:
        """The same draft with another selection."""
        return self._replace(selection=tuple(indices))

    def value(self, address: FieldPath) -> Any:
        """A field of the first selected piece, or of the course if nothing is selected."""
        return value_at(self.pieces[self.selection[0]] if self.selection else self.design, address)

    def text(self) -> str:
        """The source text, with the edits written into it."""
        root = self.root
        return root.source.rewritten(root.design, root.origins)

    def with_fields(self, **values: Any) -> Draft:
        """The draft with fields of its design replaced, unchecked."""
        return self._replace(design=replace(self.design, **values))

    def with_pieces(self, changes: Mapping[int, Piece]) -> Draft:
        """The draft with pieces replaced by index, unchecked."""
        pieces = list(self.pieces)
        for index, piece in changes.items():
            pieces[index] = piece
        return self.with_fields(pieces=tuple(pieces)) if changes else self

    def without(self, gone: Container[int]) -> Draft:
        """The draft less the pieces at these indices. Links to them are left as they are."""
        return self.in_order([index for index in range(len(self.pieces)) if index not in gone])

    def in_order(self, order: Sequence[int | Piece]) -> Draft:
        """The draft with just these pieces: each an old one's index, or a new one. The selection follows."""
        pieces = tuple(self.pieces[each] if isinstance(each, int) else each for each in order)
        origins = tuple(self.origins[each] if isinstance(each, int) else None for each in order)
        now = {each: index for index, each in enumerate(order) if isinstance(each, int)}
        selection = tuple(now[index] for index in self.selection if index in now)
        cut = self.cut
        if cut:
            cut = cut._replace(
                stages_left={now[i]: stage for i, stage in cut.stages_left.items() if i in now}
            )
        old_keys = self.entry_keys
        keys = [old_keys[each] if isinstance(each, int) else next(_new_keys) for each in order]
        draft = self.with_fields(pieces=pieces).with_keys(self.scope, keys)
        return draft._replace(origins=origins, selection=selection, cut=cut)


def pieces_of(entries: Sequence[Piece], design: Design) -> tuple[Piece, ...]:
    """The pieces that some entries would give in a design, for a preview. Empty if they are refused."""
    try:
        return expanded(replace(design, pieces=tuple(entries))).plan.pieces
    except CourseError:
        return ()


def _expansion(design: Design, before: Design | None = None) -> Expansion:
    try:
        return expanded(design, before)
    except CourseError as error:
        raise InputError(editor_text(error.problem)) from None


class UndoHistory:
    """The current draft, and the stacks for undo and redo.

    A `stroke` is any value that marks edits as one gesture, such as the drag of a slider.
    """

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.past: list[Draft] = []
        self.future: list[Draft] = []
        self._stroke: object = None

    def push(self, draft: Draft, stroke: object = None) -> None:
        """Make a draft current. Edits in a row with the same `stroke` are one step, and selecting is none."""
        if draft.plan is not self.draft.plan:
            if stroke is None or stroke != self._stroke:
                self.past.append(self.draft)
            self.future = []
            self._stroke = stroke
        elif stroke is None:
            self.end_stroke()
        self.draft = draft

    def before(self, stroke: object) -> Draft:
        """The draft that an edit starts from. All of a stroke start from one, so no rounding builds up."""
        return self.past[-1] if stroke is not None and stroke == self._stroke else self.draft

    def end_stroke(self) -> None:
        self._stroke = None

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, take_from: list[Draft], keep_in: list[Draft]) -> None:
        if take_from:
            keep_in.append(self.draft)
            self.draft = take_from.pop()
            self.end_stroke()
