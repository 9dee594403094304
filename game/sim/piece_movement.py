"""How a piece moves: a swing, a path, a turn, or riding another. Each is a function of the tick.

For how the player moves, see `movement_mode`.
"""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from math import copysign, floor, sqrt
from typing import Annotated, Literal, NamedTuple

from engine.geometry import TAU, Bounds, Vec3, add, bounds_of, dot, mix, scaled, sine, subtract
from engine.tilted import UP, ZERO, Transform, cross, norm, turned, unit
from game.sim.limits import BrokenRule, Fraction, Offset, Seconds, Spin, Within
from game.sim.physics import TICK_SECONDS

MOST_POINTS = 200
LEAST_METRES = 0.001  # a path or an axis that is shorter counts as none


@dataclass(frozen=True)
class Motion:
    """A smooth swing to `offset` on either side of the piece's position."""

    offset: Offset
    period: Seconds = 4.0
    phase: Fraction = 0.0

    def at(self, tick: float) -> Vec3:
        """The offset from the piece's position at a tick."""
        return scaled(self.offset, sine(tick * TICK_SECONDS / self.period + self.phase))


@dataclass(frozen=True)
class Path:
    """A route from the piece's position through `points`, at a steady speed. Each leg ends with a pause."""

    points: tuple[Offset, ...]
    speed: Annotated[float, Within(0.01, 120)] = 3.0
    pause: Annotated[float, Within(0, 3600)] = 0.0
    repeat: Literal["return", "loop", "once"] = "return"
    phase: Fraction = 0.0

    def problem(self) -> BrokenRule | None:
        if len(self.points) > MOST_POINTS:
            return BrokenRule(
                "path",
                "long_path",
                f"a path can have {MOST_POINTS} points, and this has {len(self.points):,}; remove some",
            )
        if all(norm(point) < LEAST_METRES for point in self.points):
            return BrokenRule(
                "path",
                "goes_nowhere",
                "it goes nowhere; list offsets from the piece's position, such as points = [[0, 5, 0]]",
            )
        return None

    @cached_property
    def stops(self) -> tuple[Vec3, ...]:
        """The ends of its legs, through one whole cycle."""
        out = ZERO, *self.points
        if self.repeat == "return":
            return *out, *out[-2::-1]
        return (*out, ZERO) if self.repeat == "loop" and out[-1] != ZERO else out

    @cached_property
    def _departures(self) -> list[float]:
        """The second at which it leaves each stop."""
        seconds = [0.0]
        for here, there in pairwise(self.stops):
            seconds.append(seconds[-1] + norm(subtract(there, here)) / self.speed + self.pause)
        return seconds

    @property
    def period(self) -> float:
        return self._departures[-1]

    @property
    def timetable(self) -> tuple[tuple[float, Vec3], ...]:
        """Each arrival and departure: the share of the period at which it comes, and the stop."""
        times = [(0.0, ZERO)]
        for second, stop in zip(self._departures[1:], self.stops[1:], strict=True):
            times += [((second - self.pause) / self.period, stop), (second / self.period, stop)]
        return tuple(times)

    def at(self, tick: float) -> Vec3:
        """The offset from the piece's position at a tick."""
        share = tick * TICK_SECONDS / self.period + self.phase
        departures = self._departures
        seconds = self.period * (max(share, 0.0) if self.repeat == "once" else share - floor(share))
        leg = min(bisect_right(departures, seconds), len(departures) - 1) - 1
        gone = seconds - departures[leg]
        duration = departures[leg + 1] - departures[leg] - self.pause
        here, there = self.stops[leg : leg + 2]
        return there if gone >= duration else mix(here, there, gone / duration)


@dataclass(frozen=True)
class Turn:
    """A rotation: round and round at `speed`, or to and fro by `swing` as a pendulum does."""

    axis: Offset
    speed: Spin = 0.0
    swing: Annotated[float, Within(-720, 720)] = 0.0
    period: Seconds = 4.0
    phase: Fraction = 0.0

    def problem(self) -> BrokenRule | None:
        if norm(self.axis) < LEAST_METRES:
            return BrokenRule(
                "turn", "zero_axis", "its axis is zero; give a direction, such as axis = [0, 0, 1]"
            )
        if bool(self.speed) == bool(self.swing):
            return BrokenRule(
                "turn",
                "speed_or_swing",
                "give either a speed, as in speed = 90, or a swing, as in swing = 45, period = 3",
            )
        if self.speed and self.period != Turn.period:
            return BrokenRule(
                "turn",
                "needs_swing",
                "a period goes with a swing; remove it, or write swing in place of speed",
            )
        return None

    @cached_property
    def direction(self) -> Vec3:
        return unit(self.axis)

    @property
    def top_speed(self) -> float:
        """The fastest that it turns, in degrees a second."""
        return abs(self.swing) * TAU / self.period if self.swing else abs(self.speed)

    def degrees(self, tick: float) -> float:
        """The angle turned at a tick."""
        if self.swing:
            return self.swing * sine(tick * TICK_SECONDS / self.period + self.phase)
        return self.speed * tick * TICK_SECONDS + copysign(360 * self.phase, self.speed)


