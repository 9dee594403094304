"""An offscreen picture to draw into."""

import moderngl
import numpy as np

from engine.arrays import Pixels
from engine.geometry import PixelSize
from engine.gfx.raw_gl import RawGl


class RenderTarget:
    """A framebuffer with depth, and the texture in which its picture ends up."""

    def __init__(
        self, ctx: moderngl.Context, raw_gl: RawGl | None, size: PixelSize, samples: int = 0
    ) -> None:
        self._ctx = ctx
        self.size = size
        samples = min(samples, ctx.max_samples)
        self.texture = ctx.texture(size, 4)
        if raw_gl and not samples:  # samples can be averaged only into their own format
            raw_gl.make_bgra(self.texture)
        self.texture.repeat_x = self.texture.repeat_y = False
        color = ctx.renderbuffer(size, samples=samples) if samples else self.texture
        self.framebuffer = ctx.framebuffer(color, ctx.depth_renderbuffer(size, samples=samples))
        self._resolved = ctx.framebuffer(self.texture) if samples else self.framebuffer

    def resolve(self) -> None:
        """Average the samples into `texture`. Multisampled pixels cannot be read or shown as they are."""
        if self._resolved is not self.framebuffer:
            self._ctx.copy_framebuffer(self._resolved, self.framebuffer)

    def read(self) -> Pixels:
        """The picture as RGB, top row first. A multisampled one must be resolved first."""
        width, height = self.size
        return np.frombuffer(self._resolved.read(), np.uint8).reshape(height, width, 3)[::-1]
