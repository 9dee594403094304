"""The passes that draw a scene: shadow map, solids, land, sky, backdrop, words, light, figures and glass."""

from collections import Counter
from functools import cache, lru_cache, partial
from math import radians, tan
from typing import Any
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from engine.color import WHITE
from engine.geometry import FULL_WINDOW, Area, PixelSize, Vec3, subtract
from engine.gfx.batches import LAYER, Batches, DrawList, make_draw_list
from engine.gfx.culling import DISSOLVES_FROM, PackedScenery, Solids, Viewpoint, cull, visibility
from engine.gfx.labels import Labels
from engine.gfx.programs import Program
from engine.gfx.raw_gl import RawGl
from engine.gfx.shadow_map import CLIP_TO_TEXTURE, ShadowVolume, shadow_map
from engine.gfx.target import RenderTarget
from engine.gfx.tile_atlas import MOST_SLOTS, UNITS, TileAtlas
from engine.meshes import box
from engine.quality import Quality
from engine.scene import (
    GROUND_SIGHT_METRES,
    MIST_THINNING,
    BlobShadow,
    Instance,
    Layer,
    Scene,
    Scenery,
    SplitScreen,
)

SHADOW_UNIT = 2
SPLIT_SHADOWS = 0.7  # of the usual width, on a split screen, where each view casts them anew
LAND_FOG = 1.6  # with land, fog reaches this much further, and solids dissolve where it would have ended
# A compositor may show the desktop through a window whose alpha is less than 1.
OVER_KEEPING_ALPHA: Any = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ZERO, moderngl.ONE
LAND_SHADERS = {Layer.DISTANT: "distant", Layer.WEATHER: "weather"}  # compiled only for a scene with land
NO_BLOB = BlobShadow((0.0, -1e6, 0.0), 1.0, -2e6)


def screen_band(ctx: moderngl.Context, program: Program, low: float, high: float) -> moderngl.VertexArray:
    """A rectangle as wide as the picture, from height `low` to `high`.

    It is two separate triangles, because llvmpipe's quick path for rectangles does not recognise a strip.
    """
    corners = np.array([-1, low, 1, low, -1, high, -1, high, 1, low, 1, high], np.float32)
    return ctx.vertex_array(program.gl, [(ctx.buffer(corners.tobytes()), "2f", "corner")])


