"""Moving, turning and resizing the selection. Drags, keys and typed values all go through `transformed`.

Offsets and axes are in the world as it is shown at a tick, where a moving parent may have turned its riders.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from engine.geometry import Vec3, subtract
from engine.tilted import Frame, turned
from game.editor.draft import Draft
from game.editor.edits import changed
from game.editor.groups import carriers, riders_by_parent, selection_carrier, tops
from game.editor.shaping import box_round, following, inverse, middle, moved, rotated
from game.pieces.piece import Piece


def transformed(draft: Draft, indices: Collection[int], change: Callable[[int, Piece], Piece]) -> Draft:
    """Changes some pieces, and keeps every rider in its place on its parent, even one that has been cut.

    A piece that is both a rider and one of `indices` follows its parent first.
    """
    chosen = set(indices)
    pieces = draft.with_cut
    riders = riders_by_parent(pieces)
    queue = [(index, draft.pieces[index]) for index in tops(draft._replace(selection=tuple(indices)))]
    changes: dict[int, Piece] = {}
    for index, piece in queue:
        if index in changes:  # a loop of parents has come round
            continue
        old = pieces[index]
        new = changes[index] = change(index, piece) if index in chosen else piece
        if own_riders := riders.pop(old.id, None):
            follow = following(old, new)
            queue += ((rider, follow(pieces[rider])) for rider in own_riders)
    if draft.cut:
        cut_pieces = tuple(
            changes.pop(index, pieces[index]) for index in range(len(draft.pieces), len(pieces))
        )
        draft = draft._replace(cut=draft.cut._replace(pieces=cut_pieces))
    return changed(draft, changes)


def nudged(draft: Draft, offset: Vec3, tick: float = 0.0) -> Draft:
    frames = carriers(draft, tops(draft), tick)
    return transformed(draft, frames, lambda index, piece: moved(piece, frames[index].local_way(offset)))


def spun(draft: Draft, axis: Vec3, angle: float, tick: float = 0.0) -> Draft:
    """The selection turns as one, about its middle. Riders do not count towards that."""
    if not draft.selection or not angle % 360:
        return draft
    frames = carriers(draft, tops(draft), tick)
    common = selection_carrier(draft, tick)
    together = [_reframed(draft.pieces[index], frame, common) for index, frame in frames.items()]
    centre = common.point(middle(box_round(together)))
    turns = {f: turned(f.local_way(axis), angle, f.local_point(centre)) for f in set(frames.values())}
    return transformed(draft, frames, lambda index, piece: rotated(piece, turns[frames[index]]))


def reparented(draft: Draft, indices: Sequence[int], parent: str, tick: float) -> Draft:
    """These pieces ride another, or with "", none. They stay where they are shown."""
    before = carriers(draft, indices, tick)
    draft = changed(draft, {index: replace(draft.pieces[index], parent=parent) for index in indices})
    after = carriers(draft, indices, tick)
    return transformed(draft, indices, lambda index, piece: _reframed(piece, before[index], after[index]))


def put_down(draft: Draft, parents: Mapping[int, str], anchor: int, at: Vec3, tick: float) -> Draft:
    """Gives pieces new parents, and moves the selection until the `anchor` piece is shown at a point."""
    draft = changed(draft, {i: replace(draft.pieces[i], parent=name) for i, name in parents.items()})
    return nudged(draft, subtract(at, shown_centre(draft, anchor, tick)), tick)


def shown_centre(draft: Draft, index: int, tick: float) -> Vec3:
    return carriers(draft, [index], tick)[index].point(draft.pieces[index].centre(tick))


def _reframed(piece: Piece, old: Frame, new: Frame) -> Piece:
    """Written so that the new carrier shows it where the old one did."""
    return piece if old == new else rotated(piece, inverse(new).carrying(old))
