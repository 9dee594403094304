"""Measures a jump between two places, without simulating it."""

from math import dist, hypot, sqrt
from typing import NamedTuple

from engine.geometry import Shape, Vec2
from game.sim.physics import BODY_RADIUS, TICK_SECONDS, Physics
from game.sim.rules import LATEST
from game.sim.state import Body
from game.solver.graph.footprints import closest_points
from game.solver.graph.places import Perch, Place


class Crossing(NamedTuple):
    """Two places, posed as they are when the jump between them is easiest."""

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
        """Whether the two are level and touch."""
        return self.gap < BODY_RADIUS and self.rise == 0.0


def active_boost(body: Body) -> float:
    """The factor by which a speed pad multiplies the body's top speed just now."""
    return max(body.boost, 1.0) if body.boost_ticks else 1.0


def air_seconds(physics: Physics, launch: float, rise: float) -> float:
    """The time until a body going up at `launch` comes down to `rise`; 0 if it cannot land that high."""
    spare = launch * launch + 2 * physics.gravity * rise
    if spare < 2 * physics.gravity * LATEST.ledge_metres:
        return 0.0
    return max(launch + sqrt(max(spare, 0.0)), 0.0) / -physics.gravity


def apex(physics: Physics, launch: float) -> float:
    """The height gained by a body going up at `launch`."""
    return max(launch, 0.0) ** 2 / (-2 * physics.gravity)


def leeway(physics: Physics, drift: float, boost: float) -> float:
    """The metres that a perfect jump adds to its reach: the body's width, coyote time, the floor's speed."""
    speed = physics.speed * boost
    coyote = (speed + drift) * LATEST.coyote_ticks * TICK_SECONDS
    return 2 * BODY_RADIUS + coyote + drift * drift / speed * LATEST.speed_up_ticks * TICK_SECONDS


def measure(physics: Physics, source: Place, target: Place) -> Crossing:
    """The easiest jump from one place to another that their motion allows."""

    def difficulty(a: Shape, b: Shape) -> float:
        takeoff = a.nearest(b.x, b.z)
        landing = b.nearest(*takeoff)
        rise = target.rise(b, landing, a.top(*takeoff))
        gap = max(a.clearance(*landing)[0], 0.0)
        seconds = air_seconds(physics, source.launch, rise)
        # A level jump is preferred to a deep drop, and of two that overlap, the more central.
        tie = 0.02 * abs(rise) + 0.001 * hypot(a.x - b.x, a.z - b.z)
        return gap / (physics.speed * seconds) + tie if seconds else 1000 + rise + gap

    a, b = source.rest, target.rest
    if source.moves and target.moves and source.piece.cycle_ticks == target.piece.cycle_ticks:
        tick = min(source.ticks, key=lambda tick: difficulty(source.at(tick), target.at(tick)))
        a, b = source.at(tick), target.at(tick)
    else:
        for _ in range(source.moves + target.moves):
            a = min(source.poses, key=lambda pose: difficulty(pose, b))
            b = min(target.poses, key=lambda pose: difficulty(a, pose))
    if isinstance(target, Perch):
        takeoff = a.nearest(b.x, b.z)
        landing = b.nearest(*takeoff)
    else:
        takeoff, landing = closest_points(a, b)
    rise = target.rise(b, landing, a.top(*takeoff))
    return Crossing(source, target, a, b, takeoff, landing, dist(takeoff, landing), rise)


def air_speed(physics: Physics, crossing: Crossing, boost: float) -> float:
    """The speed of a run, or of a faster belt: a jump keeps that while the player does not steer."""
    belt_x, belt_z = crossing.source.piece.belt(0)
    x, z = crossing.takeoff
    end_x, end_z = crossing.landing
    thrown = (belt_x * (end_x - x) + belt_z * (end_z - z)) / crossing.gap if crossing.gap else 0.0
    return max(physics.speed * boost, thrown)


def reach(physics: Physics, crossing: Crossing, boost: float) -> float:
    """`Physics.reach`, allowing for a boost and for a source that launches or throws the player."""
    return air_speed(physics, crossing, boost) * air_seconds(physics, crossing.source.launch, crossing.rise)


def risk_seconds(share: float) -> float:
    """The detour worth making to avoid a jump that uses this share of reach."""
    return 8 * share**4 + (20 if share > 1 else 0)
