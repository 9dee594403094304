"""Runs the judge in another process, so that no search can hold up a frame."""

import os
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from multiprocessing import get_context
from time import monotonic
from typing import Any

from game.courses.plan import Plan
from game.editor.judge import Judge, Verdict

LOOKING = Verdict("looking", "Looking for a way")
FAILED = Verdict("stuck", "The solver stopped. It starts again at the next edit")
LISTEN_SECONDS = 0.01
NICENESS = 10


class Prover:
    def __init__(self) -> None:
        self.verdict = LOOKING
        self._plan, self._number = Plan(), 0
        self._sender = ThreadPoolExecutor(1)  # a pipe holds little, and the other end may still be starting
        self._process: Any = None

    def follow(self, plan: Plan) -> None:
        """Call it each frame. `verdict` is always about the plan that was last given."""
        if plan is not self._plan:
            if self._process is None:
                self._start()
            # Pieces that it has already go by their numbers there.
            known = {id(piece): index for index, piece in enumerate(self._plan.pieces)}
            pieces = [known.get(id(piece), piece) for piece in plan.pieces]
            self._plan, self._number = plan, self._number + 1
            message = pickle.dumps((self._number, replace(plan, pieces=()), pieces))
            self._sender.submit(self._pipe.send_bytes, message)
            self.verdict = LOOKING._replace(route=self.verdict.route)
        try:
            while self._process and self._pipe.poll():
                number, verdict = self._pipe.recv()
                self.verdict = verdict if number == self._number else self.verdict
        except (EOFError, OSError):
            self.close()
            self.verdict = FAILED

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._sender.submit(self._pipe.close).result()
            self._process = None

    def _start(self) -> None:
        context = get_context("spawn")  # a fork would copy the window's OpenGL and its threads' locks
        self._pipe, far_end = context.Pipe()
        self._process, self._plan = context.Process(target=_serve, args=(far_end,), daemon=True), Plan()
        self._process.start()
        far_end.close()


def _serve(pipe: Any) -> None:
    """It ends with the pipe, so it does not outlive an editor that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    judge, plan = Judge(), Plan()
    with suppress(EOFError, OSError):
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
