"""A plan made ready to play: it answers which pieces are near a point."""

from collections.abc import Sequence
from functools import cached_property
from math import inf

from engine.geometry import Bounds, Vec3
from game.courses.course import Pieces
from game.courses.grid import Grid
from game.courses.links import PieceHierarchy, is_staged, names_in
from game.courses.plan import Plan
from game.pieces.coin import Coin
from game.pieces.finish import Finish
from game.pieces.piece import Piece
from game.sim.collision import overlaps
from game.sim.limits import listed
from game.sim.movement_modes import modes_for
from game.sim.respawn import at_checkpoint, stand
from game.sim.rules import FIRST
from game.sim.state import Body, State
from game.sim.world import PieceFinder

FALL_METRES = 8.0  # the default fall height, below the lowest piece
MOST_VIEWS = 48  # kept at once: sixteen racers have their own signals, both as played and as shown


class FixedCourse:
    """A `Course` whose plan lists its pieces."""

    seed = None

    def __init__(self, plan: Plan, by_place: bool = True) -> None:
        """Searches list their pieces by place, or without `by_place` in file order, as rules 1 and 2 need."""
        self.plan = plan
        self._by_place = by_place
        self.physics = plan.physics
        self.spawn = plan.spawn
        self.forward = plan.forward
        self.ordered = plan.ordered
        self.hud = str(plan.hud)
        self.has_finish = any(isinstance(piece, Finish) for piece in plan.pieces)
        self.coins = sum(isinstance(piece, Coin) for piece in plan.pieces)
        self.abilities: tuple[str, ...] = plan.abilities
        self.powers = frozenset(self.abilities).union(piece.lends for piece in plan.pieces if piece.lends)
        self.modes = modes_for(self.powers, plan.pieces)
        self.laps = plan.laps
        self.counts_stages = plan.laps > 1 or any(piece.needs_checkpoints for piece in plan.pieces)
        self.names = names_in(plan.pieces)
        family = PieceHierarchy(plan.pieces, self.names.ids)
        self._pieces = [family.piece(index) for index in range(len(plan.pieces))]
        self._all = tuple(enumerate(self._pieces))
        self._goes_once = any(piece.goes_once for piece in plan.pieces)
        self._switches = self._goes_once or any(piece.when or piece.unless for piece in plan.pieces)
        self._views: dict[object, SwitchedCourse] = {}
        self._grid: Grid | _PresentFinder = Grid(self._all, by_place)
        self.solids: PieceFinder = Grid([entry for entry in self._all if entry[1].can_be_solid()], by_place)
        lowest = min([plan.spawn[1], *(piece.bounds[1] for piece in self._pieces)])
        self.fall_height = lowest - FALL_METRES if plan.fall_height is None else plan.fall_height

        first_pads = {stage: index for index, stage in sorted(self.names.stages.items(), reverse=True)}
        self.checkpoints: tuple[int | None, ...] = (
            None,
            *(first_pads[stage] for stage in sorted(first_pads) if stage > 1),
        )
        # A checkpoint that the spawn stands on is stage 1.
        first = first_pads.get(1, first_pads.get(2))
        pad = None if first is None else self._pieces[first].trigger_at(0)
        if pad:
            # Saves and replays hold these numbers, so later rules must not change them.
            feet = stand(self, self.spawn, State(0, Body(self.spawn), rules=FIRST)).position
            if overlaps(pad, feet) and 1 in first_pads:
                self.checkpoints = (first, *self.checkpoints[1:])
            elif overlaps(pad, feet) and not is_staged(plan.pieces):
                self.checkpoints = self.checkpoints[1:]
                self.names = self.names._replace(stages={i: n - 1 for i, n in self.names.stages.items()})

    def __reduce__(self) -> tuple[type["FixedCourse"], tuple[Plan]]:
        return FixedCourse, (self.plan,)

    @cached_property
    def keeps_time(self) -> bool:
        return any(piece.cycle_ticks for piece in self._pieces)

    @cached_property
    def _reordered(self) -> "FixedCourse":
        return FixedCourse(self.plan, not self._by_place)

    def piece(self, index: int) -> Piece:
        return self._pieces[index]

    def under(self, state: State | None) -> "FixedCourse":
        if state is None:
            return self
        if state.rules.ties_by_place is not self._by_place:
            return self._reordered.under(state)
        if not self._switches:
            return self
        key = state.progress.signals, state.progress.rewound_tick * self._goes_once
        view = self._views.get(key)
        if view is None:
            if len(self._views) >= MOST_VIEWS:
                self._views.clear()
            view = self._views[key] = SwitchedCourse(self, dict(key[0]), key[1])
        return view

    def is_there(self, index: int) -> bool:
        return True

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


class SwitchedCourse(FixedCourse):
    """A course with some signals on. It shares the whole course's grids, so it costs little to make."""

    def __init__(self, whole: FixedCourse, since: dict[int, int], rewound_tick: int) -> None:
        """`since` has the tick at which each signal that is on was turned on."""
        vars(self).update(vars(whole))
        self._whole = whole
        self._since = since
        self._rewound_tick = rewound_tick
        self._family = PieceHierarchy(self.plan.pieces, self.names.ids, self._start_tick)
        self.solids = _PresentFinder(whole.solids, self)
        self._grid = _PresentFinder(whole._grid, self)

    def under(self, state: State | None) -> FixedCourse:
        return self._whole.under(state)

    def piece(self, index: int) -> Piece:
        piece = self._pieces[index]
        return self._family.piece(index) if self._goes_once and not piece.simple else piece

    def is_there(self, index: int) -> bool:
        piece = self._pieces[index]
        if not (piece.when or piece.unless):
            return True
        return all(map(self._is_on, listed(piece.when))) and not any(map(self._is_on, listed(piece.unless)))

    def _is_on(self, signal: str) -> bool:
        return self.names.signals.get(signal) in self._since

    def _start_tick(self, piece: Piece) -> float:
        """The tick at which a piece's path begins, if it goes once."""
        if not piece.when:
            return self._rewound_tick
        signals = listed(piece.when)
        return max(self._since[self.names.signals[name]] if self._is_on(name) else inf for name in signals)


class _PresentFinder:
    """Finds the pieces that another finder does, apart from those that are switched off."""

    def __init__(self, finder: PieceFinder, course: SwitchedCourse) -> None:
        self._finder = finder
        self._course = course
        self._last_near: tuple[object, Pieces] = None, ()  # the finder's answer, and what of it is present

    def within(self, bounds: Bounds) -> Pieces:
        return self._present(self._finder.within(bounds))

    def near(self, position: Vec3) -> Pieces:
        pieces = self._finder.near(position)
        if pieces is not self._last_near[0]:
            self._last_near = pieces, self._present(pieces)
        return self._last_near[1]

    def _present(self, pieces: Sequence[tuple[int, object]]) -> Pieces:
        course = self._course
        return [(index, course.piece(index)) for index, _ in pieces if course.is_there(index)]
