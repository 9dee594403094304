"""Random choices that come out the same on every machine and Python version."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """A seeded generator built on `Random.random`, the one method whose results Python promises to keep."""

    def __init__(self, *seed: int | str) -> None:
        self._next = Random("/".join(map(str, seed))).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def chance(self, share: float) -> bool:
        """True, with a probability of `share`."""
        return self._next() < share

    def integer(self, low: int, high: int) -> int:
        """An integer from `low` to `high`, both included."""
        return low + int(self._next() * (high - low + 1))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        left = list(options)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in options]
