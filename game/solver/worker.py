"""Another process to solve in, so that no search can hold up a frame."""

import os
import pickle
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from typing import Any


class Worker:
    """A process, and a pipe to it that never blocks. `alive` turns false once it has ended."""

    def __init__(self, serve: Callable[[Any], None], niceness: int = 0) -> None:
        """Start the process. It calls `serve` with its end of the pipe."""
        context = get_context("spawn")  # a fork would copy the window's OpenGL and its threads' locks
        self._sender = ThreadPoolExecutor(1)  # a pipe holds little, and the other end may still be starting
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_run, args=(serve, far_end, niceness), daemon=True)
        self._process.start()
        far_end.close()
        self.alive = True

    def send(self, message: object) -> None:
        """Queue a message, as it is now."""
        self._sender.submit(self._pipe.send_bytes, pickle.dumps(message))

    def answers(self) -> Iterator[Any]:
        """The messages that have come from the process so far."""
        try:
            while self.alive and self._pipe.poll():
                yield self._pipe.recv()
        except (EOFError, OSError):
            self.close()

    def close(self) -> None:
        """Kill the process."""
        if self.alive:
            self.alive = False
            self._process.kill()
            self._process.join()
            self._sender.shutdown(wait=False, cancel_futures=True)
            self._pipe.close()  # on Windows, only this ends a send to a process that never got going


def _run(serve: Callable[[Any], None], pipe: Any, niceness: int) -> None:
    """The process's main function. It ends with the pipe, so it does not outlive a game that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(EOFError, OSError):
        serve(pipe)
