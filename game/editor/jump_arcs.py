"""How hard the jumps to and from a piece are, by the solver's own measure and with no search."""

from collections.abc import Collection, Iterator, Sequence
from math import hypot
from typing import Literal, NamedTuple

import numpy as np

from engine.geometry import Vec3, mix, mix_along_arc
from game.editor.air_moves import CHAINS, chains_of, longest_flight
from game.editor.layout import Layout
from game.editor.placing import is_wall
from game.editor.words import with_label
from game.i18n import NC_, tr, tr_in
from game.pieces.launcher import Launcher
from game.pieces.piece import Piece
from game.sim.abilities import lightest
from game.sim.physics import STEP_METRES, Physics
from game.solver.graph.jumps import air_seconds, apex, leeway, measure, reach
from game.solver.graph.places import Place

Grade = Literal["easy", "hard", "out of reach"]

GRADES: dict[Grade, str] = {
    "easy": NC_("jump", "easy"),
    "hard": NC_("jump", "hard"),
    "out of reach": NC_("jump", "out of reach"),
}
# Translators: a jump needs what a power-up lends. A colon follows, and how hard it is then.
POWER_UP = NC_("jump", "with a power-up")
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
    moves: str = ""  # what it needs besides a plain jump

    @property
    def words(self) -> str:
        """Its label."""
        return with_label(tr_in("jump", self.moves), self._measure) if self.moves else self._measure

    @property
    def _measure(self) -> str:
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
    flights = (longest_flight(changed, physics.jump, 0.0, chain) for _, chain, changed in _ways(layout))
    furthest = max((flight.metres + physics.reach(0.0) for flight in flights if flight), default=0.0)
    sight = max(SIGHT_JUMPS * physics.reach(0.0), furthest)
    near = [index for index in layout.near(piece.bounds, sight) if index not in ignored]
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
    found = filter(None, (_arc(layout, *pair) for pair in pairs))
    return [arc for number, arc in enumerate(found) if number < 2 or arc.grade != "out of reach"]


def _is_footing(piece: Piece) -> bool:
    return piece.can_be_solid() and not piece.trigger_at(0) and getattr(piece, "solid", True)


def _gap(a: Piece, b: Piece) -> float:
    """The distance between two pieces' bounds."""
    return hypot(*(max(a.bounds[n] - b.bounds[n + 3], b.bounds[n] - a.bounds[n + 3], 0.0) for n in range(3)))


def _arc(layout: Layout, source: Place, target: Place) -> JumpArc | None:
    """The jump from one place to another, by the moves that make it easiest, or None if a step will do."""
    physics = layout.plan.physics
    crossing = measure(physics, source, target)
    gap = crossing.gap
    rise = crossing.rise
    if (gap < 0.3 and rise <= STEP_METRES) or isinstance(source.piece, Launcher):  # which has a guide
        return None
    spare = leeway(physics, source.drift, source.boost)
    height = apex(physics, source.launch)
    grade = _grade(gap, rise, reach(physics, crossing, source.boost), height, spare)
    here = crossing.source_pose
    there = crossing.target_pose
    x, z = here.nearest(there.x, there.z, 0.4)
    end_x, end_z = there.nearest(x, z, 0.4)
    y = here.top(x, z)
    # The true parabola where it lands at all, and otherwise a plain bow.
    bow = -physics.gravity * air_seconds(physics, source.launch, rise) ** 2 / 8 or height
    points = [mix_along_arc((x, y, z), (end_x, y + rise, end_z), bow, n / STEPS) for n in range(STEPS + 1)]
    best = JumpArc(points, grade, gap, rise)
    if grade == "easy":
        return best
    for moves, chain, changed in _ways(layout):
        if moves == POWER_UP and best.moves != POWER_UP and best.grade != "out of reach":
            break  # a power-up may be far away, so it counts only where nothing else will do
        if flight := longest_flight(changed, source.launch, rise, chain):
            grade = _grade(gap, rise, flight.metres * source.boost, flight.height, spare)
            if list(GRADES).index(grade) < list(GRADES).index(best.grade):
                points = [
                    mix((x, y + up, z), (end_x, y + up, end_z), share) for share, up in flight.profile()
                ]
                best = JumpArc(points, grade, gap, rise, moves)
    return best


def _ways(layout: Layout) -> Iterator[tuple[str, tuple[str, ...], Physics]]:
    """Each way to lengthen a jump, as its label, abilities and physics: the course's own, then those lent."""
    plan = layout.plan
    for chain in chains_of(plan.abilities):
        yield CHAINS[chain], chain, plan.physics
    if layout.lent:
        physics = lightest(plan.physics, layout.lent)
        for chain in (), *chains_of({*plan.abilities, *layout.lent}):
            yield POWER_UP, chain, physics


def _grade(gap: float, rise: float, length: float, height: float, spare: float) -> Grade:
    """How hard a gap is for a jump of some length and height, to which perfect timing adds `spare` metres."""
    if length and gap <= EASY_SHARE * length and rise <= 0.92 * height:
        return "easy"
    return "hard" if length and gap <= length + spare else "out of reach"
