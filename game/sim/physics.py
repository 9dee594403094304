"""The numbers that decide how the player moves, under every version of the rules."""

from dataclasses import dataclass
from math import sqrt
from typing import Annotated

from game.sim.limits import Within

TICKS_PER_SECOND = 60
TICK_SECONDS = 1 / TICKS_PER_SECOND

BODY_RADIUS = 0.4  # the body is an upright cylinder, the same for every avatar
BODY_HEIGHT = 1.8
CHEST_METRES = BODY_HEIGHT / 2  # the height at which a line from one spot to another is tested
STEP_METRES = 0.35  # the tallest kerb that is walked over
SKIN_METRES = 1e-6  # touching is not overlapping
TOP_FALL_SPEED = 60.0


@dataclass(frozen=True)
class Physics:
    """What a course may tune, in metres and seconds."""

    speed: Annotated[float, Within(1, 30)] = 7.2
    jump: Annotated[float, Within(1, 40)] = 10.5
    gravity: Annotated[float, Within(-100, -1)] = -25.0

    @property
    def jump_height(self) -> float:
        return self.jump * self.jump / (-2 * self.gravity)

    def reach(self, rise: float) -> float:
        """How far a running jump carries before it comes down to `rise`; 0 if it never gets that high."""
        spare = self.jump * self.jump + 2 * self.gravity * rise
        return self.speed * (self.jump + sqrt(spare)) / -self.gravity if spare >= 0 else 0.0
