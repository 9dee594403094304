"""A pad that becomes the place to respawn. Its yaw is the way that the player then faces."""

from dataclasses import dataclass
from typing import Any, Literal

from engine import meshes
from engine.geometry import Shape, mix
from engine.scene import Instance, Layer
from game.palette import Color, rgb
from game.pieces.flag import flag
from game.pieces.patterns import beam, halo, rings
from game.pieces.piece import Moment, Piece
from game.sim.limits import Size
from game.sim.state import Happened, State
from game.sim.world import World

PAD_METRES = 0.12  # the pad is not solid, so it is drawn thin enough to walk through


@dataclass(frozen=True, kw_only=True)
class Checkpoint(Piece):
    kind = "checkpoint"
    blocks_view = False
    animated = True
    headroom = 4.0  # jumping over a pad counts

    size: Size = (3.0, 0.1, 3.0)
    color: Color = "cyan"
    marker: Literal["beam", "flag"] = "beam"
    name: str = ""  # of the stage that begins here
    hint: str = ""

    def trigger(self, tick: float) -> Shape:
        shape = self.shape(tick)
        return shape._replace(y=shape.y + self.headroom / 2, half_y=shape.half_y + self.headroom / 2)

    def touch(self, world: World, state: State, index: int) -> tuple[State, Happened | None]:
        number = world.checkpoints.index(index) + 1
        if number <= state.checkpoint:
            return state, None
        if world.ordered and number > state.checkpoint + 1:
            return state, Happened.OUT_OF_ORDER
        return state._replace(checkpoint=number, zone=None), Happened.CHECKPOINT

    def draw(self, now: Moment) -> list[Instance]:
        width, height, depth = self.size
        base, thickness = -height / 2, min(height, PAD_METRES)
        middle, size = (0, base + thickness / 2, 0), (width, thickness, depth)
        if self.marker == "flag":
            pad = self.part(now, meshes.box, middle, size, top=rings, accent=self.tint(0.55), glow=0.35)
            color = rgb("blue" if now.done else "yellow")
            return [pad, *flag(self, now, (width / 2 - 0.15, base, 0.15 - depth / 2), 3.0, color)]
        color = rgb("yellow" if now.done else self.color)
        pale = mix(color, rgb("white"), 0.6)
        column, spill = (width * 0.8, 4.4, depth * 0.8), (width * 1.5, 1.0, depth * 1.5)
        light: dict[str, Any] = {"layer": Layer.LIGHT, "side": beam, "top": halo}
        return [
            self.part(now, meshes.cylinder, middle, size, color, top=rings, accent=pale, glow=0.6),
            self.part(now, meshes.tube, (0, base + 2.2, 0), column, color, alpha=1.0, **light),
            self.part(now, meshes.round_card, (0, base + 0.03, 0), spill, color, alpha=2.2, **light),
        ]
