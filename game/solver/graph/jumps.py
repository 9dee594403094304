"""Measuring a jump between two places, without simulating it."""

from math import hypot, sqrt
from typing import NamedTuple

from engine.geometry import Shape, Vec2
from game.sim.physics import BODY_RADIUS, TICK_SECONDS, Physics
from game.sim.rules import LATEST
from game.solver.graph.footprints import closest_points, distance
from game.solver.graph.places import Place


class Crossing(NamedTuple):
    """Two places at the moment when the jump between them is easiest."""

    source: Place
    target: Place
    source_pose: Shape
    target_pose: Shape
    takeoff: Vec2
    landing: Vec2
    gap: float  # edge to edge
    rise: float

    @property
    def is_flush(self) -> bool:
        return self.gap < BODY_RADIUS and self.rise == 0.0


def air_seconds(physics: Physics, launch: float, rise: float) -> float:
    """Until a body going up at `launch` comes down to `rise`; 0 if it cannot land that high."""
    spare = launch * launch + 2 * physics.gravity * rise
    if spare < 2 * physics.gravity * LATEST.ledge_metres:
        return 0.0
    return max(launch + sqrt(max(spare, 0.0)), 0.0) / -physics.gravity


def apex(physics: Physics, launch: float) -> float:
    return max(launch, 0.0) ** 2 / (-2 * physics.gravity)


def leeway(physics: Physics, drift: float, boost: float) -> float:
    """What a perfect jump adds to its reach: the body's width, coyote time and the floor's speed."""
    speed = physics.speed * boost
    coyote = (speed + drift) * LATEST.coyote_ticks * TICK_SECONDS
    return 2 * BODY_RADIUS + coyote + drift * drift / speed * LATEST.speed_up_ticks * TICK_SECONDS


def measure(physics: Physics, source: Place, target: Place) -> Crossing:
    """The easiest jump from one place to another that their motion allows."""

    def strain(poses: tuple[Shape, Shape]) -> float:
        a, b = poses
        takeoff = a.nearest(b.x, b.z)
        landing = b.nearest(*takeoff)
        height = a.top(*takeoff)
        rise = target.level(b, landing, height) - height
        gap = max(a.clearance(*landing)[0], 0.0)
        seconds = air_seconds(physics, source.launch, rise)
        # A level jump is preferred to a deep drop, and of two that overlap, the more central.
        tie = 0.02 * abs(rise) + 0.001 * hypot(a.x - b.x, a.z - b.z)
        return gap / (physics.speed * seconds) + tie if seconds else 1000 + rise + gap

    a = source.rest
    b = target.rest
    if source.moves and target.moves and source.cycle_ticks == target.cycle_ticks:
        a, b = min(((source.at(tick), target.at(tick)) for tick in source.ticks), key=strain)
    elif source.moves or target.moves:
        for _ in range(source.moves + target.moves):
            a, b = min(((pose, b) for pose in source.poses), key=strain)
            a, b = min(((a, pose) for pose in target.poses), key=strain)
    takeoff, landing = closest_points(a, b)
    height = a.top(*takeoff)
    rise = target.level(b, landing, height) - height
    return Crossing(source, target, a, b, takeoff, landing, distance(takeoff, landing), rise)


def air_speed(physics: Physics, crossing: Crossing, boost: float) -> float:
    """A run's, or a faster belt's: a jump keeps that for as long as the player does not steer."""
    belt_x, belt_z = crossing.source.piece.belt(0)
    (x, z) = crossing.takeoff
    (end_x, end_z) = crossing.landing
    thrown = (belt_x * (end_x - x) + belt_z * (end_z - z)) / crossing.gap if crossing.gap else 0.0
    return max(physics.speed * boost, thrown)


def reach(physics: Physics, crossing: Crossing, boost: float = 1.0) -> float:
    """`Physics.reach`, allowing for a boost and for a source that launches or throws the player."""
    return air_speed(physics, crossing, boost) * air_seconds(physics, crossing.source.launch, crossing.rise)


def risk_seconds(share: float) -> float:
    """The detour worth making to avoid a jump that uses this share of reach."""
    return 8 * share**4 + (20 if share > 1 else 0)
