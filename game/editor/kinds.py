"""Changing pieces into another kind, with all that must follow from it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from game.courses.design import PrefabCopy, repeat_of, with_repeat
from game.courses.links import is_staged
from game.courses.names import ID_FIELDS, SIGNAL_FIELDS, NameAllocator, names_of
from game.editor.brushes import PRESETS, new_piece
from game.editor.draft import Draft
from game.editor.edits import unlinked_from
from game.editor.fields import fields_of
from game.editor.links import linked, unlinked_teleporters
from game.editor.piece_geometry import moved, piece_bounds
from game.editor.stages import with_new_checkpoints_ordered, without_gaps
from game.editor.transforms import transformed
from game.errors import InputError
from game.i18n import tr
from game.pieces.checkpoint import Checkpoint
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece

MOST_LINKED = 100  # new checkpoints or teleporters, which take their places one by one


def with_kind(draft: Draft, kind: str) -> Draft:
    """Change the selected pieces into a kind. Links are mended as deleting and placing mend them."""
    if any(isinstance(entry, PrefabCopy) for entry in draft.selected):
        raise InputError(tr("A prefab's copy has no kind of its own. Open it to change its pieces."))
    before = draft.selected
    # Places in the selection, which hold while a checkpoint moves in the file.
    places = [place for place, entry in enumerate(before) if entry.kind != kind]
    model = new_piece(kind)
    if not places:
        return draft
    if (isinstance(model, Checkpoint) or model.leads_to) and len(places) > MOST_LINKED:
        raise InputError(
            tr("At most {most} pieces can become that kind at once. Select fewer.", most=MOST_LINKED)
        )
    if isinstance(model, Checkpoint):
        for place in places:
            draft = _with_new_checkpoint(draft, draft.selection[place], model)
    else:
        draft = _with_converted(draft, [draft.selection[place] for place in places], model)
    if isinstance(model, Lethal):
        _check_exits(draft)
    if any(isinstance(entry, Checkpoint) for entry in before):
        draft = without_gaps(draft)
    return unlinked_from(draft, before)


def _with_converted(draft: Draft, indices: list[int], model: Piece) -> Draft:
    """Convert some pieces. A button gets a signal of its own, and a teleporter pairs with an unlinked one."""
    signals = NameAllocator(names_of(draft.with_cut, *SIGNAL_FIELDS))
    ids = NameAllocator(names_of(draft.with_cut, *ID_FIELDS))

    def convert(_: int, piece: Piece) -> Piece:
        names: dict[str, Any] = {}
        if model.turns_on:
            names["signal"] = signals.take(model.turns_on)
        if model.leads_to:
            names["to"] = ids.take(model.leads_to)
        return _converted(piece, replace(model, **names))

    waiting = unlinked_teleporters(draft) if model.leads_to else []
    after = transformed(draft, indices, convert)
    for index in indices if model.leads_to else ():
        if waiting:
            after = linked(after.selecting([index]), "to", waiting.pop(), 0)
        else:
            waiting.append(index)
    return after.selecting(draft.selection)


def _with_new_checkpoint(draft: Draft, index: int, model: Checkpoint) -> Draft:
    """Make one piece a checkpoint, with its place in the order. It moves in the file only if it must."""
    if repeat_of(draft.pieces[index]):
        raise InputError(tr("Each checkpoint has a place of its own in the order. Unpack the repeat first."))
    draft = _with_converted(draft, [index], model)
    numbered = draft._replace(origins=tuple(range(len(draft.pieces))), selection=(index,))
    ordered = with_new_checkpoints_ordered(numbered)
    order = [index if origin is None else origin for origin in ordered.origins]
    draft = draft.with_pieces(dict(zip(order, ordered.pieces, strict=True)))
    pads = [each for each in order if isinstance(draft.pieces[each], Checkpoint)]
    return draft if is_staged(draft.pieces) or pads == sorted(pads) else draft.in_order(order)


def _converted(piece: Piece, model: Piece) -> Piece:
    """The model, on the piece's floor, with whatever the maker chose for the piece that it can hold."""
    usual = type(piece)(position=piece.position, **PRESETS.get(piece.kind, {}))
    values: dict[str, Any] = {"position": piece.position, "yaw": piece.yaw}
    for name, old in fields_of(piece).items():
        new = fields_of(model).get(name)
        value = getattr(piece, name)
        is_chosen = value != getattr(usual, name) or name in piece.explicit_fields
        if is_chosen and new and (new.value_type, new.optional) == (old.value_type, old.optional):
            with suppress(InputError):  # such as a surface that the new kind lacks
                values[name] = new.checked(value)
    if isinstance(piece, Lethal) != isinstance(model, Lethal):  # what kills must never look like what is safe
        values.pop("color", None)
    if piece.has_line or model.has_line:  # a line is no block's shape
        values.pop("size", None)
    result = replace(model, **values)
    if result.is_round:
        result = replace(result, size=(result.size[0], result.size[1], result.size[0]))
    result = moved(result, (0.0, _floor(piece) - _floor(result), 0.0))
    return with_repeat(result, repeat_of(piece))


def _floor(piece: Piece) -> float:
    """The height of the floor that a piece would have been put on."""
    return piece_bounds(piece)[1] + piece.size[1] / 2 - piece.rest_height


def _check_exits(draft: Draft) -> None:
    """Raise InputError if a teleporter leads to one of the selected pieces, which are now lethal."""
    exits = names_of((*draft.with_cut, *draft.parts(range(len(draft.pieces)))), "to")
    for index in draft.selection:
        if draft.pieces[index].id in exits:
            raise InputError(
                tr(
                    "A teleporter leads to piece {number}, so that cannot be a hazard. "
                    "Link the teleporter to another exit first.",
                    number=draft.number(index),
                )
            )
