"""A pickup that lends an ability, or low gravity, for a while."""

from functools import cache, partial
from math import pi, sin, tau

from engine import meshes
from engine.geometry import clamp
from engine.meshes import Geometry, Mesh
from engine.model import built, joined, put
from engine.rotation import turn
from engine.scene import Instance, Layer, Mover, Wave
from engine.tilted import UP
from game.palette import Color
from game.pieces.coin import BOB_METRES, BOB_TICKS
from game.pieces.patterns import halo, hoop
from game.pieces.piece import DrawState, Trigger
from game.pieces.power_symbols import POWER_SYMBOLS
from game.pieces.shapes import OWN, painted, ring
from game.sim.limits import Power, Seconds, Size
from game.sim.physics import TICK_SECONDS, TICKS_PER_SECOND
from game.sim.state import EventKind, State
from game.sim.world import World

DEGREES_A_TICK = 1.1
POP_TICKS = 14
REGROWN_TICKS = 44


@cache
def power_box(power: str, ink: Color) -> Mesh:
    """The mesh of a box with a power's symbol on each side and on top."""
    return partial(_power_box, power, ink)


def _power_box(power: str, ink: Color) -> Geometry:
    symbol = painted(meshes.extrude(*POWER_SYMBOLS[power]), ink, shine=1.0)
    size = 0.84, 0.84, 0.04
    return joined(
        painted(built(meshes.soft_box), OWN),
        ring(4, put(symbol, (0, 0, 0.5), size)),
        put(symbol, (0, 0.5, 0), size, turn(pitch=-90)),
    )


class PowerUp(Trigger):
    """Lends what it `gives` for `lasts` seconds, or until a respawn. It can be taken again at any time."""

    kind = "powerup"
    animated = True
    reacts = True

    size: Size = (1.4, 1.4, 1.4)
    color: Color = "#ee35cf"
    gives: Power = "double_jump"
    lasts: Seconds = 10.0

    @property
    def lends(self) -> str:
        return self.gives

    @property
    def timer_ticks(self) -> int:
        return round(self.lasts * TICKS_PER_SECOND)

    @property
    def rest_height(self) -> float:
        return self.size[1] / 2 + 0.4

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind]:
        return state, EventKind.POWER_UP

    @property
    def mover(self) -> Mover | None:
        if self.movement or self.tilts:
            return None
        bob = Wave(1.0, BOB_TICKS * TICK_SECONDS)
        return Mover(UP, self.position, DEGREES_A_TICK / TICK_SECONDS, offset=(0, BOB_METRES, 0), slide=bob)

    def draw(self, now: DrawState) -> list[Instance]:
        """A box that turns and bobs. When taken it bursts in a ring, and then grows back."""
        age = REGROWN_TICKS if now.timer is None else now.age
        grown = clamp((age - POP_TICKS) / (REGROWN_TICKS - POP_TICKS), 0.0, 1.0)
        side = min(self.size) * 0.75
        bob = 0.0, BOB_METRES * sin(tau * now.tick / BOB_TICKS), 0.0
        parts = []
        if grown:
            size = side * (grown + 0.5 * sin(pi * grown))
            mesh = power_box(self.gives, "dark" if self.is_pale else "white")
            tilt = turn(now.tick * DEGREES_A_TICK, 8, 8)
            parts.append(self.part(now, mesh, bob, (size, size, size), None, tilt, glow=0.55))
        if age < POP_TICKS:
            tile, spread, alpha = hoop, 1.5 + 2.5 * age / POP_TICKS, 1 - age / POP_TICKS
        else:
            tile, spread, alpha = halo, 2.6, 0.8 * grown
        light = self.tint(0.3)
        card = self.part(now, meshes.round_card, bob, (side * spread, side * spread, 1), light, top=tile)
        return [*parts, card._replace(accent=light, alpha=alpha, layer=Layer.BACKDROP)]
