"""A plan made ready to play: it answers which pieces are near a point."""

from functools import cached_property, lru_cache
from math import floor

import numpy as np

from engine.geometry import Bounds, Vec3
from game.courses.course import Pieces
from game.courses.plan import Plan
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.finish import Finish
from game.pieces.piece import Piece
from game.sim.collision import overlaps
from game.sim.respawn import at_checkpoint, stand
from game.sim.rules import FIRST
from game.sim.state import Body, State
from game.sim.world import NEAR_METRES

CELL_METRES = 4.0
FALL_METRES = 8.0  # the default fall height, below the lowest piece


class FixedCourse:
    """A `Course` whose plan lists its pieces."""

    seed = None

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.physics, self.spawn, self.forward = plan.physics, plan.spawn, plan.forward
        self.ordered, self.hud = plan.ordered, str(plan.hud)
        self.has_finish = any(isinstance(piece, Finish) for piece in plan.pieces)
        self.coins = sum(isinstance(piece, Coin) for piece in plan.pieces)
        self._all = tuple(enumerate(plan.pieces))
        self._bounds = np.array([piece.bounds for piece in plan.pieces]).reshape(-1, 6).T.copy()
        self._cell = lru_cache(maxsize=4096)(self._find_cell)
        lowest = float(self._bounds[1].min(initial=plan.spawn[1]))
        self.fall_height = lowest - FALL_METRES if plan.fall_height is None else plan.fall_height

        pads = [index for index, piece in self._all if isinstance(piece, Checkpoint)]
        self.checkpoints: tuple[int | None, ...] = (None, *pads)
        if pads and (first := plan.pieces[pads[0]].trigger_at(0)):
            # Saves and replays hold these numbers, so later rules must not change them.
            feet = stand(self, self.spawn, State(0, Body(self.spawn), rules=FIRST)).position
            if overlaps(first, feet):
                self.checkpoints = tuple(pads)

    def __reduce__(self) -> tuple[type["FixedCourse"], tuple[Plan]]:
        return FixedCourse, (self.plan,)

    @cached_property
    def keeps_time(self) -> bool:
        return any(piece.cycle_ticks for piece in self.plan.pieces)

    def piece(self, index: int) -> Piece:
        return self.plan.pieces[index]

    def most_pieces(self, ticks: int) -> int:
        return len(self._all)

    def loaded(self, position: Vec3) -> Pieces:
        return self._all

    def within(self, bounds: Bounds) -> Pieces:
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
