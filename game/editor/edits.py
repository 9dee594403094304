"""Adding, changing and removing pieces. An edit that a file could not hold raises InputError."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from game.editor.draft import Draft
from game.editor.fields import Address, fields_of, value_at, with_value
from game.editor.limits import check_room
from game.editor.names import SIGNAL_FIELDS, USES, names_of, renamed, with_own_names
from game.editor.stages import with_checkpoints, without_gaps
from game.errors import InputError
from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import Piece
from game.sim.movement import Turn


def changed(draft: Draft, changes: Mapping[int, Piece]) -> Draft:
    pairs = ((index, piece, draft.pieces[index]) for index, piece in changes.items())
    return draft.with_pieces(
        {i: _checked(new, old) for i, new, old in pairs if new != old or new.spelled_out != old.spelled_out}
    )


def with_field(draft: Draft, address: Address, value: Any) -> Draft:
    """Sets it on every selected piece, or with none selected, on the course."""
    if not draft.selection:
        plan = with_value(draft.plan, address, value)
        return (
            draft if value_at(plan, address) == value_at(draft.plan, address) else draft._replace(plan=plan)
        )
    changes = {i: _reconciled(with_value(draft.pieces[i], address, value), address) for i in draft.selection}
    return _following_names(draft, changed(draft, changes))


def added(draft: Draft, *copies: Sequence[Piece]) -> Draft:
    """They become the selection. Each copy gets ids and signals of its own."""
    if not any(copies):
        return draft
    check_room(draft, [piece for copy in copies for piece in copy])
    new = [_checked(piece) for piece in with_own_names(copies, draft.pieces)]
    pads, old = [piece for piece in new if isinstance(piece, Checkpoint)], len(draft.pieces)
    draft = draft.in_order([*range(old), *(piece for piece in new if not isinstance(piece, Checkpoint))])
    draft = draft._replace(selection=tuple(range(old, len(draft.pieces))))
    return with_checkpoints(draft, pads) if pads else draft


def removed(draft: Draft, keep_signals: bool = False) -> Draft:
    """Without the selection. What rode it stays put, and a door whose last button has gone is a wall."""
    if not (gone := set(draft.selection)):
        return draft
    left = draft.in_order([index for index in range(len(draft.pieces)) if index not in gone])
    ids, signals = (
        names_of(draft.selected, name) - names_of(left.pieces, name) for name in ("id", "turns_on")
    )
    left = _renaming(left, ("parent",), dict.fromkeys(ids, ""))
    return without_gaps(left if keep_signals else _renaming(left, SIGNAL_FIELDS, dict.fromkeys(signals, "")))


def with_riders(draft: Draft) -> list[int]:
    """The selection, and all that is grouped under it."""
    found = dict.fromkeys(draft.selection)
    ids = names_of(draft.selected, "id")
    while ids:
        riders = [i for i, piece in enumerate(draft.pieces) if piece.parent in ids and i not in found]
        found |= dict.fromkeys(riders)
        ids = names_of((draft.pieces[index] for index in riders), "id")
    return list(found)


def family(draft: Draft) -> list[Piece]:
    """Those pieces, in the course's order."""
    return [draft.pieces[index] for index in sorted(with_riders(draft))]


def _checked(piece: Piece, before: Piece | None = None) -> Piece:
    for name, field in fields_of(piece).items():
        if before is None or getattr(piece, name) is not getattr(before, name):
            field.checked(getattr(piece, name))
    if problem := piece.problem():
        cause = "it cannot be empty" if problem[1].startswith("it is missing") else problem[1]
        raise InputError(f"{problem[0].capitalize()}: {cause}.")
    return piece


def _reconciled(piece: Piece, address: Address) -> Piece:
    """Some fields rule others out, and the one that was just set wins."""
    match address:
        case ("turn", "swing") if piece.turn:
            return replace(piece, turn=replace(piece.turn, speed=0.0 if piece.turn.swing else 45.0))
        case ("turn", "speed") if piece.turn and piece.turn.speed:
            return replace(piece, turn=replace(piece.turn, swing=0.0, period=Turn.period))
        case ("turn",) if not piece.turn:
            return replace(piece, pivot=Piece.pivot)
        case ("size", 0 | 2 as axis) if piece.is_round:
            return replace(piece, size=(piece.size[axis], piece.size[1], piece.size[axis]))
        case ("shape",) if piece.is_round:
            return replace(piece, size=(piece.size[0], piece.size[1], piece.size[0]))
    return piece


def _following_names(before: Draft, after: Draft) -> Draft:
    """An id or a signal that is no more takes its uses with it to its new name."""
    for owner, uses in USES.items():
        pairs = zip(before.selected, after.selected, strict=True)
        names = {
            was: now for a, b in pairs if (was := getattr(a, owner)) and was != (now := getattr(b, owner))
        }
        if names and (kept := names_of(after.pieces, owner)):
            after = _renaming(
                after, uses, {was: now for was, now in names.items() if now and was not in kept}
            )
    return after


def _renaming(draft: Draft, fields: Sequence[str], names: Mapping[str, str]) -> Draft:
    pieces = ((i, renamed(piece, fields, names)) for i, piece in enumerate(draft.pieces if names else ()))
    return changed(draft, {index: piece for index, piece in pieces if piece is not draft.pieces[index]})
