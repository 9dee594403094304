"""What shows that a course can be won: the solver's verdict, or its maker's own win.

A win is saved as a replay, and counts until an edit changes how the course plays.
"""

from array import array
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from engine.geometry import Vec3
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.problems import CourseError
from game.courses.writer import fingerprint
from game.editor.draft import Draft
from game.editor.fields import fields_of
from game.editor.problems import editor_text
from game.editor.solver_process import SolverProcess
from game.editor.stage_solver import ROUTE_TICKS, checked_course
from game.errors import InputError
from game.pieces.piece import Piece
from game.replay.file import SUFFIX, read_replay, write_replay
from game.replay.recorder import record
from game.replay.replay import Replay
from game.sim.rules import LATEST
from game.storage.folder import DataFolder

MOST_TRAIL_POINTS = 3000  # the last three minutes or so
COSMETIC_FIELDS = {"name", "title", "author", "about", "hint", "hud", "character", "sky", "camera"}
COSMETIC_FIELDS |= {"color", "surface", "text", "model"}


class Validation:
    """The solver's verdict on the course that is being edited, and its maker's own wins."""

    trail: tuple[Vec3, ...] = ()  # the path of the maker's last try
    maker_win: Replay | None = None  # their win, while it still holds
    _wins: tuple[Replay, ...] = ()  # the latest first
    _source: object = None  # the text for which a saved win was last looked for
    _plan: Plan | None = None  # the plan that `maker_win` is about

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.solver = SolverProcess()

    def load_saved_win(self, draft: Draft) -> None:
        """Look for a saved win under today's rules, once for each file that is opened, restored or loaded."""
        if draft.source is self._source:
            return
        self._source = draft.source
        with suppress(OSError, ValueError):
            for path in self._folder.clears.glob(f"{_layout_key(draft.plan)}-*{SUFFIX}"):
                with suppress(InputError):
                    run = read_replay(path)
                    if run.end.finished and run.rules == LATEST.version and _holds_for(run, draft.plan):
                        self._remember(run)
                        return

    def follow(self, plan: Plan) -> None:
        """Bring the verdict and `maker_win` up to date with the plan. Call it each frame."""
        self.solver.follow(plan)
        if plan is not self._plan:
            self._plan = plan
            self.maker_win = next((win for win in self._wins if _holds_for(win, plan)), None)

    def record_try(self, positions: list[Vec3], win: Replay | None) -> None:
        """Record the maker's try. `win` is its replay, if it went from the real start to the finish."""
        self.trail = tuple(positions[::ROUTE_TICKS][-MOST_TRAIL_POINTS:]) or self.trail
        if win:
            self._remember(win)
            plan = win.course.plan
            self._folder.later(
                lambda: write_replay(
                    win, self._folder.clears / f"{_layout_key(plan)}-{fingerprint(plan)}{SUFFIX}"
                )
            )

    def winning_run(self, plan: Plan, avatar: str) -> Replay:
        """The maker's win, or else the solver's, recorded again on this plan. Raises InputError."""
        self.follow(plan)
        course = playable(plan)
        for commands in self.maker_win.commands if self.maker_win else (), self.solver.verdict.commands:
            run = record(course, commands, avatar)
            if run.end.finished:
                return run
        raise InputError("A course is shared with its proof. Wait for “Beatable”, or win it yourself.")

    def _remember(self, win: Replay) -> None:
        self._wins = win, *self._wins[:4]
        self._plan = None


def playable(plan: Plan) -> FixedCourse:
    """The plan as a course that can be played, though it may have no finish. Raises InputError."""
    try:
        return checked_course(plan)
    except CourseError as error:
        raise InputError(editor_text(error.problem)) from None


def _holds_for(win: Replay, plan: Plan) -> bool:
    """Whether the course that was won plays exactly as this plan does."""
    won = win.course.plan
    pairs = zip_longest(_in_play(won), _in_play(plan))
    same = _plays_alike(won, plan) and all(a is b or _plays_alike(a, b) for a, b in pairs)
    # The lowest prop may set the height at which a fall ends.
    return same and FixedCourse(plan).fall_height == win.course.fall_height


def _layout_key(plan: Plan) -> str:
    """A hash of the pieces' positions, which renaming or recolouring the course does not change."""
    places = array("d", (number + 0.0 for piece in _in_play(plan) for number in piece.position))
    return sha256(places).hexdigest()[:16]


def _in_play(plan: Plan) -> Iterator[Piece]:
    """The pieces that can affect a run. Scenery counts only if something else may refer to it."""
    return (piece for piece in plan.pieces if piece.id or piece.can_be_solid() or piece.trigger_at(0))


def _plays_alike(a: Any, b: Any) -> bool:
    """Whether two plans, apart from their pieces, or two pieces differ only in how they look."""
    return type(a) is type(b) and all(
        getattr(a, name) == getattr(b, name) for name in fields_of(a) if name not in COSMETIC_FIELDS
    )
