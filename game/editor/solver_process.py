"""Runs the stage solver in another process."""

from dataclasses import replace
from time import monotonic
from typing import Any

from game.courses.difference import NEW, changed_ranges, sources
from game.courses.plan import Plan
from game.editor.stage_solver import LOOKING, StageSolver, Verdict
from game.i18n import N_
from game.solver.worker import Worker

FAILED = Verdict("stuck", N_("The solver stopped. It starts again at the next edit"))
POLL_SECONDS = 0.01
NICENESS = 10


class SolverProcess:
    """Sends each new plan to the solver's process, and holds the latest verdict on it."""

    def __init__(self) -> None:
        self.verdict = LOOKING
        self._plan = Plan()
        self._number = 0
        self._worker: Worker | None = None

    def follow(self, plan: Plan) -> None:
        """Bring `verdict` up to date; call it each frame. It is always about the last plan given."""
        if plan is not self._plan:
            if self._worker is None:
                self._worker = Worker(_serve, NICENESS)
                self._plan = Plan()
            # Only what lies between the common ends is sent, and there a known piece is sent as its index.
            was, now = changed_ranges(self._plan.pieces, plan.pieces)
            indices = sources(self._plan.pieces[was], plan.pieces[now])
            pieces = [piece if i == NEW else i for i, piece in zip(indices, plan.pieces[now], strict=True)]
            self._plan = plan
            self._number += 1
            self._worker.send((self._number, replace(plan, pieces=()), was, pieces))
            self.verdict = LOOKING._replace(route=self.verdict.route)
        if self._worker:
            for number, verdict in self._worker.answers():
                if number == self._number:
                    self.verdict = verdict
            if not self._worker.alive:
                self._worker = None
                self.verdict = FAILED

    def close(self) -> None:
        """End the process. The next new plan starts another."""
        if self._worker:
            self._worker.close()
            self._worker = None


def _serve(pipe: Any) -> None:
    """The process's loop. It drops a plan as soon as a newer one is waiting."""
    solver = StageSolver()
    plan = Plan()
    while True:
        number, bare, was, pieces = pipe.recv()
        old = plan.pieces
        between = (old[was.start + each] if isinstance(each, int) else each for each in pieces)
        plan = replace(bare, pieces=(*old[: was.start], *between, *old[was.stop :]))
        last_poll = monotonic()
        for verdict in () if pipe.poll() else solver.verdicts(plan):
            if verdict:
                pipe.send((number, verdict))
            elif monotonic() > last_poll + POLL_SECONDS:
                last_poll = monotonic()
                if pipe.poll():
                    break
