"""Scaling the selection and its riders as one thing, and stretching a prefab's copy."""

from dataclasses import replace

from engine.geometry import Vec3, scaled, subtract
from engine.tilted import UP, Transform, turned
from game.courses.copies import Move
from game.courses.design import ONE, PrefabCopy, is_packed, repeat_of
from game.courses.memo import memo
from game.editor.draft import Draft
from game.editor.edits import changed
from game.editor.groups import riders_of, selected_roots, selection_carrier, with_riders
from game.editor.piece_geometry import (
    THINNEST_METRES,
    box_round,
    displacement,
    frame_of,
    moved,
    reframed,
    rotated,
    rounded,
    rounded_vector,
)
from game.errors import InputError
from game.i18n import tr
from game.pieces.piece import Piece

LEAST_FACTOR = 0.01
MOST_FACTOR = 100.0


def is_whole(draft: Draft) -> bool:
    """Whether the selection is more than one plain piece, and so is scaled as one thing."""
    entries = [draft.pieces[index] for index in with_riders(draft)]
    return len(entries) > 1 or any(map(is_packed, entries))


def is_lone_copy(draft: Draft) -> bool:
    """Whether the selection is one copy of a prefab, with no repeat."""
    entries = draft.selected
    return len(entries) == 1 and isinstance(entries[0], PrefabCopy) and not entries[0].repeat


def common_box(draft: Draft) -> Piece:
    """The box round the selection and its riders, as written. It faces as a lone copy or leader does."""

    def box() -> Piece:
        first, *others = (draft.pieces[index] for index in selected_roots(draft))
        turn = Transform() if others or repeat_of(first) else turned(UP, first.yaw)
        parts = (reframed(part, Transform(), turn) for part in draft.parts(with_riders(draft)))
        return rotated(box_round(*parts), turn)

    return memo(draft.design, "_common_box", draft.selection, box)


def shown_box(draft: Draft, tick: float) -> Piece:
    """The common box, where the selection's movement has taken it at a tick."""
    first, *others = (draft.pieces[index] for index in selected_roots(draft))
    own = Transform() if others else displacement(first, tick)
    return rotated(common_box(draft), selection_carrier(draft, tick).carrying(own))


def base_of(box: Piece) -> Vec3:
    """The middle of a box's underside."""
    return frame_of(box).point((0.0, -box.size[1] / 2, 0.0))


def scaled_selection(draft: Draft, factor: float) -> Draft:
    """Scale the selection and its riders evenly, about the base of their common box."""
    if not LEAST_FACTOR <= factor <= MOST_FACTOR:
        raise InputError(
            tr(
                "Scale: use a number from {low} to {high}. At 2 it doubles.",
                low=format(LEAST_FACTOR, "g"),
                high=format(MOST_FACTOR, "g"),
            )
        )
    if factor == 1 or not draft.selection:
        return draft
    base = rounded_vector(base_of(common_box(draft)))
    move = Move(offset=scaled(base, 1 - factor), scale=scaled(ONE, factor))
    entries = draft.with_cut
    members = *draft.selection, *riders_of(entries, draft.selection)
    return changed(draft, {index: move.applied(entries[index]) for index in members})


def stretched_copy(draft: Draft, axis: int, side: int, growth: float) -> Draft:
    """Move one face of the lone selected copy, while the opposite one stays."""
    copy = draft.selected[0]
    assert isinstance(copy, PrefabCopy)
    box = common_box(draft)
    length = box.size[axis]
    factor = max(length + growth, min(THINNEST_METRES, length)) / length
    x, y, z = (rounded(old * factor) if n == axis else old for n, old in enumerate(copy.stretch))
    frame = frame_of(copy)
    fixed_face = frame.local_vector(subtract(box.position, copy.position))[axis] - side * length / 2
    copy = moved(replace(copy, stretch=(x, y, z)), scaled(frame[1 + axis], fixed_face * (1 - factor)))
    return changed(draft, {draft.selection[0]: copy})
