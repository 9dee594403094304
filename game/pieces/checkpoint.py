"""A pad that becomes the place to respawn. Its yaw is the way that the player then faces."""

from typing import Annotated, Literal

import numpy as np

from engine import meshes
from engine.geometry import Shape, Vec3, mix
from engine.scene import Instance
from engine.tiles import Grid, Painting, decal, inside
from engine.tilted import reshaped
from game.palette import Color, rgb
from game.pieces.markers import beam, flag, flag_shape
from game.pieces.patterns import halo, lines, rings
from game.pieces.piece import DrawState, Trigger
from game.sim.limits import Size, Within
from game.sim.respawn import floor_is_off
from game.sim.state import EventKind, State
from game.sim.world import World, current_pad

POLE_METRES = 3.0
PAD_METRES = 0.12  # the pad is not solid, so it is drawn thin enough to walk onto
BEAM_METRES = 5.0
WAITING = "cyan"  # the colour of a beam or a flag
REACHED = "yellow"
TICK_MARK = "#a84400"
PENNANT_HEM = "#0a7f9e"  # or it would be lost against the sky
DEEP_BLUE = "#1238e0"  # deeper than the sky, or a blue platform


@decal
def hem(u: Grid, v: Grid) -> Painting:
    """A stripe along the top and the bottom of a flag."""
    return 0.0, lines(v, 0.13)


@decal
def tick_mark(u: Grid, v: Grid) -> Painting:
    """A tick mark: two strokes that slant up from the corner where they meet."""
    x, y = u - 0.43, v - 0.3
    along_long = (x + y) * 0.707
    along_short = (y - x) * 0.707
    long_stroke = np.hypot(along_long - np.clip(along_long, 0, 0.52), along_short)
    short_stroke = np.hypot(along_short - np.clip(along_short, 0, 0.27), along_long)
    return 0.0, inside(np.minimum(long_stroke, short_stroke) - 0.06, 0.012)


class Checkpoint(Trigger):
    """A pad marked by a beam or a flag. Touching it begins its stage."""

    kind = "checkpoint"
    animated = True
    floor_parts = 1
    headroom = 4.0  # jumping over a pad counts
    shielded = True

    size: Size = (3.0, 0.1, 3.0)
    color: Color = "cyan"
    marker: Literal["beam", "flag"] = "beam"
    span: Annotated[float, Within(0, 1000)] = 0.0  # how wide it is to touch, if wider than the pad
    name: str = ""  # of the stage that begins here
    hint: str = ""
    stage: Annotated[int, Within(1, 100_000)] | None = None  # pads that share one are alternatives

    def trigger_at(self, tick: float) -> Shape:
        shape = self.raised(tick)
        return reshaped(shape, half_x=self.span / 2) if self.span > self.size[0] else shape

    @property
    def margins(self) -> Vec3:
        return max(0.0, self.span - self.size[0]) / 2, 0.0, 0.0

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind | None]:
        number = world.names.stages[index]
        reached = state.progress.checkpoint
        missed = state.progress.missed
        if (number < reached and number not in missed) or index == current_pad(world, state):
            return state, None
        if world.ordered and number > reached + 1:
            return state, EventKind.OUT_OF_ORDER
        if world.names.signals and floor_is_off(world, self.shape_at(state.tick), state):
            return state, None
        if world.counts_stages:
            missed = missed.union(range(reached + 1, number)) - {number}
        pad = index if self.stage or number < reached else None
        state = state.with_progress(checkpoint=max(number, reached), pad=pad, zone=None, missed=missed)
        return state, EventKind.CHECKPOINT

    def obstruction(self, tick: float) -> Shape | None:
        if self.marker == "flag":
            return flag_shape(self, tick, self._pole_foot, POLE_METRES)
        return self._column(tick, BEAM_METRES, 0.4)

    def mat(self, tick: float) -> Shape:
        return self._column(tick, min(self.size[1], PAD_METRES), 0.5)

    def _column(self, tick: float, height: float, radius: float) -> Shape:
        """A shape that stands on the pad's base. Under a beam it is round, with `radius` times the width."""
        shape = reshaped(self.shape_at(tick), (height - self.size[1]) / 2, half_y=height / 2)
        if self.marker == "flag":
            return shape
        return reshaped(shape, half_x=0.0, half_z=0.0, radius=radius * min(self.size[0], self.size[2]))

    @property
    def _pole_foot(self) -> Vec3:
        width, height, depth = self.size
        return width / 2 - 0.15, -height / 2, 0.15 - depth / 2

    @property
    def is_green_flag_pad(self) -> bool:
        """Whether it is a green pad with a flag, which stays green while the flag turns from yellow to blue.

        That is Lava Climb's design, and any course file gets it by the same two fields.
        """
        return self.marker == "flag" and self.color == "green"

    def looks_still(self, now: DrawState) -> bool:
        return self.marker == "beam"

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        color = rgb(REACHED if now.done else WAITING)
        mesh, glow = (meshes.cylinder, 0.6) if self.marker == "beam" else (meshes.box, 0.35)
        size = width, min(height, PAD_METRES), depth
        pad = self.standing_part(
            now, mesh, size, glow=glow, top=tick_mark if now.done else rings, accent=self.tint(0.6)
        )
        trim = rgb("white" if now.done else PENNANT_HEM)
        if self.is_green_flag_pad:
            color = rgb(DEEP_BLUE if now.done else "yellow")
            trim = rgb("white")
            pad = pad._replace(accent=self.tint(0.55))
        elif now.done:
            pad = pad._replace(color=color, accent=rgb(TICK_MARK))
        if self.marker == "flag":
            cloth = flag(
                self,
                now,
                self._pole_foot,
                POLE_METRES,
                is_pennant=not now.done,
                color=color,
                side=hem,
                accent=trim,
            )
            return [pad, *cloth]
        beam_color = color if now.done else mix(color, rgb(DEEP_BLUE), 0.4)
        alpha = 1.3 + 1.5 * now.nearness  # the beam grows denser as it sinks
        return [
            pad,
            beam(self, now, (width * 0.8, BEAM_METRES, depth * 0.8), alpha=alpha, color=beam_color),
            self.flat_light(now, halo, width * 1.5, depth * 1.5, alpha=2.2, color=color),
        ]
