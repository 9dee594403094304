"""A board with words on both sides. It is not solid."""

from engine.geometry import dot
from engine.rotation import combine, place, turn
from engine.scene import Instance, Label
from game.palette import Color, rgb
from game.pieces.piece import DrawState, Piece
from game.sim.limits import BrokenRule, Size


class Sign(Piece):
    """Shows `text`, in black or white to suit its colour."""

    kind = "sign"
    placeholders = (("text", "This way!"),)
    animated = True

    size: Size = (4.0, 1.6, 0.2)
    color: Color = "white"
    text: str = ""

    @property
    def rest_height(self) -> float:
        return self.size[1] / 2 + 1.5

    def problem(self) -> BrokenRule | None:
        if not self.text.strip():
            return BrokenRule("text", "empty", 'it is missing; add a line such as text = "This way!"')
        return super().problem()

    @property
    def _rim(self) -> float:
        return min(0.12, self.size[0] / 10, self.size[1] / 10)

    def looks_still(self, now: DrawState) -> bool:
        return True

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        rim = self._rim
        return [
            self.part(now, size=(width - 2 * rim, height - 2 * rim, depth), glow=0.7, bevel=0.0),
            self.part(now, size=(width, height, depth * 0.7), color=rgb("brown")),
        ]

    def labels(self, now: DrawState) -> list[Label]:
        width, height, depth = self.size
        centre, rotation = self.transform_at(now.tick)
        ink = rgb("black" if dot(self.tint(), (0.3, 0.59, 0.11)) > 0.55 else "white")
        size = width - 4 * self._rim, height - 3 * self._rim
        sides = rotation, combine(rotation, turn(180))
        return [Label(self.text, place(centre, side, (0, 0, depth / 2)), size, ink, side) for side in sides]
