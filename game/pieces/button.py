"""A plate or a key. Touching it turns a signal on, for good or for a while."""

from collections.abc import Iterator
from math import cos, sin, tau
from typing import Annotated, Literal

from engine import meshes
from engine.geometry import Vec2, clamp, facing
from engine.meshes import Geometry
from engine.rotation import turn
from engine.scene import Instance
from engine.sound import Sound, Tone
from game.palette import Color, rgb
from game.pieces.patterns import halo, rings, stripes
from game.pieces.piece import PROUD_METRES, DrawState, Trigger
from game.sim.limits import BrokenRule, Name, Seconds, Size, Within
from game.sim.physics import TICKS_PER_SECOND
from game.sim.state import EventKind, State
from game.sim.world import World

KEY_METRES = 1.6  # a key stands at least this tall on the floor of its box
CLOCK_PEGS = 12
CLUNK = (Tone("square", 196, 147, 0.08, 0.2), Tone("triangle", 392, 784, 0.22, 0.2, 0.07))
JINGLE = tuple(
    Tone("triangle", hz, hz, 0.3, 0.14, i * 0.055) for i, hz in enumerate((1319, 1760, 1568, 2093))
)


def key() -> Geometry:
    """The mesh of a key, with its ring at the top."""

    def on_ring(step: int, radius: float) -> Vec2:
        return radius * cos(tau * step / 10), 0.27 + 0.46 * radius * sin(tau * step / 10)

    def rectangle(left: float, right: float, low: float, high: float) -> list[Vec2]:
        return [(left, low), (right, low), (right, high), (left, high)]

    ring = [[on_ring(i, 0.24), on_ring(i, 0.5), on_ring(i + 1, 0.5), on_ring(i + 1, 0.24)] for i in range(10)]
    return meshes.extrude(
        *ring,
        rectangle(-0.12, 0.12, -0.5, 0.08),
        rectangle(0.12, 0.46, -0.5, -0.39),
        rectangle(0.12, 0.38, -0.31, -0.2),
    )


class SignalButton(Trigger):
    """Turns `signal` on when touched: for `lasts` seconds, or for good if that is None."""

    kind = "button"
    placeholders = (("signal", "gate"),)
    animated = True
    floor_parts = 2

    size: Size = (1.8, 0.2, 1.8)
    color: Color = "orange"
    signal: Name = ""
    lasts: Seconds | None = None  # after the player has left it
    delay: Annotated[float, Within(0, 3600)] = 0.0  # its signal comes on, and goes off, this much later
    marker: Literal["plate", "key"] = "plate"

    @property
    def turns_on(self) -> str:
        return self.signal

    @property
    def timer_ticks(self) -> int:
        return round(self.lasts * TICKS_PER_SECOND) + self.delay_ticks if self.lasts else 0

    @property
    def delay_ticks(self) -> int:
        return round(self.delay * TICKS_PER_SECOND)

    @property
    def headroom(self) -> float:
        return max(KEY_METRES - self.size[1] if self.marker == "key" else 0.0, PROUD_METRES)

    @property
    def shielded(self) -> bool:
        return self.marker == "key"

    @property
    def sound(self) -> Sound:
        return JINGLE if self.marker == "key" else CLUNK

    def problem(self) -> BrokenRule | None:
        if not self.signal:
            return BrokenRule("signal", "empty", 'it is missing; add a line such as signal = "gate"')
        return super().problem()

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind | None]:
        can_be_pressed = self.signal and (self.lasts or index not in state.progress.pressed)
        return state, EventKind.PRESS if can_be_pressed else None

    def cap(self, now: DrawState) -> Instance | None:
        if self.marker == "key":
            return None
        width, height, depth = self.size
        # One that is set flush into a floor still shows. Pressed, it is thin enough to stand in.
        top = max(height - 0.12, 0.05) + 0.03 if now.done else max(height, 0.16) + 0.04
        size = width * 0.76, top, depth * 0.76
        color = self.tint(0.45 if now.done else 0.0)
        glow = 1.0 if now.done else 0.45 + 0.15 * sin(now.tick / 12)
        if now.pressed_at is not None:  # down, but not yet lit
            color = self.tint(0.2 - 0.2 * cos(tau * (now.tick - now.pressed_at) / 30))
        return self.standing_part(now, meshes.cylinder, size, color=color, top=rings, glow=glow)

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        cap = self.cap(now)
        if not cap:
            tall = height + self.headroom
            middle = (0, tall * 0.55 - height / 2 + 0.08 * sin(now.tick / 22), 0)
            size = (tall * 0.38, tall * 0.8, 0.14)
            part = self.part(now, key, middle, size, None, turn(now.tick * 2.0, 0, 18), glow=0.6)
            return [part.faded(0.15) if now.done else part, *self._clock(now, max(width, depth, 1.4), 0.0)]
        rim = (width, cap.size[1] * 0.45, depth)
        return [
            self.standing_part(
                now, meshes.cylinder, rim, color=rgb("dark"), side=stripes, accent=self.tint()
            ),
            cap,
            self.flat_light(now, halo, width * 1.7, depth * 1.7, alpha=1.6),
            *self._clock(now, min(width, depth), rim[1]),
        ]

    def _clock(self, now: DrawState, width: float, lift: float) -> Iterator[Instance]:
        """Pegs round a delayed button. While it waits they stand up and light, one after another."""
        if not self.delay_ticks:
            return
        share = -1.0 if now.pressed_at is None else (now.tick - now.pressed_at) / self.delay_ticks
        for number in range(CLOCK_PEGS):
            risen = clamp(share * CLOCK_PEGS - number + 1, 0.0, 1.0)
            size = 0.16, 0.08 + 0.6 * risen, 0.16
            x, z = facing(-360 * number / CLOCK_PEGS)
            at = x * width * 0.45, lift + (size[1] - self.size[1]) / 2, z * width * 0.45
            yield self.part(now, meshes.rod, at, size, self.tint(0.3) if risen else rgb("white"), glow=0.9)
