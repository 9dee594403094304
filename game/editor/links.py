"""Joining pieces: a button to what it switches, a teleporter to its exit, and riders to their parent."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from engine.geometry import add, facing
from game.courses.links import names_in, parents
from game.editor.draft import Draft
from game.editor.edits import added, changed
from game.editor.names import Namer, names_of
from game.editor.shaping import neat
from game.errors import InputError
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece
from game.pieces.platform import Platform

Bond = Literal["unless", "when", "to", "parent"]
DOOR_METRES = 2.0


def linked(draft: Draft, bond: Bond, target: int) -> Draft:
    """Joins the selection to a piece. Linking what a button already switches parts them."""
    sources, other = [index for index in draft.selection if index != target], draft.pieces[target]
    if not sources:
        raise InputError("Click another piece, or press Esc to stop.")
    if bond in ("unless", "when"):
        signal = draft.pieces[sources[0]].turns_on
        ways: dict[str, Any] = {way: "" for way in ("when", "unless") if getattr(other, way) == signal}
        ways[bond] = "" if bond in ways else signal
        return changed(draft, {target: replace(other, **ways)})
    if bond == "to" and isinstance(other, Lethal):
        raise InputError("A teleporter cannot lead to a hazard. Click something to stand on.")
    ids = names_in(draft.pieces).ids
    if bond == "parent" and any(
        parent is draft.pieces[index] for parent in parents(other, draft.pieces, ids) for index in sources
    ):
        raise InputError("That piece is already grouped under these. Ungroup it first.")
    draft = _joined(draft, sources, bond, target)
    if bond == "to" and other.leads_to and other.leads_to not in ids:  # two loose ends make a pair
        draft = _joined(draft, [target], bond, sources[0])
    return draft


def grouped(draft: Draft) -> Draft:
    """Under the largest of the selection that does not ride another of it."""
    if len(draft.selection) < 2:
        raise InputError("Select two or more pieces to group them.")
    own = names_of(draft.selected, "id")
    ids = names_in(draft.pieces).ids
    tops = [
        i
        for i in draft.selection
        if own.isdisjoint(p.id for p in parents(draft.pieces[i], draft.pieces, ids))
    ]
    parent = max(tops or draft.selection, key=lambda index: _weight(draft.pieces[index]))
    return _joined(draft, [i for i in tops if i != parent], "parent", parent)._replace(selection=(parent,))


def ungrouped(draft: Draft) -> Draft:
    """Frees what rides the selection, or if nothing does, the selection itself."""
    own = names_of(draft.selected, "id")
    riders = [index for index, piece in enumerate(draft.pieces) if piece.parent in own] or draft.selection
    return changed(draft, {index: replace(draft.pieces[index], parent="") for index in riders})


def leader(draft: Draft, index: int) -> int:
    """The top of the group that a piece is in."""
    ids = names_in(draft.pieces).ids if draft.pieces[index].parent else {}
    return next((ids[top.id] for top in [*parents(draft.pieces[index], draft.pieces, ids)][-1:]), index)


def with_door(draft: Draft, yaw: float) -> Draft:
    """A wall across the way, a few steps beyond the selected button, which opens it."""
    button, (x, z) = draft.selected[-1], facing(yaw)
    at = neat(add(button.position, (x * DOOR_METRES, 2 - button.size[1] / 2, z * DOOR_METRES)))
    door = Platform(
        position=at,
        size=(6.0, 4.0, 0.5),
        yaw=yaw % 180,
        color="brown",
        surface="planks",
        unless=button.turns_on,
    )
    return added(draft, [door])


def loose_ends(draft: Draft) -> list[int]:
    """The teleporters that lead nowhere yet."""
    ids = {piece.id for piece in draft.pieces}
    return [index for index, piece in enumerate(draft.pieces) if piece.leads_to and piece.leads_to not in ids]


def wires(pieces: tuple[Piece, ...]) -> Iterator[tuple[int, int]]:
    """From each button to what it switches, and from each teleporter to its exit."""
    tied = [(i, p) for i, p in enumerate(pieces) if p.id or p.switched or p.turns_on or p.leads_to]
    ids, buttons = {piece.id: index for index, piece in tied if piece.id}, dict[str, list[int]]()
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


def _joined(draft: Draft, sources: list[int], field: str, target: int) -> Draft:
    other = draft.pieces[target]
    taken = {name for piece in draft.pieces for name in (piece.id, piece.leads_to)}
    name = other.id or Namer(taken)(other.kind)
    link: dict[str, Any] = {field: name}
    changes = {index: replace(draft.pieces[index], **link) for index in sources}
    return changed(draft, changes | {target: replace(other, id=name)})
