"""The goal. Touching it wins."""

from dataclasses import dataclass
from math import sin
from typing import Any, Literal

import numpy as np

from engine import meshes
from engine.geometry import Shape, clamp
from engine.scene import Instance, Layer
from engine.tiles import Grid, inside, tile
from game.palette import Color, rgb
from game.pieces.flag import flag, flag_shape
from game.pieces.patterns import beam, beam_metres, chequers, halo, rings
from game.pieces.piece import PROUD_METRES, DrawState, Piece
from game.sim.limits import Size
from game.sim.state import EventKind, State
from game.sim.world import World

POLE_METRES = 4.5
BEAM_METRES = 7.0
HOVER_METRES = 1.2
SHADOW = "#06451f"


@tile(fit="stretch")
def soft_disc(u: Grid, v: Grid) -> tuple[float, Grid]:
    return 0.0, inside(np.hypot(u - 0.5, v - 0.5) - 0.42, 0.1)


@dataclass(frozen=True, kw_only=True)
class Finish(Piece):
    kind = "finish"
    wins = True
    headroom = PROUD_METRES
    animated = True
    floor_parts = 1

    size: Size = (3.0, 3.0, 3.0)
    color: Color = "#a6ffb8"
    marker: Literal["flag", "glow"] = "flag"

    def trigger_at(self, tick: float) -> Shape:
        return self.raised(tick)

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind]:
        return state.with_progress(finish_tick=state.tick), EventKind.FINISH

    def obstruction(self, tick: float) -> Shape | None:
        return (
            flag_shape(self, tick, (0, -self.size[1] / 2, 0), POLE_METRES) if self.marker == "flag" else None
        )

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        base = -height / 2
        across = min(width, depth)
        light: dict[str, Any] = {"layer": Layer.LIGHT, "side": beam, "top": halo}
        # When reached, a flag's light goes out and a disc settles on the floor: neither veils the winner.
        afloat = 1.0 if now.timer is None else clamp(1 - (now.tick - now.timer) / 5, 0.0, 1.0)
        if self.marker == "flag":
            line = (0, base + 0.02, 0), (width, 0.04, depth), rgb("white")
            tall = beam_metres(BEAM_METRES, now.nearness)
            column = (0, base + tall / 2, 0), (-across, tall, across)
            return [
                self.part(now, meshes.box, *line, top=chequers, accent=rgb("dark"), bevel=0.0),
                self.part(now, meshes.tube, *column, alpha=0.7 * afloat, **light),
                *flag(self, now, (0, base, 0), POLE_METRES, rgb("white"), chequers, rgb("dark")),
            ]
        hover = base + 0.02 + afloat * (HOVER_METRES + 0.14 * sin(now.tick / 25))
        wide = across * 0.5
        disc = (0, hover, 0), (wide, 0.03 + 0.2 * afloat, wide)
        tall = beam_metres(BEAM_METRES, now.nearness)
        column = (0, hover + tall / 2, 0), (-wide, tall, wide)
        # Its shadow, and the clear air between them, are what show that it hovers.
        shadow = (0, base + 0.03, 0), (wide, 1, wide), rgb(SHADOW)
        return [
            self.part(now, meshes.cylinder, *disc, top=rings, glow=1.0).faded(0.78),
            self.part(now, meshes.tube, *column, **light),
            self.part(now, meshes.round_card, *shadow, alpha=0.5 * afloat, layer=Layer.LIGHT, top=soft_disc),
        ]
