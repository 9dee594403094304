"""Keeping checkpoints in order. They count by their `stage`, or with none, by their place in the file."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from math import dist, inf
from typing import Any

from game.courses.links import is_staged
from game.editor.draft import Cut, Draft
from game.editor.fields import fields_of
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish


def with_new_checkpoints_ordered(draft: Draft) -> Draft:
    """Put the selected checkpoints, which are new, where they make the least detour, in their own order."""
    checkpoints = _checkpoints(draft)
    selected = {index: checkpoints[index] for index in draft.selection if index in checkpoints}
    if not selected:
        return draft
    new = list(selected.values())
    draft = draft.without(selected)
    # The stage, index and position of each old checkpoint, in the order in which they count.
    pads = sorted((pad.stage or 0, index, pad.position) for index, pad in _checkpoints(draft).items())
    first = new[0].position
    last = new[-1].position
    stops = [draft.design.spawn, *(position for _, _, position in pads)]
    stops.append(next((piece.position for piece in draft.pieces if isinstance(piece, Finish)), last))
    detours = [round(dist(a, first) + dist(last, b) - dist(a, b), 3) for a, b in pairwise(stops)]
    # The finish may have been left behind while the course grew past it.
    detours[-1] = min(detours[-1], round(dist(stops[-2], first), 3))
    place = min(reversed(range(len(detours))), key=detours.__getitem__)
    if is_staged(draft.pieces) or (is_staged(new) and not pads):
        before = (pads[place - 1][0] or 1) if place else 1
        own = [pad.stage or number for number, pad in enumerate(new)]
        stages = _ranks(own)
        new = [_at_stage(pad, before + stages[stage]) for pad, stage in zip(new, own, strict=True)]
        draft = _renumbered(draft, lambda stage: stage + len(stages) * (stage > before))
    else:
        new = [replace(pad, stage=None) for pad in sorted(new, key=lambda pad: pad.stage or 0)]
    index = pads[place][1] if place < len(pads) else len(draft.pieces)
    draft = draft.in_order([*range(index), *new, *range(index, len(draft.pieces))])
    return draft.selecting((*draft.selection, *range(index, index + len(new))))


def restored(draft: Draft, cut: Cut) -> Draft:
    """Put the selected checkpoints, which were cut, back in the order among the others that they had."""
    pads = _checkpoints(draft)
    was = dict(zip((index for index in draft.selection if index in pads), cut.stages, strict=True))
    if not was:
        return draft
    others = [index for index in pads if index not in was]
    left = sorted((stage, index) for index, stage in cut.stages_left.items())
    # Pairs to sort by, for the stages and for the file: a checkpoint that stayed, and how far after it.
    ranks = {index: (pads[index].stage or number, 0) for number, index in enumerate(others, 2)}
    places = {index: (index, 0) for index in range(len(draft.pieces))}
    for index, stage in was.items():
        if earlier := bisect_right(left, (stage, inf)):
            stage_before, before = left[earlier - 1]
            ranks[index] = ranks[before][0], stage - stage_before
            places[index] = before, stage
        else:
            ranks[index] = 1, stage - 1
            places[index] = min(pads) - 1, stage
    stages = _ranks([(1, 0), *ranks.values()])
    staged = is_staged([pads[index] for index in others or was])
    wanted = {index: stages[rank] if staged else None for index, rank in ranks.items()}
    draft = draft.with_pieces({i: _at_stage(pads[i], n) for i, n in wanted.items() if n != pads[i].stage})
    return draft.in_order(sorted(places, key=places.__getitem__))


def with_stage_swapped(draft: Draft, by: int) -> Draft:
    """Swap the selected checkpoint's stage with the one after it (1) or before it (-1)."""
    index = draft.selection[0]
    pads = _checkpoints(draft)
    if own := pads[index].stage:
        swap = {own: own + by, own + by: own}
        is_there = any(pad.stage == own + by for pad in pads.values())
        return _renumbered(draft, lambda stage: swap.get(stage, stage)) if is_there else draft
    indices = list(pads)
    place = indices.index(index) + by
    if not 0 <= place < len(indices):
        return draft
    swap = {index: indices[place], indices[place]: index}
    return draft.in_order([swap.get(each, each) for each in range(len(draft.pieces))])


def without_gaps(draft: Draft) -> Draft:
    """Renumber the stages so that none is skipped. Those that are given in a prefab stay as they are."""
    if draft.outer or any(is_staged(prefab.pieces) for prefab in draft.design.prefabs.values()):
        return draft
    return _renumbered(
        draft, _ranks([1, *(pad.stage or 1 for pad in _checkpoints(draft).values())]).__getitem__
    )


def _ranks(values: list[Any]) -> dict[Any, int]:
    """Each distinct value's place in sorted order, counted from 1."""
    return {value: rank for rank, value in enumerate(sorted(set(values)), 1)}


def _checkpoints(draft: Draft) -> dict[int, Checkpoint]:
    """The checkpoints, by their indices."""
    return {index: piece for index, piece in enumerate(draft.pieces) if isinstance(piece, Checkpoint)}


def _renumbered(draft: Draft, number: Callable[[int], int]) -> Draft:
    """The draft with every stage that a checkpoint gives passed through a function."""
    pads = _checkpoints(draft).items()
    return draft.with_pieces(
        {i: _at_stage(p, number(p.stage)) for i, p in pads if p.stage and number(p.stage) != p.stage}
    )


def _at_stage(pad: Checkpoint, stage: int | None) -> Checkpoint:
    """The checkpoint with another stage. Raises InputError past the highest that a file can hold."""
    return replace(pad, stage=fields_of(pad)["stage"].checked(stage))
