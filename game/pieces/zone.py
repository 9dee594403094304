"""An unseen box that changes the HUD's stage label and hint until the next checkpoint or respawn."""

from game.pieces.piece import Trigger
from game.sim.limits import Size
from game.sim.state import State
from game.sim.world import World


class Zone(Trigger):
    """Shows its `name` and `hint` once the player has entered it."""

    kind = "zone"

    size: Size = (4.0, 4.0, 4.0)
    name: str = ""
    hint: str = ""

    def touch(self, world: World, state: State, index: int) -> tuple[State, None]:
        return state.with_progress(zone=index), None
