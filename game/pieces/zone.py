"""An unseen box that changes the HUD's stage label and hint until the next checkpoint or respawn."""

from dataclasses import dataclass

from engine.geometry import Shape
from game.pieces.piece import Piece
from game.sim.limits import Size
from game.sim.state import State
from game.sim.world import World


@dataclass(frozen=True, kw_only=True)
class Zone(Piece):
    kind = "zone"

    size: Size = (4.0, 4.0, 4.0)
    name: str = ""
    hint: str = ""

    def trigger_at(self, tick: float) -> Shape:
        return self.shape_at(tick)

    def obstruction(self, tick: float) -> None:
        return None

    def touch(self, world: World, state: State, index: int) -> tuple[State, None]:
        return state.with_progress(zone=index), None
