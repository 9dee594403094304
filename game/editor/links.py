"""Joining pieces: a button to what it switches, a teleporter to its exit, and riders to their parent."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from game.editor.draft import Draft
from game.editor.edits import changed
from game.editor.groups import decks_ridden, riders_of, tops
from game.editor.names import ID_FIELDS, free_name, names_of
from game.editor.switches import Way, switched
from game.editor.transforms import reparented
from game.errors import InputError
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece

Bond = Way | Literal["to", "parent"]


def linked(draft: Draft, bond: Bond, target: int, tick: float = 0.0) -> Draft:
    """Joins the selection to a piece."""
    sources = [index for index in draft.selection if index != target]
    if not sources:
        raise InputError("Click another piece, or press Esc to stop.")
    if bond == "parent":
        if target in riders_of(draft.pieces, sources):
            raise InputError("That piece is already grouped under these. Ungroup it first.")
        return _riding(draft, tops(draft._replace(selection=tuple(sources))), target, tick)
    if bond != "to":
        return switched(draft, sources, bond, target)
    if isinstance(draft.pieces[target], Lethal):
        raise InputError("A teleporter cannot lead to a hazard. Click something to stand on.")
    draft = _leading(draft, sources, target)
    return _leading(draft, [target], sources[0]) if target in loose_ends(draft) else draft  # a pair


def grouped(draft: Draft, tick: float = 0.0) -> Draft:
    """Under the largest of the selection that does not ride another of it."""
    if len(draft.selection) < 2:
        raise InputError("Select two or more pieces to group them.")
    members = tops(draft)
    parent = max(members, key=lambda index: _weight(draft.pieces[index]))
    members.remove(parent)
    return _riding(draft, members, parent, tick)._replace(selection=(parent,))


def ungrouped(draft: Draft, tick: float = 0.0) -> Draft:
    """Frees what rides the selection, or if nothing does, the selection itself."""
    own = names_of(draft.selected, "id")
    riders = [index for index, piece in enumerate(draft.pieces) if piece.parent in own]
    return reparented(draft, riders or draft.selection, "", tick)


def boarding(draft: Draft, deck: int) -> tuple[Draft, dict[int, str]]:
    """The draft with an id on a deck, and the new parents that would make the selection ride it."""
    draft = with_id(draft, deck)
    ridden = decks_ridden(draft.pieces, tops(draft))
    return draft, {index: draft.pieces[deck].id for index in ridden if ridden[index] != deck}


def with_id(draft: Draft, index: int) -> Draft:
    piece = draft.pieces[index]
    name = piece.id or free_name(piece.kind, draft.with_cut, ID_FIELDS)
    return changed(draft, {index: replace(piece, id=name)})


def loose_ends(draft: Draft) -> list[int]:
    """The teleporters that lead nowhere yet."""
    ids = names_of(draft.with_cut, "id")
    return [index for index, piece in enumerate(draft.pieces) if piece.leads_to and piece.leads_to not in ids]


def wires(pieces: tuple[Piece, ...]) -> Iterator[tuple[int, int]]:
    """From each button to what it switches, and from each teleporter to its exit."""
    tied = [(i, p) for i, p in enumerate(pieces) if p.id or p.switched or p.turns_on or p.leads_to]
    ids = {piece.id: index for index, piece in tied if piece.id}
    buttons = dict[str, list[int]]()
    for index, piece in tied:
        if piece.turns_on:
            buttons.setdefault(piece.turns_on, []).append(index)
    for index, piece in tied:
        for signal in piece.when, piece.unless:
            yield from ((button, index) for button in buttons.get(signal, ()))
        if piece.leads_to in ids:
            yield index, ids[piece.leads_to]


def _weight(piece: Piece) -> tuple[bool, float]:
    return piece.movement is not None, piece.size[0] * piece.size[2]


def _riding(draft: Draft, riders: list[int], parent: int, tick: float) -> Draft:
    draft = with_id(draft, parent)
    return reparented(draft, riders, draft.pieces[parent].id, tick)


def _leading(draft: Draft, teleporters: list[int], target: int) -> Draft:
    draft = with_id(draft, target)
    link: dict[str, Any] = {"to": draft.pieces[target].id}
    return changed(draft, {index: replace(draft.pieces[index], **link) for index in teleporters})
