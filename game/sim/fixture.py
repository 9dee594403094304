"""A piece as the simulation sees it: what is solid, and what touching it does."""

from __future__ import annotations

from dataclasses import astuple, dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from engine.geometry import TAU, Shape, Vec2, Vec3
from game.sim.limits import BrokenRule, Names, listed
from game.sim.physics import Physics
from game.sim.piece_movement import Motion, Path, Turn
from game.sim.placement import Placement
from game.sim.state import Body, EventKind, State

if TYPE_CHECKING:
    from game.sim.world import World

Line = tuple[Vec3, Vec3]


@dataclass(frozen=True, kw_only=True)
class Fixture(Placement):
    """The base of every piece. A kind overrides the methods that say how it acts on the body."""

    when: Names = ""  # it is there only while all of these signals are on
    unless: Names = ""  # and all of these are off

    kind: ClassVar[str]  # its name in a course file
    grip: ClassVar[float] = 1.0  # the share of normal acceleration when standing on it
    plain: ClassVar[bool] = False  # whether it is a floor and no more
    starts_mode: ClassVar[str] = ""  # the name of the `MovementMode` that it starts, if any
    wins: ClassVar[bool] = False  # whether touching it ends the run

    # What a kind of piece may override.

    def solid_at(self, tick: float, timer: int | None) -> Shape | None:
        """What blocks the player. `timer` is the tick at which it was stood on, while that timer runs."""
        return None

    def floor_at(self, tick: float) -> Shape | None:
        """The shape that it offers to stand on, even while that has vanished for a time."""
        return self.solid_at(tick, None)

    def trigger_at(self, tick: float) -> Shape | None:
        """The space in which `touch` is called."""
        return None

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind | None]:
        """Called as the body enters the trigger. `travel` acts on the kind of event that it returns."""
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

    def line_at(self, tick: float) -> Line:
        """The ends of the line that the hands catch, if it starts a mode that hangs from one."""
        raise NotImplementedError

    def target_at(self, tick: float) -> Vec3:
        """Where it throws the feet to, if it starts the mode of being thrown."""
        raise NotImplementedError

    @property
    def line_speed(self) -> float:
        """The speed at which its line is ridden."""
        return 0.0

    @property
    def throw_height(self) -> float:
        """How far its throw rises above the higher end."""
        return 0.0

    @cached_property
    def is_one_way(self) -> bool:
        """Whether it is solid only from above."""
        return False

    @property
    def lends(self) -> str:
        """The power that the player has while its timer runs."""
        return ""

    @property
    def needs_checkpoints(self) -> bool:
        """Whether it wins only once every stage has been reached."""
        return False

    @property
    def delay_ticks(self) -> int:
        """From a press until its signal comes on."""
        return 0

    @property
    def shielded(self) -> bool:
        """Whether a solid between the piece and the body stops its trigger from acting."""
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
        """The length of the timer that starts when it is stood on or taken, or a button is left."""
        return 0

    @property
    def switched(self) -> bool:
        """Whether a signal decides if it is there."""
        return bool(self.when or self.unless)

    @property
    def signals(self) -> tuple[str, ...]:
        """The signals that decide if it is there."""
        return *listed(self.when), *listed(self.unless)

    @cached_property
    def is_wall(self) -> bool:
        """Whether its sides can be slid down and kicked off. Ice is too slippery."""
        return self.grip >= 1.0 and not (self.is_one_way or self.starts_mode or self.has_trigger)

    @classmethod
    def can_be_solid(cls) -> bool:
        """Whether this kind of piece is ever solid."""
        return cls.solid_at is not Fixture.solid_at

    @cached_property
    def has_trigger(self) -> bool:
        return type(self).trigger_at is not Fixture.trigger_at

    @property
    def rank(self) -> tuple[Vec3, Vec3, Fixture]:
        """A sort key that does not depend on file order. It breaks ties, so replays depend on it."""
        return self.position, self.size, self

    def __lt__(self, other: Fixture) -> bool:
        return self._description < other._description

    @cached_property
    def _description(self) -> tuple[str, list[tuple[str, object]]]:
        """Its kind and its fields. Defaults are left out, so that a new field reorders no old course."""
        given = []
        for field in sorted(fields(self), key=lambda field: field.name):
            value = getattr(self, field.name)
            if value != field.default:
                value = listed(value) if field.name in ("when", "unless") else value
                given.append(
                    (field.name, astuple(value) if isinstance(value, Motion | Path | Turn) else value)
                )
        return self.kind, given

    def problem(self) -> BrokenRule | None:
        if self.when and not set(listed(self.when)).isdisjoint(listed(self.unless)):
            return BrokenRule(
                "unless",
                "never_there",
                "it is the same signal as when, so the piece would never be there; remove one",
            )
        return super().problem()

    @cached_property
    def precedence(self) -> tuple[bool, float]:
        """A sort key for level floors. The first is on top: one that does something, then the smaller."""
        width, _, depth = self.size
        return self.plain and not self.pace, width * (width * TAU / 8 if self.is_round else depth)
