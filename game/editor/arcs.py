"""How hard the jumps to and from a piece are, by the solver's own measure and with no search."""

from collections.abc import Collection, Sequence
from math import hypot
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.geometry import Bounds, Vec3, mix_along_arc
from game.editor.layout import Layout
from game.editor.placing import is_wall
from game.pieces.piece import Piece
from game.sim.fixture import Fixture
from game.sim.physics import STEP_METRES, Physics
from game.solver.graph.jumps import air_seconds, apex, leeway, measure, reach
from game.solver.graph.places import Place

Grade = Literal["easy", "hard", "out of reach"]

EASY_SHARE = 0.75  # of a running jump's reach
SIGHT_JUMPS = 3.0
MOST_ARCS = 3
STEPS = 14


class JumpArc(NamedTuple):
    points: tuple[Vec3, ...]
    grade: Grade
    words: str


def arcs(piece: Piece, layout: Layout, without: Collection[int], route: Sequence[Vec3]) -> list[JumpArc]:
    """Between a piece and its nearest neighbours. Each goes the way that the `route` does."""
    physics = layout.plan.physics
    box = piece.bounds
    if not _is_footing(piece):
        return []
    sight = SIGHT_JUMPS * physics.reach(0.0)
    near = [index for index in layout.near(box, sight) if index not in without]
    here = Place(-1, piece, physics, 0)
    found = list[JumpArc]()
    others = list[Piece]()
    way = np.array(route[:: len(route) // 200 + 1])
    for other in (layout.pieces[index] for index in near[: 8 * MOST_ARCS]):
        # One that lies beyond a nearer neighbour is that neighbour's to jump to.
        gap = gap_between(box, other.bounds)
        if (
            _is_footing(other)
            and not is_wall(other)
            and all(gap_between(nearer.bounds, other.bounds) >= gap for nearer in others)
        ):
            others.append(other)
    for other in others[:MOST_ARCS]:
        pair = sorted((Place(0, other, physics, 0), here), key=lambda place: _progress(place.piece, way))
        found += _arc(physics, *pair)
    return [arc for number, arc in enumerate(found) if number < 2 or arc.grade != "out of reach"]


def _is_footing(piece: Piece) -> bool:
    return piece.can_be_solid() and piece.trigger_at(0) is None and getattr(piece, "solid", True)


def gap_between(a: Bounds, b: Bounds) -> float:
    return hypot(*(max(a[n] - b[n + 3], b[n] - a[n + 3], 0.0) for n in range(3)))


def _progress(piece: Fixture, route: NDArray[np.float64]) -> tuple[int, float]:
    squares = np.square(route - piece.position).sum(axis=1)
    return int(squares.argmin()), float(squares.min())


def _arc(physics: Physics, source: Place, target: Place) -> list[JumpArc]:
    crossing = measure(physics, source, target)
    if crossing.gap < 0.3 and crossing.rise <= STEP_METRES:
        return []
    length = reach(physics, crossing, source.boost)
    high = apex(physics, source.launch)
    grade: Grade = "out of reach"
    if length and crossing.gap <= EASY_SHARE * length and crossing.rise <= 0.92 * high:
        grade = "easy"
    elif length and crossing.gap <= length + leeway(physics, source.drift, source.boost):
        grade = "hard"
    here = crossing.source_pose
    there = crossing.target_pose
    x, z = here.nearest(there.x, there.z, 0.4)
    end_x, end_z = there.nearest(x, z, 0.4)
    y = here.top(x, z)
    start = (x, y, z)
    end = (end_x, y + crossing.rise, end_z)
    # The true parabola where it lands at all, and otherwise a plain bow.
    bow = -physics.gravity * air_seconds(physics, source.launch, crossing.rise) ** 2 / 8 or high
    points = (mix_along_arc(start, end, bow, step / STEPS) for step in range(STEPS + 1))
    measures = [f"{crossing.gap:.1f} m", *[f"{crossing.rise:.1f} m up"] * (crossing.rise > STEP_METRES)]
    return [JumpArc(tuple(points), grade, ", ".join([grade, *measures]))]
