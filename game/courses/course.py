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
    plan: Plan
    hud: str
    has_finish: bool  # only then can it be timed, solved or exported
    coins: int

    @property
    def seed(self) -> int | None:
        """What its pieces are made from, if its plan does not list them."""

    @property
    def keeps_time(self) -> bool:
        """Whether it matters at which tick a run sets off."""

    def __hash__(self) -> int: ...

    def piece(self, index: int) -> Piece: ...

    def under(self, state: State | None) -> "Course": ...

    def most_pieces(self, ticks: int) -> int:
        """A run of this length meets only pieces with a lower index."""

    def loaded(self, position: Vec3) -> Pieces:
        """The pieces that exist while the player is at `position`: the same object until they change."""

    def within(self, bounds: Bounds) -> Pieces: ...

    def near(self, position: Vec3) -> Pieces: ...
