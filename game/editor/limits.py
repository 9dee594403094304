"""Refusing an edit that would take the course past a limit on its pieces, or on how they ride one another."""

from collections.abc import Iterator, Sequence

from game.courses.files import MOST_BYTES
from game.courses.links import MOST_PARENTS, PieceHierarchy
from game.courses.schema import MOST_ITEMS
from game.editor.draft import Draft
from game.editor.groups import ids_of, riders_of
from game.editor.size import NO_ROOM
from game.errors import InputError
from game.pieces.piece import Piece

LEAST_POINT_BYTES = len("[0, 0, 0],")


def check_room(draft: Draft, new: Sequence[Piece], copies: int = 1) -> None:
    """Before any copy is made, since that could take minutes. Raises InputError."""
    count = len(draft.pieces) + copies * len(new)
    if count > MOST_ITEMS:
        raise InputError(f"A course can have {MOST_ITEMS:,} pieces, and this would make {count:,}.")
    points = copies * sum(len(piece.path.points) for piece in new if piece.path)
    if points * LEAST_POINT_BYTES > MOST_BYTES:
        raise InputError(f"{NO_ROOM}, and these copies have {points:,} points in their paths.")


def check_parents(before: Sequence[Piece], after: Sequence[Piece]) -> None:
    """Raises InputError. A mistake that was there already, as in a typed file, holds no edit back."""
    for problem in _rider_problems(after, before):
        if problem not in _rider_problems(before, after):
            raise InputError(problem)
        return


def _rider_problems(pieces: Sequence[Piece], others: Sequence[Piece]) -> Iterator[str]:
    """Of those riders that are not among `others`, or that have a parent above them which is not."""
    parents = {piece.parent for piece in pieces} - {""}
    if not parents:
        return
    linked = [piece for piece in pieces if piece.parent or piece.id in parents]
    same = set(map(id, others))
    touched = [index for index, piece in enumerate(linked) if id(piece) not in same]
    ids = ids_of(linked)
    family = PieceHierarchy(linked, ids)
    for index in dict.fromkeys((*touched, *riders_of(linked, touched))):
        top: int | None = index
        for _ in range(MOST_PARENTS + 1):
            top = None if top is None else ids.get(linked[top].parent)
        if top is not None:
            yield f"A piece can have {MOST_PARENTS} parents above it, and this would make more, or a loop."
        elif linked[index].parent and family.piece(index).problem():
            yield "A piece can move at 120 m/s, and this would make one faster, with its parents' movement."