class Sweep(NamedTuple):
    """The space and the top speeds of something that moves."""

    bounds: Bounds  # round everywhere it goes
    speed: float = 0.0  # the most of any part, in metres a second
    climb: float = 0.0  # and the most straight up or down


@dataclass(eq=False)
class PieceMovement:
    """Everything that moves one piece from its written position, in the order in which it is applied."""

    turns: tuple[tuple[Turn, Vec3], ...] = ()  # each with a point on its axis
    motion: Motion | None = None
    path: Path | None = None
    set_off: float = 0.0  # the tick at which the path begins
    parent: PieceMovement | None = None

    def __post_init__(self) -> None:
        self._latest: tuple[float, Transform] | None = (
            None  # every piece that rides it asks for the same tick
        )

    def at(self, tick: float) -> Transform:
        """The transform that takes a point from its place at rest to its place at a tick."""
        latest = self._latest
        if latest and latest[0] == tick:
            return latest[1]
        frame = Transform()
        for number, (turn, about) in enumerate(self.turns):
            turning = turned(turn.direction, turn.degrees(tick), about)
            frame = turning.carrying(frame) if number else turning
        if self.motion:
            frame = frame.moved(self.motion.at(tick))
        if self.path:
            frame = frame.moved(self.path.at(max(tick - self.set_off, 0.0)))
        if self.parent:
            frame = self.parent.at(tick).carrying(frame)
        self._latest = tick, frame
        return frame

    @cached_property
    def tilts(self) -> bool:
        """Whether it ever turns the piece off the upright."""
        leans = any(turn.axis[0] or turn.axis[2] for turn, _ in self.turns)
        return leans or bool(self.parent and self.parent.tilts)

    @cached_property
    def period(self) -> float:
        """The longest of its cycles, in seconds."""
        turns = (turn.period if turn.swing else 360 / max(abs(turn.speed), 0.1) for turn, _ in self.turns)
        return max(
            [*turns, *(each.period for each in (self.motion, self.path, self.parent) if each)], default=0.0
        )

    def sweep(self, points: list[Vec3]) -> Sweep:
        """The sweep of whatever lies between these points at rest."""
        speed = climb = 0.0
        for turn, about in self.turns:
            box, radius = _swept_round(points, turn.direction, about)
            points = corners(box)
            fastest = turn.top_speed / 360 * TAU * radius
            speed += fastest
            climb += fastest * norm(cross(turn.direction, UP))
        box = bounds_of(*points)
        if motion := self.motion:
            box = _spread(box, bounds_of(motion.offset, scaled(motion.offset, -1.0)))
            rate = TAU / motion.period
            speed += norm(motion.offset) * rate
            climb += abs(motion.offset[1]) * rate
        if path := self.path:
            span = bounds_of(*path.stops)
            box = _spread(box, span)
            speed += path.speed
            climb += path.speed * (span[1] < span[4])
        if self.parent:
            box, more_speed, more_climb = self.parent.sweep(corners(box) if self.motion or path else points)
            speed += more_speed
            climb = speed if self.parent.tilts else climb + more_climb
        return Sweep(box, speed, climb)


def corners(box: Bounds) -> list[Vec3]:
    return list(product(box[0::3], box[1::3], box[2::3]))


def _spread(box: Bounds, offsets: Bounds) -> Bounds:
    """The box round every place that a box takes as it is moved within `offsets`."""
    return *add(box[:3], offsets[:3]), *add(box[3:], offsets[3:])


def _swept_round(points: list[Vec3], axis: Vec3, about: Vec3) -> tuple[Bounds, float]:
    """The box round the drum that points sweep out as they go round an axis, and the drum's radius."""
    offsets = [subtract(point, about) for point in points]
    along = [dot(offset, axis) for offset in offsets]
    radius = max(norm(cross(offset, axis)) for offset in offsets)
    x, y, z = (radius * sqrt(max(1.0 - part * part, 0.0)) for part in axis)
    ends = bounds_of(add(about, scaled(axis, min(along))), add(about, scaled(axis, max(along))))
    return _spread(ends, (-x, -y, -z, x, y, z)), radius
