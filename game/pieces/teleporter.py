"""A pad that puts the player on another piece. Two that name each other are a pair."""

from dataclasses import dataclass

import numpy as np

from engine import meshes
from engine.geometry import Shape
from engine.rotation import turn
from engine.scene import Instance, Layer
from engine.tiles import Grid, inside, tile, zigzag
from game.palette import Color
from game.pieces.patterns import halo, hoop
from game.pieces.piece import PROUD_METRES, DrawState, Piece
from game.sim.limits import Name, Size
from game.sim.state import EventKind, State
from game.sim.world import World


@tile(fit="stretch")
def whirl(u: Grid, v: Grid) -> tuple[Grid, Grid]:
    radius = np.hypot(u - 0.5, v - 0.5)
    arms = inside((zigzag(np.arctan2(v - 0.5, u - 0.5) / np.pi * 1.5 + radius * 4) - 0.16) * radius, 0.015)
    return -0.7 * inside(radius - 0.2, 0.5), np.maximum(arms * inside(radius - 0.42), inside(0.45 - radius))


@dataclass(frozen=True, kw_only=True)
class Teleporter(Piece):
    kind = "teleporter"
    starter = (("to", "exit"),)
    animated = True
    headroom = PROUD_METRES
    floor_parts = 1

    size: Size = (2.4, 0.2, 2.4)
    color: Color = "purple"
    to: Name = ""

    @property
    def leads_to(self) -> str:
        return self.to

    def problem(self) -> tuple[str, str] | None:
        if not self.to:
            return "to", 'it is missing; add a line such as to = "roof", and give that piece id = "roof"'
        return super().problem()

    def trigger_at(self, tick: float) -> Shape:
        return self.raised(tick)

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind | None]:
        return state, None if index in state.body.arrived else EventKind.TELEPORT

    def obstruction(self, tick: float) -> None:
        return None

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        base = -height / 2
        across = min(width, depth)
        pale = self.tint(0.6)
        thick = min(height, 0.2) + PROUD_METRES
        spin = turn(-2.0 * now.tick) if width == depth else None
        parts = [
            self.part(
                now,
                meshes.cylinder,
                (0, base + thick / 2, 0),
                (width, thick, depth),
                None,
                spin,
                top=whirl,
                accent=pale,
                glow=0.9,
            ),
            self.part(
                now,
                meshes.round_card,
                (0, base + 0.03, 0),
                (width + across * 0.6, 1, depth + across * 0.6),
                top=halo,
                alpha=2.0,
                layer=Layer.LIGHT,
            ),
        ]
        for ring in range(4):
            share = (now.tick / 110 + ring / 4) % 1
            middle = (0, base + thick + share * max(height, 2.4), 0)
            size = (width * (1 - share / 4), 1, depth * (1 - share / 4))
            light = self.part(
                now,
                meshes.round_card,
                middle,
                size,
                self.tint(0.3),
                top=hoop,
                alpha=1.3 * (1 - share),
                layer=Layer.LIGHT,
            )
            parts += [light, light._replace(size=(-size[0], 1, size[2]))]  # mirrored, it is seen from below
        return parts
