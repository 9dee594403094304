"""The sun's view of the area round the player."""

from functools import lru_cache

import moderngl
import numpy as np
from pyrr import matrix44

from engine.arrays import Floats, Mask
from engine.camera import Matrix
from engine.geometry import Vec3
from engine.scene import Scene

DEPTH_METRES = 60.0  # how far towards and away from the sun a shadow is cast
CLIP_TO_TEXTURE: Matrix = matrix44.create_from_scale([0.5] * 3) @ matrix44.create_from_translation([0.5] * 3)


@lru_cache(maxsize=8)
def _light_space(sun_direction: Vec3, metres: float) -> tuple[Matrix, Matrix]:
    """The rotation into the sun's view, and the sun's projection."""
    up = (0.0, 1.0, 0.0) if abs(sun_direction[1]) < 0.99 else (0.0, 0.0, 1.0)
    rotation = matrix44.create_look_at(np.zeros(3), np.negative(sun_direction), np.array(up))[:3, :3]
    half = metres / 2
    return rotation, matrix44.create_orthogonal_projection(
        -half, half, -half, half, -DEPTH_METRES, DEPTH_METRES
    )


class ShadowVolume:
    """A box along the sunlight. It lies mostly ahead of the focus, where the camera looks."""

    def __init__(self, scene: Scene, metres: float, texels: int) -> None:
        self.metres = metres
        self.texel_metres = metres / texels
        self._rotation, self._projection = _light_space(scene.atmosphere.sun_direction, metres)
        x, y, z = scene.focus
        ahead_x, _, ahead_z = scene.camera.axes()[2]
        self.centre = x + ahead_x * metres / 4, y, z + ahead_z * metres / 4
        self._half_size = metres / 2, metres / 2, DEPTH_METRES
        # Moving by whole texels keeps the edges of shadows from shimmering.
        self._middle = np.rint(self.centre @ self._rotation / self.texel_metres) * self.texel_metres

    def overlaps(self, centres: Floats, radius: Floats) -> Mask:
        """Which of many spheres are at least partly in the box."""
        outside = np.abs(centres @ self._rotation - self._middle) - self._half_size
        within: Mask = outside.max(axis=1) < radius
        return within

    def matrix(self, origin: Vec3) -> Matrix:
        """The matrix to the sun's clip space, from positions that are measured from `origin`."""
        view = np.identity(4)
        view[:3, :3] = self._rotation
        view[3, :3] = origin @ self._rotation - self._middle
        return view @ self._projection


def shadow_map(ctx: moderngl.Context, texels: int) -> tuple[moderngl.Texture, moderngl.Framebuffer]:
    """A depth texture, and the framebuffer through which shadow casters are drawn into it."""
    texture = ctx.depth_texture((texels, texels))
    texture.compare_func = "<="
    texture.filter = moderngl.LINEAR, moderngl.LINEAR
    texture.repeat_x = texture.repeat_y = False
    return texture, ctx.framebuffer(depth_attachment=texture)
