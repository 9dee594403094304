"""Gets the rivals' runs for the next round ready, in another process, while the players are in a menu."""

from collections.abc import Iterator
from random import getrandbits
from time import process_time
from typing import Any, TypeVar

from game.courses.course import Course
from game.courses.dice import Dice
from game.race.racer import packed
from game.race.rivals import STRENGTHS, Rival
from game.race.routes import Route, find_route
from game.sim.step import start
from game.solver.solve import DEFAULT_BUDGET_SECONDS, finish
from game.solver.survey import Stock, Work
from game.solver.worker import Worker

T = TypeVar("T")

TRY_SECONDS = 3, 4, 6, 10, 20  # a rival that is stuck does better to begin again with other luck


class Coach:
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
        pipe.send((seat, next(_runs(stock, route, strength, seed), b"") if route else b""))


def _runs(stock: Stock, route: Route, strength: str, seed: int) -> Iterator[bytes]:
    for number, seconds in enumerate(TRY_SECONDS):
        if commands := _within(seconds, Rival(stock, route, STRENGTHS[strength], Dice(seed, number)).run()):
            yield b"".join(map(packed, commands))


def _within(seconds: float, work: Work[T | None]) -> T | None:
    end = process_time() + seconds
    try:
        while process_time() < end:
            next(work)
    except StopIteration as stop:
        result: T | None = stop.value
        return result
    return None
