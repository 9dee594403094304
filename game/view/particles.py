"""Bursts of little blocks. A particle's position is a function of its age, so none needs updating."""

from itertools import cycle
from math import cos, sin, tau
from random import Random
from typing import NamedTuple

from engine import meshes
from engine.geometry import Vec3
from engine.rotation import turn
from engine.scene import Instance
from game.palette import rgb
from game.sim.physics import TICK_SECONDS
from game.sim.state import Event, EventKind
from game.view.yaw_frame import shifted


class Burst(NamedTuple):
    """The look of one burst of particles."""

    colors: tuple[str, ...]
    particles: int
    speed: float
    lift: float  # upward speed, as a share of `speed`
    metres: float  # the size of a particle
    ticks: int  # its lifetime
    height: float = 1.0  # above the feet
    gravity: float = -11.0
    mesh: meshes.Mesh = meshes.box
    scatter: float = 1.0  # at 0 all go equally fast and evenly spaced, which makes a ring
    ahead: float = 0.0  # metres in front of the character


def _dust(particles: int, speed: float, height: float, ahead: float = 0.0) -> Burst:
    return Burst(("white", "sand"), particles, speed, 0.6, 0.24, 20, height, 1.0, meshes.bead, ahead=ahead)


def _ring(colors: tuple[str, ...], speed: float, lift: float, ticks: int, height: float) -> Burst:
    return Burst(colors, 18, speed, lift, 0.24, ticks, height, 0.0, meshes.bead, scatter=0.0)


BURSTS = {
    EventKind.LAND: Burst(("white",), 6, 2.6, 0.7, 0.13, 16, height=0.05),
    EventKind.COIN: Burst(("gold", "yellow"), 12, 3.0, 1.2, 0.18, 34),
    EventKind.CHECKPOINT: Burst(("yellow", "white", "lime"), 16, 3.6, 1.6, 0.18, 44, height=0.2),
    EventKind.RESPAWN: Burst(("cyan", "white"), 18, 4.0, 1.0, 0.22, 36),
    EventKind.PRESS: Burst(("white",), 12, 3.2, 1.0, 0.16, 28, height=0.2),
    EventKind.TELEPORT: Burst(("white",), 22, 2.4, 2.2, 0.17, 40, height=0.3),
    EventKind.FINISH: Burst(("red", "yellow", "green", "cyan", "pink", "white"), 44, 5.0, 1.9, 0.22, 90),
    EventKind.DOUBLE_JUMP: _ring(("white",), 4.6, 0.0, 18, 0.1),
    EventKind.WALL_JUMP: _dust(8, 2.6, 0.4),
    EventKind.DIVE: _dust(6, 1.6, 0.5),
    EventKind.ROLL: _dust(8, 2.8, 0.1),
    EventKind.THROW: _ring(("white",), 5.0, 0.7, 26, 0.1),
    EventKind.POWER_UP: _ring(("white",), 2.2, 1.5, 34, 0.3),
    EventKind.POWER_DOWN: Burst(("gray",), 12, 2.0, 0.5, 0.18, 34, height=1.3),
    EventKind.LAP: Burst(("white", "dark", "yellow"), 26, 4.2, 1.7, 0.2, 56),
}
# By a movement mode's `step_sound`.
STEP_BURSTS = {
    "scrape": _dust(2, 0.7, 1.5, ahead=0.3),
    "tumble": _dust(2, 1.0, 0.1, ahead=-0.3),
    "whirr": Burst(("yellow", "white"), 3, 1.6, 0.8, 0.09, 16, height=2.5),
}


class Particles:
    """The bursts that are in the air."""

    def __init__(self) -> None:
        self._live: list[tuple[int, Burst, Vec3, list[Vec3]]] = []  # tick of birth, look, origin, velocities

    def add(self, event: Event, tick: int, *colors: str) -> None:
        """Start the burst for an event, if its kind has one. `colors` go before the burst's own."""
        if burst := BURSTS.get(event.kind):
            self.emit(burst._replace(colors=(*colors, *burst.colors)), event.position, tick)

    def emit(self, burst: Burst, position: Vec3, tick: int, yaw: float = 0.0) -> None:
        """Start a burst from a character that faces `yaw`, and forget those that are over."""
        random = Random(tick)

        def share(least: float) -> float:
            return 1 - burst.scatter + burst.scatter * random.uniform(least, 1)

        velocities = []
        for i in range(burst.particles):
            angle = tau * (i + share(0)) / burst.particles
            speed = burst.speed * share(0.5)
            velocities.append((cos(angle) * speed, burst.speed * burst.lift * share(0.4), sin(angle) * speed))
        self._live = [live for live in self._live if 0 <= tick - live[0] < live[1].ticks]
        self._live.append((tick - 1, burst, shifted(position, yaw, (0.0, 0.0, -burst.ahead)), velocities))

    def draw(self, tick: float) -> list[Instance]:
        blocks = []
        for born, burst, (x, y, z), velocities in self._live:
            if 0 <= tick - born < burst.ticks:
                age = (tick - born) * TICK_SECONDS
                side = burst.metres * min(1.0, 2.5 * (1 - (tick - born) / burst.ticks))
                y += burst.height + burst.gravity * age * age / 2
                for (vx, vy, vz), color in zip(velocities, cycle(burst.colors)):
                    position = x + vx * age, y + vy * age, z + vz * age
                    spin = turn(vx * age * 120, vz * age * 120)
                    blocks.append(
                        Instance(
                            burst.mesh, position, (side, side, side), rgb(color), spin, glow=0.8, bevel=0.0
                        )
                    )
        return blocks
