"""Words in the world. Each text is painted once into a texture of its own, and kept sharp by the shader."""

from functools import lru_cache
from math import ceil, sqrt

import moderngl
import numpy as np

from engine.arrays import Pixels
from engine.geometry import Vec3, clamp, subtract
from engine.gfx.programs import Program
from engine.host.fonts import coverage, measure
from engine.rotation import place
from engine.scene import Label
from engine.tilted import ZERO
from engine.ui.wrap import wrap

LABEL_UNIT = 3
MOST_LABEL_TEXTURES = 96
LETTER_TEXELS = 72
MOST_TEXELS = 1024  # a side
MARGIN_TEXELS = 6


def _widest(lines: list[str]) -> int:
    return max((measure(line, "heading", LETTER_TEXELS)[0] for line in lines), default=1)


def paint_label(text: str, aspect: float) -> Pixels:
    """The text as centred lines, broken so that the letters are as large as a space of this shape allows."""
    paragraphs = text.strip().split("\n")
    width, height = measure(" ".join(paragraphs), "heading", LETTER_TEXELS)
    longest_word = _widest(text.split())
    room = max(sqrt(width * height * aspect), height)
    if room < longest_word < 2.5 * room:  # a word is split only if it is very long
        room = longest_word
    choices = [
        [
            line
            for each in paragraphs
            for line in wrap(each, "heading", LETTER_TEXELS, ceil(room * more), 1000)
        ]
        for more in (1.0, 1.15, 1.3, 1.5, 1.8, 2.2)
    ]
    lines = min(choices, key=lambda lines: max(len(lines) * height * aspect, _widest(lines)))
    longer_side = max(len(lines) * height, _widest(lines))
    pixels = int(clamp(LETTER_TEXELS * MOST_TEXELS // longer_side, 8, 2 * LETTER_TEXELS))
    rows = [coverage(line or " ", "heading", pixels) for line in lines]
    wide = max(row.shape[1] for row in rows)
    centred = []
    for row in rows:
        spare = wide - row.shape[1]
        centred.append(np.pad(row, ((0, 0), (spare // 2, spare - spare // 2))))
    return np.pad(np.vstack(centred)[:4096, :4096], MARGIN_TEXELS)


class Labels:
    """Draws a scene's labels, and keeps the textures of those most recently drawn."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self.program = Program(ctx, "label")
        corners = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)], np.float32) / 2
        content = [(ctx.buffer(corners.tobytes()), "2f", "corner")]
        self._card = ctx.vertex_array(self.program.gl, content, mode=moderngl.TRIANGLE_STRIP)
        self._texture = lru_cache(MOST_LABEL_TEXTURES)(self._new_texture)

    def draw(self, label: Label, origin: Vec3) -> None:
        width, height = label.size
        texture = self._texture(label.text, round(clamp(width / height, 0.05, 50), 2))
        metres = min(width / texture.width, height / texture.height)  # the size of a texel
        texture.use(LABEL_UNIT)
        self.program.set(
            {
                "words": LABEL_UNIT,
                "middle": subtract(label.position, origin),
                "right": place(ZERO, label.rotation, (texture.width * metres, 0, 0)),
                "up": place(ZERO, label.rotation, (0, texture.height * metres, 0)),
                "color": (*label.color, label.alpha),
            }
        )
        self._card.render()

    def _new_texture(self, text: str, aspect: float) -> moderngl.Texture:
        cover = paint_label(text, aspect)
        texture = self._ctx.texture((cover.shape[1], cover.shape[0]), 1, cover.tobytes())
        texture.repeat_x = texture.repeat_y = False
        texture.build_mipmaps()
        return texture
