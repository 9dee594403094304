"""A line that the hands catch and ride to its end. A jump lets go."""

from typing import Annotated

from engine.geometry import Vec3, add
from engine.scene import Instance, Mover
from engine.sound import Tone
from engine.tilted import norm
from game.pieces.line_looks import zip_handle, zip_line_parts
from game.pieces.line_piece import LinePiece
from game.pieces.piece import DrawState
from game.sim.fixture import Line
from game.sim.limits import BrokenRule, Offset, Size, Within
from game.sim.zip_lining import ZipLining

SHORTEST = 1.0


class ZipLine(LinePiece):
    """A line from `position` to the offset `end`, ridden at `speed`."""

    kind = "zipline"
    starts_mode = ZipLining.name
    sound = (Tone("triangle", 900, 820, 0.08, 0.16), Tone("noise", 1500, 3500, 0.4, 0.1, 0.04))

    size: Size = (0.5, 0.5, 0.5)
    end: Offset = (0.0, -3.0, -16.0)
    speed: Annotated[float, Within(1, 40)] = 11.0

    @property
    def far_points(self) -> tuple[Vec3, ...]:
        return (add(self.position, self.end),)

    @property
    def line_speed(self) -> float:
        return self.speed

    @property
    def rest_height(self) -> float:
        return 3.2

    def line_at(self, tick: float) -> Line:
        return self.point_at(self.position, tick), self.point_at(add(self.position, self.end), tick)

    def problem(self) -> BrokenRule | None:
        if norm(self.end) < SHORTEST:
            return BrokenRule(
                "end",
                "short_line",
                "a zip line must be 1 m long or more; give an offset from its position, such as [0, -3, -16]",
            )
        return super().problem()

    @property
    def mover(self) -> Mover | None:
        return None if self.tilts else super().mover  # the handle hangs straight down

    def draw(self, now: DrawState) -> list[Instance]:
        return zip_line_parts(self, now)

    def draw_held(self, now: DrawState) -> list[Instance]:
        return zip_handle(self, now)
