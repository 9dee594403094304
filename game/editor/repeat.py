"""Repeating the selection along a line, a stair or a spiral."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.geometry import dot, facing, subtract
from engine.tilted import UP, Transform, turned
from game.editor.draft import Draft
from game.editor.edits import added
from game.editor.groups import selected_group
from game.editor.limits import check_room
from game.editor.piece_geometry import middle, moved, piece_bounds, rotated
from game.pieces.piece import Piece

MOST_COPIES = 200


class Repeat(NamedTuple):
    """The Repeat tool's settings: the `gap`, `rise` and `turn` from each copy to the next."""

    yaw: float
    copies: int = 5
    gap: float = 2.5
    rise: float = 0.0
    turn: float = 0.0

    def pieces(self, draft: Draft) -> Iterator[list[Piece]]:
        """The pieces of each copy in turn."""
        originals = selected_group(draft)
        box = piece_bounds(*originals)
        x, z = facing(self.yaw)
        length = abs(dot(subtract(box[3:], box[:3]), (x, 0.0, z))) + self.gap
        # Going half of the turn aside keeps every copy on one circle, and facing along it.
        x, z = facing(self.yaw + self.turn / 2)
        step = turned(UP, self.turn, middle(box)).moved((x * length, self.rise, z * length))
        total = Transform()
        for _ in range(self.copies):
            total = step.carrying(total)
            yield [rotated(p, total) if self.turn else moved(p, total.origin) for p in originals]

    def applied(self, draft: Draft) -> Draft:
        """The draft with the copies added. They and the originals are selected."""
        check_room(draft, selected_group(draft), self.copies)
        after = added(draft, *self.pieces(draft))
        originals = set(map(id, draft.selected))
        return after.selecting(
            (*(i for i, p in enumerate(after.pieces) if id(p) in originals), *after.selection)
        )
