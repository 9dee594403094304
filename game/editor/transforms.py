"""Moving, turning and resizing the selection. Drags, keys and typed values all go through `transformed`.

Offsets and axes are in the world as it is shown at a tick, where a moving parent may have turned its riders.
"""

from collections.abc import Callable, Collection, Sequence

from engine.geometry import Vec3, subtract
from engine.tilted import turned
from game.editor.draft import Draft
from game.editor.edits import assigned, changed
from game.editor.groups import carriers, has_copies, riders_by_parent, selected_roots, selection_carrier
from game.editor.piece_geometry import middle, moved, piece_bounds, reframed, rider_follower, rotated
from game.editor.winches import refitted_winches
from game.errors import InputError
from game.i18n import tr
from game.pieces.piece import Piece


def transformed(draft: Draft, indices: Collection[int], change: Callable[[int, Piece], Piece]) -> Draft:
    """Change some pieces, and keep every rider in its place on its parent, even one that has been cut.

    A piece that is both a rider and one of `indices` follows its parent first.
    """
    chosen = set(indices)
    pieces = draft.with_cut
    riders = dict(riders_by_parent(pieces)) if any(pieces[index].id for index in chosen) else {}
    queue = [(index, pieces[index]) for index in selected_roots(draft.selecting(indices))]
    changes = {}
    for index, piece in queue:
        if index in changes:  # a loop of parents has come round
            continue
        old = pieces[index]
        changes[index] = change(index, piece) if index in chosen else piece
        if own_riders := riders.pop(old.id, None):
            follow = rider_follower(old, changes[index])
            queue += ((rider, follow(pieces[rider])) for rider in own_riders)
    return changed(draft, changes | refitted_winches(pieces, changes))


def translated(draft: Draft, offset: Vec3, tick: float) -> Draft:
    """Move the selection by an offset."""
    frames = carriers(draft, selected_roots(draft), tick)
    return transformed(draft, frames, lambda index, piece: moved(piece, frames[index].local_vector(offset)))


def rotated_selection(draft: Draft, axis: Vec3, angle: float, tick: float) -> Draft:
    """Turn the selection as one, about its middle. Riders do not count towards that."""
    if not draft.selection or not angle % 360:
        return draft
    frames = carriers(draft, selected_roots(draft), tick)
    common = selection_carrier(draft, tick)
    if abs(common.local_vector(axis)[1]) < 0.9999 and has_copies(draft):
        raise InputError(tr("A prefab's copy stands upright. Unpack it to tip it over."))
    together = (reframed(part, frame, common) for i, frame in frames.items() for part in draft.parts([i]))
    centre = common.point(middle(piece_bounds(*together)))
    turns = {f: turned(f.local_vector(axis), angle, f.local_point(centre)) for f in set(frames.values())}
    return transformed(draft, frames, lambda index, piece: rotated(piece, turns[frames[index]]))


def reparented(draft: Draft, indices: Sequence[int], parent: str, tick: float) -> Draft:
    """Make pieces ride the one with an id, or with "", none. They stay where they are shown."""
    before = carriers(draft, indices, tick)
    draft = assigned(draft, indices, parent=parent)
    after = carriers(draft, indices, tick)
    return transformed(draft, indices, lambda index, piece: reframed(piece, before[index], after[index]))


def moved_to(draft: Draft, anchor: int, point: Vec3, tick: float) -> Draft:
    """Move the selection until the `anchor` piece is shown at a point."""
    return translated(draft, subtract(point, shown_centre(draft, anchor, tick)), tick)


def shown_centre(draft: Draft, index: int, tick: float) -> Vec3:
    """Where a piece's centre is at a tick, after its own movement and its parents'."""
    return carriers(draft, [index], tick)[index].point(draft.pieces[index].centre(tick))
