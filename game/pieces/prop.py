"""Scenery that the player passes through. Each model fills the piece's size."""

from dataclasses import dataclass
from typing import Literal

from engine import meshes
from engine.geometry import Shape, Vec3, scaled
from engine.meshes import Geometry, Mesh
from engine.rotation import turn
from engine.scene import Instance, Layer
from game.palette import Color, rgb
from game.pieces.clouds import CLOUDS, cloud_card
from game.pieces.piece import Moment, Piece
from game.sim.limits import Size


def arrow() -> Geometry:
    """An arrow that points along +Y."""
    return meshes.extrude(
        [(-0.5, 0.0), (0.5, 0.0), (0.0, 0.5)], [(-0.2, -0.5), (0.2, -0.5), (0.2, 0.0), (-0.2, 0.0)]
    )


# The parts of each model: mesh, offset and size as shares of the piece's size, and a colour if not its own.
MODELS: dict[str, tuple[tuple[Mesh, Vec3, Vec3, Color | None], ...]] = {
    "tree": (
        (meshes.box, (0, -0.3, 0), (0.2, 0.4, 0.2), "brown"),
        (meshes.soft_box, (0, 0.06, 0), (1, 0.44, 1), None),
        (meshes.soft_box, (0, 0.36, 0), (0.62, 0.28, 0.62), None),
    ),
    "pine": (
        (meshes.box, (0, -0.4, 0), (0.18, 0.2, 0.18), "brown"),
        (meshes.cone, (0, -0.05, 0), (1, 0.55, 1), None),
        (meshes.cone, (0, 0.27, 0), (0.72, 0.46, 0.72), None),
    ),
    "flower": (
        (meshes.box, (0, -0.2, 0), (0.12, 0.6, 0.12), "teal"),
        (meshes.soft_box, (0, 0.25, 0), (1, 0.25, 1), None),
        (meshes.box, (0, 0.4, 0), (0.4, 0.15, 0.4), "yellow"),
    ),
    "rock": ((meshes.soft_box, (0, 0, 0), (1, 1, 1), None),),
}
USUAL_COLORS = {"rock": "gray", "flower": "pink", "cloud": "white"}


class Unchosen(str):
    """A default that can be told from the same value typed, yet leaves fingerprints as they were."""


GREEN = Unchosen("green")


@dataclass(frozen=True, kw_only=True)
class Prop(Piece):
    kind = "prop"

    size: Size = (2.0, 3.0, 2.0)
    color: Color = GREEN
    model: Literal["tree", "pine", "flower", "rock", "arrow", "cloud"] = "tree"

    @property
    def spelled_out(self) -> tuple[str, ...]:
        return ("color",) if self.model in USUAL_COLORS and not isinstance(self.color, Unchosen) else ()

    def mat(self, tick: float) -> Shape | None:
        return self.shape_at(tick) if self.model == "arrow" else None

    def draw(self, now: Moment) -> list[Instance]:
        width, height, depth = self.size
        color = USUAL_COLORS.get(self.model, self.color) if isinstance(self.color, Unchosen) else self.color
        if self.model == "arrow":  # lying flat, and pointing along the yaw
            return [self.part(now, arrow, None, (width, depth, height), None, turn(0, -90), glow=0.35)]
        if self.model == "cloud":
            shade = scaled(rgb(color), 0.86)
            return [
                self.part(
                    now, cloud_card, color=rgb(color), top=CLOUDS[0], accent=shade, layer=Layer.BACKDROP
                )
            ]
        return [
            self.part(
                now,
                mesh,
                (x * width, y * height, z * depth),
                (w * width, h * height, d * depth),
                rgb(own or color),
            )
            for mesh, (x, y, z), (w, h, d), own in MODELS[self.model]
        ]
