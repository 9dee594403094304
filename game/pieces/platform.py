"""A solid block to stand on."""

from dataclasses import dataclass
from typing import Literal

from engine.color import from_hex
from engine.scene import Instance
from engine.tiles import plain
from game.pieces.patterns import chequers, lawn, panels, studs, turf
from game.pieces.piece import Block, Moment

EARTH = from_hex("#c4834b")


@dataclass(frozen=True, kw_only=True)
class Platform(Block):
    kind = "platform"
    plain = True

    surface: Literal["studs", "grass", "chequers", "smooth"] = "studs"

    def draw(self, now: Moment) -> list[Instance]:
        if self.surface == "grass":
            return [self.part(now, top=lawn, side=turf, accent=EARTH)]
        if self.surface == "chequers":
            return [self.part(now, top=chequers, side=panels, accent=self.tint(0.4))]
        return [self.part(now, top=studs if self.surface == "studs" else plain, side=panels)]
