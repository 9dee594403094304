"""The goal. Touching it wins."""

from math import sin
from typing import Literal

from engine import meshes
from engine.geometry import Shape, mix, scaled
from engine.rotation import place
from engine.scene import Instance
from engine.tiles import Grid, Painting, decal, inside
from game.palette import Color, rgb
from game.pieces.finish_sign import openness, sign_parts
from game.pieces.markers import beam, flag, flag_shape
from game.pieces.patterns import chequers, from_centre, hoop, rings, stripes
from game.pieces.piece import PROUD_METRES, DrawState, Gate, Trigger
from game.sim.laps import crossed
from game.sim.limits import Size
from game.sim.state import EventKind, State
from game.sim.world import World

POLE_METRES = 4.5
BEAM_METRES = 7.0
HOVER_METRES = 1.2
LAP_COLOR = "#1238e0"
SHADOW = "#06451f"


@decal
def soft_disc(u: Grid, v: Grid) -> Painting:
    return 0.0, inside(from_centre(u, v) - 0.42, 0.1)


class Finish(Trigger):
    """Ends the run when touched. It is marked by a flag, or by a glowing disc that hovers."""

    kind = "finish"
    wins = True
    headroom = PROUD_METRES
    animated = True
    floor_parts = 1

    size: Size = (3.0, 3.0, 3.0)
    color: Color = "#a6ffb8"
    marker: Literal["flag", "glow"] = "flag"
    needs: Literal["nothing", "checkpoints"] = "nothing"

    @property
    def needs_checkpoints(self) -> bool:
        return self.needs == "checkpoints"

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind]:
        return crossed(world, state, self)

    def obstruction(self, tick: float) -> Shape | None:
        return (
            flag_shape(self, tick, (0, -self.size[1] / 2, 0), POLE_METRES) if self.marker == "flag" else None
        )

    def draw(self, now: DrawState) -> list[Instance]:
        gate = now.gate or (Gate(is_shut=True) if self.needs_checkpoints else None)
        if not gate:
            return self._goal(now)
        opened = openness(now, gate)
        if gate.is_last_lap and opened == 1.0:
            return self._goal(now)
        return [*self._not_yet(now, gate, opened), *sign_parts(self, now, gate)]

    def _not_yet(self, now: DrawState, gate: Gate, opened: float) -> list[Instance]:
        """A lap's line, or the goal with no flag and no light. As it opens, a ring spreads and they grow."""
        width, height, depth = self.size
        across = min(width, depth)
        tile, accent = (chequers, "dark") if gate.is_last_lap else (stripes, LAP_COLOR)
        color = mix(rgb("gray"), rgb("white"), opened if gate.is_last_lap else 1.0)
        pad = self.standing_part(
            now, None, (width, 0.04, depth), color=color, top=tile, accent=rgb(accent), bevel=0.0
        )
        if not opened:
            return [pad]
        spread = across * (1 + 3 * opened)
        ring = self.flat_light(now, hoop, spread, spread, 0.08, alpha=2 * (1 - opened))
        if not gate.is_last_lap:
            return [
                pad,
                ring,
                beam(self, now, (across, BEAM_METRES, across), alpha=0.7 * opened, color=rgb(LAP_COLOR)),
            ]
        foot = place(*self.transform_at(now.tick), (0, -height / 2, 0))
        share = 1 - (1 - opened) ** 3
        grown = [
            part._replace(position=mix(foot, part.position, share), size=scaled(part.size, share))
            for part in self._goal(now)
        ]
        return [pad, ring, *grown[1:]] if self.marker == "flag" else [pad.faded(1 - opened), ring, *grown]

    def _goal(self, now: DrawState) -> list[Instance]:
        """Its look when touching it would win."""
        width, height, depth = self.size
        across = min(width, depth)
        # When reached, a flag's light goes out and a disc settles on the floor: neither hides the winner.
        hover = max(0.0, 1 - now.age / 5)
        if self.marker == "flag":
            white = rgb("white")
            dark = rgb("dark")
            foot = 0, -height / 2, 0
            yaw = -90.0 if now.gate and depth > width else 0.0  # along the line, so that runners face it
            return [
                self.standing_part(
                    now, None, (width, 0.04, depth), color=white, top=chequers, accent=dark, bevel=0.0
                ),
                beam(self, now, (across, BEAM_METRES, across), alpha=0.7 * hover),
                *flag(self, now, foot, POLE_METRES, yaw=yaw, color=white, side=chequers, accent=dark),
            ]
        lift = 0.02 + hover * (HOVER_METRES + 0.14 * sin(now.tick / 25))
        diameter = across * 0.5
        size = diameter, 0.03 + 0.2 * hover, diameter
        return [
            self.part(now, meshes.cylinder, (0, lift - height / 2, 0), size, top=rings, glow=1.0).faded(0.78),
            beam(self, now, (diameter, BEAM_METRES, diameter), lift=lift),
            # Its shadow, and the clear air between them, are what show that it hovers.
            self.flat_light(now, soft_disc, diameter, diameter, alpha=0.5 * hover, color=rgb(SHADOW)),
        ]
