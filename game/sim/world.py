"""What the simulation asks of a course."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from engine.geometry import Bounds, Vec3
from game.sim.fixture import Fixture
from game.sim.physics import Physics
from game.sim.state import Body, State

if TYPE_CHECKING:
    from game.sim.movement_mode import MovementMode

NEAR_METRES = 6.0  # more than the body's size and the most that it can move in a tick


class NameIndex(NamedTuple):
    """What the names and numbers on a course's pieces stand for."""

    ids: Mapping[str, int]  # the piece with each id
    signals: Mapping[str, int]  # a signal's number is that of the first button to name it
    stages: Mapping[int, int]  # the stage of each checkpoint


class PieceFinder(Protocol):
    """Finds pieces by place. The order of its lists breaks ties: by `rank`, or under older rules by index."""

    def near(self, position: Vec3) -> Sequence[tuple[int, Fixture]]:
        """At least every piece that ever comes within NEAR_METRES on each axis."""

    def within(self, bounds: Bounds) -> Sequence[tuple[int, Fixture]]:
        """At least every piece that ever enters a box."""


class World(PieceFinder, Protocol):
    """A course, as far as the simulation needs to know it."""

    physics: Physics
    spawn: Vec3
    forward: float  # the yaw in which the course sets off
    fall_height: float
    # The first checkpoint of each stage. Stage 1 is the spawn, which need not have one.
    checkpoints: tuple[int | None, ...]
    ordered: bool  # whether a checkpoint counts only after the one before it
    names: NameIndex
    abilities: tuple[str, ...]  # that the player has throughout
    powers: frozenset[str]  # those, and all that its power-ups lend
    modes: "tuple[MovementMode, ...]"  # that the body can ever be in, other than on foot
    laps: int
    counts_stages: bool  # whether a finish waits for every stage

    def piece(self, index: int) -> Fixture: ...

    def under(self, state: State | None) -> "World":
        """The course as a state's signals leave it: it finds only the pieces that are there, and each is
        again a function of the tick alone. With no state it is the whole course, as it was made."""

    def is_there(self, index: int) -> bool:
        """Whether the signals leave a piece in the course."""

    @property
    def solids(self) -> PieceFinder:
        """Finds the pieces that can be solid, with no need to look through a heap of coins for them."""

    def respawn(self, state: State) -> Body:
        """Where the player comes back, by one of the rules in `game.sim.respawn`."""


def current_pad(world: World, state: State) -> int | None:
    """The checkpoint that a respawn would use; None for the spawn."""
    progress = state.progress
    return world.checkpoints[progress.checkpoint - 1] if progress.pad is None else progress.pad
