"""The highest and furthest that perfect play could fly, with the abilities and pieces that a course has.

A flight is a chain of arcs: the first, a double jump, a dive. Their rises add up. The fall is shared out
among them, and the best share has a closed form, by the Cauchy-Schwarz inequality.
"""

from collections.abc import Collection
from math import hypot, sqrt
from typing import NamedTuple

from engine.geometry import subtract
from engine.tilted import norm
from game.sim.air_press import DOUBLE_JUMP
from game.sim.diving import DIVE_SPEED, HOP
from game.sim.fixture import Fixture
from game.sim.hanging import LEAP, LOST_METRES, line_length
from game.sim.physics import TICK_SECONDS, TOP_FALL_SPEED, Physics
from game.sim.swinging import TOP_SWING_SPEED, Swinging
from game.sim.thrown import LEAST_SPEED, Thrown
from game.sim.zip_lining import ZipLining


class Takeoff(NamedTuple):
    """The best start to a flight. Speeds are in metres a second."""

    launch: float  # upwards
    speed: float  # level
    run: float  # the top speed on foot, on which a dive's depends
    drift: float = 0.0  # of a floor or a wind. Steering loses it, but a dive needs no steering.


class BestFlight(NamedTuple):
    """A chain of arcs, summed up."""

    height: float  # that it gains
    metres: float  # that it covers while it rises; negative if it began by falling
    glide: float  # the level speed of one fall that is as good as all of its falls
    speed: float  # of its fastest arc


class Fling(NamedTuple):
    """The most that a piece gives to a body which leaves it. The default is nothing."""

    launch: float = 0.0
    speed: float = 0.0
    metres: float = 0.0  # beyond the piece's box, in any direction, at which the body may leave it
    slowing: float = 1.0  # of a throw in slow motion


def best_flight(takeoff: Takeoff, powers: Collection[str], jump: float, pull: float) -> BestFlight:
    """The flight that uses each of these powers once. `jump` is the speed of an ordinary jump."""
    launch, speed, run, drift = takeoff
    rising = max(launch, 0.0)
    lifts = rising * rising
    metres = speed * launch
    glide = speed
    if "double_jump" in powers:
        lifts += (jump * DOUBLE_JUMP) ** 2
        metres += speed * jump * DOUBLE_JUMP
        glide = hypot(glide, speed)
    if "dive" in powers:
        speed = max(speed, run * DIVE_SPEED + drift)
        lifts += (jump * HOP) ** 2
        metres += speed * jump * HOP
        glide = hypot(glide, speed)
    return BestFlight(lifts / (2 * pull), metres / pull, glide, speed)


def fling_of(piece: Fixture, physics: Physics) -> Fling:
    """What a zip line, a rope or a launcher gives at its best."""
    if piece.starts_mode == Thrown.name:
        return _throw(piece, physics)
    drift = piece.pace / TICK_SECONDS
    leap = physics.jump * LEAP
    if piece.starts_mode == Swinging.name:
        # A rope keeps the speed that it is caught with, and can be caught again, so only its limit is sure.
        metres = line_length(piece.line_at(0)) + LOST_METRES
        return Fling(TOP_SWING_SPEED + leap, TOP_SWING_SPEED + drift, metres)
    if piece.starts_mode == ZipLining.name:
        start, end = line = piece.line_at(0)
        slope = 1.0 if piece.pace and piece.tilts else max(end[1] - start[1], 0.0) / line_length(line)
        return Fling(piece.line_speed * slope + leap, piece.line_speed + drift, LOST_METRES)
    return Fling()


def _throw(launcher: Fixture, physics: Physics) -> Fling:
    """The throw from the worst spot to the furthest target, at the speeds that it has before any slowing."""
    low_x, low_y, low_z, high_x, top, high_z = launcher.bounds
    offset = subtract(launcher.target_at(0), launcher.centre(0))
    across = hypot(high_x - low_x, high_z - low_z)
    metres = hypot(offset[0], offset[2]) + (across if launcher.pace else across / 2)
    rise = launcher.target_at(0)[1] - top
    doubt = 0.0  # by which the rise may differ
    if launcher.pace or launcher.tilts:
        rise = offset[1]
        doubt = top - low_y
    if launcher.pace and launcher.tilts:
        metres = norm(offset) + across
        rise = 0.0
        doubt += norm(offset)
    pull = -physics.gravity
    height = launcher.throw_height
    seconds = sqrt(2 * height / pull) + sqrt(2 * (height + max(abs(rise) - doubt, 0.0)) / pull)
    steepest = sqrt(2 * pull * (height + abs(rise) + doubt))
    slowing = max(max(steepest, metres / seconds) / TOP_FALL_SPEED, 1.0)
    launch = sqrt(2 * pull * (height + max(rise + doubt, 0.0)))
    return Fling(launch, max(metres / seconds, physics.speed * LEAST_SPEED * slowing), 0.0, slowing)
