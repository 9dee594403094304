"""A block to stand on, or only to look at."""

from functools import cached_property
from typing import Literal

from engine.geometry import Shape
from engine.scene import Instance
from engine.sound import Sound
from engine.tiles import plain
from game.pieces.one_way_look import lid_shape, one_way_parts
from game.pieces.patterns import panels
from game.pieces.piece import DrawState, Piece
from game.pieces.surfaces import CLINK, Surface, studs, surfaced_part


class Platform(Piece):
    """A box or a disc, whose `surface` chooses its tiles."""

    kind = "platform"
    fills_shape = True
    plain = True

    surface: Surface = "studs"
    shape: Literal["box", "round"] = "box"
    solid: bool = True
    one_way: bool = False

    @cached_property
    def is_one_way(self) -> bool:
        return self.one_way

    @property
    def is_round(self) -> bool:
        return self.shape == "round"

    @property
    def sound(self) -> Sound:
        return CLINK if self.surface == "glass" else ()

    def solid_at(self, tick: float, timer: int | None) -> Shape | None:
        return self.shape_at(tick) if self.solid else None

    def obstruction(self, tick: float) -> Shape | None:
        if self.surface == "glass":
            return None
        return lid_shape(self, tick) if self.one_way and self.solid else self.shape_at(tick)

    def draw(self, now: DrawState) -> list[Instance]:
        block = surfaced_part(self, now, self.surface)
        if not self.solid:  # with no studs and no bright edge it reads as scenery
            top = plain if block.top is studs else block.top
            side = plain if block.side is panels else block.side
            block = block._replace(top=top, side=side, bevel=0.0)
        elif self.one_way:
            return one_way_parts(self, now, block)
        return [block]
