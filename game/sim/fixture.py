"""A piece as the simulation sees it: what is solid, and what touching it does."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from engine.geometry import TAU, Shape, Vec2, Vec3
from game.sim.limits import Name
from game.sim.physics import Physics
from game.sim.placement import Placement
from game.sim.state import Body, EventKind, State

if TYPE_CHECKING:
    from game.sim.world import World


@dataclass(frozen=True, kw_only=True)
class Fixture(Placement):
    when: Name = ""
    unless: Name = ""

    grip: ClassVar[float] = 1.0  # the share of normal acceleration when standing on it
    plain: ClassVar[bool] = False  # whether it is a floor and no more
    climbable: ClassVar[bool] = False

    # What a kind of piece may override.

    def solid_at(self, tick: float, timer: int | None) -> Shape | None:
        """What blocks the player. `timer` is the tick at which it was stood on, while that timer runs."""
        return None

    def trigger_at(self, tick: float) -> Shape | None:
        """The space in which `touch` is called."""
        return None

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind | None]:
        """Called as the body enters the trigger. The event does the rest: see `attempt`."""
        return state, None

    def underfoot(self, body: Body, physics: Physics) -> Body:
        """Called after every tick that ends with the body standing on it."""
        return body

    def belt(self, tick: float) -> Vec2:
        """The speed of its surface, apart from its own motion."""
        return 0.0, 0.0

    def wind(self, tick: float) -> Vec3 | None:
        """The speed of the air in its trigger."""
        return None

    @property
    def shielded(self) -> bool:
        """Whether a solid between its size and the body keeps its trigger off."""
        return False

    @property
    def turns_on(self) -> str:
        """The signal that it holds on, once `touch` has reported a PRESS."""
        return ""

    @property
    def leads_to(self) -> str:
        """The id of the piece that the body is put on, once `touch` has reported a TELEPORT."""
        return ""

    @property
    def timer_ticks(self) -> int:
        """The length of the timer that standing on it starts, or leaving it once pressed; 0 for none."""
        return 0

    @property
    def switched(self) -> bool:
        return bool(self.when or self.unless)

    @classmethod
    def can_be_solid(cls) -> bool:
        return cls.solid_at is not Fixture.solid_at

    def problem(self) -> tuple[str, str] | None:
        if self.when and self.when == self.unless:
            return "unless", "it is the same signal as when, so the piece would never be there; remove one"
        return super().problem()

    @cached_property
    def precedence(self) -> tuple[bool, float]:
        """Where floors are level, the lowest is on top: one that does something, and then the smaller."""
        width, _, depth = self.size
        return self.plain and not self.pace, width * (width * TAU / 8 if self.is_round else depth)
