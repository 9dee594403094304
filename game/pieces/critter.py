"""An animal that walks its path. Its sides hurt, and its top bounces."""

from functools import cached_property
from typing import Annotated, Literal

from engine.geometry import Shape, Vec3
from engine.scene import Instance
from engine.sound import Tone
from engine.tilted import reshaped
from game.palette import Color
from game.pieces.bounce import bounced
from game.pieces.critter_look import critter_parts
from game.pieces.gait import Gait
from game.pieces.hazard import Lethal
from game.pieces.piece import DrawState
from game.pieces.prop import DefaultColor, Modelled
from game.sim.limits import BrokenRule, Size, Within
from game.sim.physics import Physics
from game.sim.state import Body

SHORTEST = 0.5
PRICKLE_METRES = 0.04  # what hurts stands this far out of what is solid
SAFE_SHARE = 0.3  # of its height, from the top, which can be brushed unhurt


class Critter(Lethal, Modelled):
    """A disc as wide as its size's x, whichever way the animal faces."""

    kind = "critter"
    animated = True
    sound = (Tone("square", 700, 1100, 0.08, 0.12), Tone("sine", 200, 560, 0.2, 0.3, 0.04))
    is_round = True
    timer_ticks = 30  # times the squash

    size: Size = (1.5, 1.1, 1.5)
    color: Color = DefaultColor("red")
    model: Literal["crab", "sheep", "penguin", "lizard"] = "crab"
    height: Annotated[float, Within(0.5, 18)] = 3.5  # of the bounce

    @property
    def margins(self) -> Vec3:
        return PRICKLE_METRES, 0.0, 0.0

    def solid_at(self, tick: float, timer: int | None) -> Shape:
        return self.shape_at(tick)

    def trigger_at(self, tick: float) -> Shape:
        width, height, _ = self.size
        safe = height * SAFE_SHARE
        shape = self.shape_at(tick)
        return reshaped(shape, -safe / 2, half_y=(height - safe) / 2, radius=width / 2 + PRICKLE_METRES)

    def problem(self) -> BrokenRule | None:
        if self.size[1] < SHORTEST:
            return BrokenRule(
                "size", "low_critter", "a critter must be 0.5 m tall or more, or it would be a step"
            )
        return super().problem()

    def underfoot(self, body: Body, physics: Physics) -> Body:
        return bounced(body, physics, self.height)

    def draw(self, now: DrawState) -> list[Instance]:
        return critter_parts(self, now, self._gait)

    @cached_property
    def _gait(self) -> Gait:
        return Gait(self)
