"""Where a piece is at each tick, which may be fractional, and how much room its moving takes."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from engine.geometry import TAU, Bounds, Shape, Vec3, add, bounds_of, cos_sin, grown, length, sine
from engine.tilted import UP, ZERO, Tilted, Transform, norm, oriented, reshaped
from game.sim.limits import BrokenRule, Degrees, Name, Offset, Position, Size, Spin
from game.sim.physics import TICK_SECONDS
from game.sim.piece_movement import Motion, Path, PieceMovement, Sweep, Turn, corners


@dataclass(frozen=True, kw_only=True)
class Placement:
    """The fields that place and move a piece, and the geometry that follows from them."""

    id: Name = ""
    position: Position
    size: Size = (4.0, 1.0, 4.0)
    yaw: Degrees = 0.0
    pitch: Degrees = 0.0
    roll: Degrees = 0.0
    spin: Spin = 0.0  # degrees a second
    motion: Motion | None = None
    path: Path | None = None
    turn: Turn | None = None
    pivot: Offset = ZERO
    parent: Name = ""

    # What a kind of piece may override.

    @property
    def headroom(self) -> float:
        """How far its trigger reaches above its size."""
        return 0.0

    @property
    def margins(self) -> Vec3:
        """How far any other part of it stands out from its size: sideways, down and up."""
        return ZERO

    @property
    def far_points(self) -> tuple[Vec3, ...]:
        """Where, at rest, it reaches to beyond its box, as a zip line does at its end."""
        return ()

    @property
    def cycle_ticks(self) -> int:
        """The ticks that it takes to repeat, and so the longest worth waiting; 0 if it never changes."""
        return round(self.movement.period / TICK_SECONDS) if self.movement else 0

    @property
    def is_round(self) -> bool:
        """Whether its footprint is a disc as wide as its size's x."""
        return False

    def problem(self) -> BrokenRule | None:
        """What is wrong, where fields are valid alone but not together."""
        for part in self.path, self.turn:
            if problem := part and part.problem():
                return problem
        if self.pivot != ZERO and not self.turn:
            return BrokenRule(
                "pivot",
                "needs_turn",
                "it is for a turn; add one, such as turn = { axis = [0, 1, 0], speed = 45 }",
            )
        if self.movement and self.pace > 2.0 + 1e-9:
            name = next(name for name in ("turn", "motion", "spin", "path", "parent") if getattr(self, name))
            return BrokenRule(name, "too_fast", "it moves faster than 120 m/s; slow it down")
        return None

    # Where it is.

    @cached_property
    def movement(self) -> PieceMovement | None:
        turns = [(self.turn, add(self.position, self.pivot))] if self.turn else []
        turns += [(Turn(UP, self.spin), self.position)] if self.spin else []
        moves = turns or self.motion or self.path
        return PieceMovement(tuple(turns), self.motion, self.path) if moves else None

    def joined(self, parent: PieceMovement | None, set_off: float = 0.0) -> Self:
        """A copy that rides its parent's movement, and whose path begins at the tick `set_off`."""
        copy = replace(self)
        own = self.movement or PieceMovement()
        vars(copy).update(movement=replace(own, set_off=set_off, parent=parent), simple=False)
        return copy

    @property
    def goes_once(self) -> bool:
        """Whether its path is travelled only once."""
        return self.path is not None and self.path.repeat == "once"

    @cached_property
    def simple(self) -> bool:
        """Whether it only swings and spins, upright. Replays depend on its quicker arithmetic to the bit."""
        return not (self.path or self.turn or self.pitch or self.roll or self.far_points)

    @cached_property
    def tilts(self) -> bool:
        """Whether it is ever off the upright."""
        return not self.simple and bool(self.pitch or self.roll or (self.movement and self.movement.tilts))

    def frame(self, tick: float) -> Transform:
        """Its origin and axes at a tick."""
        return self.movement.at(tick).carrying(self._rest_frame) if self.movement else self._rest_frame

    def carried(self, point: Vec3, tick: float, later: float) -> Vec3:
        """Where a point that is fixed to it goes, between two ticks."""
        local = self.frame(tick).local_point(point)
        return self.frame(later).point(local)

    def point_at(self, point: Vec3, tick: float) -> Vec3:
        """Where a point that is fixed to it has gone, from its place as the course is written."""
        return self.movement.at(tick).point(point) if self.movement else point

    def centre(self, tick: float) -> Vec3:
        if not self.simple:
            return self.point_at(self.position, tick)
        motion = self.motion
        if motion is None:
            return self.position
        swing = sine(tick * TICK_SECONDS / motion.period + motion.phase)
        x, y, z = self.position
        dx, dy, dz = motion.offset
        return x + dx * swing, y + dy * swing, z + dz * swing

    def heading(self, tick: float) -> float:
        """The yaw of a simple piece."""
        return self.yaw + self.spin * tick * TICK_SECONDS

    def shape_at(self, tick: float) -> Shape:
        """Its whole shape at a tick, placed and turned."""
        rest = self._rest
        if not self.pace:
            return rest
        if not self.simple:
            return self._shape_in(self.frame(tick))
        turn = cos_sin(self.heading(tick)) if self.spin else rest[6:8]
        return Shape(*self.centre(tick), *rest[3:6], *turn, rest.radius)

    def raised(self, tick: float) -> Shape:
        """Its shape with its headroom on top."""
        return self._raised(tick) if self.pace else self._raised_at_rest

    @cached_property
    def _raised_at_rest(self) -> Shape:
        return self._raised(0)

    def _raised(self, tick: float) -> Shape:
        shape = self.shape_at(tick)
        rise = self.headroom / 2
        if self.tilts:
            return reshaped(shape, rise, half_y=self.size[1] / 2 + rise)
        x, y, z, half_x, half_y, half_z, cos, sin, radius, _ = shape
        return Shape(x, y + rise, z, half_x, half_y + rise, half_z, cos, sin, radius)

    def _shape_in(self, frame: Transform) -> Shape:
        form = self._form(ZERO)
        if self.tilts:
            return Tilted.of(form, frame)
        return Shape(*frame.origin, *form[3:6], frame.x[0], frame.z[0], form.radius)

    def _form(self, position: Vec3, cos: float = 1.0, sin: float = 0.0) -> Shape:
        """Its upright shape at a position, with a yaw given as a cosine and a sine."""
        x, y, z = self.size
        if self.is_round:
            return Shape(*position, 0.0, y / 2, 0.0, cos, sin, x / 2)
        return Shape(*position, x / 2, y / 2, z / 2, cos, sin)

    @cached_property
    def _rest_frame(self) -> Transform:
        return oriented(self.position, self.yaw, self.pitch, self.roll)

    @cached_property
    def _rest(self) -> Shape:
        if not self.simple:
            return self._shape_in(self.frame(0))
        return self._form(self.position, *cos_sin(self.yaw)) if self.yaw else self._form(self.position)

    @cached_property
    def _sweep(self) -> Sweep:
        _, _, _, half_x, half_y, half_z, _, _, radius, _ = self._form(ZERO)
        box = grown((-half_x, -half_y, -half_z, half_x, half_y, half_z), radius, 0.0, self.headroom)
        points = [self._rest_frame.point(corner) for corner in corners(grown(box, *self.margins))]
        points += self.far_points
        return self.movement.sweep(points) if self.movement else Sweep(bounds_of(*points))

    @cached_property
    def pace(self) -> float:
        """The most metres that any part of it travels in a tick; 0 if it stays put."""
        if not self.simple:
            return self._sweep.speed * TICK_SECONDS
        rest = self._rest
        speed = abs(self.spin) / 360 * TAU * (length(rest.half_x, rest.half_z) + rest.radius)
        if self.motion:
            speed += norm(self.motion.offset) * TAU / self.motion.period
        return speed * TICK_SECONDS

    @cached_property
    def lift(self) -> float:
        """The most metres that its surface rises or sinks in a tick."""
        if not self.simple:
            return self.pace if self.tilts else self._sweep.climb * TICK_SECONDS
        return abs(self.motion.offset[1]) * TAU / self.motion.period * TICK_SECONDS if self.motion else 0.0

    @cached_property
    def bounds(self) -> Bounds:
        """A box around everywhere it ever goes."""
        if not self.simple:
            return self._sweep.bounds
        x, y, z, half_x, half_y, half_z, cos, sin, radius, _ = self._rest
        if self.spin:
            wide = deep = length(half_x, half_z) + radius
        else:
            wide = abs(cos) * half_x + abs(sin) * half_z + radius
            deep = abs(sin) * half_x + abs(cos) * half_z + radius
        if self.motion:
            dx, dy, dz = self.motion.offset
            wide += abs(dx)
            half_y += abs(dy)
            deep += abs(dz)
        box = x - wide, y - half_y, z - deep, x + wide, y + half_y + self.headroom, z + deep
        return grown(box, *self.margins)
