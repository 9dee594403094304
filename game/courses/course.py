"""What the rest of the game asks of a course. Any course can be pickled, to be solved in another process."""

from collections.abc import Sequence
from typing import Protocol

from engine.geometry import Bounds, Vec3
from game.courses.plan import Plan
from game.pieces.piece import Piece
from game.sim.state import State
from game.sim.world import World

Pieces = Sequence[tuple[int, Piece]]


class Course(World, Protocol):
    """A world that the simulation can run in, with what the views, saves and solver need beside it."""

    plan: Plan
    hud: str
    has_finish: bool  # only then can it be timed, solved or exported
    coins: int

    @property
    def seed(self) -> int | None:
        """The seed that its pieces are generated from, or None if its plan lists them."""

    @property
    def keeps_time(self) -> bool:
        """Whether anything moves in a cycle, so that it matters at which tick a run starts."""

    def __hash__(self) -> int: ...

    def piece(self, index: int) -> Piece: ...

    def under(self, state: State | None) -> "Course": ...

    def most_pieces(self, ticks: int) -> int:
        """An upper bound on the index of any piece that a run of this length can meet."""

    def loaded(self, position: Vec3) -> Pieces:
        """The pieces that exist while the player is at `position`: the same object until they change."""

    def within(self, bounds: Bounds) -> Pieces: ...

    def near(self, position: Vec3) -> Pieces: ...
