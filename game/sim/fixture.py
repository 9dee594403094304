"""A piece as the simulation sees it: where it is, what is solid, and what touching it does."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import TYPE_CHECKING, Annotated, ClassVar

from engine.geometry import TAU, Bounds, Shape, Vec2, Vec3, cos_sin, length, sine
from game.sim.limits import Degrees, Fraction, Position, Seconds, Size, Spin, Within
from game.sim.physics import TICK_SECONDS, Physics
from game.sim.state import Body, EventKind, State

if TYPE_CHECKING:
    from game.sim.world import World


@dataclass(frozen=True)
class Motion:
    """A smooth swing to `offset` on either side of the piece's position."""

    offset: Annotated[Vec3, Within(-1000, 1000)]
    period: Seconds = 4.0
    phase: Fraction = 0.0


@dataclass(frozen=True, kw_only=True)
class Fixture:
    """Anything that moves is a function of the tick, which may be fractional."""

    position: Position
    size: Size = (4.0, 1.0, 4.0)
    yaw: Degrees = 0.0
    spin: Spin = 0.0  # degrees a second
    motion: Motion | None = None

    grip: ClassVar[float] = 1.0  # the share of normal acceleration when standing on it
    headroom: ClassVar[float] = 0.0  # how far its trigger reaches above its size
    plain: ClassVar[bool] = False  # whether it is a floor and no more
    shielded: ClassVar[bool] = False  # whether a solid between its size and the body keeps its trigger off

    # What a kind of piece may override.

    def solid_at(self, tick: float, timer: int | None) -> Shape | None:
        """What blocks the player. `timer` is the tick at which it was stood on, while that timer runs."""
        return None

    def trigger_at(self, tick: float) -> Shape | None:
        """The space in which `touch` is called."""
        return None

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind | None]:
        """Called as the body enters the trigger. HURT sends the player back, and COIN collects it."""
        return state, None

    def underfoot(self, body: Body, physics: Physics) -> Body:
        """Called after every tick that ends with the body standing on it."""
        return body

    def belt(self, tick: float) -> Vec2:
        """The speed of its surface, apart from its own motion."""
        return 0.0, 0.0

    @property
    def timer_ticks(self) -> int:
        """The length of the timer that standing on it starts; 0 for none."""
        return 0

    @property
    def cycle_ticks(self) -> int:
        """The longest wait worth making for it to come round again; 0 if time does not change it."""
        swing = self.motion.period if self.motion else 0.0
        turn = 360 / max(abs(self.spin), 0.1) if self.spin else 0.0
        return round(max(swing, turn) / TICK_SECONDS)

    @property
    def is_round(self) -> bool:
        """Whether its footprint is a disc as wide as its size's x."""
        return False

    def problem(self) -> tuple[str, str] | None:
        """A field and what is wrong with it, where fields are valid alone but not together."""
        if self.pace > 2.0:
            return "motion" if self.motion else "spin", "it moves faster than 120 m/s; slow it down"
        return None

    @classmethod
    def can_be_solid(cls) -> bool:
        return cls.solid_at is not Fixture.solid_at

    # Where it is.

    def centre(self, tick: float) -> Vec3:
        motion = self.motion
        if motion is None:
            return self.position
        swing = sine(tick * TICK_SECONDS / motion.period + motion.phase)
        (x, y, z), (dx, dy, dz) = self.position, motion.offset
        return x + dx * swing, y + dy * swing, z + dz * swing

    def heading(self, tick: float) -> float:
        return self.yaw + self.spin * tick * TICK_SECONDS

    def shape_at(self, tick: float) -> Shape:
        """The whole of its size, placed and turned."""
        rest = self._rest
        if self.motion is None and not self.spin:
            return rest
        turn = cos_sin(self.heading(tick)) if self.spin else rest[6:8]
        return Shape(*self.centre(tick), *rest[3:6], *turn, rest.radius)

    def raised(self, tick: float) -> Shape:
        """Its shape with its headroom on top."""
        x, y, z, half_x, half_y, half_z, cos, sin, radius, _ = self.shape_at(tick)
        return Shape(
            x, y + self.headroom / 2, z, half_x, half_y + self.headroom / 2, half_z, cos, sin, radius
        )

    @cached_property
    def _rest(self) -> Shape:
        x, y, z = self.size
        cos, sin = cos_sin(self.yaw) if self.yaw else (1.0, 0.0)
        if self.is_round:
            return Shape(*self.position, 0.0, y / 2, 0.0, cos, sin, x / 2)
        return Shape(*self.position, x / 2, y / 2, z / 2, cos, sin)

    @cached_property
    def pace(self) -> float:
        """The most that any part of it travels in a tick."""
        rest = self._rest
        speed = (
            abs(self.spin) / 360 * TAU * (length(rest.half_x, rest.half_z) + rest.radius)
            if self.spin
            else 0.0
        )
        if self.motion:
            x, y, z = self.motion.offset
            speed += sqrt(x * x + y * y + z * z) * TAU / self.motion.period
        return speed * TICK_SECONDS

    @cached_property
    def lift(self) -> float:
        """The most that it rises or sinks in a tick."""
        return abs(self.motion.offset[1]) * TAU / self.motion.period * TICK_SECONDS if self.motion else 0.0

    @cached_property
    def precedence(self) -> tuple[bool, float]:
        """Where floors are level, the lowest is on top: one that does something, and then the smaller."""
        width, _, depth = self.size
        return self.plain and not self.pace, width * (width * TAU / 8 if self.is_round else depth)

    @cached_property
    def bounds(self) -> Bounds:
        """A box around everywhere it ever goes."""
        x, y, z, half_x, half_y, half_z, cos, sin, radius, _ = self._rest
        if self.spin:
            wide = deep = length(half_x, half_z) + radius
        else:
            wide = abs(cos) * half_x + abs(sin) * half_z + radius
            deep = abs(sin) * half_x + abs(cos) * half_z + radius
        if self.motion:
            dx, dy, dz = self.motion.offset
            wide, half_y, deep = wide + abs(dx), half_y + abs(dy), deep + abs(dz)
        return x - wide, y - half_y, z - deep, x + wide, y + half_y + self.headroom, z + deep
