"""The table of movement modes. A new way to move is one subclass of `MovementMode`, and one row here."""

from collections.abc import Collection

from game.sim.climbing import Climbing
from game.sim.diving import Diving, Rolling
from game.sim.double_jump import DoubleJumping
from game.sim.fixture import Fixture
from game.sim.movement_mode import MovementMode
from game.sim.state import State
from game.sim.swinging import Swinging
from game.sim.thrown import Thrown
from game.sim.wall_jump import WallKicking, WallSliding
from game.sim.world import World
from game.sim.zip_lining import ZipLining

# Each tick, the first of these to give an intent moves the body. If none does, it is on foot.
MODES: tuple[MovementMode, ...] = (
    Climbing(),
    Diving(),
    ZipLining(),
    Swinging(),
    WallKicking(),
    DoubleJumping(),
    Thrown(),
    WallSliding(),
    Rolling(),
)
ON_FOOT = MovementMode()


def modes_for(powers: Collection[str], pieces: Collection[Fixture]) -> tuple[MovementMode, ...]:
    """The rows that can ever be entered, with these abilities and among these pieces."""
    started = {piece.starts_mode for piece in pieces}
    return tuple(mode for mode in MODES if mode.name in started or mode.ability in powers)


def current_mode(world: World, state: State) -> MovementMode:
    """The one mode that the body is in."""
    return next((mode for mode in world.modes if mode.is_active(world, state)), ON_FOOT)


def mode_started_by(piece: Fixture) -> MovementMode:
    """The mode that a piece puts the body in. For most pieces that is ON_FOOT."""
    return next((mode for mode in MODES if mode.name == piece.starts_mode), ON_FOOT)
