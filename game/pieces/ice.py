"""A block with little grip."""

from engine.scene import Instance
from engine.sound import Tone
from engine.tiles import Grid, Painting, tile, zigzag
from game.palette import Color
from game.pieces.patterns import lines
from game.pieces.piece import Block, DrawState


@tile(3.0)
def glints(u: Grid, v: Grid) -> Painting:
    slant = u - v
    streaks = lines(slant, 0.06, 0.01) + lines(slant - 0.13, 0.015, 0.01)
    return 0.12 * (zigzag(slant) - 0.3), 0.6 * streaks + 0.35 * lines(slant - 0.55, 0.025, 0.01)


class Ice(Block):
    """A block on which the player speeds up and slows down slowly."""

    kind = "ice"
    sound = (Tone("sine", 2350, 2300, 0.22, 0.1), Tone("sine", 3520, 3450, 0.3, 0.07, 0.05))
    grip = 0.11

    color: Color = "#a5ecff"

    def draw(self, now: DrawState) -> list[Instance]:
        return [self.part(now, top=glints, side=glints, glow=0.2)]
