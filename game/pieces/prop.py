"""Scenery that the player passes through. Each model fills the piece's size."""

from typing import Literal

from engine import meshes
from engine.geometry import Shape, Vec3, scaled
from engine.meshes import Geometry, Mesh
from engine.model import Model
from engine.rotation import turn
from engine.scene import Instance, Layer
from game.palette import Color, rgb
from game.pieces import creatures, plants, things
from game.pieces.clouds import CLOUDS, cloud_card
from game.pieces.patterns import halo
from game.pieces.piece import DrawState, Piece
from game.sim.limits import Size


def arrow() -> Geometry:
    """An arrow that points along +Y."""
    return meshes.extrude(
        [(-0.5, 0.0), (0.5, 0.0), (0.0, 0.5)], [(-0.2, -0.5), (0.2, -0.5), (0.2, 0.0), (-0.2, 0.0)]
    )


# The models of several parts. A part is a mesh, an offset and a size as shares of the piece's size, and a
# colour, or None for the piece's.
PART_MODELS: dict[str, tuple[tuple[Mesh, Vec3, Vec3, Color | None], ...]] = {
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
# The models that are a single mesh, each with its usual colour.
MESH_MODELS: dict[str, tuple[Model, Color]] = {
    "mushroom": (plants.mushroom, "red"),
    "bush": (plants.bush, "#35b24a"),
    "fence": (things.fence, "white"),
    "sheep": (creatures.sheep, "white"),
    "balloon": (things.balloon, "red"),
    "palm": (plants.palm, "#2fb84f"),
    "barrel": (things.barrel, "#b9783f"),
    "crab": (creatures.crab, "red"),
    "coral": (plants.coral, "pink"),
    "fir": (plants.fir, "#1f8f6a"),
    "snowman": (creatures.snowman, "red"),
    "lamp": (things.lamp, things.LAMPLIGHT),
    "gear": (things.gear, "gold"),
    "penguin": (creatures.penguin, "dark"),
    "house": (things.house, "#d9604c"),
    "crystal": (plants.crystal, "purple"),
    "flame": (things.flame, "#ff7a1a"),
    "snag": (plants.snag, "#54404a"),
    "lizard": (creatures.lizard, "teal"),
}
USUAL_COLORS = {"rock": "gray", "flower": "pink", "cloud": "white"} | {
    name: color for name, (_, color) in MESH_MODELS.items()
}
# The height of the light round the models that glow, and its width, as shares of the piece's.
HALOS = {"lamp": (0.29, 3.2), "flame": (0.2, 2.8), "crystal": (0.0, 1.9)}


class DefaultColor(str):
    """Marks a colour that the file left out. It equals the plain string, so fingerprints ignore it."""


DEFAULT_COLOR = DefaultColor("green")


class Prop(Piece):
    """One of the built-in models, stretched to its size."""

    kind = "prop"

    size: Size = (2.0, 3.0, 2.0)
    color: Color = DEFAULT_COLOR
    model: Literal[
        "tree", "pine", "flower", "rock", "arrow", "cloud",
        "mushroom", "bush", "fence", "sheep", "balloon", "palm", "barrel", "crab", "coral",
        "fir", "snowman", "lamp", "gear", "penguin", "house", "crystal", "flame", "snag", "lizard",
    ] = "tree"  # fmt: skip

    @property
    def explicit_fields(self) -> tuple[str, ...]:
        return ("color",) if self.model in USUAL_COLORS and not isinstance(self.color, DefaultColor) else ()

    def mat(self, tick: float) -> Shape | None:
        return self.shape_at(tick) if self.model == "arrow" else None

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        is_default = isinstance(self.color, DefaultColor)
        color = rgb(USUAL_COLORS.get(self.model, self.color) if is_default else self.color)
        if self.model == "arrow":  # lying flat, and pointing along the yaw
            return [self.part(now, arrow, None, (width, depth, height), None, turn(0, -90), glow=0.35)]
        if self.model == "cloud":
            shade = scaled(color, 0.86)
            return [
                self.part(now, cloud_card, color=color, top=CLOUDS[0], accent=shade, layer=Layer.BACKDROP)
            ]
        if self.model in PART_MODELS:
            return [
                self.part(
                    now,
                    mesh,
                    (x * width, y * height, z * depth),
                    (w * width, h * height, d * depth),
                    rgb(own) if own else color,
                )
                for mesh, (x, y, z), (w, h, d), own in PART_MODELS[self.model]
            ]
        parts = [self.part(now, MESH_MODELS[self.model][0], color=color)]
        if self.model in HALOS:
            rise, spread = HALOS[self.model]
            size = spread * width, spread * width, 1
            card = self.part(now, meshes.round_card, (0, rise * height, 0), size, color, top=halo)
            parts.append(card._replace(accent=color, alpha=0.7, layer=Layer.BACKDROP))
        return parts
