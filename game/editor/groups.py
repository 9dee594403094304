"""Which pieces ride which, and where a parent's movement has taken them at a tick.

A rider is a piece with a parent. A deck is a moving piece that others ride. A piece's carrier is the
transform by which its parents take it from where it is written to where it is shown.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from engine.tilted import Transform
from game.courses.design import PrefabCopy
from game.courses.links import PieceHierarchy, parents
from game.courses.memo import IdentityKey
from game.editor.draft import Draft
from game.editor.piece_geometry import displacement
from game.errors import InputError
from game.i18n import tr
from game.pieces.piece import Piece

Pieces = tuple[Piece, ...]


def ids_of(pieces: Pieces) -> Mapping[str, int]:
    """The index of each piece that has an id."""
    return _ids_of(IdentityKey(pieces))


def riders_by_parent(pieces: Pieces) -> Mapping[str, Sequence[int]]:
    """The indices of each parent's own riders, by its id."""
    return _riders_by_parent(IdentityKey(pieces))


# Each frame asks several times, about the entries and the plan of the draft and of a drag.
@lru_cache(maxsize=4)
def _ids_of(pieces: IdentityKey[Pieces]) -> dict[str, int]:
    return {piece.id: index for index, piece in enumerate(pieces.value) if piece.id}


@lru_cache(maxsize=4)
def _riders_by_parent(pieces: IdentityKey[Pieces]) -> dict[str, list[int]]:
    riders = defaultdict(list)
    for index, piece in enumerate(pieces.value):
        if piece.parent:
            riders[piece.parent].append(index)
    return dict(riders)


def riders_of(pieces: Pieces, indices: Iterable[int]) -> list[int]:
    """The indices of all that rides these pieces, or rides their riders."""
    return riders_under(pieces, (pieces[index].id for index in indices))


def riders_under(pieces: Pieces, ids: Iterable[str]) -> list[int]:
    """The indices of the pieces whose parent has one of these ids, and of all that rides those."""
    queue = list(filter(None, ids))
    riders = dict(riders_by_parent(pieces)) if queue else {}
    found: list[int] = []
    for name in queue:
        own = riders.pop(name, ())
        found += own
        queue += (pieces[index].id for index in own if pieces[index].id)
    return found


def with_riders(draft: Draft) -> list[int]:
    """The indices of the selection, and of all that is grouped under it."""
    return list(dict.fromkeys((*draft.selection, *riders_of(draft.pieces, draft.selection))))


def selected_group(draft: Draft) -> tuple[Piece, ...]:
    """The selected pieces and their riders, in the course's order."""
    return tuple(draft.pieces[index] for index in sorted(with_riders(draft)))


def has_copies(draft: Draft) -> bool:
    """Whether the selection or its riders include a prefab's copy, which can only stand upright."""
    return any(isinstance(draft.pieces[index], PrefabCopy) for index in with_riders(draft))


def sole_entry(draft: Draft, piece: int) -> int:
    """The entry to link to, for the plan's piece at an index. Raises InputError if it has none of its own."""
    entry = draft.entry_of(piece)
    if entry is None:
        raise InputError(tr("That piece is outside the prefab that is open. Close the prefab first."))
    if isinstance(draft.pieces[entry], PrefabCopy):
        raise InputError(
            tr("That piece is in a prefab, which keeps its links to itself. Open or unpack it first.")
        )
    if piece != draft.span(entry).start:
        raise InputError(
            tr("That piece is one of a repeat, and only the first can be linked. Unpack it first.")
        )
    return entry


def deck_entry(draft: Draft, deck: int | None) -> int | None:
    """The entry to ride, to stay on the plan's piece `deck`. None if the open prefab rides that already."""
    if deck is None:
        return None
    if draft.entry_of(deck) is None:
        pieces = draft.plan.pieces
        if pieces[deck] in parents(pieces[draft.span(0).start], pieces, ids_of(pieces)):
            return None
    return sole_entry(draft, deck)


def selected_roots(draft: Draft) -> list[int]:
    """The selected pieces that ride no other selected piece. Of a loop of parents, one stands for all."""
    riders = set(riders_of(draft.pieces, draft.selection))
    return [index for index in draft.selection if index not in riders] or list(draft.selection[:1])


def group_root(draft: Draft, index: int) -> int:
    """The piece at the top of the group that a piece is in."""
    ids = ids_of(draft.pieces)
    for parent in parents(draft.pieces[index], draft.pieces, ids):
        index = ids[parent.id]
    return index


def decks_ridden(pieces: Pieces, *indices: int) -> dict[int, int | None]:
    """For each of these pieces, the nearest of its parents that has a movement of its own."""
    ids = ids_of(pieces) if any(pieces[index].parent for index in indices) else {}
    return {
        index: next((ids[each.id] for each in parents(pieces[index], pieces, ids) if each.movement), None)
        for index in indices
    }


def deck_of(pieces: Pieces, floor: int) -> int | None:
    """What a piece must ride to stay on a floor: the floor, or whatever moves that. None if it is still."""
    return floor if pieces[floor].movement else decks_ridden(pieces, floor)[floor]


def carriers(draft: Draft, indices: Sequence[int], tick: float) -> dict[int, Transform]:
    """The carrier of each of these pieces at a tick."""
    pieces = draft.pieces
    ids = ids_of(pieces) if any(pieces[index].parent for index in indices) else {}
    hierarchy = PieceHierarchy(pieces, ids)
    base = _copy_carrier(draft, tick)
    frames = dict.fromkeys(indices, base)
    for index in indices:
        parent = ids.get(pieces[index].parent)
        if parent is not None:
            frames[index] = base.carrying(displacement(hierarchy.piece(parent), tick))
    return frames


def _copy_carrier(draft: Draft, tick: float) -> Transform:
    """How far the copy at which a prefab is open has moved, by itself and with its parents."""
    if not draft.outer:
        return Transform()
    outer, prefab = draft.outer
    return carriers(outer, [prefab.entry], tick)[prefab.entry].carrying(displacement(prefab.copy, tick))


def selection_carrier(draft: Draft, tick: float) -> Transform:
    """The carrier of the root that was selected last. Handles, nudges and the grid follow its axes."""
    last = selected_roots(draft)[-1:]
    return carriers(draft, last, tick)[last[0]] if last else Transform()
