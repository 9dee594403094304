"""A pad that throws the player along an arc, to land on its target."""

from collections.abc import Iterator
from functools import cached_property
from math import dist, exp, hypot, sin, sqrt
from typing import Annotated

import numpy as np

from engine import meshes
from engine.color import WHITE
from engine.geometry import Bounds, Vec3, above, add, bounds_of, clamp, grown, mix, subtract
from engine.rotation import combine, place, pointing, turn, yaw_of
from engine.scene import Instance, Layer
from engine.sound import Tone
from engine.tiles import Grid, Painting, decal, inside
from engine.tilted import ZERO
from game.palette import Color, rgb
from game.pieces.patterns import band, from_centre, hoop
from game.pieces.piece import Block, DrawState
from game.sim.limits import Size, Within
from game.sim.thrown import Thrown

DOT_METRES = 1.6  # between the dots of its arc
MOST_DOTS = 20


@decal
def big_arrow(u: Grid, v: Grid) -> Painting:
    aside = abs(u - 0.5)
    head = inside(v + 1.1 * aside - 0.93, 0.015) * inside(0.52 - v, 0.012)
    return 0.0, np.maximum(head, inside(aside - 0.13, 0.012) * band(v, 0.35, 0.21, 0.012))


@decal
def sights(u: Grid, v: Grid) -> Painting:
    """A ring with four marks across it."""
    radius = from_centre(u, v)
    marks = inside(np.minimum(abs(u - 0.5), abs(v - 0.5)) - 0.03) * band(radius, 0.33, 0.15, 0.02)
    return 0.0, np.maximum(band(radius, 0.36, 0.035, 0.02), marks)


class Launcher(Block):
    """Throws whoever stands on it to the offset `target`, rising `height` above the higher end."""

    kind = "launcher"
    starts_mode = Thrown.name
    animated = True
    sound = (Tone("square", 150, 60, 0.1, 0.2), Tone("noise", 500, 4200, 0.4, 0.18, 0.02))
    is_round = True
    timer_ticks = 30  # times the recoil

    size: Size = (2.6, 0.3, 2.6)
    color: Color = "indigo"
    target: Annotated[Vec3, Within(-300, 300)] = (0.0, 0.0, -16.0)
    height: Annotated[float, Within(0.5, 100)] = 5.0

    @property
    def throw_height(self) -> float:
        return self.height

    def target_at(self, tick: float) -> Vec3:
        return self.point_at(add(self.position, self.target), tick)

    @cached_property
    def seen_bounds(self) -> Bounds:
        if self.movement:
            reach = hypot(*self.target)
            return grown(self.bounds, reach, reach, reach + self.height)
        box = bounds_of(self.bounds[:3], self.bounds[3:], self.target_at(0))
        return grown(box, 0.0, 0.0, self.height)

    def looks_still(self, now: DrawState) -> bool:
        return now.timer is None

    def draw(self, now: DrawState) -> list[Instance]:
        """A flap with an arrow, between two fins. It flips up about its front edge as it throws."""
        width, height, _ = self.size
        way = self.frame(now.tick).local_vector(subtract(self.target_at(now.tick), self.centre(now.tick)))
        is_aimed = hypot(way[0], way[2]) > width / 4
        aim = turn(yaw_of(way) if is_aimed else 0.0)
        kick = abs(sin(now.age * 0.21)) * exp(-now.age / 9) * 2.2
        flip = turn(pitch=-50 * kick * is_aimed)
        thick = min(height / 2, 0.16)
        hinge = 0.0, (height - thick) / 2 + 0.6 * kick * (not is_aimed), -0.43 * width
        middle = place(ZERO, aim, place(hinge, flip, (0.0, 0.0, 0.43 * width)))
        flap = width * 0.86, thick, width * 0.86
        fin = width * 0.09, width * 0.26, width * 0.62
        fins = [place(ZERO, aim, (side * width * 0.47, fin[1] / 2, 0.0)) for side in (-1, 1) if is_aimed]
        mark = big_arrow if is_aimed else sights
        return [
            self.standing_part(now, None, (width, height - thick / 2, width), color=rgb("dark")),
            self.part(
                now, None, middle, flap, None, combine(aim, flip), top=mark, accent=self.contrast(1), glow=0.5
            ),
            *(self.part(now, meshes.wedge, at, fin, self.tint(0.25), aim, glow=0.4) for at in fins),
            *self._arc(now),
        ]

    def _arc(self, now: DrawState) -> Iterator[Instance]:
        """Faint darts along its throw, and a mark where that lands."""
        start = above(self.centre(now.tick), self.size[1] / 2)
        end = self.target_at(now.tick)
        peak = max(start[1], end[1]) + self.height
        up, down = (sqrt(peak - point[1]) for point in (start, end))
        count = int(clamp(hypot(dist(start, end), 2 * self.height) / DOT_METRES, 4, MOST_DOTS))
        color = self.tint(0.35)
        for number in range(1, count):
            x, _, z = mix(start, end, number / count)
            past = (up + down) * number / count - up  # its square is the drop from the peak
            along = pointing((end[0] - start[0], -2 * past * (up + down), end[2] - start[2]))
            dart = Instance(meshes.cone, (x, peak - past**2, z), (0.24, 0.42, 0.24), color, along, glow=0.8)
            yield dart.faded(0.7)
        mark = Instance(
            meshes.round_card, above(end, 0.04), (2.4, 1, 2.4), WHITE, top=sights, layer=Layer.LIGHT
        )
        yield mark._replace(color=self.tint(-0.2), top=hoop, alpha=0.8)
        yield mark._replace(alpha=0.8)
