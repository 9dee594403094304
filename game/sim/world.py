"""What the simulation asks of a course."""

from collections.abc import Sequence
from typing import Protocol

from engine.geometry import Bounds, Vec3
from game.sim.fixture import Fixture
from game.sim.physics import Physics
from game.sim.state import Body, State

NEAR_METRES = 6.0  # more than the body's size and the most that it can move in a tick


class Finder(Protocol):
    def near(self, position: Vec3) -> Sequence[tuple[int, Fixture]]:
        """At least every piece that ever comes within NEAR_METRES on each axis, in index order."""
        ...

    def within(self, bounds: Bounds) -> Sequence[tuple[int, Fixture]]:
        """At least every piece that ever enters a box, in index order."""
        ...


class World(Finder, Protocol):
    physics: Physics
    spawn: Vec3
    forward: float  # the yaw in which the course sets off
    fall_height: float
    # The piece of each checkpoint. The first is the spawn, which need not have one.
    checkpoints: tuple[int | None, ...]
    ordered: bool  # whether a checkpoint counts only after the one before it

    def piece(self, index: int) -> Fixture: ...

    @property
    def solids(self) -> Finder:
        """Finds the pieces that can be solid, with no need to look through a heap of coins for them."""

    def respawn(self, state: State) -> Body:
        """Where the player comes back, by one of the rules in `game.sim.respawn`."""
        ...
