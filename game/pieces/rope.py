"""A rope to swing on. Steering pumps it, and a jump lets go with the swing's speed."""

from engine.scene import Instance
from engine.sound import Tone
from game.pieces.line_looks import rope_parts, rope_strand
from game.pieces.line_piece import LinePiece
from game.pieces.piece import DrawState
from game.sim.fixture import Line
from game.sim.limits import BrokenRule, Size
from game.sim.swinging import Swinging

SHORTEST = 1.0
LONGEST = 100.0


class Rope(LinePiece):
    """Hangs from the top of its box to the bottom."""

    kind = "rope"
    starts_mode = Swinging.name
    sound = (Tone("triangle", 180, 240, 0.16, 0.2), Tone("noise", 900, 500, 0.12, 0.1))

    size: Size = (0.3, 6.0, 0.3)

    @property
    def rest_height(self) -> float:
        return self.size[1] / 2 + 2.5

    def line_at(self, tick: float) -> Line:
        frame = self.frame(tick)
        half = self.size[1] / 2
        return frame.point((0.0, half, 0.0)), frame.point((0.0, -half, 0.0))

    def problem(self) -> BrokenRule | None:
        if not SHORTEST <= self.size[1] <= LONGEST:
            return BrokenRule(
                "size", "rope_length", "a rope is from 1 to 100 m long; its length is the second number"
            )
        return super().problem()

    def draw(self, now: DrawState) -> list[Instance]:
        return rope_parts(self, now)

    def draw_held(self, now: DrawState) -> list[Instance]:
        return rope_strand(self, now)
