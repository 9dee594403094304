"""A block to stand on, or only to look at."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.color import from_hex
from engine.geometry import Shape
from engine.scene import Instance
from engine.sound import Sound, Tone
from engine.tiles import Grid, inside, plain, tile, zigzag
from game.pieces import surfaces
from game.pieces.patterns import chequers, lawn, panels, studs, turf
from game.pieces.piece import DrawState, Piece

EARTH = from_hex("#c4834b")
TWINE, SNOW = from_hex("#b5651d"), from_hex("#eef4ff")
CLINK = (Tone("sine", 1980, 1975, 0.16, 0.12), Tone("sine", 2970, 2960, 0.1, 0.07))


@tile(2.4)
def planks(u: Grid, v: Grid) -> tuple[Grid, float]:
    board = np.floor(v * 4)
    seams = np.maximum(inside(zigzag(v * 4) - 0.035, 0.04), inside(zigzag(u + board * 0.37) - 0.007, 0.01))
    grain = np.sin(v * 40 * np.pi + 2 * np.sin(u * 2 * np.pi + board * 2))
    return 0.07 * np.sin(board * 2.4) + 0.025 * grain - 0.36 * seams, 0.0


@tile(2.0)
def bricks(u: Grid, v: Grid) -> tuple[Grid, Grid]:
    row = np.floor(v * 4)
    along = u * 2 + row / 2
    mortar = np.maximum(inside(zigzag(v * 4) - 0.05, 0.04), inside(zigzag(along) - 0.025, 0.02))
    return 0.06 * np.sin(np.floor(along) % 2 * 2.2 + row * 1.7) * (1 - mortar), mortar


@tile(fit="stretch")
def staves(u: Grid, v: Grid) -> tuple[Grid, Grid]:
    """Along a log, so that it is seen to roll."""
    return -0.25 * inside(zigzag(u * 8) - 0.04, 0.06), inside(zigzag(u * 4 + 0.25) - 0.25, 0.03)


@tile(fit="stretch")
def gleam(u: Grid, v: Grid) -> tuple[float, Grid]:
    slant = u - v
    return 0.0, 0.8 * (
        inside(np.abs(slant + 0.42) - 0.07, 0.015) + inside(np.abs(slant + 0.26) - 0.02, 0.015)
    )


@dataclass(frozen=True, kw_only=True)
class Platform(Piece):
    kind = "platform"
    plain = True

    surface: Literal[
        "studs", "grass", "chequers", "smooth", "glass", "planks", "bricks",
        "stone", "hay", "sand", "snow", "metal", "basalt",
    ] = "studs"  # fmt: skip
    shape: Literal["box", "round"] = "box"
    solid: bool = True

    @property
    def is_round(self) -> bool:
        return self.shape == "round"

    @property
    def sound(self) -> Sound:
        return CLINK if self.surface == "glass" else ()

    def solid_at(self, tick: float, timer: int | None) -> Shape | None:
        return self.shape_at(tick) if self.solid else None

    def obstruction(self, tick: float) -> Shape | None:
        return None if self.surface == "glass" else self.shape_at(tick)

    def draw(self, now: DrawState) -> list[Instance]:
        block = self._block(now)
        if self.is_round and self.tilts and block.side in (panels, planks):
            block = block._replace(side=staves, accent=self.tint(0.3))
        if self.solid:
            return [block]
        # With no studs and no bright edge it reads as scenery.
        return [
            block._replace(
                top=plain if block.top is studs else block.top,
                side=plain if block.side is panels else block.side,
                bevel=0.0,
            )
        ]

    def _block(self, now: DrawState) -> Instance:
        match self.surface:
            case "grass":
                return self.part(now, top=lawn, side=turf, accent=EARTH)
            case "chequers":
                return self.part(
                    now, top=chequers, side=chequers if self.tilts else panels, accent=self.tint(0.4)
                )
            case "glass":
                return self.part(now, color=self.tint(0.3), top=gleam, side=gleam, glow=0.4, bevel=3.0).faded(
                    0.5
                )
            case "planks":
                return self.part(now, top=planks, side=planks)
            case "bricks":
                return self.part(now, top=bricks, side=bricks, accent=self.tint(0.55))
            case "stone":
                return self.part(now, top=surfaces.flagstones, side=surfaces.flagstones)
            case "hay":
                return self.part(now, top=surfaces.straw, side=surfaces.straw, accent=TWINE)
            case "sand":
                return self.part(now, top=surfaces.ripples, side=surfaces.strata)
            case "snow":
                return self.part(now, top=surfaces.drifts, side=surfaces.snowcap, accent=SNOW)
            case "metal":
                return self.part(now, top=surfaces.plates, side=surfaces.plates)
            case "basalt":
                return self.part(now, top=surfaces.hexagons, side=surfaces.columns)
        return self.part(now, top=studs if self.surface == "studs" else plain, side=panels)
