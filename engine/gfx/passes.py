"""The passes that draw a scene: shadow map, solids, land, sky, backdrop, words, light, figures and glass."""

from functools import cached_property
from math import radians, tan
from typing import Any
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from engine.color import WHITE
from engine.geometry import WHOLE, Area, Vec3, less
from engine.gfx.batches import LAYER, Batches, Bundle, bundle
from engine.gfx.culling import DISSOLVES_FROM, PackedScenery, Solids, Viewpoint, choose, look
from engine.gfx.labels import Labels
from engine.gfx.programs import Program, matrix_bytes
from engine.gfx.raw_gl import RawGl
from engine.gfx.shadow_map import CLIP_TO_TEXTURE, ShadowMap, ShadowVolume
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
    Split,
)

SHADOW_UNIT = 2
SPLIT_SHADOWS = 0.7  # of the usual width, on a split screen, where each view casts them anew
LAND_FOG = 1.6  # with land, fog reaches this much further, and solids dissolve where it would have ended
# A compositor may show the desktop through a window whose alpha is less than 1.
OVER_KEEPING_ALPHA: Any = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ZERO, moderngl.ONE
NO_BLOB = BlobShadow((0.0, -1e6, 0.0), 1.0, -2e6)


def screen_band(ctx: moderngl.Context, program: Program, low: float, high: float) -> moderngl.VertexArray:
    """As wide as the picture. llvmpipe sees a rectangle in two whole triangles, but not in a strip."""
    corners = np.array([-1, low, 1, low, -1, high, -1, high, 1, low, 1, high], np.float32)
    return ctx.vertex_array(program.gl, [(ctx.buffer(corners.tobytes()), "2f", "corner")])


class ScenePasses:
    def __init__(self, ctx: moderngl.Context, quality: Quality, shortcuts: RawGl | None) -> None:
        self._ctx = ctx
        self._shortcuts = shortcuts
        self._tiles = TileAtlas(ctx)
        self._batches = Batches(ctx, self._tiles)
        self._packed: WeakKeyDictionary[Scenery, PackedScenery] = WeakKeyDictionary()
        self._depth = Program(ctx, "depth", "depth")
        self._world = Program(ctx, "world", "world", TILE_SLOTS=MOST_SLOTS, SHADOW_ROWS=0)
        self._backdrop = Program(ctx, "backdrop", "backdrop", TILE_SLOTS=MOST_SLOTS)
        self._light = Program(ctx, "light", "light", TILE_SLOTS=MOST_SLOTS)
        self._sky = Program(ctx, "sky", "sky")
        self._sky_band = screen_band(ctx, self._sky, -0.95, 100)
        self._labels = Labels(ctx)
        self.quality = quality
        self._build(quality)

    @cached_property
    def _land_programs(self) -> dict[Layer, Program]:
        names = {Layer.DISTANT: "distant", Layer.WEATHER: "weather"}
        return {layer: Program(self._ctx, name, "distant") for layer, name in names.items()}

    def set_quality(self, quality: Quality) -> None:
        if quality._replace(most_pixels=0) != self.quality._replace(most_pixels=0):
            self._batches.forget(self._shadowed)
            self._shadowed.gl.release()
            self._shadows.release()
            self._build(quality)
        self.quality = quality

    def _build(self, quality: Quality) -> None:
        self._frames = 0
        self._shadows: ShadowMap = ShadowMap(self._ctx, quality.shadow_size)
        sizes = {
            "TILE_SLOTS": MOST_SLOTS,
            "SHADOW_SIZE": quality.shadow_size,
            "SHADOW_ROWS": quality.shadow_rows,
        }
        self._shadowed: Program = Program(self._ctx, "world", "world", **sizes)

    def draw(self, picture: Scene | Split, framebuffer: moderngl.Framebuffer, size: tuple[int, int]) -> None:
        views = picture if isinstance(picture, dict) else {WHOLE: picture}
        for number, (area, scene) in enumerate(views.items()):
            self._draw_view(scene, area, framebuffer, size, is_first=not number)
        framebuffer.viewport = (0, 0, *size)

    def _draw_view(
        self,
        scene: Scene,
        area: Area,
        framebuffer: moderngl.Framebuffer,
        whole: tuple[int, int],
        is_first: bool,
    ) -> None:
        left, top, width, height = area.pixels(whole)
        ctx = self._ctx
        batches = self._batches
        first_row = whole[1] - top - height
        metres = self.quality.shadow_metres * (1.0 if area == WHOLE else SPLIT_SHADOWS)
        volume = ShadowVolume(scene, metres, self.quality.shadow_size)
        if scene.scenery not in self._packed:
            self._packed[scene.scenery] = PackedScenery(scene.scenery, batches)
        view = Viewpoint(scene, (width, height), volume)
        origin, still, movers = self._packed[scene.scenery].choose(view, area)
        rows = np.concatenate([batches.frame_rows(scene.instances), movers])
        self._frames += 1
        seen = choose(rows, look(rows, view), origin), still, self._rehearsal() if self._frames == 2 else {}
        to_sun = volume.matrix(origin)

        # Only faces turned away from the sun cast, so a lit face cannot speckle itself.
        ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        ctx.depth_func = "<="
        ctx.cull_face = "front"
        self._shadows.framebuffer.use()
        self._shadows.framebuffer.clear()
        self._depth.set({"to_clip": matrix_bytes(to_sun)})
        batches.draw(self._depth, seen, Solids.NEAR, Solids.UNSEEN)

        uniforms = _uniforms(scene, origin, (width, height))
        uniforms.update(
            to_shadow=matrix_bytes(to_sun @ CLIP_TO_TEXTURE),
            shadow_texel=volume.texel_metres,
            first_row=first_row,
        )
        for program in (self._shadowed, self._world, self._backdrop, self._sky, self._light, self._depth):
            program.set(uniforms)
        self._tiles.use(self.quality.fine_textures)
        self._shadows.texture.use(SHADOW_UNIT)
        ctx.cull_face = "back"
        framebuffer.viewport = left, first_row, width, height
        framebuffer.use()
        if is_first:  # the views share a sky, and clearing all at once is far quicker than a part at a time
            framebuffer.clear(*scene.atmosphere.nadir, 1.0)
        batches.draw(self._shadowed, seen, Solids.NEAR)
        if self._shortcuts:  # those are most of the pixels, and most of the triangles are still to come
            self._shortcuts.start_drawing()
        batches.draw(self._world, seen, Layer.SOLID, Layer.SHADOWLESS)
        if scene.atmosphere.land is not None:
            for layer, program in self._land_programs.items():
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

    def _rehearsal(self) -> Bundle:
        """A speck for every pass. Drivers finish compiling a shader at its first use, which takes several
        frames' time: better just after the first picture is up than in the middle of a jump."""
        speck = Instance(box, (0.0, -1e6, 0.0), (1.0, 1.0, 1.0), WHITE)
        layers = set(Layer) - {Layer.DISTANT, Layer.WEATHER}  # a place's first frame has used these
        rows = self._batches.rows(speck._replace(layer=layer) for layer in layers)
        return bundle(rows, (0.0, 0.0, 0.0), rows[:, LAYER], rows[:, LAYER])


