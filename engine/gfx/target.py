"""An offscreen picture to draw into."""

import moderngl
import numpy as np

from engine.gfx.raw_gl import RawGl
from engine.ui.sprites import Pixels


class RenderTarget:
    def __init__(
        self, ctx: moderngl.Context, size: tuple[int, int], samples: int, shortcuts: RawGl | None
    ) -> None:
        self._ctx = ctx
        self.size = size
        self.samples = samples
        samples = min(samples, ctx.max_samples)
        self.texture = ctx.texture(size, 4)
        if shortcuts and not samples:  # those are averaged only into their own format
            shortcuts.match_window(self.texture)
        self.texture.repeat_x = self.texture.repeat_y = False
        self._buffers = [ctx.depth_renderbuffer(size, samples=samples)]
        if samples:
            self._buffers.append(ctx.renderbuffer(size, samples=samples))
            self._resolved = ctx.framebuffer(self.texture)
            self.framebuffer = ctx.framebuffer(self._buffers[1], self._buffers[0])
        else:
            self.framebuffer = self._resolved = ctx.framebuffer(self.texture, self._buffers[0])

    def resolve(self) -> None:
        """Average the samples into `texture`. Multisampled pixels cannot be read or shown as they are."""
        if self._resolved is not self.framebuffer:
            self._ctx.copy_framebuffer(self._resolved, self.framebuffer)

    def read(self) -> Pixels:
        self.resolve()
        width, height = self.size
        return np.frombuffer(self._resolved.read(), np.uint8).reshape(height, width, 3)[::-1]

    def release(self) -> None:
        self.framebuffer.release()
        self._resolved.release()
        self.texture.release()
        for buffer in self._buffers:
            buffer.release()
