"""Adding, changing and removing pieces. An edit that a file could not hold raises InputError."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from game.courses.design import NameTable, Prefab
from game.courses.names import SIGNAL_FIELDS, names_of, renamed, with_own_names
from game.editor.draft import Draft
from game.editor.fields import checked_piece
from game.editor.importing import prefabs_used
from game.editor.limits import check_room
from game.editor.prefab_links import check_renamable
from game.editor.stages import with_new_checkpoints_ordered, without_gaps
from game.editor.winches import with_winches_stopped
from game.pieces.piece import Piece


def changed(draft: Draft, changes: Mapping[int, Piece]) -> Draft:
    """Replace pieces, by their indices in `with_cut`. If none differs, the plan is the same object."""
    pieces = draft.pieces
    different = {}
    for index, new in changes.items():
        old = pieces[index] if index < len(pieces) else new  # a cut piece is checked when it is pasted
        if new is not old and (new != old or new.explicit_fields != old.explicit_fields):
            different[index] = checked_piece(new, old)
    if cut := draft.cut:
        cut_pieces = tuple(changes.get(index, piece) for index, piece in enumerate(cut.pieces, len(pieces)))
        draft = draft._replace(cut=cut._replace(pieces=cut_pieces))
    return draft.with_pieces(different)


def assigned(draft: Draft, indices: Iterable[int], **values: Any) -> Draft:
    """The draft with fields set on some pieces, and nothing else changed."""
    return changed(draft, {index: replace(draft.pieces[index], **values) for index in indices})


def added(draft: Draft, *copies: Sequence[Piece]) -> Draft:
    """Add and select one or more copies of a group of pieces. Each copy gets ids and signals of its own."""
    if not any(copies):
        return draft
    check_renamable(draft, copies[0], draft.with_cut)
    return with_new_checkpoints_ordered(appended(draft, with_own_names(copies, draft.with_cut)))


def appended(draft: Draft, pieces: Sequence[Piece]) -> Draft:
    """Add and select pieces at the end, just as they are."""
    check_room(draft, pieces)
    count = len(draft.pieces)
    return draft.in_order([*range(count), *map(checked_piece, pieces)]).selecting(
        range(count, count + len(pieces))
    )


def removed(draft: Draft) -> Draft:
    """Delete the selection. What rode it stays put, and a door whose last button has gone is a wall."""
    if not draft.selection:
        return draft
    return without_gaps(unlinked_from(draft.without(set(draft.selection)), draft.selected))


def unlinked_from(draft: Draft, gone: Sequence[Piece]) -> Draft:
    """Clear every parent and signal that only these deleted pieces defined."""
    for field, users in ("id", ["parent"]), ("signal", SIGNAL_FIELDS):
        lost = names_of(gone, field) - names_of(draft.with_cut, field)
        if lost and field == "signal":
            draft = changed(draft, dict(enumerate(with_winches_stopped(draft.with_cut, lost))))
        draft = with_renames(draft, users, dict.fromkeys(lost, ""))
    return draft


def without_cut(draft: Draft) -> Draft:
    """Give up on pasting what was cut, which is then as if deleted."""
    return unlinked_from(draft._replace(cut=None), draft.cut.pieces) if draft.cut else draft


def with_renames(draft: Draft, fields: Sequence[str], names: Mapping[str, str]) -> Draft:
    """Replace names in these fields of every piece: cut ones too, and those in a prefab that refer out."""
    if not names:
        return draft
    prefabs = NameTable(draft.design.prefabs)
    defining = "id" if "parent" in fields else "signal"
    for name in prefabs_used(draft.with_cut, prefabs):
        own = names_of(prefabs[name].pieces, defining)
        entries = renamed(prefabs[name].pieces, fields, {old: names[old] for old in names.keys() - own})
        if entries != prefabs[name].pieces:
            prefabs[name] = Prefab(entries)
    if prefabs != draft.design.prefabs:
        draft = draft.with_fields(prefabs=prefabs)
    return changed(draft, dict(enumerate(renamed(draft.with_cut, fields, names))))
