"""Words in the world. Each text is painted once into a texture of its own, and kept sharp by the shader."""

from math import ceil, sqrt

import moderngl
import numpy as np
from numpy.typing import NDArray

from engine.geometry import Vec3, less
from engine.gfx.programs import Program
from engine.host.fonts import coverage, measure
from engine.rotation import place
from engine.scene import Label
from engine.ui.wrap import wrap

LABEL_UNIT = 3
MOST_KEPT = 96
LETTER_TEXELS = 72
MOST_TEXELS = 1024  # a side
MARGIN_TEXELS = 6


def painted(text: str, aspect: float) -> NDArray[np.uint8]:
    """Centred lines, broken so that the letters are as large as a space of this shape allows."""
    paragraphs = text.strip().split("\n")
    width, height = measure(" ".join(paragraphs), "heading", LETTER_TEXELS)
    longest = max((measure(word, "heading", LETTER_TEXELS)[0] for word in text.split()), default=1)
    room = max(sqrt(width * height * aspect), height)
    room = max(room, longest if longest < 2.5 * room else 0)  # a word is split only if it is very long
    choices = [
        tuple(
            line
            for each in paragraphs
            for line in wrap(each, "heading", LETTER_TEXELS, ceil(room * more), 1000)
        )
        for more in (1.0, 1.15, 1.3, 1.5, 1.8, 2.2)
    ]

    def span(lines: tuple[str, ...]) -> float:
        return max(
            len(lines) * height * aspect, *(measure(line, "heading", LETTER_TEXELS)[0] for line in lines)
        )

    lines = min(choices, key=span)
    widest = max(len(lines) * height, *(measure(line, "heading", LETTER_TEXELS)[0] for line in lines))
    pixels = int(np.clip(LETTER_TEXELS * MOST_TEXELS // widest, 8, 2 * LETTER_TEXELS))
    rows = [coverage(line or " ", "heading", pixels) for line in lines]
    wide = max(row.shape[1] for row in rows)
    centred = [
        np.pad(row, ((0, 0), ((spare := wide - row.shape[1]) // 2, spare - spare // 2))) for row in rows
    ]
    return np.pad(np.vstack(centred)[:4096, :4096], MARGIN_TEXELS)


class Labels:
    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self.program = Program(ctx, "label", "label")
        corners = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)], np.float32) / 2
        content = [(ctx.buffer(corners.tobytes()), "2f", "corner")]
        self._card = ctx.vertex_array(self.program.gl, content, mode=moderngl.TRIANGLE_STRIP)
        self._textures: dict[tuple[str, float], moderngl.Texture] = {}  # the longest unused first

    def draw(self, label: Label, origin: Vec3) -> None:
        texture = self._texture(label.text, round(min(max(label.size[0] / label.size[1], 0.05), 50), 2))
        metres = min(label.size[0] / texture.width, label.size[1] / texture.height)  # a texel
        texture.use(LABEL_UNIT)
        self.program.set(
            {
                "words": LABEL_UNIT,
                "middle": less(label.position, origin),
                "right": place((0, 0, 0), label.rotation, (texture.width * metres, 0, 0)),
                "up": place((0, 0, 0), label.rotation, (0, texture.height * metres, 0)),
                "color": (*label.color, label.alpha),
            }
        )
        self._card.render()

    def _texture(self, text: str, aspect: float) -> moderngl.Texture:
        texture = self._textures.pop((text, aspect), None)
        if texture is None:
            if len(self._textures) >= MOST_KEPT:
                self._textures.pop(next(iter(self._textures))).release()
            cover = painted(text, aspect)
            texture = self._ctx.texture((cover.shape[1], cover.shape[0]), 1, cover.tobytes())
            texture.repeat_x = texture.repeat_y = False
            texture.build_mipmaps()
        self._textures[text, aspect] = texture
        return texture
