"""A block of lava. Touching it sends the player back."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from engine import meshes
from engine.color import from_hex
from engine.geometry import Shape
from engine.scene import Instance, Layer
from engine.tiles import Grid, inside, tile, zigzag
from game.palette import Color
from game.pieces.piece import PROUD_METRES, DrawState, Piece
from game.sim.state import EventKind, State
from game.sim.world import World

HEAT = from_hex("#ffd24a")


@tile(2.2)
def lava(u: Grid, v: Grid) -> tuple[Grid, Grid]:
    """Plates of crust with bright veins between them."""
    x, y = u + 0.025 * np.sin(v * np.pi * 6), v + 0.025 * np.sin(u * np.pi * 4)
    seeds = (0.1, 0.15), (0.5, 0.05), (0.8, 0.35), (0.35, 0.45), (0.05, 0.7), (0.62, 0.72)
    nearest, second = np.sort([np.hypot(zigzag(x - a), zigzag(y - b)) for a, b in seeds], axis=0)[:2]
    edge = second - nearest
    return -0.5 * edge, 0.7 * inside(edge - 0.028, 0.03) + 0.3 * inside(edge - 0.06, 0.14)


@tile(fit="stretch")
def warmth(u: Grid, v: Grid) -> tuple[float, Grid]:
    return 0.0, np.clip(zigzag(u) * 5 - 0.05, 0, 1) * np.clip(zigzag(v) * 5 - 0.05, 0, 1)


@dataclass(frozen=True, kw_only=True)
class Lethal(Piece):
    headroom = PROUD_METRES

    color: Color = "#f5233c"

    def trigger_at(self, tick: float) -> Shape:
        return self.raised(tick)

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind]:
        return state, EventKind.HURT


@dataclass(frozen=True, kw_only=True)
class Hazard(Lethal):
    kind = "hazard"

    shape: Literal["box", "round"] = "box"

    @property
    def is_round(self) -> bool:
        return self.shape == "round"

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        depth = width if self.is_round else depth
        # Only what is the colour of fire has veins of fire.
        red, green, blue = self.tint()
        veins = (
            HEAT
            if red > 0.8 and max(green, blue) < 0.32
            else self.tint(0.7 if min(red, green, blue) < 0.7 else -0.5)
        )
        style: dict[str, Any] = {"top": lava, "side": lava, "accent": veins, "glow": 0.85, "flow": 0.35}
        block = self.part(now, None, (0, PROUD_METRES / 2, 0), (width, height + PROUD_METRES, depth), **style)
        if self.tilts or self.is_round:  # the glow is a square on the floor
            return [block]
        under = (0, 0.03 - height / 2, 0)
        spill = (width + min(width, 1.0), 1, depth + min(depth * 1.5, 1.0))
        return [block, self.part(now, meshes.card, under, spill, top=warmth, alpha=0.5, layer=Layer.LIGHT)]
