"""Slow work on files, such as saving a large course, done on a thread so that no frame waits for it."""

import gc
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar

Result = TypeVar("Result")

SWITCH_SECONDS = 0.0005
NEVER = 1 << 30  # as a threshold of the garbage collector

_one_at_a_time = threading.RLock()


@contextmanager
def yielding_to_frames() -> Iterator[None]:
    """Wraps seconds of Python on a background thread. Threads take turns at it.

    A frame gives up the interpreter's lock many times, and by default waits 5 ms to get it back each time.
    The garbage collector stops every thread, so it keeps to its short passes over the newest objects.
    """
    with _one_at_a_time:
        interval = sys.getswitchinterval()
        thresholds = gc.get_threshold()
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.set_threshold(thresholds[0], NEVER)
        try:
            yield
        finally:
            gc.set_threshold(*thresholds)
            sys.setswitchinterval(interval)


class Tasks:
    """Runs each task once, in order, and hands its outcome back to the main thread."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "task")
        self._pending: deque[tuple[Future[Any], Callable[[Future[Any]], object]]] = deque()

    def start(self, work: Callable[[], Result], done: Callable[[Future[Result]], object]) -> None:
        """Queue `work`. When it has returned or raised, `poll` or `finish` calls `done`."""
        self._pending.append((self._thread.submit(work), done))

    def poll(self) -> None:
        """Hand back the outcomes that are ready. Call it each frame."""
        while self._pending and self._pending[0][0].done():
            future, done = self._pending.popleft()
            done(future)

    def finish(self) -> None:
        """Wait for every task, and for those that their outcomes start."""
        while self._pending:
            wait([self._pending[0][0]])
            self.poll()
