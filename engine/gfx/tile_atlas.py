"""Every tile in one array texture: a layer each, so they repeat and shrink without bleeding."""

from typing import get_args

import moderngl
import numpy as np

from engine.gfx.driver import is_software
from engine.tiles import Fit, Tile

SLOTS = 32
TEXELS = 128


class TileAtlas:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.texture = ctx.texture_array((TEXELS, TEXELS, SLOTS), 4)
        self.table: list[tuple[float, float]] = [(1.0, 0.0)] * SLOTS  # the shaders' `tiles`
        self._slots: dict[Tile, int] = {}
        self._mipmapped = 0
        # In software, anisotropic filtering can take seconds a frame.
        self._most_anisotropy = 1.0 if is_software(ctx) else 8.0

    def slot(self, tile: Tile) -> int:
        if tile not in self._slots:
            self._paint(tile, len(self._slots))
        return self._slots[tile]

    def use(self, unit: int, fine: bool) -> None:
        if self._mipmapped != len(self._slots):
            self._mipmapped = len(self._slots)
            self.texture.build_mipmaps()
        # Blending two mipmap levels takes a second look-up, which a software renderer feels.
        between = moderngl.LINEAR_MIPMAP_LINEAR if fine else moderngl.LINEAR_MIPMAP_NEAREST
        self.texture.filter = between, moderngl.LINEAR
        self.texture.anisotropy = self._most_anisotropy if fine else 1.0
        self.texture.use(unit)

    def _paint(self, tile: Tile, slot: int) -> None:
        steps = (np.arange(TEXELS) + 0.5) / TEXELS
        shade, accent = tile.paint(*np.meshgrid(steps, steps))
        texels = np.ones((TEXELS, TEXELS, 4))
        texels[..., 0], texels[..., 1] = shade / 2 + 0.5, accent
        data = np.rint(texels.clip(0, 1) * 255).astype(np.uint8).tobytes()
        self.texture.write(data, (0, 0, slot, TEXELS, TEXELS, 1))
        self.table = self.table.copy()  # a program uploads a uniform only if it differs from the one it kept
        self.table[slot] = tile.metres, get_args(Fit).index(tile.fit)
        self._slots[tile] = slot
