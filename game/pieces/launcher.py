"""A pad that throws the player along an arc, to land on its target."""

from functools import cached_property
from math import hypot
from typing import Annotated

from engine.geometry import Bounds, Vec3, add, bounds_of, grown
from engine.scene import Instance, Mover
from engine.sound import Tone
from game.palette import Color
from game.pieces.launcher_look import launcher_parts, throw_marks
from game.pieces.piece import Block, DrawState
from game.sim.limits import Size, Within
from game.sim.thrown import Thrown


class Launcher(Block):
    """Throws whoever stands on it to the offset `target`, rising `height` above the higher end."""

    kind = "launcher"
    starts_mode = Thrown.name
    reacts = True
    fills_shape = False  # or a symbol would cover its arrow
    sound = (Tone("square", 150, 60, 0.1, 0.2), Tone("noise", 500, 4200, 0.4, 0.18, 0.02))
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

    @cached_property
    def seen_bounds(self) -> Bounds:
        if self.movement:
            reach = hypot(*self.target)
            return grown(self.bounds, reach, reach, reach + self.height)
        box = bounds_of(self.bounds[:3], self.bounds[3:], self.target_at(0))
        return grown(box, 0.0, 0.0, self.height)

    @property
    def mover(self) -> Mover | None:
        return None if self.tilts else super().mover  # the arc stays upright

    def draw(self, now: DrawState) -> list[Instance]:
        return [*launcher_parts(self, now), *throw_marks(self, now.tick)]
