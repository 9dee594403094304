"""How far a jump carries with a double jump, a dive or both, each at its best moment."""

from collections.abc import Collection
from itertools import product
from math import sqrt
from typing import NamedTuple

from engine.geometry import Vec2
from game.i18n import NC_
from game.sim.air_press import DOUBLE_JUMP
from game.sim.diving import DIVE_SPEED, HOP
from game.sim.physics import Physics

TIMINGS = 1.0, 1.25, 1.5, 1.75, 2.0, 2.25, 2.5  # when the next move may come, in times to the top of a leg
LEG_STEPS = 7
# The abilities in the order in which they chain, the simplest first, and what an arc's label calls them.
CHAINS = {
    # Translators: the moves that a jump needs. Each is followed by a colon and how hard the jump is.
    ("double_jump",): NC_("jump", "double jump"),
    ("dive",): NC_("jump", "dive"),
    ("double_jump", "dive"): NC_("jump", "double jump and dive"),
}


class Parabola(NamedTuple):
    """One parabola of a jump."""

    ahead: float
    up: float
    seconds: float = 0.0


class ChainedJump(NamedTuple):
    """The longest flight that some moves give."""

    legs: tuple[Parabola, ...]
    gravity: float
    height: float  # the most that the same moves can rise

    @property
    def metres(self) -> float:
        return sum(leg.ahead * leg.seconds for leg in self.legs)

    def profile(self) -> list[Vec2]:
        """Points along it: each a share of its length, and a height."""
        points = [(0.0, 0.0)]
        for ahead, up, seconds in self.legs:
            share, y = points[-1]
            for step in range(1, LEG_STEPS + 1):
                time = seconds * step / LEG_STEPS
                points.append((share + ahead * time / self.metres, y + (up + self.gravity * time / 2) * time))
        return points


def chains_of(abilities: Collection[str]) -> list[tuple[str, ...]]:
    """The chains that these abilities allow."""
    return [chain for chain in CHAINS if all(ability in abilities for ability in chain)]


def longest_flight(
    physics: Physics, launch: float, rise: float, chain: Collection[str]
) -> ChainedJump | None:
    """The longest flight from a take-off at the upward speed `launch` to a height, if it gets that high."""
    pull = -physics.gravity
    legs = [Parabola(physics.speed, launch)]
    if "double_jump" in chain:
        legs.append(Parabola(physics.speed, physics.jump * DOUBLE_JUMP))
    if "dive" in chain:
        legs.append(Parabola(physics.speed * DIVE_SPEED, physics.jump * HOP))
    height = sum(leg.up * leg.up for leg in legs) / (2 * pull)
    *early, last = legs
    flights = []
    for timings in product(TIMINGS, repeat=len(early)):
        timed = [leg._replace(seconds=t * leg.up / pull) for leg, t in zip(early, timings, strict=True)]
        y = sum((leg.up - pull * leg.seconds / 2) * leg.seconds for leg in timed)
        spare = last.up * last.up + 2 * pull * (y - rise)
        if spare >= 0:
            landing = last._replace(seconds=(last.up + sqrt(spare)) / pull)
            flights.append(ChainedJump((*timed, landing), physics.gravity, height))
    return max(flights, key=lambda flight: flight.metres, default=None)
