"""A pad that throws the player along an arc, to land on its target."""

from typing import Annotated

from engine.geometry import Vec3, add
from engine.scene import Instance
from game.palette import Color
from game.pieces.piece import Block, DrawState
from game.sim.limits import Size, Within
from game.sim.thrown import Thrown


class Launcher(Block):
    """Throws whoever stands on it to the offset `target`, rising `height` above the higher end."""

    kind = "launcher"
    starts_mode = Thrown.name
    is_round = True
    timer_ticks = 30  # times the recoil

    size: Size = (2.6, 0.3, 2.6)
    color: Color = "indigo"
    target: Annotated[Vec3, Within(-300, 300)] = (0.0, 0.0, -16.0)
    height: Annotated[float, Within(0.5, 100)] = 5.0

    @property
    def throw_height(self) -> float:
        return self.height

    def target_at(self, tick: float) -> Vec3:
        return self.point_at(add(self.position, self.target), tick)

    def draw(self, now: DrawState) -> list[Instance]:
        return [self.part(now)]
