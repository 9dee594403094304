"""A plan made ready to play: it answers which pieces are near a point."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import floor

import numpy as np

from engine.geometry import Bounds, Vec3
from game.courses.plan import Plan
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.piece import Piece
from game.sim.collision import overlaps
from game.sim.respawn import at_checkpoint, stand
from game.sim.state import Body, State
from game.sim.world import NEAR_METRES

Pieces = Sequence[tuple[int, Piece]]

CELL_METRES = 4.0
FALL_METRES = 8.0  # the default fall height, below the lowest piece


class Course:
    """A course with a fixed list of pieces. It is a `World` to the simulation."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.physics, self.spawn, self.forward = plan.physics, plan.spawn, plan.forward
        self.ordered = plan.ordered
        self._all = tuple(enumerate(plan.pieces))
        self._bounds = np.array([piece.bounds for piece in plan.pieces]).reshape(-1, 6).T.copy()
        self._cell = lru_cache(maxsize=4096)(self._find_cell)
        lowest = float(self._bounds[1].min(initial=plan.spawn[1]))
        self.fall_height = lowest - FALL_METRES if plan.fall_height is None else plan.fall_height

        pads = [index for index, piece in self._all if isinstance(piece, Checkpoint)]
        self.checkpoints: tuple[int | None, ...] = (None, *pads)
        if pads and (first := plan.pieces[pads[0]].trigger_at(0)):
            feet = stand(self, self.spawn, State(0, Body(self.spawn))).position
            if overlaps(first, feet):
                self.checkpoints = tuple(pads)

    @cached_property
    def coins(self) -> int:
        return sum(isinstance(piece, Coin) for piece in self.plan.pieces)

    @cached_property
    def keeps_time(self) -> bool:
        """Whether it matters at which tick a run sets off."""
        return any(piece.cycle_ticks for piece in self.plan.pieces)

    def piece(self, index: int) -> Piece:
        return self.plan.pieces[index]

    def loaded(self, position: Vec3) -> Pieces:
        """The pieces that exist while the player is at `position`: the same object until they change."""
        return self._all

    def within(self, bounds: Bounds) -> Pieces:
        """The pieces that ever enter a box."""
        low_x, low_y, low_z, high_x, high_y, high_z = self._bounds
        meets = (high_x >= bounds[0]) & (high_y >= bounds[1]) & (high_z >= bounds[2])
        meets &= (low_x <= bounds[3]) & (low_y <= bounds[4]) & (low_z <= bounds[5])
        return [self._all[index] for index in np.flatnonzero(meets)]

    def near(self, position: Vec3) -> Pieces:
        x, y, z = position
        return self._cell(floor(x / CELL_METRES), floor(y / CELL_METRES), floor(z / CELL_METRES))

    def respawn(self, state: State) -> Body:
        return at_checkpoint(self, state)

    def _find_cell(self, *cell: int) -> Pieces:
        x, y, z = (index * CELL_METRES - NEAR_METRES for index in cell)
        span = CELL_METRES + 2 * NEAR_METRES
        return self.within((x, y, z, x + span, y + span, z + span))
