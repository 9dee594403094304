"""Which pieces ride which, and where a parent's movement has taken them at a tick."""

from collections.abc import Iterable, Sequence

from engine.tilted import Frame
from game.courses.links import PieceHierarchy, parents
from game.editor.draft import Draft
from game.editor.shaping import displacement
from game.pieces.piece import Piece


def ids_of(pieces: Sequence[Piece]) -> dict[str, int]:
    return {piece.id: index for index, piece in enumerate(pieces) if piece.id}


def riders_by_parent(pieces: Sequence[Piece]) -> dict[str, list[int]]:
    riders: dict[str, list[int]] = {}
    for index, piece in enumerate(pieces):
        if piece.parent:
            riders.setdefault(piece.parent, []).append(index)
    return riders


def riders_of(pieces: Sequence[Piece], indices: Iterable[int]) -> list[int]:
    """All that rides these pieces, or rides their riders."""
    ids = [pieces[index].id for index in indices if pieces[index].id]
    riders = riders_by_parent(pieces) if ids else {}
    found: list[int] = []
    for name in ids:
        direct = riders.pop(name, [])
        found += direct
        ids += (pieces[index].id for index in direct)
    return found


def with_riders(draft: Draft) -> list[int]:
    """The selection, and all that is grouped under it."""
    return list(dict.fromkeys((*draft.selection, *riders_of(draft.pieces, draft.selection))))


def family(draft: Draft) -> list[Piece]:
    """Those pieces, in the course's order."""
    return [draft.pieces[index] for index in sorted(with_riders(draft))]


def tops(draft: Draft) -> list[int]:
    """The selected pieces that ride no other selected piece. Of a loop of parents, one stands for all."""
    riders = set(riders_of(draft.pieces, draft.selection))
    return [index for index in draft.selection if index not in riders] or list(draft.selection[:1])


def leader(draft: Draft, index: int) -> int:
    """The top of the group that a piece is in."""
    ids = ids_of(draft.pieces)
    above = list(parents(draft.pieces[index], draft.pieces, ids))
    return ids[above[-1].id] if above else index


def decks_ridden(pieces: Sequence[Piece], indices: Sequence[int]) -> dict[int, int | None]:
    """For each piece, the nearest of its parents that has a movement of its own."""
    ids = ids_of(pieces) if any(pieces[index].parent for index in indices) else {}
    return {
        index: next((ids[each.id] for each in parents(pieces[index], pieces, ids) if each.movement), None)
        for index in indices
    }


def deck_of(pieces: Sequence[Piece], floor: int) -> int | None:
    """What a piece must ride to stay on a floor: the floor, or whatever moves that. None if it is still."""
    return floor if pieces[floor].movement else decks_ridden(pieces, [floor])[floor]


def carriers(draft: Draft, indices: Sequence[int], tick: float) -> dict[int, Frame]:
    """For each piece, the move by which its parents take it from where it is written to where it is shown."""
    pieces = draft.pieces
    ids = ids_of(pieces) if any(pieces[index].parent for index in indices) else {}
    joined = PieceHierarchy(pieces, ids)
    frames = dict.fromkeys(indices, Frame())
    for index in indices:
        parent = ids.get(pieces[index].parent)
        if parent is not None:
            frames[index] = displacement(joined.piece(parent), tick)
    return frames


def selection_carrier(draft: Draft, tick: float) -> Frame:
    """That of the piece selected last. Handles, nudges and the grid follow its axes."""
    last = tops(draft)[-1:]
    return carriers(draft, last, tick)[last[0]] if last else Frame()