def _uniforms(scene: Scene, origin: Vec3, size: tuple[int, int]) -> dict[str, Any]:
    camera = scene.camera
    air = scene.atmosphere
    blob = scene.blob or NO_BLOB
    aspect = size[0] / size[1]
    spread = camera.spread(aspect)[1]
    (right, up, _) = camera.axes()
    (blob_x, blob_top, blob_z) = blob.position
    span = air.sky_span
    fog_end = air.fog_end
    dissolve = 1e8, 2e8
    if air.land is not None:
        fog_end = air.fog_end * LAND_FOG
        dissolve = air.fog_end * DISSOLVES_FROM, air.fog_end
    fog_slope = 1 / (fog_end**2 - air.fog_start**2)
    return {
        "to_clip": matrix_bytes(camera.matrix(aspect, origin)),
        "eye": less(camera.eye, origin),
        "camera_right": right,
        "camera_up": up,
        "backdrop_metres": air.backdrop_end,
        "rows": size[1],
        "seconds": scene.seconds,
        **UNITS,
        "shadow_map": SHADOW_UNIT,
        "horizon": air.horizon,
        "to_zenith": less(air.zenith, air.horizon),
        "to_nadir": less(air.nadir, air.horizon),
        "sky_line": (2 * spread / size[1] / span, -(spread + tan(radians(camera.pitch))) / span),
        "dissolve": dissolve,
        "mist": ((air.land or 0.0) - origin[1], GROUND_SIGHT_METRES, MIST_THINNING),
        "fog_line": (fog_slope, -(air.fog_start**2) * fog_slope),
        "sun_direction": air.sun_direction,
        "sun_color": air.sun_color,
        "sky_light": air.sky_light,
        "ground_light": air.ground_light,
        "blob_middle": less((blob_x, (blob_top + blob.lowest) / 2, blob_z), origin),
        "blob_scale": (1 / blob.radius, 2 / (blob_top - blob.lowest), 1 / blob.radius),
    }
