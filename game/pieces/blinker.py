"""A block that appears and vanishes on a beat. It flashes and beeps before it goes."""

from math import cos, tau

import numpy as np

from engine.geometry import Shape
from engine.scene import Instance
from engine.sound import Sound, Tone
from engine.tiles import Grid, Painting, decal
from game.palette import Color
from game.pieces.patterns import band
from game.pieces.piece import DrawState, Piece
from game.sim.limits import Fraction, Seconds
from game.sim.physics import TICKS_PER_SECOND

BEEP_TICKS = 20
WARNING_TICKS = 3 * BEEP_TICKS
BEEP = (Tone("square", 880, 880, 0.06, 0.09),)
VANISH = (Tone("triangle", 660, 220, 0.16, 0.16),)


@decal
def frames(u: Grid, v: Grid) -> Painting:
    from_middle = np.maximum(abs(u - 0.5), abs(v - 0.5))
    return 0.0, band(from_middle, 0.39, 0.025, 0.01) + band(from_middle, 0.18, 0.025, 0.01)


class Blinker(Piece):
    """Solid for `on` seconds, then gone for `off` seconds."""

    kind = "blinker"
    fills_shape = True
    animated = True
    sound = (Tone("triangle", 520, 520, 0.1, 0.16),)

    color: Color = "pink"
    on: Seconds = 2.5
    off: Seconds = 1.5
    phase: Fraction = 0.0

    @property
    def cycle_ticks(self) -> int:
        return max(super().cycle_ticks, round((self.on + self.off) * TICKS_PER_SECOND))

    def ticks_left(self, tick: float) -> float:
        """The ticks until it vanishes, which are zero or less while it is gone."""
        cycle = (self.on + self.off) * TICKS_PER_SECOND
        return self.on * TICKS_PER_SECOND - (tick + self.phase * cycle) % cycle

    def solid_at(self, tick: float, timer: int | None) -> Shape | None:
        return self.shape_at(tick) if self.ticks_left(tick) > 0 else None

    def floor_at(self, tick: float) -> Shape:
        return self.shape_at(tick)

    def ambient_sound(self, now: DrawState) -> Sound:
        left = round(self.ticks_left(now.tick))
        if 0 <= left <= WARNING_TICKS and left % BEEP_TICKS == 0:
            return BEEP if left else VANISH
        return ()

    def draw(self, now: DrawState) -> list[Instance]:
        left = self.ticks_left(now.tick)
        flash = 0.5 - 0.5 * cos(tau * left / BEEP_TICKS) if 0 < left < WARNING_TICKS else 0.0
        color = self.contrast(0.8 * flash)
        block = self.part(now, color=color, top=frames, accent=self.contrast(0.75), glow=0.3)
        # While it is gone, a faint outline grows towards its return.
        return [block if left > 0 else block.faded(0.1 - 0.25 * left / (self.off * TICKS_PER_SECOND))]
