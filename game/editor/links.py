"""Linking pieces: a button to what it switches, a teleporter to its exit, and riders to their parent."""

from collections.abc import Iterator
from typing import Literal

from game.courses.design import PrefabCopy
from game.courses.names import names_of
from game.editor.draft import Draft
from game.editor.edits import assigned
from game.editor.groups import decks_ridden, ids_of, riders_of, selected_roots
from game.editor.prefab_links import free_id
from game.editor.signal_links import Condition, with_switch_toggled
from game.editor.transforms import reparented
from game.errors import InputError
from game.i18n import tr
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece

LinkType = Condition | Literal["to", "parent"]  # the field that holds a link


def linked(draft: Draft, link_type: LinkType, target: int, tick: float) -> Draft:
    """Link the selection to a piece."""
    sources = [index for index in draft.selection if index != target]
    if not sources:
        raise InputError(tr("Click another piece, or press Esc to stop."))
    if link_type == "parent":
        if target in riders_of(draft.pieces, sources):
            raise InputError(tr("That piece is already grouped under these. Ungroup it first."))
        roots = selected_roots(draft.selecting(sources))
        draft, name = with_id(draft, target)
        return reparented(draft, roots, name, tick)
    if link_type != "to":
        return with_switch_toggled(draft, sources, link_type, target)
    if isinstance(draft.pieces[target], Lethal):
        raise InputError(tr("A teleporter cannot lead to a hazard. Click something to stand on."))
    draft, name = with_id(draft, target)
    draft = assigned(draft, sources, to=name)
    if target in unlinked_teleporters(draft):  # the two become a pair
        draft, name = with_id(draft, sources[0])
        draft = assigned(draft, [target], to=name)
    return draft


def grouped(draft: Draft, tick: float) -> Draft:
    """Group the selection under one of its roots: a moving one if there is any, and then the largest."""
    if len(draft.selection) < 2:
        raise InputError(tr("Select two or more pieces to group them."))

    def weight(index: int) -> tuple[bool, float]:
        piece = draft.pieces[index]
        return piece.movement is not None, piece.size[0] * piece.size[2]

    members = selected_roots(draft)
    leaders = [index for index in members if not isinstance(draft.pieces[index], PrefabCopy)]
    if not leaders:
        raise InputError(tr("A prefab's copy cannot lead a group. Make one prefab of them all instead."))
    parent = max(leaders, key=weight)
    members.remove(parent)
    draft, name = with_id(draft, parent)
    return reparented(draft, members, name, tick).selecting([parent])


def ungrouped(draft: Draft, tick: float) -> Draft:
    """Free what rides the selection, or if nothing does, the selection itself."""
    ids = names_of(draft.selected, "id")
    riders = [index for index, piece in enumerate(draft.pieces) if piece.parent in ids]
    return reparented(draft, riders or draft.selection, "", tick)


def riding(draft: Draft, deck: int | None) -> Draft:
    """Make the selection ride a deck, or with None, nothing that moves. Its written positions are kept."""
    draft, name = (draft, "") if deck is None else with_id(draft, deck)
    decks = decks_ridden(draft.pieces, *selected_roots(draft))
    return assigned(draft, (index for index in decks if decks[index] != deck), parent=name)


def with_id(draft: Draft, index: int) -> tuple[Draft, str]:
    """The draft in which a piece has an id, and that id."""
    piece = draft.pieces[index]
    name = piece.id or free_id(draft, piece.kind)
    return assigned(draft, [index], id=name), name


def unlinked_teleporters(draft: Draft) -> list[int]:
    """The indices of the teleporters that lead nowhere yet."""
    ids = names_of(draft.with_cut, "id")
    return [index for index, piece in enumerate(draft.pieces) if piece.leads_to and piece.leads_to not in ids]


def link_pairs(pieces: tuple[Piece, ...]) -> Iterator[tuple[int, int]]:
    """Pairs of indices: each button and what it switches, and each teleporter and its exit."""
    linked = [(i, piece) for i, piece in enumerate(pieces) if piece.when or piece.unless or piece.leads_to]
    if not linked:
        return
    ids = ids_of(pieces)
    buttons = dict[str, list[int]]()
    for index, piece in enumerate(pieces):
        if piece.turns_on:
            buttons.setdefault(piece.turns_on, []).append(index)
    for index, piece in linked:
        for signal in piece.signals:
            for button in buttons.get(signal, ()):
                yield button, index
        if piece.leads_to in ids:
            yield index, ids[piece.leads_to]
