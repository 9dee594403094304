"""The moves that can be added to a jump, and the longest flight that each set of them gives."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import combinations
from math import sqrt

from game.sim.abilities import has_power, lightest
from game.sim.air_press import DOUBLE_JUMP
from game.sim.diving import DIVE_SPEED, HOP
from game.sim.physics import Physics
from game.sim.state import ModeId, State
from game.sim.world import World
from game.solver.graph.jumps import air_seconds, apex

# The detour worth making to do without each power.
POWER_SECONDS = {"low_gravity": 0.1, "double_jump": 0.5, "dive": 0.9}
AIR_MOVES = frozenset({"double_jump", "dive"})


@dataclass(eq=False)
class Kit:
    """The powers that one flight uses. A double jump comes before a dive."""

    usual: Physics
    powers: frozenset[str]

    def __post_init__(self) -> None:
        self.physics = lightest(self.usual, self.powers)
        self.moves = self.powers & AIR_MOVES
        self.seconds = sum(POWER_SECONDS[power] for power in sorted(self.powers))
        self.second_jump = self.usual.jump * DOUBLE_JUMP * ("double_jump" in self.powers)
        self.hop = self.usual.jump * HOP * ("dive" in self.powers)
        self._with_moves = lru_cache(64)(self._find_with_moves)
        self.extra_height = apex(self.physics, self.second_jump) + apex(self.physics, self.hop)

    @cached_property
    def rest(self) -> "Kit":
        """What is left of it after its first move."""
        return kit_of(self.usual, self.powers - {"double_jump" if self.second_jump else "dive"})

    def apex(self, launch: float) -> float:
        """The most height that a body going up at `launch` can gain."""
        return apex(self.physics, launch) + self.extra_height

    def flight(self, launch: float, rise: float, speed: float) -> tuple[float, float]:
        """The seconds of the longest flight to `rise`, and the seconds that it would take to run as far.

        Both are 0 if it cannot get that high. `speed` is that of the body before any dive.
        """
        if not self.moves:
            seconds = air_seconds(self.physics, launch, rise)
            return seconds, seconds
        return self._with_moves(launch, rise, speed)

    def _find_with_moves(self, launch: float, rise: float, speed: float) -> tuple[float, float]:
        pull = -self.physics.gravity
        falling = max(self.press_speed(launch, rise, speed), -launch)
        waited = (launch + falling) / pull
        left = rise - (launch * launch - falling * falling) / (2 * pull)
        if self.second_jump:
            seconds, carry = self.rest.flight(self.second_jump, left, speed)
        else:
            seconds = air_seconds(self.physics, self.hop, left)
            carry = seconds * self.haste(speed)
        return (waited + seconds, waited + carry) if seconds else (0.0, 0.0)

    def press_speed(self, launch: float, rise: float, speed: float) -> float:
        """The speed of fall at which to make the next move, for the longest flight.

        To wait a moment longer must gain as much ground as it costs at the landing. So each move is made at
        the same speed of fall, and the landing is at that times the dive's gain in speed.
        """
        energy = launch**2 + self.second_jump**2 + self.hop**2 + 2 * self.physics.gravity * rise
        return sqrt(max(energy, 0.0) / (len(self.moves) + self.haste(speed) ** 2))

    def haste(self, speed: float) -> float:
        """The factor by which its dive, if it has one, multiplies a speed."""
        return max(self.usual.speed * DIVE_SPEED / speed, 1.0) if self.hop else 1.0


kit_of = cache(Kit)


@cache
def kits_within(physics: Physics, powers: frozenset[str]) -> tuple[Kit, ...]:
    """A kit for each choice among some powers, from the plain jump to the one with them all."""
    names = sorted(powers.intersection(POWER_SECONDS))
    choices = (frozenset(choice) for count in range(len(names) + 1) for choice in combinations(names, count))
    return tuple(sorted((kit_of(physics, choice) for choice in choices), key=lambda kit: kit.seconds))


def kits_left(world: World, state: State) -> tuple[Kit, ...]:
    """The kits that a flight can still use, from a state. Low gravity is not a matter of choice."""
    air = state.body.air
    powers = {power for power in world.powers if has_power(world, state, power)}
    if air.double_jumped or state.progress.mode == ModeId.DIVE:
        powers.discard("double_jump")
    if air.dived:
        powers.discard("dive")
    kits = kits_within(world.physics, frozenset(powers))
    return tuple(kit for kit in kits if powers & {"low_gravity"} <= kit.powers)
