"""A disc that carries the player round."""

import numpy as np

from engine.scene import Instance
from engine.sound import Tone
from engine.tiles import Grid, Painting, decal, inside, zigzag
from game.palette import Color
from game.pieces.patterns import from_centre, stripes
from game.pieces.piece import Block, DrawState
from game.sim.limits import Size, Spin


@decal
def pinwheel(u: Grid, v: Grid) -> Painting:
    radius = from_centre(u, v)
    slices = zigzag(np.arctan2(v - 0.5, u - 0.5) / np.pi * 3 + radius) - 0.25
    hub = inside(radius - 0.07, 0.01)
    return -0.15 * hub, inside(slices * radius, 0.01) * (1 - hub)


class Turntable(Block):
    """A disc that spins at `spin` degrees a second."""

    kind = "turntable"
    sound = tuple(Tone("triangle", hz, hz, 0.09, 0.13, i * 0.06) for i, hz in enumerate((392, 494, 392, 587)))
    is_round = True

    size: Size = (7.0, 0.8, 7.0)
    spin: Spin = 40.0
    color: Color = "purple"

    def draw(self, now: DrawState) -> list[Instance]:
        return [self.part(now, top=pinwheel, side=stripes, accent=self.tint(0.5))]
