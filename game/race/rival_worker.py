"""Gets the rivals' runs for the next round ready, in another process, while the players are in a menu."""

from random import getrandbits
from time import process_time
from typing import Any, TypeVar

from game.courses.course import Course
from game.courses.rng import Rng
from game.race.racer import packed
from game.race.rivals import STRENGTHS, Rival
from game.race.routes import RivalRoute, find_route
from game.sim.command import Command
from game.sim.step import start
from game.solver.graph.survey import Stock, Work
from game.solver.solve import DEFAULT_BUDGET_SECONDS, finish
from game.solver.worker import Worker

T = TypeVar("T")

TRY_SECONDS = 5, 8  # a rival that is stuck does better to begin again with other luck


class RivalWorker:
    def __init__(self, course: Course) -> None:
        self.runs: dict[int, bytes] = {}  # by seat. It is empty for one who found no way.
        self._asked: set[int] = set()
        self._worker = Worker(_serve)
        self._worker.send(course)

    def follow(self, rivals: dict[int, str]) -> bool:
        """Call it each frame, with each seat's strength. Returns whether all have their answer."""
        for seat in rivals.keys() - self._asked if self._worker.alive else ():
            self._asked.add(seat)
            self._worker.send((seat, rivals[seat], getrandbits(32)))
        self.runs.update(self._worker.answers())
        return rivals.keys() <= self.runs.keys() or not self._worker.alive

    def close(self) -> None:
        self._worker.close()


def _serve(pipe: Any) -> None:
    stock = Stock(pipe.recv())
    finish(stock.scan())
    route = _within(DEFAULT_BUDGET_SECONDS, find_route(stock, start(stock.course)))
    while True:
        seat, strength, seed = pipe.recv()
        pipe.send((seat, b"".join(map(packed, _run(stock, route, strength, seed))) if route else b""))


def _run(stock: Stock, route: RivalRoute, strength: str, seed: int) -> list[Command]:
    """One who is stuck every time goes as far as it ever got, and gives up there."""
    tries = []
    for number, seconds in enumerate(TRY_SECONDS):
        rival = Rival(stock, route, STRENGTHS[strength], Rng(seed, number))
        if commands := _within(seconds, rival.run()):
            return commands
        tries.append(rival.so_far)
    return max(tries)[1]


def _within(seconds: float, work: Work[T | None]) -> T | None:
    end = process_time() + seconds
    try:
        while process_time() < end:
            next(work)
    except StopIteration as stop:
        result: T | None = stop.value
        return result
    return None
