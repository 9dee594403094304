"""A belt that carries the player in the direction of its yaw."""

from typing import Annotated

from engine.geometry import Vec2, facing
from engine.scene import Instance
from engine.sound import Tone
from game.palette import Color, rgb
from game.pieces.patterns import chevrons
from game.pieces.piece import Block, DrawState
from game.sim.limits import Within


class Conveyor(Block):
    """A block whose surface moves at `speed` metres a second."""

    kind = "conveyor"
    sound = tuple(Tone("square", 95, 85, 0.07, 0.1, beat * 0.08) for beat in range(4))

    color: Color = "yellow"
    speed: Annotated[float, Within(0, 20)] = 3.0

    def belt(self, tick: float) -> Vec2:
        if self.simple:
            x, z = facing(self.heading(tick))
        else:
            x, _, z = self.frame(tick).vector((0.0, 0.0, -1.0))
        return x * self.speed, z * self.speed

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        rail = 0.16, height + 0.06, depth + 0.06
        return [
            self.part(now, color=rgb("#4a5372"), top=chevrons, accent=self.tint(), flow=self.speed),
            *(self.part(now, None, (side * (width / 2 - 0.06), 0, 0), rail) for side in (-1, 1)),
        ]
