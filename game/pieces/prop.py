"""Scenery that the player passes through. Each model fills the piece's size."""

from typing import Literal

from engine.geometry import Shape, scaled
from engine.meshes import Geometry, Mesh, box, cone, extrude, round_card, soft_box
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
    return extrude(
        [(-0.5, 0.0), (0.5, 0.0), (0.0, 0.5)], [(-0.2, -0.5), (0.2, -0.5), (0.2, 0.0), (-0.2, 0.0)]
    )


# The models that are a stack of parts. A part is a mesh; the height of its middle, its width and its
# height, as shares of the piece's; and a colour, or None for the piece's.
PART_MODELS: dict[str, list[tuple[Mesh, float, float, float, Color | None]]] = {
    "tree": [
        (box, -0.3, 0.2, 0.4, "brown"),
        (soft_box, 0.06, 1, 0.44, None),
        (soft_box, 0.36, 0.62, 0.28, None),
    ],
    "pine": [(box, -0.4, 0.18, 0.2, "brown"), (cone, -0.05, 1, 0.55, None), (cone, 0.27, 0.72, 0.46, None)],
    "flower": [
        (box, -0.2, 0.12, 0.6, "teal"),
        (soft_box, 0.25, 1, 0.25, None),
        (box, 0.4, 0.4, 0.15, "yellow"),
    ],
    "rock": [(soft_box, 0, 1, 1, None)],
}
# The models that are a single mesh: every Model in these files, by the name of its function.
MESH_MODELS = {
    name: model
    for name, model in (vars(creatures) | vars(plants) | vars(things)).items()
    if isinstance(model, Model)
}
# The colour that a model has if its piece gives none. The others are green.
USUAL_COLORS = {
    "rock": "gray",
    "flower": "pink",
    "cloud": "white",
    "mushroom": "red",
    "bush": "#35b24a",
    "fence": "white",
    "sheep": "white",
    "balloon": "red",
    "palm": "#2fb84f",
    "barrel": "#b9783f",
    "crab": "red",
    "coral": "pink",
    "fir": "#1f8f6a",
    "snowman": "red",
    "lamp": things.LAMPLIGHT,
    "gear": "gold",
    "penguin": "dark",
    "house": "#d9604c",
    "crystal": "purple",
    "flame": "#ff7a1a",
    "snag": "#54404a",
    "lizard": "teal",
}
# The height of the light round the models that glow, and its width, as shares of the piece's.
HALOS = {"lamp": (0.29, 3.2), "flame": (0.2, 2.8), "crystal": (0.0, 1.9)}


class DefaultColor(str):
    """Marks a colour that the file left out. It equals the plain string, so fingerprints ignore it."""


DEFAULT_COLOR = DefaultColor("green")


class Modelled(Piece):
    """A piece that shows a built-in model, in that model's usual colour unless the file gives another."""

    model: str

    @property
    def explicit_fields(self) -> tuple[str, ...]:
        return () if isinstance(self.color, DefaultColor) else ("color",)

    @property
    def paint(self) -> Color:
        """The colour that it shows: its own, or if the file gives none, its model's."""
        return (
            USUAL_COLORS.get(self.model, self.color) if isinstance(self.color, DefaultColor) else self.color
        )


class Prop(Modelled):
    """One of the built-in models, stretched to its size."""

    kind = "prop"

    size: Size = (2.0, 3.0, 2.0)
    color: Color = DEFAULT_COLOR
    model: Literal[
        "tree", "pine", "flower", "rock", "arrow", "cloud",
        "mushroom", "bush", "fence", "sheep", "balloon", "palm", "barrel", "crab", "coral",
        "fir", "snowman", "lamp", "gear", "penguin", "house", "crystal", "flame", "snag", "lizard",
    ] = "tree"  # fmt: skip

    def mat(self, tick: float) -> Shape | None:
        return self.shape_at(tick) if self.model == "arrow" else None

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        paint = self.paint
        color = rgb(paint)
        if self.model == "arrow":  # lying flat, and pointing along the yaw
            return [self.part(now, arrow, None, (width, depth, height), None, turn(pitch=-90), glow=0.35)]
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
                    (0, y * height, 0),
                    (wide * width, high * height, wide * depth),
                    rgb(own or paint),
                )
                for mesh, y, wide, high, own in PART_MODELS[self.model]
            ]
        parts = [self.part(now, MESH_MODELS[self.model], color=color)]
        if self.model in HALOS:
            rise, spread = HALOS[self.model]
            size = spread * width, spread * width, 1
            card = self.part(now, round_card, (0, rise * height, 0), size, color, top=halo)
            parts.append(card._replace(accent=color, alpha=0.7, layer=Layer.BACKDROP))
        return parts
