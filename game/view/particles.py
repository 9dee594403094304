"""Bursts of little blocks. A particle's whole flight follows from its age, so none is stepped."""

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


class Burst(NamedTuple):
    colors: tuple[str, ...]
    particles: int
    speed: float
    lift: float  # upward speed, as a share of `speed`
    metres: float
    ticks: int
    height: float = 1.0  # above the feet
    gravity: float = -11.0
    mesh: meshes.Mesh = meshes.box


BURSTS = {
    EventKind.LAND: Burst(("white",), 6, 2.6, 0.7, 0.13, 16, height=0.05),
    EventKind.COIN: Burst(("gold", "yellow"), 12, 3.0, 1.2, 0.18, 34),
    EventKind.CHECKPOINT: Burst(("yellow", "white", "lime"), 16, 3.6, 1.6, 0.18, 44, height=0.2),
    EventKind.RESPAWN: Burst(("cyan", "white"), 18, 4.0, 1.0, 0.22, 36),
    EventKind.PRESS: Burst(("white",), 12, 3.2, 1.0, 0.16, 28, height=0.2),
    EventKind.TELEPORT: Burst(("white",), 22, 2.4, 2.2, 0.17, 40, height=0.3),
    EventKind.FINISH: Burst(("red", "yellow", "green", "cyan", "pink", "white"), 44, 5.0, 1.9, 0.22, 90),
}


class Particles:
    def __init__(self) -> None:
        self._flights: list[tuple[int, Burst, Vec3, list[Vec3]]] = []

    def add(self, event: Event, tick: int, *colors: str) -> None:
        if burst := BURSTS.get(event.kind):
            self.throw(burst._replace(colors=(*colors, *burst.colors)), event.position, tick)

    def throw(self, burst: Burst, position: Vec3, tick: int) -> None:
        scatter = Random(tick).uniform
        velocities = []
        for i in range(burst.particles):
            angle = tau * (i + scatter(0, 1)) / burst.particles
            speed = burst.speed * scatter(0.5, 1)
            velocities.append(
                (cos(angle) * speed, burst.speed * burst.lift * scatter(0.4, 1), sin(angle) * speed)
            )
        living = [flight for flight in self._flights if 0 <= tick - flight[0] < flight[1].ticks]
        self._flights = [*living, (tick - 1, burst, position, velocities)]

    def draw(self, tick: float) -> list[Instance]:
        blocks = []
        for born, burst, (x, y, z), velocities in self._flights:
            if 0 <= tick - born < burst.ticks:
                age = (tick - born) * TICK_SECONDS
                side = burst.metres * min(1.0, 2.5 * (1 - (tick - born) / burst.ticks))
                y += burst.height + burst.gravity * age * age / 2
                for i, (vx, vy, vz) in enumerate(velocities):
                    position = (x + vx * age, y + vy * age, z + vz * age)
                    color = rgb(burst.colors[i % len(burst.colors)])
                    spin = turn(vx * age * 120, vz * age * 120)
                    blocks.append(
                        Instance(burst.mesh, position, (side, side, side), color, spin, glow=0.8, bevel=0.0)
                    )
        return blocks
