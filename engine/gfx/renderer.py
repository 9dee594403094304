"""One renderer for the window and for offscreen pictures: the scene, then the HUD over it."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import inf

import moderngl

from engine.arrays import Pixels
from engine.errors import MachineError
from engine.geometry import PixelSize
from engine.gfx.overlay import Overlay
from engine.gfx.passes import ScenePasses, screen_band
from engine.gfx.programs import Program
from engine.gfx.raw_gl import RawGl
from engine.gfx.target import RenderTarget
from engine.quality import Quality
from engine.scene import Scene, SplitScreen
from engine.ui.sprites import Photo, Quads, Sprite

PHOTO_SECONDS = 0.04  # of each frame at start-up, so that the first menu answers while its pictures come


class Renderer:
    """Draws frames. `raw_gl` is for a software driver, and changes only the speed."""

    def __init__(self, ctx: moderngl.Context, quality: Quality, raw_gl: RawGl | None = None) -> None:
        # An OpenGL object that is no longer referred to is freed by the `ctx.gc()` that ends each frame.
        ctx.gc_mode = "context_gc"
        self._ctx = ctx
        self._passes = ScenePasses(ctx, quality, raw_gl)
        self._overlay = Overlay(ctx, self._paint)
        self._copy = screen_band(ctx, Program(ctx, "copy"), -1, 1)
        # Each of these keeps its target until it is asked for another size or number of samples.
        new_target = partial(RenderTarget, ctx, raw_gl)
        self._scene_target = lru_cache(1)(new_target)
        self._capture_target = lru_cache(1)(new_target)
        self._photo_target = lru_cache(1)(new_target)
        self._photo_seconds = 0.0  # the first frame waits for none

    @property
    def unfinished(self) -> bool:
        """Whether photos are still to come, so that even a still picture needs more frames."""
        return self._photo_seconds < inf

    def set_quality(self, quality: Quality) -> None:
        self._passes.quality = quality

    def show(self, scene: Scene | SplitScreen, overlay: Sequence[Quads], size: PixelSize) -> None:
        """Draw a frame in the window, whose size the caller knows better than ModernGL does."""
        self._overlay.prepare(overlay)
        # After start-up, photos are worth waiting for, since a card that blinks looks broken.
        self._photo_seconds = inf if self._overlay.take_photos(self._photo_seconds) else PHOTO_SECONDS
        self._draw(scene, self._ctx.screen, size)

    def capture(self, scene: Scene | SplitScreen, overlay: Sequence[Quads], size: PixelSize) -> Pixels:
        """Draw a frame offscreen, and return its pixels."""
        most = self._ctx.info["GL_MAX_RENDERBUFFER_SIZE"]
        if max(size) > most:
            raise MachineError(
                f"This graphics driver draws at most {most} pixels a side. Use a smaller size."
            )
        target = self._capture_target(size)
        self._overlay.prepare(overlay)
        self._overlay.take_photos(inf)
        self._draw(scene, target.framebuffer, size)
        return target.read()

    def finish(self) -> None:
        """Wait until the driver has drawn everything."""
        self._ctx.finish()

    def _draw(self, scene: Scene | SplitScreen, out: moderngl.Framebuffer, size: PixelSize) -> None:
        quality = self._passes.quality
        scene_size = quality.scene_size(size)
        target = self._scene_target(scene_size, quality.samples)
        self._passes.draw(scene, target)
        target.resolve()
        out.viewport = (0, 0, *size)
        out.use()
        self._ctx.enable_only(moderngl.NOTHING)
        smoothing = moderngl.NEAREST if scene_size == size else moderngl.LINEAR
        target.texture.filter = smoothing, smoothing
        target.texture.use(0)
        self._copy.render()
        self._overlay.draw(size)
        self._ctx.gc()

    def _paint(self, sprite: Sprite) -> Pixels:
        if not isinstance(sprite, Photo):
            return sprite.paint()
        # Twice the size, then halved: smooth edges at any quality.
        target = self._photo_target((sprite.width * 2, sprite.height * 2))
        self._passes.draw(sprite.scene(), target)
        return sprite.from_render(target.read())