class ScenePasses:
    """Draws scenes into a render target, and keeps the programs, meshes and tiles that they need."""

    def __init__(self, ctx: moderngl.Context, quality: Quality, raw_gl: RawGl | None) -> None:
        self._ctx = ctx
        self._raw_gl = raw_gl
        self._tiles = TileAtlas(ctx)
        self._batches = Batches(ctx, self._tiles)
        self._packed: WeakKeyDictionary[Scenery, PackedScenery] = WeakKeyDictionary()
        self._program = cache(partial(Program, ctx, TILE_SLOTS=MOST_SLOTS))
        self._depth = self._program("depth")
        self._world = self._program("world", SHADOW_ROWS=0)
        self._backdrop = self._program("backdrop")
        self._light = self._program("light")
        self._sky = self._program("sky")
        self._sky_band = screen_band(ctx, self._sky, -0.95, 100)
        self._labels = Labels(ctx)
        self._shadow_map = lru_cache(1)(shadow_map)
        self._views_drawn = Counter[Program]()  # with each quality's program
        self.quality = quality

    def draw(self, picture: Scene | SplitScreen, target: RenderTarget) -> None:
        """Draw a scene, or each scene of a split screen in its own area."""
        views = picture if isinstance(picture, dict) else {FULL_WINDOW: picture}
        for number, (area, scene) in enumerate(views.items()):
            self._draw_view(scene, area, target, is_first=not number)
        target.framebuffer.viewport = (0, 0, *target.size)

    def _draw_view(self, scene: Scene, area: Area, target: RenderTarget, is_first: bool) -> None:
        left, top, width, height = area.pixels(target.size)
        framebuffer = target.framebuffer
        ctx = self._ctx
        batches = self._batches
        quality = self.quality
        first_row = target.size[1] - top - height
        metres = quality.shadow_metres * (1.0 if area == FULL_WINDOW else SPLIT_SHADOWS)
        volume = ShadowVolume(scene, metres, quality.shadow_size)
        if scene.scenery not in self._packed:
            self._packed[scene.scenery] = PackedScenery(scene.scenery, batches)
        view = Viewpoint(scene, (width, height), volume)
        origin, still, movers = self._packed[scene.scenery].visible(view, area)
        rows = np.concatenate([batches.frame_rows(scene.instances), movers])
        shadowed = self._program("world", SHADOW_SIZE=quality.shadow_size, SHADOW_ROWS=quality.shadow_rows)
        self._views_drawn[shadowed] += 1
        warm_up = self._warm_up_list() if self._views_drawn[shadowed] == 2 else {}
        seen = cull(rows, visibility(rows, view), origin), still, warm_up
        to_sun = volume.matrix(origin)

        # Only faces turned away from the sun cast, so a lit face cannot speckle itself.
        ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        ctx.depth_func = "<="
        ctx.cull_face = "front"
        shadow_texture, shadow_buffer = self._shadow_map(ctx, quality.shadow_size)
        shadow_buffer.use()
        shadow_buffer.clear()
        self._depth.set({"to_clip": to_sun.ravel().tolist()})
        batches.draw(self._depth, seen, Solids.NEAR, Solids.UNSEEN)

        uniforms = _uniforms(scene, origin, (width, height))
        uniforms.update(
            to_shadow=(to_sun @ CLIP_TO_TEXTURE).ravel().tolist(),
            shadow_texel=volume.texel_metres,
            first_row=first_row,
        )
        for program in (shadowed, self._world, self._backdrop, self._sky, self._light, self._depth):
            program.set(uniforms)
        self._tiles.use(quality.fine_textures)
        shadow_texture.use(SHADOW_UNIT)
        ctx.cull_face = "back"
        framebuffer.viewport = left, first_row, width, height
        framebuffer.use()
        if is_first:  # the views share a sky, and clearing all at once is far quicker than a part at a time
            framebuffer.clear(*scene.atmosphere.nadir, 1.0)
        batches.draw(shadowed, seen, Solids.NEAR)
        if self._raw_gl:  # those are most of the pixels, and most of the triangles are still to come
            self._raw_gl.flush()
        batches.draw(self._world, seen, Layer.SOLID, Layer.SHADOWLESS)
        if scene.atmosphere.land is not None:
            for layer, shader in LAND_SHADERS.items():
                program = self._program(shader, "distant")
                program.set(uniforms)
                batches.draw(program, seen, layer)

        framebuffer.depth_mask = False
        self._sky_band.render()
        ctx.enable(moderngl.BLEND)
        ctx.blend_func = OVER_KEEPING_ALPHA
        framebuffer.depth_mask = True
        batches.draw(self._world, seen, Solids.DISSOLVING)
        framebuffer.depth_mask = False
        batches.draw(self._backdrop, seen, Layer.BACKDROP)
        self._labels.program.set(uniforms if scene.labels else {})
        for label in scene.labels:
            self._labels.draw(label, origin)
        batches.draw(self._light, seen, Layer.LIGHT)

        # Finding the nearest surface first makes a see-through figure one shape, not a heap of parts.
        framebuffer.depth_mask = True
        for layer in (Layer.FIGURE, Layer.GLASS):
            batches.draw(self._depth, seen, layer)
            batches.draw(self._world, seen, layer)

    def _warm_up_list(self) -> DrawList:
        """An unseen box in every layer, so that every shader is used.

        Drivers finish compiling a shader at its first use, which takes several frames' time. That is better
        spent just after the first picture is up than in the middle of a jump.
        """
        speck = Instance(box, (0.0, -1e6, 0.0), (1.0, 1.0, 1.0), WHITE)
        layers = set(Layer) - LAND_SHADERS.keys()  # a place's first frame has used these
        rows = self._batches.rows(speck._replace(layer=layer) for layer in layers)
        return make_draw_list(rows, (0.0, 0.0, 0.0), rows[:, LAYER], rows[:, LAYER])


def _uniforms(scene: Scene, origin: Vec3, size: PixelSize) -> dict[str, Any]:
    """The shaders' uniforms for one view, with positions measured from `origin`."""
    camera = scene.camera
    atmosphere = scene.atmosphere
    blob = scene.blob or NO_BLOB
    aspect = size[0] / size[1]
    spread = camera.spread(aspect)[1]
    right, up, _ = camera.axes()
    blob_x, blob_top, blob_z = blob.position
    span = atmosphere.sky_span
    fog_end = atmosphere.fog_end
    dissolve = 1e8, 2e8
    if atmosphere.land is not None:
        fog_end = atmosphere.fog_end * LAND_FOG
        dissolve = atmosphere.fog_end * DISSOLVES_FROM, atmosphere.fog_end
    fog_slope = 1 / (fog_end**2 - atmosphere.fog_start**2)
    return {
        "to_clip": camera.matrix(aspect, origin).ravel().tolist(),
        "eye": subtract(camera.eye, origin),
        "camera_right": right,
        "camera_up": up,
        "backdrop_metres": atmosphere.backdrop_end,
        "rows": size[1],
        "seconds": scene.seconds,
        **UNITS,
        "shadow_map": SHADOW_UNIT,
        "horizon": atmosphere.horizon,
        "to_zenith": subtract(atmosphere.zenith, atmosphere.horizon),
        "to_nadir": subtract(atmosphere.nadir, atmosphere.horizon),
        "sky_line": (2 * spread / size[1] / span, -(spread + tan(radians(camera.pitch))) / span),
        "dissolve": dissolve,
        "mist": ((atmosphere.land or 0.0) - origin[1], GROUND_SIGHT_METRES, MIST_THINNING),
        "fog_line": (fog_slope, -(atmosphere.fog_start**2) * fog_slope),
        "sun_direction": atmosphere.sun_direction,
        "sun_color": atmosphere.sun_color,
        "sky_light": atmosphere.sky_light,
        "ground_light": atmosphere.ground_light,
        "blob_middle": subtract((blob_x, (blob_top + blob.lowest) / 2, blob_z), origin),
        "blob_scale": (1 / blob.radius, 2 / (blob_top - blob.lowest), 1 / blob.radius),
    }
