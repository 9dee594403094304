"""Setting one field, as the inspector does, with all that must follow from it."""

import re
from dataclasses import replace
from typing import Any

from game.courses.design import NameTable, PrefabCopy
from game.courses.names import NAMESPACES, names_of
from game.editor.draft import Draft
from game.editor.edits import with_renames
from game.editor.fields import FieldPath, value_at, with_value
from game.editor.groups import selected_roots
from game.editor.piece_geometry import with_vectors_turned
from game.editor.prefab_links import linked_to
from game.editor.transforms import reparented, transformed
from game.editor.winches import selected_doors
from game.errors import InputError
from game.i18n import tr
from game.pieces.piece import Piece
from game.sim.piece_movement import Turn

GROUP_FIELDS = "position", "yaw", "pitch", "roll", "parent"
DOOR_FIELDS = "size", "color", "surface"  # which a winch passes on to its door


def field_targets(draft: Draft, field: object) -> list[int]:
    """The selected pieces on which a field is set. For some fields, a rider only follows its parent."""
    if field in DOOR_FIELDS:
        return selected_doors(draft)
    return selected_roots(draft) if field in GROUP_FIELDS else list(draft.selection)


def with_field(draft: Draft, address: FieldPath, value: Any, tick: float = 0.0) -> Draft:
    """Set a field on the selection, or on the course if nothing is selected."""
    if not draft.selection:
        design = with_value(draft.design, address, value)
        return draft if value_at(design, address) == draft.value(address) else draft._replace(design=design)
    field = str(address[0])
    indices = field_targets(draft, field)
    if field == "parent":
        return reparented(draft, indices, with_value(draft.selected[0], address, value).parent, tick)

    def change(_: int, piece: Piece) -> Piece:
        return with_vectors_turned(piece, _reconciled(with_value(piece, address, value), address))

    after = transformed(draft, indices, change)
    if after is draft or field not in NAMESPACES:
        return after
    # An id or a signal that is no more takes its uses with it to its new name.
    name = after.value(address)
    ended = names_of(draft.selected, field) - names_of(after.pieces, field)
    if field == "id":
        _check_id(draft, name)
    elif linked_to(draft, field, ended):
        _check_signal(draft, name)
    return with_renames(after, NAMESPACES[field], dict.fromkeys(ended, name))


def typed_signals(draft: Draft, text: str) -> tuple[str, ...]:
    """The signals in a list that is typed with commas. One that has a comma in its own name stays whole."""
    known = names_of((*draft.with_cut, *draft.plan.pieces), "signal")
    whole = sorted((name for name in known if "," in name), key=len, reverse=True)
    pattern = "|".join((*(rf"{re.escape(name)}(?=\s*(?:,|$))" for name in whole), r"[^,\s][^,]*"))
    return tuple(re.findall(pattern, text))


def _reconciled(piece: Piece, address: FieldPath) -> Piece:
    """The piece with fields put right that the one just set rules out."""
    match address:
        case "turn", "swing" if piece.turn:
            return replace(piece, turn=replace(piece.turn, speed=0.0 if piece.turn.swing else 45.0))
        case "turn", "speed" if piece.turn and piece.turn.speed:
            return replace(piece, turn=replace(piece.turn, swing=0.0, period=Turn.period))
        case ["turn"] if not piece.turn:
            return replace(piece, pivot=Piece.pivot)
        case "colors", _ if isinstance(piece, PrefabCopy):  # a colour that is swapped for itself is no swap
            swaps = NameTable({old: new for old, new in piece.colors.items() if old != new})
            return replace(piece, colors=swaps)
        case ["size", 0 | 2] | ["shape"] if piece.is_round:
            diameter = piece.size[2 if address == ("size", 2) else 0]
            return replace(piece, size=(diameter, piece.size[1], diameter))
    return piece


def _check_id(draft: Draft, name: str) -> None:
    """Raise InputError unless the selection may take this id."""
    if not name:
        if linked_to(draft, "id", names_of(draft.selected, "id")):
            raise InputError(tr("Other pieces ride this one or lead to it, so it needs an id."))
        return
    for index, piece in enumerate(draft.with_cut):
        if piece.id == name and index not in draft.selection:
            if index >= len(draft.pieces):
                raise InputError(
                    tr(
                        "The id “{name}” is taken. A piece that you have cut has it, so choose another.",
                        name=name,
                    )
                )
            raise InputError(
                tr(
                    "The id “{name}” is taken. Piece {number} has it, so choose another.",
                    name=name,
                    number=draft.number(index),
                )
            )
    if len(draft.selection) > 1:
        raise InputError(tr("Two pieces cannot have the same id. Select one."))


def _check_signal(draft: Draft, name: str) -> None:
    """Raise InputError if another button has this signal, since it would get the selected buttons' doors."""
    chosen = set(draft.selection)
    if any(piece.turns_on == name for i, piece in enumerate(draft.with_cut) if i not in chosen):
        raise InputError(
            tr(
                "The signal “{name}” is taken by another button, which would then work this one's doors "
                "too. Choose another name, or select both buttons to give them one signal.",
                name=name,
            )
        )
