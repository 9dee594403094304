"""Which stage each entry belongs to.

A stage's leg is the straight line from its checkpoint to the next one, or to the finish, and an entry goes
with the nearest leg. But a route that winds or rides a ship strays from its leg. So where the file is
written stage by stage, its order counts instead. What a checkpoint stands on begins that stage.
"""

from collections.abc import Iterable
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.geometry import Vec3
from game.courses.links import is_staged
from game.editor.draft import Draft
from game.pieces.checkpoint import Checkpoint

Indices = NDArray[np.intp]

TOUCHING_METRES = 0.5
DOUBT_METRES = 60.0  # the file's order counts only if that stage's leg is at most this much further off
# A file is in order if these shares of its entries are nearest to the leg that they are written under.
LEAST_AGREEING = 0.6
LEAST_AGREEING_IN_A_STAGE = 0.25
POINTS_AT_ONCE = 256


class Stage(NamedTuple):
    """A stage, and where it begins."""

    number: int
    name: str
    start: Vec3
    pads: list[int]  # the indices in the plan of its checkpoints


def stages_of(draft: Draft) -> tuple[list[Stage], Indices]:
    """The course's stages in order, and for each of the draft's entries, its stage's place among them."""
    plan = draft.plan
    stages = _stages(draft)
    if len(stages) == 1:
        return stages, np.zeros(len(draft.pieces), np.intp)
    finish = next((i for i in reversed(range(len(plan.pieces))) if plan.pieces[i].wins), None)
    end = stages[-1].start if finish is None else plan.pieces[finish].position
    stops = _array([*(stage.start for stage in stages), end])
    starts = np.array(draft.expansion.starts)
    middles = np.maximum(starts[:-1] + starts[1:] - 1, 0) // 2
    pieces = [plan.pieces[index] for index in middles.tolist()]
    points = _array(piece.position for piece in pieces)
    places = _nearest_legs(points, stops)
    firsts = [0, *(stage.pads[0] for stage in stages[1:]), 0 if finish is None else finish + 1]
    _follow_file(places, points, stops, np.searchsorted(middles, firsts))

    following = np.minimum(places + 1, len(stages) - 1)
    reach = _array(piece.size for piece in pieces) / 2 + TOUCHING_METRES
    is_under_a_pad = (np.abs(stops[following] - points) <= reach).all(axis=1)
    places[is_under_a_pad] = following[is_under_a_pad]
    for place, stage in reversed(list(enumerate(stages))):
        places[[entry for entry in map(draft.entry_of, stage.pads) if entry is not None]] = place
    return stages, places


def _stages(draft: Draft) -> list[Stage]:
    """The stages, numbered as in play: a checkpoint that the spawn stands on is the first."""
    plan = draft.plan
    pads = {index: piece for index, piece in enumerate(plan.pieces) if isinstance(piece, Checkpoint)}
    first = next(iter(pads.values()), None)
    is_on_first = first and first.trigger_at(0).hit(plan.spawn, plan.spawn, TOUCHING_METRES)
    stages: dict[int, Stage] = {}
    skipped = 1 if is_on_first and not is_staged(list(pads.values())) else 2
    for place, (index, pad) in enumerate(pads.items(), skipped):
        number = pad.stage or place
        stages.setdefault(number, Stage(number, pad.name, pad.position, [])).pads.append(index)
    stages.setdefault(1, Stage(1, "", plan.spawn, []))
    return sorted(stages.values())


def _follow_file(places: Indices, points: Floats, stops: Floats, firsts: Indices) -> None:
    """Give a stage the entries from its first to the next stage's, if the file is in order there."""
    stretches = [slice(*ends) for ends in pairwise(firsts.tolist())]
    nearest = places.copy()
    is_filled = [stretch.stop - stretch.start > 1 for stretch in stretches]
    agrees = {
        place: nearest[stretch] == place
        for place, stretch in enumerate(stretches)
        if all(is_filled[place : place + 2])
    }
    if not agrees or np.concatenate(list(agrees.values())).mean() < LEAST_AGREEING:
        return
    for place, agreeing in agrees.items():
        if agreeing.mean() >= LEAST_AGREEING_IN_A_STAGE:
            stretch = stretches[place]
            own = _metres(points[stretch], stops[place], stops[place + 1])
            least = _metres(points[stretch], stops[nearest[stretch]], stops[nearest[stretch] + 1])
            places[stretch][own <= least + DOUBT_METRES] = place


def _metres(points: Floats, starts: Floats, ends: Floats) -> Floats:
    """The distance from each point to a leg."""
    legs = ends - starts
    shares = ((points - starts) * legs).sum(axis=-1) / np.maximum((legs * legs).sum(axis=-1), 1e-9)
    metres: Floats = np.linalg.norm(points - starts - shares.clip(0, 1)[:, None] * legs, axis=1)
    return metres


def _nearest_legs(points: Floats, stops: Floats) -> Indices:
    """Each point's nearest leg. Of two as near, as beside a checkpoint, it is the later."""
    starts = stops[:-1]
    legs = stops[1:] - starts
    lengths = np.maximum((legs * legs).sum(axis=1), 1e-9)  # squared
    lead = (starts * legs).sum(axis=1)
    constant = (starts * starts).sum(axis=1) - np.arange(len(starts)) * 1e-4
    nearest = np.empty(len(points), np.intp)
    for first in range(0, len(points), POINTS_AT_ONCE):
        some = points[first : first + POINTS_AT_ONCE]
        along = some @ legs.T - lead
        shares = (along / lengths).clip(0, 1)
        # The squared distance, less the part that is the same for every leg.
        costs = constant - 2 * some @ starts.T + shares * (shares * lengths - 2 * along)
        nearest[first : first + POINTS_AT_ONCE] = costs.argmin(axis=1)
    return nearest


def _array(vectors: Iterable[Vec3]) -> Floats:
    return np.fromiter(chain.from_iterable(vectors), float).reshape(-1, 3)
