"""What a zip line and a rope share as pieces."""

from engine import meshes
from engine.geometry import Shape, add
from engine.scene import Instance
from game.palette import Color
from game.pieces.piece import DrawState, Piece


class LinePiece(Piece):
    """A line that the hands catch. It is too thin to hide the player, and its first part is its anchor."""

    reacts = True
    has_line = True

    color: Color = "yellow"

    def obstruction(self, tick: float) -> Shape | None:
        return None

    def signal_box(self, tick: float) -> Instance:
        """A box round its anchor, since a frame round the line would hide it."""
        anchor = self.draw(DrawState(tick))[0]
        size = add(anchor.size, (0.1, 0.1, 0.1))
        return Instance(meshes.box, anchor.position, size, anchor.color, anchor.rotation)
