"""Every tile in one array texture: a layer each, so they repeat and shrink without bleeding."""

from typing import get_args

import moderngl
import numpy as np

from engine.errors import MachineError
from engine.gfx.driver import is_software
from engine.tiles import Fit, Tile

FIRST_SLOTS = 32  # it doubles whenever it is full
MOST_SLOTS = 1024
TEXELS = 128
# The shaders' names for the atlas, and their units: with mipmaps, with none, and with no filtering at all.
# Each is quicker in software than the one before.
UNITS = {"atlas": 4, "smooth_atlas": 5, "raw_atlas": 6}


class TileAtlas:
    """The tiles that have been painted so far."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._texture = ctx.texture_array((TEXELS, TEXELS, FIRST_SLOTS), 4)
        self._painted = self._mipmapped = 0
        # In software, anisotropic filtering can take seconds a frame.
        self._most_anisotropy = 1.0 if is_software(ctx) else 8.0
        self._smooth = ctx.sampler(filter=(moderngl.LINEAR, moderngl.LINEAR))
        self._raw = ctx.sampler(repeat_x=False, repeat_y=False, filter=(moderngl.NEAREST, moderngl.NEAREST))

    def add(self, tile: Tile) -> int:
        """Paint a tile. Returns its slot, fit and size in centimetres, as one number for the shaders."""
        slot = self._painted
        if slot == self._texture.layers:
            self._grow()
        self._paint(tile, slot)
        self._painted += 1
        return slot + MOST_SLOTS * (get_args(Fit).index(tile.fit) + 4 * round(tile.metres * 100))

    def use(self, fine: bool) -> None:
        """Bind the atlas for drawing. `fine` is `Quality.fine_textures`."""
        if self._mipmapped != self._painted:
            self._mipmapped = self._painted
            self._texture.build_mipmaps()
        # Blending two mipmap levels takes a second look-up, which a software renderer feels.
        between = moderngl.LINEAR_MIPMAP_LINEAR if fine else moderngl.LINEAR_MIPMAP_NEAREST
        self._texture.filter = between, moderngl.LINEAR
        self._texture.anisotropy = self._most_anisotropy if fine else 1.0
        for unit in UNITS.values():
            self._texture.use(unit)
        self._smooth.use(UNITS["smooth_atlas"])
        self._raw.use(UNITS["raw_atlas"])

    def _grow(self) -> None:
        old = self._texture
        if old.layers * 2 > min(MOST_SLOTS, self._ctx.info["GL_MAX_ARRAY_TEXTURE_LAYERS"]):
            raise MachineError(f"This graphics driver holds at most {old.layers} different tiles.")
        self._texture = self._ctx.texture_array((TEXELS, TEXELS, old.layers * 2), 4)
        self._texture.write(old.read(), (0, 0, 0, TEXELS, TEXELS, old.layers))

    def _paint(self, tile: Tile, slot: int) -> None:
        steps = (np.arange(TEXELS) + 0.5) / TEXELS
        shade, accent = tile.paint(*np.meshgrid(steps, steps))
        texels = np.full((TEXELS, TEXELS, 4), 255, np.uint8)
        for channel, values in enumerate((shade / 2 + 0.5, accent)):
            texels[..., channel] = np.rint(np.clip(values, 0, 1) * 255)
        self._texture.write(texels.tobytes(), (0, 0, slot, TEXELS, TEXELS, 1))
