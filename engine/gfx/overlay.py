"""Draws the HUD's quads in one call, from an atlas that sprites are painted into as they are needed."""

from collections.abc import Callable, Sequence
from struct import Struct
from time import perf_counter

import moderngl
import numpy as np

from engine.arrays import Pixels
from engine.geometry import PixelSize
from engine.gfx.programs import Program
from engine.ui.sprites import Photo, Quads, Sprite

FIRST_ATLAS_TEXELS = 1024
VERTEX = Struct("12f")  # a quad's six are all alike, and the shader sends each to its corner


class AtlasFullError(Exception):
    """The atlas has no room for another sprite."""


class Overlay:
    """The quads that are drawn over a scene, and the atlas of their sprites."""

    def __init__(self, ctx: moderngl.Context, paint: Callable[[Sprite], Pixels]) -> None:
        self._ctx = ctx
        self._paint = paint
        self._program = Program(ctx, "overlay")
        self._buffer = ctx.buffer(reserve=4, dynamic=True)
        self._array = ctx.vertex_array(
            self._program.gl, [(self._buffer, "4f 4f 4f", "rect", "source", "color")]
        )
        self._reset(FIRST_ATLAS_TEXELS)

    def _reset(self, texels: int) -> None:
        """Start again with an empty atlas of this many texels a side."""
        self._atlas = self._ctx.texture((texels, texels), 4)
        self._atlas.filter = moderngl.NEAREST, moderngl.NEAREST  # sprites are painted at their size on screen
        self._places: dict[Sprite, tuple[int, int]] = {}
        self._shelves: dict[int, tuple[int, int]] = {}  # the next free place for sprites of each height
        self._used_rows = 0
        self._blanks: list[Photo] = []  # the photos that have a place, but are yet to be taken
        # By the id of their group. Holding the group stops its id from being reused.
        self._vertices: dict[int, tuple[Quads, bytes]] = {}
        self._array.vertices = 0

    def prepare(self, groups: Sequence[Quads]) -> None:
        """Paint and upload what is new. Groups that are the same objects as last time cost nothing."""
        if [id(group) for group in groups] == list(self._vertices):
            return
        emptied = False
        while True:
            try:
                self._vertices = {id(g): self._vertices.get(id(g)) or (g, self._pack(g)) for g in groups}
                break
            except AtlasFullError:
                # If it fills up twice, this one frame needs more room than there is.
                self._reset(self._atlas.width * (2 if emptied else 1))
                emptied = True
        data = b"".join(vertices for _, vertices in self._vertices.values())
        self._array.vertices = len(data) // VERTEX.size
        if data:
            self._buffer.orphan(len(data))
            self._buffer.write(data)

    def take_photos(self, seconds: float) -> bool:
        """Spend up to this long on blank photos, each a whole scene. Returns whether all are taken."""
        if not self._blanks:
            return True
        wanted = {quad.sprite for quads, _ in self._vertices.values() for quad in quads}
        deadline = perf_counter() + seconds
        while self._blanks and perf_counter() < deadline:
            photo = self._blanks.pop(0)
            if photo in wanted:
                self._atlas.write(
                    self._paint(photo).tobytes(), (*self._places[photo], photo.width, photo.height)
                )
            else:  # its screen has closed, and its scene may have gone with it
                del self._places[photo]
        return not self._blanks

    def draw(self, size: PixelSize) -> None:
        if self._array.vertices:
            self._ctx.enable_only(moderngl.BLEND)
            self._ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
            self._program.set({"screen_size": size, "atlas_size": self._atlas.size})
            self._atlas.use(0)
            self._array.render()

    def _pack(self, quads: Quads) -> bytes:
        vertices = []
        last = None
        for rect, sprite, (u, v, wide, high), color in quads:
            if sprite is not last:  # a plate is nine quads in a row
                left, top = self._places.get(sprite) or self._add(sprite)
                last = sprite
            vertices.append(VERTEX.pack(*rect, left + u, top + v, wide, high, *color) * 6)
        return b"".join(vertices)

    def _add(self, sprite: Sprite) -> tuple[int, int]:
        """Paint a sprite into a free place in the atlas, and return that place."""
        if isinstance(sprite, Photo):
            pixels = np.zeros((sprite.height, sprite.width, 4), np.uint8)
            self._blanks.append(sprite)
        else:
            pixels = self._paint(sprite)
        height, width = pixels.shape[:2]
        shelf_height = -(-height // 8) * 8
        texels = self._atlas.width
        x, y = self._shelves.get(shelf_height, (texels, 0))
        if x + width > texels:
            x, y = 0, self._used_rows
            self._used_rows += shelf_height
            if self._used_rows > texels or width > texels:
                raise AtlasFullError
        self._shelves[shelf_height] = x + width, y
        self._atlas.write(pixels.tobytes(), (x, y, width, height))
        self._places[sprite] = x, y
        return x, y
