"""A course as it is being made. An edit is a function from one draft to the next, so undo is a list."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from game.courses.plan import Plan
from game.courses.rewrite import CourseText
from game.editor.fields import FieldPath, value_at
from game.pieces.piece import Piece


class Cut(NamedTuple):
    """Pieces that were cut and are not yet pasted. They keep their names, and follow any renaming."""

    taken: tuple[Piece, ...]  # what went to the clipboard, by which a paste knows them
    pieces: tuple[Piece, ...]
    origins: tuple[int | None, ...]
    stages: tuple[int, ...]  # that its checkpoints had
    stages_left: dict[int, int]  # and that the others had then, by their indices now


class Draft(NamedTuple):
    plan: Plan
    source: CourseText  # the text that it began as
    origins: tuple[int | None, ...]  # which of the source's pieces each piece was; None for a new one
    selection: tuple[int, ...] = ()  # in the order in which they were chosen
    cut: Cut | None = None

    @classmethod
    def of(cls, text: str, plan: Plan) -> "Draft":
        return cls(plan, CourseText(text, plan), tuple(range(len(plan.pieces))))

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.plan.pieces

    @property
    def with_cut(self) -> tuple[Piece, ...]:
        """Every piece whose names and links count."""
        return self.pieces + self.cut.pieces if self.cut else self.pieces

    @property
    def selected(self) -> list[Piece]:
        return [self.pieces[index] for index in self.selection]

    def value(self, address: FieldPath) -> Any:
        """Of the first selected piece, or with none, of the course."""
        return value_at(self.pieces[self.selection[0]] if self.selection else self.plan, address)

    def text(self) -> str:
        return self.source.rewritten(self.plan, self.origins)

    def with_pieces(self, changes: Mapping[int, Piece]) -> "Draft":
        pieces = list(self.pieces)
        for index, piece in changes.items():
            pieces[index] = piece
        return self._replace(plan=replace(self.plan, pieces=tuple(pieces))) if changes else self

    def in_order(self, order: Sequence[int | Piece]) -> "Draft":
        """With these pieces: an old one by its index, or a new one. What was selected stays so."""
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
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.past: list[Draft] = []
        self.future: list[Draft] = []
        self._stroke: object = None

    def move_to(self, draft: Draft, stroke: object = None) -> None:
        """Edits in a row with the same `stroke`, as a slider's, are one step. Selecting is no step."""
        if draft.plan is not self.draft.plan:
            if stroke is None or stroke != self._stroke:
                self.past.append(self.draft)
            self.future = []
            self._stroke = stroke
        elif stroke is None:
            self.end_stroke()
        self.draft = draft

    def before(self, stroke: object) -> Draft:
        """What an edit starts from. Each of a stroke starts where the first did, so no rounding builds up."""
        return self.past[-1] if stroke is not None and stroke == self._stroke else self.draft

    def end_stroke(self) -> None:
        self._stroke = None

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, take: list[Draft], keep: list[Draft]) -> None:
        if take:
            keep.append(self.draft)
            self.draft = take.pop()
            self._stroke = None


class Same:
    """Equal only to another of the very same thing. Comparing two drafts would look at every piece."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.thing is self.thing
