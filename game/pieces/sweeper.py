"""A lethal bar that turns on a post. Its size is the bar's, and its length runs along x."""

from functools import partial
from typing import Annotated

from engine import meshes
from engine.geometry import Shape, Vec3
from engine.scene import Instance
from engine.tilted import reshaped
from game.palette import rgb
from game.pieces.hazard import Lethal, soft_square
from game.pieces.patterns import stripes
from game.pieces.piece import LIGHT_LIFT_METRES, DrawState
from game.sim.limits import Size, Spin, Within

POST_RADIUS = 0.36
CAP_METRES = 0.2  # how far the post stands above the bar


class Sweeper(Lethal):
    """A spinning bar that kills, on a solid post that does not."""

    kind = "sweeper"

    size: Size = (7.0, 0.4, 0.4)
    spin: Spin = 90.0
    post: Annotated[float, Within(0, 100)] = 0.6  # how far the post reaches below the bar's centre

    @property
    def rest_height(self) -> float:
        return max(self.post, self.size[1] / 2)

    def solid_at(self, tick: float, timer: int | None) -> Shape:
        rise, half = self._post
        if self.tilts:
            return reshaped(
                self.shape_at(tick), rise, half_x=0.0, half_y=half, half_z=0.0, radius=POST_RADIUS
            )
        x, y, z = self.centre(tick)
        return Shape(x, y + rise, z, 0.0, half, 0.0, radius=POST_RADIUS)

    @property
    def _post(self) -> tuple[float, float]:
        """The height of the post's middle above the bar's, and half the post's length."""
        above = self.size[1] / 2 + CAP_METRES
        return (above - self.post) / 2, (above + self.post) / 2

    @property
    def margins(self) -> Vec3:
        return POST_RADIUS, self.post, CAP_METRES

    def draw(self, now: DrawState) -> list[Instance]:
        rise, half = self._post
        size = POST_RADIUS * 2, half * 2, POST_RADIUS * 2
        length, height, depth = self.size
        light = partial(self.flat_light, now, soft_square, mesh=meshes.card)
        floor = height / 2 - self.post
        # A bright line round its top marks it for those to whom red is as dull as the ground.
        rim_middle = 0.0, height / 2 - 0.031, 0.0  # under its top, and over its glow
        rim_size = length + 0.1, 0.05, depth + 0.1
        return [
            self.part(
                now, color=self.tint(0.06), top=stripes, side=stripes, accent=self.tint(-0.2), glow=1.0
            ),
            self.part(now, None, rim_middle, rim_size, self.contrast(0.85), glow=1.0, bevel=0.0),
            light(length + 0.5, depth + 1.1, alpha=0.75, lift=height - 0.01, color=self.tint(0.12)),
            light(length + 0.6, depth + 1.6, alpha=0.45, lift=floor + LIGHT_LIFT_METRES),
            self.part(now, meshes.cylinder, (0, rise, 0), size, rgb("dark")),
        ]
