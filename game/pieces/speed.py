"""A pad that makes the player faster for a while."""

from typing import Annotated

from engine.scene import Instance
from engine.sound import Tone
from game.palette import Color
from game.pieces.patterns import chevrons
from game.pieces.piece import Block, DrawState
from game.sim.limits import Seconds, Within
from game.sim.physics import TICKS_PER_SECOND, Physics
from game.sim.state import Body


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
        return [self.part(now, top=chevrons, accent=self.tint(0.85), glow=0.6, flow=5.0)]
