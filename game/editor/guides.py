"""Where a launcher, a zip line or a rope takes the player's feet, and what is in the way."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from math import acos, cos, dist, sin, sqrt
from typing import Literal, NamedTuple

from engine.geometry import Shape, Vec3, above, add, bounds_of, clamp, facing, level_distance, mix
from engine.tilted import ZERO
from game.editor.layout import Layout
from game.i18n import tr
from game.pieces.hazard import Lethal
from game.pieces.launcher import Launcher
from game.pieces.piece import Piece
from game.pieces.rope import Rope
from game.pieces.zipline import ZipLine
from game.sim.hanging import HANDS_METRES, LEAP
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICKS_PER_SECOND, Physics
from game.sim.swinging import PUMP_DEPTH, TOP_SWING_SPEED
from game.sim.thrown import Throw, throw_from

Outcome = Literal["clear", "astray", "blocked"]

STEPS = 24
FALL_STEPS = 8
FALL_SECONDS = 0.8  # for which a body is followed past the end of its ride
ON_TARGET_METRES = 1.0
# The body is traced as two balls, with their centres this far above the feet.
LOW_METRES = BODY_RADIUS + 0.05
HIGH_METRES = BODY_HEIGHT - BODY_RADIUS


class Ring(NamedTuple):
    """A level circle."""

    centre: Vec3
    radius: float


class RideGuide(NamedTuple):
    """What is drawn for one piece."""

    way: list[Vec3]  # of the feet
    outcome: Outcome
    words: str
    rings: tuple[Ring, ...]
    faint: tuple[list[Vec3], ...] = ()  # lesser lines, such as the part of a way that is never reached
    blocker: int | None = None  # the index of the piece that is in the way

    @property
    def label_at(self) -> Vec3:
        """A point of the way, between its start and its top."""
        return self.way[len(self.way) // 4]

    @property
    def ends(self) -> list[Vec3]:
        """Where its lines begin and end, which its label must not hide."""
        return [line[end] for line in (self.way, *self.faint) for end in (0, -1)]


class Blockage(NamedTuple):
    """Where a body that follows some points first meets a piece."""

    steps: int  # how many of the points it passed
    feet: Vec3
    piece: int
    is_landing: bool


class Sample(NamedTuple):
    """Where the feet are at a tick."""

    feet: Vec3
    tick: float


def guide(
    piece: Piece, layout: Layout, ignored: Collection[int], tick: float, yaw: float
) -> RideGuide | None:
    """The guide of a piece that moves the player, setting off at a tick. A rope is swung towards `yaw`."""
    if isinstance(piece, Launcher):
        return _throw_guide(piece, layout, ignored, tick)
    if isinstance(piece, ZipLine):
        return _ride_guide(piece, layout, ignored, tick)
    return _swing_guide(piece, layout.plan.physics, tick, yaw) if isinstance(piece, Rope) else None


def throw_of(launcher: Piece, physics: Physics, tick: float) -> Throw:
    """The throw that someone gets in the middle of a launcher."""
    return throw_from(launcher, launcher.frame(tick).point((0.0, launcher.size[1] / 2, 0.0)), tick, physics)


def _throw_guide(launcher: Launcher, layout: Layout, ignored: Collection[int], tick: float) -> RideGuide:
    throw = throw_of(launcher, layout.plan.physics, tick)
    samples = _flight(throw, tick, 0.0, throw.seconds, STEPS)
    target = samples[-1].feet
    samples += _flight(throw, tick, throw.seconds, throw.seconds + FALL_SECONDS / 2, FALL_STEPS)[1:]
    stop = _first_stop(samples, layout, ignored)
    result = _ending(samples, STEPS, stop)
    if stop and stop.is_landing and level_distance(stop.feet, target) > ON_TARGET_METRES:
        # Translators: labels a launcher's throw that comes down on something else first.
        return result._replace(outcome="astray", words=tr("lands off target"))
    return result


def _ride_guide(line: ZipLine, layout: Layout, ignored: Collection[int], tick: float) -> RideGuide:
    physics = layout.plan.physics
    start, end = line.line_at(tick)
    ticks = dist(start, end) / line.speed * TICKS_PER_SECOND
    samples = []
    for step in range(STEPS + 1):
        now = tick + ticks * step / STEPS
        samples.append(Sample(above(mix(*line.line_at(now), step / STEPS), -HANDS_METRES), now))
    samples = _dragging(samples, layout, ignored)
    drop = Throw(samples[-1].feet, ZERO, physics.gravity, FALL_SECONDS)
    samples += _flight(drop, tick + ticks, 0.0, FALL_SECONDS, FALL_STEPS)[1:]
    result = _ending(samples, STEPS, _first_stop(samples, layout, ignored, STEPS))
    return result._replace(faint=(*result.faint, [start, samples[0].feet]))


def _dragging(samples: Sequence[Sample], layout: Layout, ignored: Collection[int]) -> list[Sample]:
    """The samples of a ride, with the feet lifted on to any floor that they drag over."""
    others = _around(samples, layout, ignored)
    lifted = []
    highest = samples[0].feet[1] + HANDS_METRES
    for feet, tick in samples:
        x, y, z = feet
        top = x, clamp(highest, y, y + HANDS_METRES), z
        near = layout.near(bounds_of(feet, top), 0.0, others)
        solids = filter(None, (layout.pieces[index].solid_at(tick, None) for index in near))
        hits = filter(None, (solid.hit(top, feet) for solid in solids))
        share = min((share for share, _ in hits if share), default=1.0)
        lifted.append(Sample(mix(top, feet, share), tick))
        highest = lifted[-1].feet[1] + STEP_METRES
    return lifted


def _around(samples: Sequence[Sample], layout: Layout, ignored: Collection[int]) -> list[int]:
    """The indices of the pieces that a body could meet on its way through the samples."""
    near = layout.near(bounds_of(*(sample.feet for sample in samples)), HANDS_METRES)
    return [index for index in near if index not in ignored]


def _flight(throw: Throw, tick: float, first: float, last: float, steps: int) -> list[Sample]:
    """Points of a throw that began at a tick, from one time in seconds to another."""
    times = (first + (last - first) * step / steps for step in range(steps + 1))
    return [Sample(throw.at(seconds), tick + seconds * TICKS_PER_SECOND) for seconds in times]


def _ending(samples: Sequence[Sample], last: int, stop: Blockage | None) -> RideGuide:
    """The guide for a way that is meant to end at the `last` sample, and then falls."""
    points = [sample.feet for sample in samples]
    if stop is None:
        rings = (Ring(points[last], ON_TARGET_METRES),)
        # Translators: this and the next two label a launcher's throw or a zip line's ride.
        return RideGuide(points[: last + 1], "astray", tr("nothing to land on"), rings, (points[last:],))
    way = [*points[: stop.steps], stop.feet]
    rest = ([stop.feet, *points[stop.steps : last + 1]],)
    if stop.is_landing:
        words = tr("lands {metres} m away", metres=format(level_distance(way[0], stop.feet), ".1f"))
        return RideGuide(way, "clear", words, (Ring(stop.feet, ON_TARGET_METRES),), rest)
    words = tr("blocked by piece {number}", number=stop.piece + 1)
    return RideGuide(way, "blocked", words, (Ring(stop.feet, BODY_RADIUS),), rest, stop.piece)


def _first_stop(
    samples: Sequence[Sample], layout: Layout, ignored: Collection[int], held_steps: int = 0
) -> Blockage | None:
    """The first thing that a body meets on its way through the samples, with each piece where it is then.

    For the first `held_steps` it hangs on, and no floor stops it.
    """
    others = _around(samples, layout, ignored)
    for steps, (start, end) in enumerate(pairwise(samples), 1):
        stops = []
        for index in layout.near(bounds_of(start.feet, end.feet), BODY_HEIGHT, others):
            piece = layout.pieces[index]
            is_lethal = isinstance(piece, Lethal)
            shape = piece.trigger_at(end.tick) if is_lethal else piece.solid_at(end.tick, None)
            contact = shape and _contact(shape, start.feet, end.feet, piece.is_one_way)
            if contact:
                share, is_top = contact
                feet = mix(start.feet, end.feet, share)
                stops.append((share, Blockage(steps, feet, index, is_top and not is_lethal)))
        stops = [(share, stop) for share, stop in stops if steps > held_steps or not stop.is_landing]
        if stops:
            return min(stops)[1]
    return None


def _contact(shape: Shape, start: Vec3, end: Vec3, is_one_way: bool) -> tuple[float, bool] | None:
    """The share of a step at which the body meets a shape, and whether it comes down on the top."""
    contacts = []
    for height in LOW_METRES, HIGH_METRES:
        hit = shape.hit(above(start, height), above(end, height), BODY_RADIUS)
        if hit and hit[0]:
            is_top = height == LOW_METRES and hit[1][1] > 0.5
            if is_top or not is_one_way:
                contacts.append((hit[0], is_top))
    return min(contacts, default=None)


def _swing_guide(rope: Rope, physics: Physics, tick: float, yaw: float) -> RideGuide:
    """The widest swing from the rope's end, and the longest leap from that to the floor below it."""
    top, bottom = rope.line_at(tick)
    length = dist(top, bottom)
    floor = top[1] - length / 2 - rope.rest_height
    pull = -physics.gravity
    widest = acos(max(PUMP_DEPTH, 1 - TOP_SWING_SPEED**2 / (2 * pull * length)))
    x, z = facing(yaw)

    def hands(angle: float) -> Vec3:
        out = length * sin(angle)
        return add(top, (x * out, -length * cos(angle), z * out))

    def leap(angle: float) -> Throw:
        speed = sqrt(2 * pull * length * max(cos(angle) - cos(widest), 0.0))
        feet = above(hands(angle), -HANDS_METRES)
        up = speed * sin(angle) + physics.jump * LEAP
        ahead = max(speed * cos(angle), physics.speed)
        seconds = (up + sqrt(up * up + 2 * pull * (feet[1] - floor))) / pull
        return Throw(feet, (x * ahead, up, z * ahead), physics.gravity, seconds)

    def reach(throw: Throw) -> float:
        return level_distance(top, throw.at(throw.seconds))

    angles = [widest * (2 * step / STEPS - 1) for step in range(STEPS + 1)]
    best = max(map(leap, angles[STEPS // 2 :]), key=reach)
    way = [sample.feet for sample in _flight(best, tick, 0.0, best.seconds, STEPS)]
    swing = [top, *map(hands, angles), top]
    # Translators: labels how far a jump from a swinging rope goes.
    words = tr("a leap carries {metres} m", metres=format(reach(best), ".1f"))
    return RideGuide(way, "clear", words, (Ring((top[0], floor, top[2]), reach(best)),), (swing,))
