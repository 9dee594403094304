"""Runs the judge in another process."""

from dataclasses import replace
from time import monotonic
from typing import Any

from game.courses.plan import Plan
from game.editor.stage_solver import LOOKING, StageSolver, Verdict
from game.solver.worker import Worker

FAILED = Verdict("stuck", "The solver stopped. It starts again at the next edit")
LISTEN_SECONDS = 0.01
NICENESS = 10


class SolverProcess:
    def __init__(self) -> None:
        self.verdict = LOOKING
        self._plan = Plan()
        self._number = 0
        self._worker: Worker | None = None

    def follow(self, plan: Plan) -> None:
        """Call it each frame. `verdict` is always about the plan that was last given."""
        if plan is not self._plan:
            if self._worker is None:
                self._worker = Worker(_serve, NICENESS)
                self._plan = Plan()
            # Pieces that it has already go by their numbers there.
            known = {id(piece): index for index, piece in enumerate(self._plan.pieces)}
            pieces = [known.get(id(piece), piece) for piece in plan.pieces]
            self._plan, self._number = plan, self._number + 1
            self._worker.send((self._number, replace(plan, pieces=()), pieces))
            self.verdict = LOOKING._replace(route=self.verdict.route)
        if self._worker:
            for number, verdict in self._worker.answers():
                self.verdict = verdict if number == self._number else self.verdict
            if not self._worker.alive:
                self._worker = None
                self.verdict = FAILED

    def close(self) -> None:
        if self._worker:
            self._worker.close()
            self._worker = None


def _serve(pipe: Any) -> None:
    judge = StageSolver()
    plan = Plan()
    while True:
        number, bare, pieces = pipe.recv()
        plan = replace(bare, pieces=tuple(plan.pieces[p] if isinstance(p, int) else p for p in pieces))
        listened = monotonic()
        for verdict in () if pipe.poll() else judge.verdicts(plan):
            if verdict:
                pipe.send((number, verdict))
            elif monotonic() > listened + LISTEN_SECONDS:
                listened = monotonic()
                if pipe.poll():
                    break
