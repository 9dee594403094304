"""Repeating the selection along a line, a stair or a spiral."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.geometry import dot, facing, subtract
from engine.tilted import UP, Transform, turned
from game.courses.copies import Move
from game.courses.design import Repeat, repeat_of, with_repeat
from game.editor.draft import Draft
from game.editor.edits import added, changed
from game.editor.groups import selected_group, with_riders
from game.editor.limits import check_room
from game.editor.piece_geometry import full_bounds, middle, moved, rotated, rounded_vector
from game.editor.prefabs import made_prefab
from game.errors import InputError
from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import Piece

MOST_COPIES = 200


class RepeatTool(NamedTuple):
    """The Repeat tool's settings: the `gap`, `rise`, `turn` and `phase` from each copy to the next."""

    yaw: float
    copies: int = 5
    gap: float = 2.5
    rise: float = 0.0
    turn: float = 0.0
    phase: float = 0.0

    def pieces(self, draft: Draft) -> Iterator[list[Piece]]:
        """The entries of each copy in turn."""
        originals = selected_group(draft)
        step = self._step(draft)
        total = Transform()
        for number in range(1, self.copies + 1):
            total = step.carrying(total)
            copy = [rotated(p, total) if self.turn else moved(p, total.origin) for p in originals]
            yield list(map(Move(phase=number * self.phase).applied, copy)) if self.phase else copy

    def applied(self, draft: Draft) -> Draft:
        """The draft with the selection repeated, as one entry that can be edited later.

        Several pieces become a prefab first. Where they cannot, for their checkpoints or their links, they
        are copied one by one.
        """
        group = selected_group(draft)
        check_room(draft, draft.parts(with_riders(draft)), self.copies)
        if not any(isinstance(entry, Checkpoint) for entry in group):
            if len(group) == 1 and not (repeat_of(group[0]) or group[0].turns_on):
                return self._repeated(draft, self._step(draft))
            with suppress(InputError):
                return self._repeated(made_prefab(draft, "step"), self._step(draft))
        after = added(draft, *self.pieces(draft))
        originals = set(map(id, draft.selected))
        return after.selecting(
            (*(i for i, p in enumerate(after.pieces) if id(p) in originals), *after.selection)
        )

    def _repeated(self, draft: Draft, step: Transform) -> Draft:
        """Give the one selected entry a repeat."""
        entry = draft.selected[0]
        offset = rounded_vector(subtract(step.point(entry.position), entry.position))
        repeat = Repeat(count=self.copies + 1, offset=offset, yaw=self.turn, bend=self.turn, phase=self.phase)
        return changed(draft, {draft.selection[0]: with_repeat(entry, repeat)})

    def _step(self, draft: Draft) -> Transform:
        """The transform from each copy to the next."""
        box = full_bounds(*draft.parts(with_riders(draft)))
        x, z = facing(self.yaw)
        length = abs(dot(subtract(box[3:], box[:3]), (x, 0.0, z))) + self.gap
        # Going half of the turn aside keeps every copy on one circle, and facing along it.
        x, z = facing(self.yaw + self.turn / 2)
        return turned(UP, self.turn, middle(box)).moved((x * length, self.rise, z * length))


def without_repeats(draft: Draft) -> Draft:
    """Keep only the first of each selected repeat."""
    return changed(draft, {index: with_repeat(draft.pieces[index], None) for index in draft.selection})
