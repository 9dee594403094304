"""A course as it is being edited. An edit is a function from one draft to the next, so undo is a list."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from game.courses.plan import Plan
from game.courses.rewrite import CourseText
from game.editor.fields import FieldPath, value_at
from game.pieces.piece import Piece


class Cut(NamedTuple):
    """Pieces that were cut and are not yet pasted. They keep their names, and follow any renaming."""

    copied: tuple[Piece, ...]  # what went to the clipboard, by which a paste recognises them
    pieces: tuple[Piece, ...]
    origins: list[int | None]
    stages: list[int]  # the stages that the cut checkpoints had
    stages_left: dict[int, int]  # the stages that the other checkpoints had then, by their indices now


class Draft(NamedTuple):
    """One immutable version of the course, with its selection."""

    plan: Plan
    source: CourseText  # the text that it began as
    origins: tuple[int | None, ...]  # each piece's index in the source, or None for a new piece
    selection: tuple[int, ...] = ()  # in the order in which they were selected
    cut: Cut | None = None

    @classmethod
    def of(cls, text: str, plan: Plan) -> "Draft":
        """The unedited draft of a file's text, and the plan that was read from it."""
        return cls(plan, CourseText(text, plan), tuple(range(len(plan.pieces))))

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.plan.pieces

    @property
    def with_cut(self) -> tuple[Piece, ...]:
        """The course's pieces and then the cut ones: every piece whose names and links count."""
        return self.pieces + self.cut.pieces if self.cut else self.pieces

    @property
    def selected(self) -> list[Piece]:
        return [self.pieces[index] for index in self.selection]

    def selecting(self, indices: Iterable[int]) -> "Draft":
        """The same draft with another selection."""
        return self._replace(selection=tuple(indices))

    def value(self, address: FieldPath) -> Any:
        """A field of the first selected piece, or of the course if nothing is selected."""
        return value_at(self.pieces[self.selection[0]] if self.selection else self.plan, address)

    def text(self) -> str:
        """The source text, with the edits written into it."""
        return self.source.rewritten(self.plan, self.origins)

    def with_pieces(self, changes: Mapping[int, Piece]) -> "Draft":
        """The draft with pieces replaced by index, unchecked."""
        pieces = list(self.pieces)
        for index, piece in changes.items():
            pieces[index] = piece
        return self._replace(plan=replace(self.plan, pieces=tuple(pieces))) if changes else self

    def without(self, gone: Container[int]) -> "Draft":
        """The draft less the pieces at these indices. Links to them are left as they are."""
        return self.in_order([index for index in range(len(self.pieces)) if index not in gone])

    def in_order(self, order: Sequence[int | Piece]) -> "Draft":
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
        return Draft(replace(self.plan, pieces=pieces), self.source, origins, selection, cut)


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
