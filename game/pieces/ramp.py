"""A slope that can be walked up. It rises in the direction of its yaw."""

from typing import Literal

from engine import meshes
from engine.geometry import Shape
from engine.scene import Instance
from engine.sound import Sound
from engine.tilted import reshaped
from game.palette import Color
from game.pieces.patterns import chevrons, panels
from game.pieces.piece import DrawState, Piece
from game.pieces.surfaces import CLINK, Surface, surfaced_part
from game.sim.limits import BrokenRule

STEEPEST = 1.5  # any steeper, and one stride would climb more than a kerb


class Ramp(Piece):
    """A wedge that fills its size."""

    kind = "ramp"
    fills_shape = True
    plain = True

    color: Color = "orange"
    surface: Literal["chevrons", Surface] = "chevrons"

    @property
    def sound(self) -> Sound:
        return CLINK if self.surface == "glass" else ()

    def solid_at(self, tick: float, timer: int | None) -> Shape:
        shape = self.shape_at(tick)
        return reshaped(shape, wedge=True) if self.tilts else Shape(*shape[:9], wedge=True)

    def obstruction(self, tick: float) -> Shape | None:
        return None if self.surface == "glass" else self.solid_at(tick, None)

    def problem(self) -> BrokenRule | None:
        if self.size[1] > self.size[2] * STEEPEST:
            return BrokenRule(
                "size", "too_steep", f"a ramp can be at most {STEEPEST} times as high as it is long"
            )
        return super().problem()

    def draw(self, now: DrawState) -> list[Instance]:
        if self.surface == "chevrons":
            return [self.part(now, meshes.wedge, top=chevrons, side=panels, accent=self.tint(0.3))]
        return [surfaced_part(self, now, self.surface, meshes.tiled_wedge)]
