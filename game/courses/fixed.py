"""A plan made ready to play: it answers which pieces are near a point."""

from functools import cached_property

from engine.geometry import Bounds, Vec3
from game.courses.course import Pieces
from game.courses.grid import Grid
from game.courses.plan import Plan
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.finish import Finish
from game.pieces.piece import Piece
from game.sim.collision import overlaps
from game.sim.respawn import at_checkpoint, stand
from game.sim.rules import FIRST
from game.sim.state import Body, State
from game.sim.world import Finder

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
        self._grid = Grid(self._all)
        self.solids: Finder = Grid([entry for entry in self._all if entry[1].can_be_solid()])
        lowest = min([plan.spawn[1], *(piece.bounds[1] for piece in plan.pieces)])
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
        return self._grid.within(bounds)

    def near(self, position: Vec3) -> Pieces:
        return self._grid.near(position)

    def respawn(self, state: State) -> Body:
        return at_checkpoint(self, state)
