"""A block to stand on, or only to look at."""

from typing import Literal

from engine.color import WHITE
from engine.geometry import Shape
from engine.scene import Instance
from engine.sound import Sound, Tone
from engine.tiles import plain
from game.pieces.patterns import chequers, panels
from game.pieces.piece import DrawState, Piece
from game.pieces.surfaces import ACCENT_COLORS, ACCENT_TINTS, SURFACE_TILES, planks, staves, studs

CLINK = (Tone("sine", 1980, 1975, 0.16, 0.12), Tone("sine", 2970, 2960, 0.1, 0.07))


class Platform(Piece):
    """A box or a disc, whose `surface` chooses its tiles."""

    kind = "platform"
    plain = True

    surface: Literal[
        "studs", "grass", "chequers", "smooth", "glass", "planks", "bricks",
        "stone", "hay", "sand", "snow", "metal", "basalt",
    ] = "studs"  # fmt: skip
    shape: Literal["box", "round"] = "box"
    solid: bool = True

    @property
    def is_round(self) -> bool:
        return self.shape == "round"

    @property
    def sound(self) -> Sound:
        return CLINK if self.surface == "glass" else ()

    def solid_at(self, tick: float, timer: int | None) -> Shape | None:
        return self.shape_at(tick) if self.solid else None

    def obstruction(self, tick: float) -> Shape | None:
        return None if self.surface == "glass" else self.shape_at(tick)

    def draw(self, now: DrawState) -> list[Instance]:
        top, side = SURFACE_TILES[self.surface]
        accent = ACCENT_COLORS.get(self.surface, WHITE)
        if self.surface in ACCENT_TINTS:
            accent = self.tint(ACCENT_TINTS[self.surface])
        if self.tilts and top is chequers:
            side = chequers
        if self.tilts and self.is_round and side in (panels, planks):
            side = staves
            accent = self.tint(0.3)
        block = self.part(now, top=top, side=side, accent=accent)
        if self.surface == "glass":
            block = block._replace(color=self.tint(0.3), glow=0.4, bevel=3.0).faded(0.5)
        if not self.solid:  # with no studs and no bright edge it reads as scenery
            block = block._replace(
                top=plain if top is studs else top, side=plain if side is panels else side, bevel=0.0
            )
        return [block]
