"""Repeating the selection along a line, a stair or a spiral."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.geometry import dot, facing, subtract
from engine.tilted import UP, Frame, turned
from game.editor.draft import Draft
from game.editor.edits import added
from game.editor.groups import family
from game.editor.limits import check_room
from game.editor.shaping import box_round, middle, moved, rotated
from game.pieces.piece import Piece

MOST_COPIES = 200


class Repeat(NamedTuple):
    """Each copy is a `gap` on from the last, a `rise` above it and turned by `turn`."""

    yaw: float
    copies: int = 5
    gap: float = 2.5
    rise: float = 0.0
    turn: float = 0.0

    def pieces(self, draft: Draft) -> Iterator[list[Piece]]:
        """Each copy's own."""
        originals = family(draft)
        box = box_round(originals)
        (x, z) = facing(self.yaw)
        length = abs(dot(subtract(box[3:], box[:3]), (x, 0.0, z))) + self.gap
        # Going half of the turn aside keeps every copy on one circle, and facing along it.
        x, z = facing(self.yaw + self.turn / 2)
        step = turned(UP, self.turn, middle(box)).moved((x * length, self.rise, z * length))
        carry = Frame()
        for _ in range(self.copies):
            carry = step.carrying(carry)
            yield [rotated(p, carry) if self.turn else moved(p, carry.origin) for p in originals]

    def done(self, draft: Draft) -> Draft:
        check_room(draft, family(draft), self.copies)
        done = added(draft, *self.pieces(draft))
        own = {id(piece) for piece in draft.selected}
        return done._replace(
            selection=(*(i for i, p in enumerate(done.pieces) if id(p) in own), *done.selection)
        )
