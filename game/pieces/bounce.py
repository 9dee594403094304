"""A round pad that throws the player up to a set height."""

from math import exp, sin, sqrt
from typing import Annotated

import numpy as np

from engine.scene import Instance
from engine.sound import Tone
from engine.tiles import Grid, Painting, decal, inside
from game.palette import Color, rgb
from game.pieces.patterns import from_centre, lines, rings, stripes
from game.pieces.piece import Block, DrawState
from game.sim.limits import Size, Within
from game.sim.physics import TOP_FALL_SPEED, Physics
from game.sim.state import Body


@decal
def more_rings(u: Grid, v: Grid) -> Painting:
    radius = from_centre(u, v)
    return 0.0, lines(radius * 7.5, 0.24, 0.09) * inside(radius - 0.46)


@decal
def rays(u: Grid, v: Grid) -> Painting:
    return 0.0, lines(np.arctan2(v - 0.5, u - 0.5) / np.pi * 4, 0.22, 0.06) * inside(from_centre(u, v) - 0.44)


def bounced(body: Body, physics: Physics, height: float) -> Body:
    """The body as it leaves a springy top, to rise by `height`."""
    launch = min(sqrt(-2 * physics.gravity * height), TOP_FALL_SPEED)
    velocity = body.velocity[0], launch, body.velocity[2]
    return body._replace(velocity=velocity, ground=None, coyote_ticks=0)


class Bounce(Block):
    """Launches whoever stands on it to `height` metres."""

    kind = "bounce"
    animated = True
    sound = (Tone("sine", 150, 620, 0.28, 0.4), Tone("triangle", 300, 900, 0.2, 0.12, 0.03))
    is_round = True
    timer_ticks = 30  # times the wobble

    size: Size = (3.0, 0.6, 3.0)
    color: Color = "lime"
    height: Annotated[float, Within(0.5, 18)] = 6.0

    def underfoot(self, body: Body, physics: Physics) -> Body:
        return bounced(body, physics, self.height)

    def looks_still(self, now: DrawState) -> bool:
        return now.timer is None

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, _ = self.size
        swell = 1 + 0.16 * sin(now.age * 0.7) * exp(-now.age / 9)
        cushion = (width * swell, height * 0.45, width * swell)
        base = (width * 0.9, height * 0.6, width * 0.9)
        target = rings if self.height < 7 else more_rings if self.height < 10 else rays
        return [
            self.standing_part(now, None, cushion, height * 0.55, top=target, glow=0.3),
            self.standing_part(now, None, base, color=rgb("dark"), side=stripes),
        ]
