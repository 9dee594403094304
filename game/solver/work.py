"""Long jobs are generators, so that a caller can pause them, time them or drop them."""

from collections.abc import Generator
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")
Work = Generator[None, None, T]  # a job that yields every so often, and returns its result


def run_to_end(work: Work[T]) -> T:
    """Do all of a job without pausing, and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result


def run_for(work: Work[object], seconds: float) -> bool:
    """Do at least one step of a job, and more until the time is up. Returns whether the job is done."""
    deadline = perf_counter() + seconds
    return not any(perf_counter() >= deadline for _ in work)
