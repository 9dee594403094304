"""A pad that puts the player on another piece. Two that name each other are a pair."""

import numpy as np

from engine import meshes
from engine.rotation import turn
from engine.scene import Instance
from engine.tiles import Grid, Painting, decal, inside, zigzag
from game.palette import Color
from game.pieces.patterns import from_centre, halo, hoop
from game.pieces.piece import PROUD_METRES, DrawState, Trigger
from game.sim.limits import BrokenRule, Name, Size
from game.sim.state import EventKind, State
from game.sim.world import World


@decal
def whirl(u: Grid, v: Grid) -> Painting:
    radius = from_centre(u, v)
    arms = inside((zigzag(np.arctan2(v - 0.5, u - 0.5) / np.pi * 1.5 + radius * 4) - 0.16) * radius, 0.015)
    return -0.7 * inside(radius - 0.2, 0.5), np.maximum(arms * inside(radius - 0.42), inside(0.45 - radius))


class Teleporter(Trigger):
    """Sends whoever enters it to the piece whose id is `to`."""

    kind = "teleporter"
    placeholders = (("to", "exit"),)
    animated = True
    headroom = PROUD_METRES
    floor_parts = 1

    size: Size = (2.4, 0.2, 2.4)
    color: Color = "purple"
    to: Name = ""

    @property
    def leads_to(self) -> str:
        return self.to

    def problem(self) -> BrokenRule | None:
        if not self.to:
            return BrokenRule(
                "to",
                "empty",
                'it is missing; add a line such as to = "roof", and give that piece id = "roof"',
            )
        return super().problem()

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind | None]:
        return state, None if index in state.body.arrived else EventKind.TELEPORT

    def cap(self, now: DrawState) -> Instance:
        width, height, depth = self.size
        return self.standing_part(now, meshes.cylinder, (width, min(height, 0.2) + PROUD_METRES, depth))

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        margin = min(width, depth) * 0.6
        spin = turn(-2.0 * now.tick) if width == depth else None
        size = self.cap(now).size
        parts = [
            self.standing_part(
                now, meshes.cylinder, size, tilt=spin, top=whirl, accent=self.tint(0.6), glow=0.9
            ),
            self.flat_light(now, halo, width + margin, depth + margin, alpha=2.0),
        ]
        for number in range(4):  # rings that rise, shrink and fade
            share = (now.tick / 110 + number / 4) % 1
            lift = size[1] + share * max(height, 2.4)
            scale = 1 - share / 4
            ring = self.flat_light(
                now, hoop, width * scale, depth * scale, lift, alpha=1.3 * (1 - share), color=self.tint(0.3)
            )
            parts += ring, ring._replace(size=(-width * scale, 1, depth * scale))  # mirrored, to face down
        return parts
