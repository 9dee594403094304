"""Draws the HUD's quads in one call, from an atlas that sprites are painted into as they are needed."""

from collections.abc import Callable, Sequence
from struct import Struct
from time import perf_counter

import moderngl
import numpy as np

from engine.gfx.programs import Program
from engine.ui.sprites import Photo, Pixels, Quads, Sprite

FIRST_ATLAS_TEXELS = 1024
VERTEX = Struct("12f")  # a quad's six are all alike, and the shader sends each to its corner


class AtlasFullError(Exception):
    pass


class Overlay:
    def __init__(self, ctx: moderngl.Context, paint: Callable[[Sprite], Pixels]) -> None:
        self._ctx = ctx
        self._paint = paint
        self._program = Program(ctx, "overlay", "overlay")
        self._buffer = ctx.buffer(reserve=4, dynamic=True)
        self._array = ctx.vertex_array(
            self._program.gl, [(self._buffer, "4f 4f 4f", "rect", "source", "color")]
        )
        self._atlas = self._new_atlas(FIRST_ATLAS_TEXELS)
        self._vertices: dict[int, tuple[Quads, bytes]] = {}  # holding a group keeps its id its own
        self._empty()

    def prepare(self, groups: Sequence[Quads]) -> None:
        """Paint and upload what is new. Groups that are the same objects as last time cost nothing."""
        if [id(group) for group in groups] == list(self._vertices):
            return
        emptied = False
        while True:
            try:
                self._vertices = {id(g): self._vertices.get(id(g)) or (g, self._build(g)) for g in groups}
                break
            except AtlasFullError:
                if emptied:  # this one frame needs more room than there is
                    texels = self._atlas.width * 2
                    self._atlas.release()
                    self._atlas = self._new_atlas(texels)
                self._empty()
                emptied = True
        data = b"".join(vertices for _, vertices in self._vertices.values())
        self._array.vertices = len(data) // VERTEX.size
        if data:
            self._buffer.orphan(len(data))
            self._buffer.write(data)

    def take_photos(self, seconds: float) -> bool:
        """Each is a whole scene, and so is left blank at first. Returns whether there was time for all."""
        if not self._blanks:
            return True
        wanted = {quad.sprite for quads, _ in self._vertices.values() for quad in quads}
        deadline = perf_counter() + seconds
        while self._blanks and perf_counter() < deadline:
            if (photo := self._blanks.pop(0)) in wanted:
                self._atlas.write(
                    self._paint(photo).tobytes(), (*self._places[photo], photo.width, photo.height)
                )
            else:  # its screen has closed, and its scene may have gone with it
                del self._places[photo]
        return not self._blanks

    def draw(self, size: tuple[int, int]) -> None:
        if self._array.vertices:
            self._ctx.enable_only(moderngl.BLEND)
            self._ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
            self._program.set({"screen_size": size, "atlas_size": self._atlas.size})
            self._atlas.use(0)
            self._array.render()

    def _new_atlas(self, texels: int) -> moderngl.Texture:
        atlas = self._ctx.texture((texels, texels), 4)
        atlas.filter = moderngl.NEAREST, moderngl.NEAREST  # sprites are painted at their size on screen
        return atlas

    def _empty(self) -> None:
        self._places: dict[Sprite, tuple[int, int]] = {}
        self._vertices = {}
        self._blanks: list[Photo] = []
        self._shelves: dict[int, tuple[int, int]] = {}  # the next free place for sprites of each height
        self._used_rows = 0
        self._array.vertices = 0

    def _build(self, quads: Quads) -> bytes:
        vertices = []
        last = None
        for rect, sprite, (u, v, wide, high), color in quads:
            if sprite is not last:  # a plate is nine quads in a row
                (left, top) = self._places.get(sprite) or self._add(sprite)
                last = sprite
            vertices.append(VERTEX.pack(*rect, left + u, top + v, wide, high, *color) * 6)
        return b"".join(vertices)

    def _add(self, sprite: Sprite) -> tuple[int, int]:
        if isinstance(sprite, Photo):
            pixels = np.zeros((sprite.height, sprite.width, 4), np.uint8)
            self._blanks.append(sprite)
        else:
            pixels = self._paint(sprite)
        height, width = pixels.shape[:2]
        course_files = -(-height // 8) * 8
        texels = self._atlas.width
        x, y = self._shelves.get(course_files, (texels, 0))
        if x + width > texels:
            x, y = 0, self._used_rows
            self._used_rows += course_files
            if self._used_rows > texels or width > texels:
                raise AtlasFullError
        self._shelves[course_files] = x + width, y
        self._atlas.write(pixels.tobytes(), (x, y, width, height))
        self._places[sprite] = x, y
        return x, y
