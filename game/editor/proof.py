"""What shows that a course can be won: the solver's verdict, or its maker's own clear."""

from dataclasses import replace
from math import dist

from engine.geometry import Vec3
from game.courses.checks import check_spots
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.rewrite import Source
from game.courses.schema import CourseError
from game.editor.clear import holds_for, keep_clear, kept_clear
from game.editor.draft import Draft
from game.editor.judge import ROUTE_TICKS, checked_course
from game.editor.layout import Layout, Ray
from game.editor.problems import from_error
from game.editor.prover import Prover
from game.errors import InputError
from game.pieces.piece import Piece
from game.replay.recorder import record
from game.replay.replay import Replay
from game.sim.collision import overlaps
from game.storage.folder import DataFolder

MOST_TRAIL_POINTS = 3000  # the last three minutes or so


class Proof:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._source: Source | None = None
        self.prover = Prover()
        self.trail: tuple[Vec3, ...] = ()  # of the maker's last try
        self.cleared: Replay | None = None  # their win, while it still holds
        self._clears: list[Replay] = []
        self._plan: Plan | None = None

    def recall(self, draft: Draft) -> None:
        """Take up a clear from an earlier day, once for each file that is opened, restored or loaded."""
        if draft.source is not self._source:
            self._source = draft.source
            if clear := kept_clear(self._folder, draft.plan):
                self._remember(clear)

    def follow(self, plan: Plan) -> None:
        self.prover.follow(plan)
        if plan is not self._plan:
            self._plan = plan
            self.cleared = next((run for run in self._clears if holds_for(run, plan)), None)

    def tried(self, positions: list[Vec3], win: Replay | None) -> None:
        """`win` is a run from the real start to the finish."""
        self.trail = tuple(positions[::ROUTE_TICKS][-MOST_TRAIL_POINTS:]) or self.trail
        if win:
            self._remember(win)
            keep_clear(self._folder, win)

    def winning_run(self, plan: Plan, avatar: str) -> Replay:
        """The maker's, or else the solver's, played again on this very plan. Raises InputError."""
        self.follow(plan)
        course = playable(plan)
        for commands in self.cleared.commands if self.cleared else (), self.prover.verdict.commands:
            if (run := record(course, commands, avatar)).end.finished:
                return run
        raise InputError("A course is shared with its proof. Wait for “Beatable”, or win it yourself.")

    def _remember(self, clear: Replay) -> None:
        self._clears = [clear, *self._clears[:4]]
        self._plan = None


def playable(plan: Plan) -> FixedCourse:
    """It need not have a finish. Raises InputError."""
    try:
        return checked_course(plan)
    except CourseError as error:
        raise InputError(from_error(error).text) from None


def from_here(layout: Layout, ray: Ray, yaw: float) -> FixedCourse:
    """The course with its start on the ground that is being looked at, or else the nearest to that."""

    def off_sight(piece: Piece) -> float:
        """Ground that stays put is worth a few steps."""
        metres = dist(piece.position, ray.start)
        return (
            dist(piece.position, ray.at(metres))
            + 0.1 * metres
            + 10 * bool(piece.timer_ticks or piece.cycle_ticks)
        )

    floors = sorted((p for p in layout.pieces if not p.switched and not p.trigger_at(0)), key=off_sight)
    solids = [solid for piece in floors[:40] if (solid := piece.solid_at(0, None))]
    spots = [(solid.x, solid.top(solid.x, solid.z), solid.z) for solid in solids]
    if (
        (hit := layout.surface(ray, 0))
        and hit.normal[1] > 0.7
        and (solid := layout.pieces[hit.piece].solid_at(0, None))
    ):
        x, z = solid.nearest(hit.point[0], hit.point[2], 0.6)
        spots.insert(0, (x, solid.top(x, z), z))
    for spot in spots:
        plan = replace(layout.plan, spawn=spot, forward=yaw, ordered=False)
        finishes = (p.trigger_at(0) for p in plan.pieces if p.kind == "finish")
        try:
            check_spots(course := FixedCourse(plan))
        except CourseError:
            continue
        if not any(shape and overlaps(shape, spot) for shape in finishes):
            return course
    raise InputError("There is nowhere to stand here. Look at a platform.")
