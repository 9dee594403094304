"""A block that gives way soon after it is stood on, and comes back."""

from functools import partial
from math import sin

import numpy as np

from engine.geometry import Shape
from engine.scene import Instance
from engine.sound import Sound, Tone
from engine.tiles import Grid, Painting, inside, tile, zigzag
from game.palette import Color
from game.pieces.piece import DrawState, Piece
from game.sim.limits import Seconds
from game.sim.physics import TICKS_PER_SECOND

COLLAPSE = (Tone("noise", 900, 200, 0.45, 0.3), Tone("sine", 110, 50, 0.3, 0.25))
FADE_TICKS = 30
QUARTERS = (-1, -1, 0.004), (1, -1, 0.005), (-1, 1, 0.006), (1, 1, 0.0045)  # each corner, and how it falls


@tile(2.0)
def cracks(u: Grid, v: Grid) -> Painting:
    across = zigzag(v * 2 + 0.5 * zigzag(u * 3) + 0.15 * zigzag(u * 7))
    along = zigzag(u * 2 + 0.5 * zigzag(v * 2 + 0.2) + 0.15 * zigzag(v * 9))
    gap = np.minimum(across, along)
    return 0.1 * inside(gap - 0.07, 0.03) - 0.55 * inside(gap - 0.025, 0.025), 0.0


class Crumble(Piece):
    """Falls `holds` seconds after it is stood on, and is back `returns` seconds after that."""

    kind = "crumble"
    fills_shape = True
    animated = True
    sound = (Tone("noise", 2600, 1200, 0.07, 0.25), Tone("noise", 1800, 700, 0.12, 0.2, 0.09))

    color: Color = "sand"
    holds: Seconds = 0.7
    returns: Seconds = 2.5

    @property
    def hold_ticks(self) -> int:
        return round(self.holds * TICKS_PER_SECOND)

    @property
    def timer_ticks(self) -> int:
        return self.hold_ticks + round(self.returns * TICKS_PER_SECOND)

    def solid_at(self, tick: float, timer: int | None) -> Shape | None:
        return self.shape_at(tick) if timer is None or tick <= timer + self.hold_ticks else None

    def ambient_sound(self, now: DrawState) -> Sound:
        return COLLAPSE if now.timer is not None and now.tick == now.timer + self.hold_ticks else ()

    def looks_still(self, now: DrawState) -> bool:
        return now.timer is None

    def draw(self, now: DrawState) -> list[Instance]:
        age = now.age
        fallen = age - self.hold_ticks
        left = self.timer_ticks - age
        cracked = partial(self.part, now, top=cracks, side=cracks)
        width, height, depth = self.size
        if now.timer is None:
            return [cracked()]
        if fallen <= 0:  # it splits as soon as it is heard to crack, and then darkens and shakes
            share = age / max(self.hold_ticks, 1)
            gap = min(0.07 + 0.07 * share, min(width, depth) / 8)
            size = (width / 2 - gap, height, depth / 2 - gap)
            shake_x, shake_z = 0.07 * share * sin(age * 1.9), 0.07 * share * sin(age * 2.6)
            offsets = [
                (x * (width / 4 + gap / 2) + shake_x, 0.0, z * (depth / 4 + gap / 2) + shake_z)
                for x, z, _ in QUARTERS
            ]
            return [cracked(offset=at, size=size, color=self.tint(-0.1 - 0.15 * share)) for at in offsets]
        if fallen < FADE_TICKS < left:
            spread = 0.25 + fallen / 300
            size = (width / 2, height, depth / 2)
            offsets = [(x * width * spread, -rate * fallen**2, z * depth * spread) for x, z, rate in QUARTERS]
            parts = (cracked(offset=offset, size=size, color=self.tint(-0.25)) for offset in offsets)
            return [part.faded(1 - fallen / FADE_TICKS) for part in parts]
        return [cracked().faded(max(0.12, 0.7 - left / FADE_TICKS))]
