"""A pad that makes the player faster for a while."""

from typing import Annotated

from engine.scene import Instance
from engine.sound import Tone
from engine.tiles import Grid, Painting, inside, tile
from game.palette import Color
from game.pieces.patterns import band, chevrons
from game.pieces.piece import Block, DrawState
from game.sim.limits import Seconds, Within
from game.sim.physics import TICKS_PER_SECOND, Physics
from game.sim.state import Body


@tile(2.0)
def double_chevrons(u: Grid, v: Grid) -> Painting:
    aside = abs(u - 0.5)
    along = v + 0.9 * aside
    return 0.0, (band(along, 0.48, 0.09, 0.03) + band(along, 0.8, 0.09, 0.03)) * inside(aside - 0.36, 0.02)


class SpeedPad(Block):
    """Multiplies running speed by `boost`."""

    kind = "speed"
    sound = (Tone("noise", 600, 5000, 0.35, 0.18), Tone("triangle", 330, 1320, 0.3, 0.2))

    color: Color = "teal"
    boost: Annotated[float, Within(1, 3)] = 1.6
    lasts: Seconds = 1.5  # after leaving the pad

    def underfoot(self, body: Body, physics: Physics) -> Body:
        return body._replace(boost=self.boost, boost_ticks=round(self.lasts * TICKS_PER_SECOND))

    def draw(self, now: DrawState) -> list[Instance]:
        arrows = chevrons if self.boost < 1.9 else double_chevrons
        return [self.part(now, top=arrows, accent=self.tint(0.85), glow=0.6, flow=5.0)]
