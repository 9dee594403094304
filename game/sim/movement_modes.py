"""The table of movement modes. A new way to move is one subclass of `MovementMode`, and one row here."""

from game.sim.climbing import Climbing
from game.sim.fixture import Fixture
from game.sim.movement_mode import MovementMode
from game.sim.state import State
from game.sim.world import World

# Each tick, the first of these to give an intent moves the body. If none does, it is on foot.
MODES: tuple[MovementMode, ...] = (Climbing(),)
ON_FOOT = MovementMode()


def current_mode(world: World, state: State) -> MovementMode:
    """The one mode that the body is in."""
    return next((mode for mode in MODES if mode.is_active(world, state)), ON_FOOT)


def mode_started_by(piece: Fixture) -> MovementMode:
    """The mode that a piece puts the body in. For most pieces that is ON_FOOT."""
    return next((mode for mode in MODES if mode.name == piece.starts_mode), ON_FOOT)
