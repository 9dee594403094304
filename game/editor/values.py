"""Setting one field, as the inspector does, with all that must follow from it."""

from dataclasses import replace
from typing import Any

from game.editor.draft import Draft
from game.editor.edits import renaming
from game.editor.fields import FieldPath, value_at, with_value
from game.editor.groups import tops
from game.editor.names import USES, names_of, users_of
from game.editor.shaping import with_ways_turned
from game.editor.transforms import reparented, transformed
from game.errors import InputError
from game.pieces.piece import Piece
from game.sim.piece_movement import Turn

GROUP_FIELDS = ("position", "yaw", "pitch", "roll", "parent")


def holders(draft: Draft, field: object) -> list[int]:
    """The selected pieces that take a value. For some fields, a rider only goes along with its parent."""
    return tops(draft) if field in GROUP_FIELDS else list(draft.selection)


def with_field(draft: Draft, address: FieldPath, value: Any, tick: float = 0.0) -> Draft:
    """Sets it on the selection, or with none selected, on the course."""
    if not draft.selection:
        plan = with_value(draft.plan, address, value)
        is_same = value_at(plan, address) == value_at(draft.plan, address)
        return draft if is_same else draft._replace(plan=plan)
    indices = holders(draft, address[0])
    if address == ("parent",):
        return reparented(draft, indices, with_value(draft.selected[0], address, value).parent, tick)
    after = transformed(draft, indices, lambda _, piece: _piece_with(piece, address, value))
    if after is draft:
        return draft
    if address == ("id",):
        _check_id(draft, after.selected[0].id)
        return _following_name(draft, after, "id")
    if address == ("signal",):
        _check_signal(draft, after)
        return _following_name(draft, after, "turns_on")
    return after


def _piece_with(piece: Piece, address: FieldPath, value: Any) -> Piece:
    return with_ways_turned(piece, _reconciled(with_value(piece, address, value), address))


def _reconciled(piece: Piece, address: FieldPath) -> Piece:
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


def _check_id(draft: Draft, name: str) -> None:
    if not name:
        if users_of(draft.with_cut, "id", names_of(draft.selected, "id")):
            raise InputError("Other pieces ride this one or lead to it, so it needs an id.")
        return
    for index, piece in enumerate(draft.with_cut):
        if piece.id == name:
            owner = f"Piece {index + 1}" if index < len(draft.pieces) else "A piece that you have cut"
            raise InputError(f"The id “{name}” is taken. {owner} has it, so choose another.")
    if len(draft.selection) > 1:
        raise InputError("Two pieces cannot have the same id. Select one.")


def _check_signal(before: Draft, after: Draft) -> None:
    """A button may take another's signal, but not if that would hand its doors over, or strand them."""
    name = after.selected[0].turns_on
    chosen = set(before.selection)
    is_taken = any(piece.turns_on == name for i, piece in enumerate(before.with_cut) if i not in chosen)
    ended = names_of(before.selected, "turns_on") - names_of(after.pieces, "turns_on")
    if is_taken and users_of(before.with_cut, "turns_on", ended):
        raise InputError(
            f"The signal “{name}” is taken by another button, which would then work this one's doors too. "
            "Choose another name, or select both buttons to give them one signal."
        )


def _following_name(before: Draft, after: Draft, owner: str) -> Draft:
    """An id or a signal that is no more takes its uses with it to its new name."""
    name = getattr(after.selected[0], owner)
    ended = names_of(before.selected, owner) - names_of(after.pieces, owner)
    return renaming(after, USES[owner], dict.fromkeys(ended, name))
