"""A pickup that lends an ability, or low gravity, for a while."""

from engine.scene import Instance
from game.palette import Color
from game.pieces.piece import DrawState, Trigger
from game.sim.limits import Power, Seconds, Size
from game.sim.physics import TICKS_PER_SECOND
from game.sim.state import EventKind, State
from game.sim.world import World


class PowerUp(Trigger):
    """Lends what it `gives` for `lasts` seconds, or until a respawn. It can be taken again at any time."""

    kind = "powerup"
    animated = True

    size: Size = (1.4, 1.4, 1.4)
    color: Color = "#ee35cf"
    gives: Power = "double_jump"
    lasts: Seconds = 10.0

    @property
    def lends(self) -> str:
        return self.gives

    @property
    def timer_ticks(self) -> int:
        return round(self.lasts * TICKS_PER_SECOND)

    @property
    def rest_height(self) -> float:
        return self.size[1] / 2 + 0.4

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind]:
        others = (timer for timer in state.progress.timers if timer[0] != index)
        return state.with_progress(timers=(*others, (index, state.tick))), EventKind.POWER_UP

    def draw(self, now: DrawState) -> list[Instance]:
        return [self.part(now)]
