"""Keeping checkpoints in order. They count by their `stage`, or with none, by their place in the file."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from math import dist
from operator import itemgetter

from game.courses.links import is_staged, names_in
from game.editor.draft import Cut, Draft
from game.editor.fields import fields_of
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.piece import Piece


def numbers(draft: Draft) -> dict[int, int]:
    """Each checkpoint's stage, by its index."""
    return dict(names_in(draft.pieces).stages)


def with_new_checkpoints_ordered(draft: Draft) -> Draft:
    """Put the selected checkpoints, which are new, where they make the least detour, in their own order."""
    every_pad = _pads(draft)
    selected = {index: every_pad[index] for index in draft.selection if index in every_pad}
    if not selected:
        return draft
    new = list(selected.values())
    draft = draft.in_order([index for index in range(len(draft.pieces)) if index not in selected])
    pads = sorted(_pads(draft).items(), key=lambda entry: entry[1].stage or 0)
    first = new[0].position
    last = new[-1].position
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


def restored(draft: Draft, cut: Cut) -> Draft:
    """Put the selected checkpoints, which were cut, back in the order among the others that they had."""
    pads = _pads(draft)
    was = dict(zip((index for index in draft.selection if index in pads), cut.stages, strict=True))
    if not was:
        return draft
    others = [index for index in pads if index not in was]
    now = {index: pads[index].stage or number for number, index in enumerate(others, 2)}
    left = sorted((stage, index) for index, stage in cut.stages_left.items())
    # Pairs to sort by, for the stages and for the file: a checkpoint that stayed, and how far after it.
    ranks = {index: (stage, 0) for index, stage in now.items()}
    places = {index: (index, 0) for index in range(len(draft.pieces))}
    for index, stage in was.items():
        earlier = bisect_right(left, stage, key=itemgetter(0))
        if earlier:
            stage_before, before = left[earlier - 1]
            ranks[index] = now[before], stage - stage_before
            places[index] = before, stage
        else:
            ranks[index] = 1, stage - 1
            places[index] = min(pads) - 1, stage
    stages = {rank: stage for stage, rank in enumerate(sorted({(1, 0), *ranks.values()}), 1)}
    staged = is_staged([pads[index] for index in others or was])
    wanted = {index: stages[rank] if staged else None for index, rank in ranks.items()}
    draft = draft.with_pieces({i: _at_stage(pads[i], n) for i, n in wanted.items() if n != pads[i].stage})
    return draft.in_order(sorted(places, key=places.__getitem__))


def with_stage_swapped(draft: Draft, by: int) -> Draft:
    """Swap the selected checkpoint's stage with the one after it (1) or before it (-1)."""
    (index,) = draft.selection
    pads = _pads(draft)
    if own := pads[index].stage:
        swap = {own: own + by, own + by: own}
        is_there = any(pad.stage == own + by for pad in pads.values())
        return _renumbered(draft, lambda stage: swap.get(stage, stage)) if is_there else draft
    indices = list(pads)
    order = list[int | Piece](range(len(draft.pieces)))
    place = indices.index(index) + by
    if not 0 <= place < len(indices):
        return draft
    order[index] = indices[place]
    order[indices[place]] = index
    return draft.in_order(order)


def without_gaps(draft: Draft) -> Draft:
    """Renumber the stages so that none is skipped."""
    stages = sorted({1, *(pad.stage or 1 for pad in _pads(draft).values())})
    return _renumbered(draft, {stage: number for number, stage in enumerate(stages, 1)}.__getitem__)


def _pads(draft: Draft) -> dict[int, Checkpoint]:
    return {index: piece for index, piece in enumerate(draft.pieces) if isinstance(piece, Checkpoint)}


def _renumbered(draft: Draft, number: Callable[[int], int]) -> Draft:
    pads = _pads(draft).items()
    return draft.with_pieces(
        {i: _at_stage(p, number(p.stage)) for i, p in pads if p.stage and number(p.stage) != p.stage}
    )


def _at_stage(pad: Checkpoint, stage: int | None) -> Checkpoint:
    """The checkpoint with another stage. Raises InputError past the highest that a file can hold."""
    return replace(pad, stage=fields_of(pad)["stage"].checked(stage))
