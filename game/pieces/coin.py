"""A coin, taken once a run."""

from math import sin, tau

import numpy as np

from engine import meshes
from engine.rotation import turn
from engine.scene import Instance, Mover, Wave
from engine.tiles import Grid, Painting, decal, inside
from engine.tilted import UP
from game.palette import Color
from game.pieces.piece import DrawState, Trigger
from game.sim.limits import Size
from game.sim.physics import TICK_SECONDS
from game.sim.state import EventKind, State
from game.sim.world import World

BOB_METRES = 0.12
BOB_TICKS = 138
DEGREES_A_TICK = 2.4


@decal
def stamp(u: Grid, v: Grid) -> Painting:
    x, y = abs(u - 0.5), abs(v - 0.5)
    star = inside(np.sqrt(x) + np.sqrt(y) - 0.56, 0.04)
    return -0.14 * inside(np.hypot(x, y) - 0.37) * (1 - star), star


class Coin(Trigger):
    """A pickup that spins and bobs."""

    kind = "coin"
    animated = True

    size: Size = (1.2, 1.2, 1.2)
    color: Color = "gold"

    @property
    def rest_height(self) -> float:
        return self.size[1] / 2 + 0.5

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind | None]:
        return state, None if index in state.progress.coins else EventKind.COIN

    @property
    def mover(self) -> Mover | None:
        if self.movement or self.tilts:
            return None
        bob = Wave(1.0, BOB_TICKS * TICK_SECONDS, self._phase_ticks(0) / BOB_TICKS)
        return Mover(UP, self.position, DEGREES_A_TICK / TICK_SECONDS, offset=(0, BOB_METRES, 0), slide=bob)

    def _phase_ticks(self, tick: float) -> float:
        """The tick, shifted by its place, so that a row of coins ripples."""
        return tick + 9 * self.position[2]

    def draw(self, now: DrawState) -> list[Instance]:
        if now.done:
            return []
        phase = self._phase_ticks(now.tick)
        width = self.size[0] * 0.85
        bob = (0, BOB_METRES * sin(tau * phase / BOB_TICKS), 0)
        tilt = turn(phase * DEGREES_A_TICK, 90)
        size = width, width / 6, width
        return [
            self.part(now, meshes.cylinder, bob, size, None, tilt, top=stamp, accent=self.tint(0.7), glow=0.7)
        ]
