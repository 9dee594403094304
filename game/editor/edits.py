"""Adding, changing and removing pieces. An edit that a file could not hold raises InputError."""

from collections.abc import Mapping, Sequence

from game.editor.draft import Draft
from game.editor.fields import fields_of
from game.editor.limits import check_room
from game.editor.names import SIGNAL_FIELDS, names_of, renamed, with_own_names
from game.editor.stages import with_new_checkpoints_ordered, without_gaps
from game.errors import InputError
from game.pieces.piece import Piece


def changed(draft: Draft, changes: Mapping[int, Piece]) -> Draft:
    pairs = ((index, piece, draft.pieces[index]) for index, piece in changes.items())
    return draft.with_pieces(
        {
            i: _checked(new, old)
            for i, new, old in pairs
            if new != old or new.explicit_fields != old.explicit_fields
        }
    )


def added(draft: Draft, *copies: Sequence[Piece]) -> Draft:
    """They become the selection. Each copy gets ids and signals of its own."""
    if not any(copies):
        return draft
    return with_new_checkpoints_ordered(appended(draft, list(with_own_names(copies, draft.with_cut))))


def appended(draft: Draft, pieces: Sequence[Piece]) -> Draft:
    """Just as they are, at the end. They become the selection."""
    check_room(draft, pieces)
    count = len(draft.pieces)
    draft = draft.in_order([*range(count), *map(_checked, pieces)])
    return draft._replace(selection=tuple(range(count, len(draft.pieces))))


def removed(draft: Draft) -> Draft:
    """Without the selection. What rode it stays put, and a door whose last button has gone is a wall."""
    if not (gone := set(draft.selection)):
        return draft
    left = draft.in_order([index for index in range(len(draft.pieces)) if index not in gone])
    return without_gaps(unlinked_from(left, draft.selected))


def unlinked_from(draft: Draft, gone: Sequence[Piece]) -> Draft:
    """With no parent or signal that only these pieces, which it no longer holds, could give."""
    ids, signals = (names_of(gone, name) - names_of(draft.with_cut, name) for name in ("id", "turns_on"))
    draft = renaming(draft, ("parent",), dict.fromkeys(ids, ""))
    return renaming(draft, SIGNAL_FIELDS, dict.fromkeys(signals, ""))


def renaming(draft: Draft, fields: Sequence[str], names: Mapping[str, str]) -> Draft:
    """With new names in these fields of every piece, cut ones too."""
    if not names:
        return draft
    if cut := draft.cut:
        draft = draft._replace(cut=cut._replace(pieces=tuple(renamed(p, fields, names) for p in cut.pieces)))
    pieces = ((index, renamed(piece, fields, names)) for index, piece in enumerate(draft.pieces))
    return changed(draft, {index: piece for index, piece in pieces if piece is not draft.pieces[index]})


def _checked(piece: Piece, before: Piece | None = None) -> Piece:
    for name, field in fields_of(piece).items():
        if before is None or getattr(piece, name) is not getattr(before, name):
            field.checked(getattr(piece, name))
    if problem := piece.problem():
        cause = "it cannot be empty" if _is_blank(getattr(piece, problem[0])) else problem[1]
        raise InputError(f"{problem[0].capitalize()}: {cause}.")
    return piece


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and not value.strip()
