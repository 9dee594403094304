"""Adding, changing and removing pieces. An edit that a file could not hold raises InputError."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from math import dist
from typing import Any

from game.courses.links import is_staged
from game.courses.schema import MOST_ITEMS, NAME_LETTERS
from game.editor.draft import Draft
from game.editor.fields import Address, fields_of, value_at, with_value
from game.errors import InputError
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.piece import Piece
from game.sim.movement import Turn

ID_FIELDS, SIGNAL_FIELDS = ("id", "parent", "to"), ("signal", "when", "unless")


def changed(draft: Draft, changes: Mapping[int, Piece]) -> Draft:
    pieces, real = list(draft.pieces), False
    for index, piece in changes.items():
        if piece != pieces[index] or piece.spelled_out != pieces[index].spelled_out:
            pieces[index], real = _checked(piece, pieces[index]), True
    return draft._replace(plan=replace(draft.plan, pieces=tuple(pieces))) if real else draft


def with_field(draft: Draft, address: Address, value: Any) -> Draft:
    """Sets it on every selected piece, or with none selected, on the course."""
    if not draft.selection:
        plan = with_value(draft.plan, address, value)
        return (
            draft if value_at(plan, address) == value_at(draft.plan, address) else draft._replace(plan=plan)
        )
    changes = {i: _reconciled(with_value(draft.pieces[i], address, value), address) for i in draft.selection}
    return _following_names(draft, changed(draft, changes))


def added(draft: Draft, pieces: Sequence[Piece]) -> Draft:
    """They become the selection. Their ids and signals are made their own, and stay linked to each other."""
    if len(draft.pieces) + len(pieces) > MOST_ITEMS:
        raise InputError(f"A course can have {MOST_ITEMS:,} pieces, and this one is full.")
    new = [_checked(piece) for piece in with_own_names(pieces, draft.pieces)]
    pads = [piece for piece in new if isinstance(piece, Checkpoint)]
    everything = [*draft.pieces, *(piece for piece in new if not isinstance(piece, Checkpoint))]
    grown = draft.in_order([*range(len(draft.pieces)), *everything[len(draft.pieces) :]])
    grown = grown._replace(selection=tuple(range(len(draft.pieces), len(everything))))
    for pad in pads:
        grown = _with_checkpoint(grown, pad)
    return grown if pieces else draft


def removed(draft: Draft, keep_signals: bool = False) -> Draft:
    """Without the selection. What rode it stays put, and a door whose last button has gone is a wall."""
    if not (gone := set(draft.selection)):
        return draft
    left = draft.in_order([index for index in range(len(draft.pieces)) if index not in gone])
    ids, signals = (_names(draft.selected, name) - _names(left.pieces, name) for name in ("id", "turns_on"))
    left = _renaming(left, ("parent",), dict.fromkeys(ids, ""))
    return _without_gaps(left if keep_signals else _renaming(left, SIGNAL_FIELDS, dict.fromkeys(signals, "")))


def with_riders(draft: Draft) -> list[int]:
    """The selection, and all that is grouped under it."""
    found = dict.fromkeys(draft.selection)
    ids = _names(draft.selected, "id")
    while ids:
        riders = [i for i, piece in enumerate(draft.pieces) if piece.parent in ids and i not in found]
        found |= dict.fromkeys(riders)
        ids = _names((draft.pieces[index] for index in riders), "id")
    return list(found)


def free_name(wish: str, taken: Collection[str]) -> str:
    stem = wish.rstrip("0123456789").rstrip()[: NAME_LETTERS - 8]
    names = (f"{stem} {number}".strip() for number in count(2))
    return next(name for name in names if name not in taken) if wish in taken else wish


def with_own_names(pieces: Sequence[Piece], others: Sequence[Piece]) -> list[Piece]:
    renamed = list(pieces)
    for owner, uses in ("id", ID_FIELDS), ("turns_on", SIGNAL_FIELDS):
        own, names = _names(pieces, owner), dict[str, str]()
        taken = _names(others, owner) if own else set()
        for name in sorted(own & taken):
            names[name] = free_name(name, taken | own | set(names.values()))
        renamed = [_with_names(piece, uses, names) for piece in renamed]
    return renamed


def restaged(draft: Draft, by: int) -> Draft:
    """The selected checkpoint changes places with the one after it (1) or before it (-1)."""
    (index,), pads = draft.selection, _pads(draft)
    if is_staged(draft.pieces):
        own = pads[index].stage or 0
        if own + by not in (pad.stage for pad in pads.values()):
            return draft
        swap = {own: own + by, own + by: own}
        return changed(
            draft, {i: replace(p, stage=swap[p.stage]) for i, p in pads.items() if p.stage in swap}
        )
    indices, order = list(pads), list[int | Piece](range(len(draft.pieces)))
    if not 0 <= (place := indices.index(index) + by) < len(indices):
        return draft
    order[index], order[indices[place]] = indices[place], index
    return draft.in_order(order)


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
    for owner, uses in ("id", ID_FIELDS), ("turns_on", SIGNAL_FIELDS):
        pairs = zip(before.selected, after.selected, strict=True)
        names = {
            was: now for a, b in pairs if (was := getattr(a, owner)) and was != (now := getattr(b, owner))
        }
        if names and (kept := _names(after.pieces, owner)):
            after = _renaming(
                after, uses, {was: now for was, now in names.items() if now and was not in kept}
            )
    return after


def _names(pieces: Iterable[Piece], field: str) -> set[str]:
    return {getattr(piece, field) for piece in pieces} - {""}


def _with_names(piece: Piece, fields: Sequence[str], names: Mapping[str, str]) -> Piece:
    changes: dict[str, Any] = {f: names[old] for f in fields if (old := getattr(piece, f, "")) in names}
    return replace(piece, **changes) if changes else piece


def _renaming(draft: Draft, fields: Sequence[str], names: Mapping[str, str]) -> Draft:
    renamed = (
        (i, _with_names(piece, fields, names)) for i, piece in enumerate(draft.pieces if names else ())
    )
    return changed(draft, {index: piece for index, piece in renamed if piece is not draft.pieces[index]})


def _pads(draft: Draft) -> dict[int, Checkpoint]:
    return {index: piece for index, piece in enumerate(draft.pieces) if isinstance(piece, Checkpoint)}


def _renumbered(draft: Draft, number: Callable[[int], int]) -> Draft:
    return changed(draft, {i: replace(p, stage=number(p.stage)) for i, p in _pads(draft).items() if p.stage})


def _without_gaps(draft: Draft) -> Draft:
    stages = sorted({1, *(pad.stage or 1 for pad in _pads(draft).values())})
    return _renumbered(draft, {stage: number for number, stage in enumerate(stages, 1)}.__getitem__)


def _with_checkpoint(draft: Draft, pad: Checkpoint) -> Draft:
    """Checkpoints count in order, so a new one goes in where it makes the least detour."""
    pads = sorted(_pads(draft).items(), key=lambda entry: entry[1].stage or 0)
    stops = [draft.plan.spawn, *(each.position for _, each in pads)]
    stops.append(next((p.position for p in draft.pieces if isinstance(p, Finish)), pad.position))
    detours = [
        round(dist(stops[n], pad.position) + dist(pad.position, stops[n + 1]) - dist(*stops[n : n + 2]), 3)
        for n in range(len(pads) + 1)
    ]
    place = min(reversed(range(len(detours))), key=detours.__getitem__)
    index, stage = pads[place][0] if place < len(pads) else len(draft.pieces), None
    if pads and pads[-1][1].stage:
        before = (pads[place - 1][1].stage or 1) if place else 1
        draft, stage = _renumbered(draft, lambda other: other + (other > before)), before + 1
    draft = draft.in_order([*range(index), replace(pad, stage=stage), *range(index, len(draft.pieces))])
    return draft._replace(selection=(*draft.selection, index))
