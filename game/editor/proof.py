"""What shows that a course can be won: the solver's verdict, or its maker's own clear."""

from engine.geometry import Vec3
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.problems import CourseError
from game.courses.rewrite import CourseText
from game.editor.clear import is_proof_of, load_clear, save_clear
from game.editor.draft import Draft
from game.editor.problems import editor_text
from game.editor.solver_process import SolverProcess
from game.editor.stage_solver import ROUTE_TICKS, checked_course
from game.errors import InputError
from game.replay.recorder import record
from game.replay.replay import Replay
from game.storage.folder import DataFolder

MOST_TRAIL_POINTS = 3000  # the last three minutes or so


class Proof:
    """The solver's verdict on the course that is being edited, and its maker's own wins."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._source: CourseText | None = None
        self.solver = SolverProcess()
        self.trail: tuple[Vec3, ...] = ()  # the path of the maker's last try
        self.cleared: Replay | None = None  # their win, while it still holds
        self._clears: list[Replay] = []
        self._plan: Plan | None = None

    def load_saved_clear(self, draft: Draft) -> None:
        """Look for a saved clear, once for each file that is opened, restored or loaded."""
        if draft.source is not self._source:
            self._source = draft.source
            if clear := load_clear(self._folder, draft.plan):
                self._remember(clear)

    def follow(self, plan: Plan) -> None:
        """Bring the verdict and `cleared` up to date with the plan. Call it each frame."""
        self.solver.follow(plan)
        if plan is not self._plan:
            self._plan = plan
            self.cleared = next((run for run in self._clears if is_proof_of(run, plan)), None)

    def record_try(self, positions: list[Vec3], win: Replay | None) -> None:
        """Record the maker's try. `win` is its replay, if it went from the real start to the finish."""
        self.trail = tuple(positions[::ROUTE_TICKS][-MOST_TRAIL_POINTS:]) or self.trail
        if win:
            self._remember(win)
            save_clear(self._folder, win)

    def winning_run(self, plan: Plan, avatar: str) -> Replay:
        """The maker's win, or else the solver's, recorded again on this plan. Raises InputError."""
        self.follow(plan)
        course = playable(plan)
        for commands in self.cleared.commands if self.cleared else (), self.solver.verdict.commands:
            run = record(course, commands, avatar)
            if run.end.finished:
                return run
        raise InputError("A course is shared with its proof. Wait for “Beatable”, or win it yourself.")

    def _remember(self, clear: Replay) -> None:
        self._clears = [clear, *self._clears[:4]]
        self._plan = None


def playable(plan: Plan) -> FixedCourse:
    """The plan as a course that can be played, though it may have no finish. Raises InputError."""
    try:
        return checked_course(plan)
    except CourseError as error:
        raise InputError(editor_text(error.problem)) from None
