"""What shows that a course can be won: the solver's verdict, or its maker's own win.

A win is saved as a replay, and counts until an edit changes how the course plays.
"""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import zip_longest
from math import inf
from typing import Any

from engine.geometry import Vec3
from game.courses.difference import additions, changed_ranges
from game.courses.fixed import FALL_METRES, FixedCourse
from game.courses.links import PieceHierarchy
from game.courses.plan import Plan
from game.courses.problems import CourseError
from game.courses.writer import fingerprint
from game.editor.draft import Draft
from game.editor.fields import fields_of
from game.editor.groups import ids_of
from game.editor.messages import editor_text
from game.editor.solver_process import SolverProcess
from game.editor.stage_solver import ROUTE_TICKS, checked_course
from game.errors import InputError
from game.i18n import tr
from game.pieces.piece import Piece
from game.replay.file import SUFFIX, read_replay, write_replay
from game.replay.recorder import record
from game.replay.replay import Replay
from game.sim.rules import LATEST
from game.storage.folder import DataFolder

MOST_TRAIL_POINTS = 3000  # the last three minutes or so
COSMETIC_FIELDS = {"name", "title", "author", "about", "hint", "hud", "character", "sky", "camera"}
COSMETIC_FIELDS |= {"color", "surface", "text", "model"}


@dataclass
class Win:
    """A run that the maker won."""

    run: Replay
    plan: Plan  # the latest that it was seen to hold for, so that only the edits since need be looked at

    def holds_for(self, plan: Plan) -> bool:
        """Whether the course that was won plays exactly as this plan does."""
        was, now = changed_ranges(self.plan.pieces, plan.pieces)
        pairs = zip_longest(_in_play(self.plan.pieces[was]), _in_play(plan.pieces[now]))
        if not (_plays_alike(self.plan, plan) and all(a is b or _plays_alike(a, b) for a, b in pairs)):
            return False
        # The lowest prop may set the height at which a fall ends.
        height = self.run.course.fall_height
        lost = _fall_height_under_additions(plan, self.plan)
        gained = _fall_height_under_additions(self.plan, plan)
        if lost != gained and min(lost, gained) <= height and FixedCourse(plan).fall_height != height:
            return False
        self.plan = plan
        return True


class Validation:
    """The solver's verdict on the course that is being edited, and its maker's own wins."""

    trail: tuple[Vec3, ...] = ()  # the path of the maker's last try
    maker_win: Replay | None = None  # their win, while it still holds
    _wins: tuple[Win, ...] = ()  # the latest first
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
                    win = Win(run, run.course.plan)
                    if run.end.finished and run.rules == LATEST.version and win.holds_for(draft.plan):
                        self._remember(win)
                        return

    def follow(self, plan: Plan) -> None:
        """Bring the verdict and `maker_win` up to date with the plan. Call it each frame."""
        self.solver.follow(plan)
        if plan is not self._plan:
            self._plan = plan
            self.maker_win = next((win.run for win in self._wins if win.holds_for(plan)), None)

    def record_try(self, positions: list[Vec3], win: Replay | None) -> None:
        """Record the maker's try. `win` is its replay, if it went from the real start to the finish."""
        self.trail = tuple(positions[::ROUTE_TICKS][-MOST_TRAIL_POINTS:]) or self.trail
        if win:
            plan = win.course.plan
            self._remember(Win(win, plan))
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
        raise InputError(tr("A course is shared with its proof. Wait for “Beatable”, or win it yourself."))

    def _remember(self, win: Win) -> None:
        self._wins = win, *self._wins[:4]
        self._plan = None


def playable(plan: Plan) -> FixedCourse:
    """The plan as a course that can be played, though it may have no finish. Raises InputError."""
    try:
        return checked_course(plan)
    except CourseError as error:
        raise InputError(editor_text(error.problem)) from None


def _fall_height_under_additions(old: Plan, new: Plan) -> float:
    """The height at which a fall would end, if a plan had only the pieces that it has gained."""
    indices = additions(old.pieces, new.pieces)
    hierarchy = PieceHierarchy(new.pieces, ids_of(new.pieces) if indices else {})
    return min((hierarchy.piece(index).bounds[1] for index in indices), default=inf) - FALL_METRES


def _layout_key(plan: Plan) -> str:
    """A hash of the pieces' positions, which renaming or recolouring the course does not change."""
    places = array("d", (number + 0.0 for piece in _in_play(plan.pieces) for number in piece.position))
    return sha256(places).hexdigest()[:16]


def _in_play(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """The pieces that can affect a run. Scenery counts only if something else may refer to it."""
    return (
        each for each in pieces if each.id or each.can_be_solid() or each.starts_mode or each.trigger_at(0)
    )


def _plays_alike(a: Any, b: Any) -> bool:
    """Whether two plans, apart from their pieces, or two pieces differ only in how they look."""
    return type(a) is type(b) and all(
        getattr(a, name) == getattr(b, name) for name in fields_of(a) if name not in COSMETIC_FIELDS
    )
