"""How hard the jumps to and from a piece are, by the solver's own measure and with no search."""

from collections.abc import Collection, Sequence
from math import hypot
from typing import Literal, NamedTuple

import numpy as np

from engine.geometry import Vec3, mix_along_arc
from game.editor.layout import Layout
from game.editor.placing import is_wall
from game.i18n import NC_, tr, tr_in
from game.pieces.piece import Piece
from game.sim.physics import STEP_METRES, Physics
from game.solver.graph.jumps import air_seconds, apex, leeway, measure, reach
from game.solver.graph.places import Place

Grade = Literal["easy", "hard", "out of reach"]

GRADES: dict[Grade, str] = {
    "easy": NC_("jump", "easy"),
    "hard": NC_("jump", "hard"),
    "out of reach": NC_("jump", "out of reach"),
}
EASY_SHARE = 0.75  # of a running jump's reach
SIGHT_JUMPS = 3.0  # how far off a neighbour may be
MOST_ARCS = 3
STEPS = 14


class JumpArc(NamedTuple):
    """A jump's curve, how hard it is, and its size in metres."""

    points: list[Vec3]
    grade: Grade
    gap: float
    rise: float

    @property
    def words(self) -> str:
        """Its label."""
        grade = tr_in("jump", GRADES[self.grade])
        gap = f"{self.gap:.1f}"
        if self.rise > STEP_METRES:
            # Translators: a jump's label, such as "hard, 3.0 m, 1.5 m up".
            return tr("{grade}, {gap} m, {rise} m up", grade=grade, gap=gap, rise=format(self.rise, ".1f"))
        return tr("{grade}, {gap} m", grade=grade, gap=gap)


def arcs(piece: Piece, layout: Layout, ignored: Collection[int], route: Sequence[Vec3]) -> list[JumpArc]:
    """The jumps between a piece and its nearest neighbours. Each goes the way that the `route` does."""
    if not _is_footing(piece):
        return []
    physics = layout.plan.physics
    near = [
        index for index in layout.near(piece.bounds, SIGHT_JUMPS * physics.reach(0.0)) if index not in ignored
    ]
    others = list[Piece]()
    for index in near[: 8 * MOST_ARCS]:
        other = layout.pieces[index]
        # One that lies beyond a nearer neighbour is that neighbour's to jump to.
        is_beyond = any(_gap(nearer, other) < _gap(piece, other) for nearer in others)
        if _is_footing(other) and not (is_wall(other) or is_beyond):
            others.append(other)
    samples = np.array(route[:: len(route) // 200 + 1])

    def progress(place: Place) -> tuple[int, float]:
        squares = np.square(samples - place.piece.position).sum(axis=1)
        return int(squares.argmin()), squares.min()

    here = Place(-1, piece, physics, 0)
    pairs = (sorted((Place(0, other, physics, 0), here), key=progress) for other in others[:MOST_ARCS])
    found = filter(None, (_arc(physics, *pair) for pair in pairs))
    return [arc for number, arc in enumerate(found) if number < 2 or arc.grade != "out of reach"]


def _is_footing(piece: Piece) -> bool:
    return piece.can_be_solid() and not piece.trigger_at(0) and getattr(piece, "solid", True)


def _gap(a: Piece, b: Piece) -> float:
    """The distance between two pieces' bounds."""
    return hypot(*(max(a.bounds[n] - b.bounds[n + 3], b.bounds[n] - a.bounds[n + 3], 0.0) for n in range(3)))


def _arc(physics: Physics, source: Place, target: Place) -> JumpArc | None:
    """The jump from one place to another, or None if a step will do."""
    crossing = measure(physics, source, target)
    gap = crossing.gap
    rise = crossing.rise
    if gap < 0.3 and rise <= STEP_METRES:
        return None
    length = reach(physics, crossing, source.boost)
    height = apex(physics, source.launch)
    grade: Grade = "out of reach"
    if length and gap <= EASY_SHARE * length and rise <= 0.92 * height:
        grade = "easy"
    elif length and gap <= length + leeway(physics, source.drift, source.boost):
        grade = "hard"
    here = crossing.source_pose
    there = crossing.target_pose
    x, z = here.nearest(there.x, there.z, 0.4)
    end_x, end_z = there.nearest(x, z, 0.4)
    y = here.top(x, z)
    # The true parabola where it lands at all, and otherwise a plain bow.
    bow = -physics.gravity * air_seconds(physics, source.launch, rise) ** 2 / 8 or height
    points = [mix_along_arc((x, y, z), (end_x, y + rise, end_z), bow, n / STEPS) for n in range(STEPS + 1)]
    return JumpArc(points, grade, gap, rise)
