"""Keeping checkpoints in order. They count by their `stage`, or with none, by their place in the file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist

from game.courses.links import is_staged
from game.editor.draft import Draft
from game.editor.fields import fields_of
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.piece import Piece


def with_checkpoints(draft: Draft, new: Sequence[Checkpoint]) -> Draft:
    """They keep their own order, go in where they make the least detour, and join the selection."""
    pads, new = sorted(_pads(draft).items(), key=lambda entry: entry[1].stage or 0), list(new)
    first, last = (new[end].position for end in (0, -1))
    stops = [draft.plan.spawn, *(pad.position for _, pad in pads)]
    stops.append(next((piece.position for piece in draft.pieces if isinstance(piece, Finish)), last))
    detours = [round(dist(a, first) + dist(last, b) - dist(a, b), 3) for a, b in pairwise(stops)]
    place = min(reversed(range(len(detours))), key=detours.__getitem__)
    if is_staged(draft.pieces) or (is_staged(new) and not pads):
        before = (pads[place - 1][1].stage or 1) if place else 1
        own = [pad.stage or number for number, pad in enumerate(new)]
        stages = {stage: before + rank for rank, stage in enumerate(sorted(set(own)), 1)}
        new = [_at_stage(pad, stages[stage]) for pad, stage in zip(new, own, strict=True)]
        draft = _renumbered(draft, lambda stage: stage + len(stages) * (stage > before))
    else:
        new = [replace(pad, stage=None) for pad in sorted(new, key=lambda pad: pad.stage or 0)]
    index = pads[place][0] if place < len(pads) else len(draft.pieces)
    draft = draft.in_order([*range(index), *new, *range(index, len(draft.pieces))])
    return draft._replace(selection=(*draft.selection, *range(index, index + len(new))))


def restaged(draft: Draft, by: int) -> Draft:
    """The selected checkpoint changes places with the one after it (1) or before it (-1)."""
    (index,), pads = draft.selection, _pads(draft)
    if own := pads[index].stage:
        swap = {own: own + by, own + by: own}
        is_there = any(pad.stage == own + by for pad in pads.values())
        return _renumbered(draft, lambda stage: swap.get(stage, stage)) if is_there else draft
    indices, order = list(pads), list[int | Piece](range(len(draft.pieces)))
    if not 0 <= (place := indices.index(index) + by) < len(indices):
        return draft
    order[index], order[indices[place]] = indices[place], index
    return draft.in_order(order)


def without_gaps(draft: Draft) -> Draft:
    stages = sorted({1, *(pad.stage or 1 for pad in _pads(draft).values())})
    return _renumbered(draft, {stage: number for number, stage in enumerate(stages, 1)}.__getitem__)


def _pads(draft: Draft) -> dict[int, Checkpoint]:
    return {index: piece for index, piece in enumerate(draft.pieces) if isinstance(piece, Checkpoint)}


def _renumbered(draft: Draft, number: Callable[[int], int]) -> Draft:
    pads = _pads(draft).items()
    return draft.with_pieces(
        {i: _at_stage(p, number(p.stage)) for i, p in pads if p.stage and number(p.stage) != p.stage}
    )


def _at_stage(pad: Checkpoint, stage: int) -> Checkpoint:
    """Raises InputError past the highest stage that a file can hold."""
    return replace(pad, stage=fields_of(pad)["stage"].checked(stage))
