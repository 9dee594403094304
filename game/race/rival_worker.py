"""Gets the rivals' runs for the next round ready, in another process, while the players are in a menu."""

from functools import cached_property
from random import getrandbits
from time import process_time
from typing import Any

from game.courses.course import Course
from game.courses.rng import Rng
from game.race.racer import packed
from game.race.rivals import STRENGTHS, Rival
from game.race.routes import RivalRoute, find_route
from game.sim.command import Command
from game.sim.step import start
from game.solver.solve import DEFAULT_BUDGET_SECONDS
from game.solver.work import T, Work
from game.solver.worker import Worker

TRY_SECONDS = 5, 8  # a rival that is stuck does better to begin again with other luck
USUAL_TICKS = 7200  # a longer route, as of many laps, is given longer in proportion


class RivalWorker:
    """The runs of the rivals on one course. Its process starts when there is a first rival."""

    def __init__(self, course: Course) -> None:
        self.runs: dict[int, bytes] = {}  # packed commands by seat; empty for a rival who found no way
        self._course = course
        self._asked: set[int] = set()

    @cached_property
    def _worker(self) -> Worker:
        worker = Worker(_serve)
        worker.send(self._course)
        return worker

    def poll(self, rivals: dict[int, str]) -> bool:
        """Ask for and collect the runs, given each seat's strength. Returns whether the wait is over.

        Call it each frame.
        """
        if not rivals or not self._worker.alive:
            return True
        for seat in rivals.keys() - self._asked:
            self._asked.add(seat)
            self._worker.send((seat, rivals[seat], getrandbits(32)))
        self.runs.update(self._worker.answers())
        return rivals.keys() <= self.runs.keys()

    def close(self) -> None:
        """End the process, if it was started."""
        if self._asked:
            self._worker.close()


def _serve(pipe: Any) -> None:
    """The other process: it solves the course once, and then answers each rival's request."""
    course = pipe.recv()
    route = _within(DEFAULT_BUDGET_SECONDS, find_route(course, start(course)))
    while True:
        seat, strength, seed = pipe.recv()
        pipe.send((seat, b"".join(map(packed, _run(route, strength, seed))) if route else b""))


def _run(route: RivalRoute, strength: str, seed: int) -> list[Command]:
    """A rival's commands. If every try gets stuck, they go as far as the best one got, and stop there."""
    tries = []
    for number, seconds in enumerate(TRY_SECONDS):
        rival = Rival(route, STRENGTHS[strength], Rng(seed, number))
        if commands := _within(seconds * max(len(route.commands) / USUAL_TICKS, 1.0), rival.run()):
            return commands
        tries.append(rival.progress)
    return max(tries)[1]


def _within(seconds: float, work: Work[T | None]) -> T | None:
    """The result of the work, or None if it takes more processor time than that."""
    end = process_time() + seconds
    try:
        while process_time() < end:
            next(work)
    except StopIteration as stop:
        result: T | None = stop.value
        return result
    return None
