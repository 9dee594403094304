"""The ways in which a system asks a program to stop: Ctrl+C, a kill, or a terminal that is closed."""

import ctypes
import signal
import sys
import time
from collections.abc import Callable
from functools import cache

NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # each system lacks one
CONSOLE_CLOSED = 2  # Windows's number for it; logging off and shutting down are higher
GRACE_SECONDS = 5  # what Windows allows after that


def on_stop_request(handler: Callable[[], object] | None) -> None:
    """Have `handler` called in the main thread, in place of any earlier one. None exits at once instead."""
    for number in (getattr(signal, name) for name in NAMES if hasattr(signal, name)):
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:  # as under `nohup`
            signal.signal(number, (lambda *_: handler()) if handler else signal.SIG_DFL)
    _watch_console()


@cache
def _watch_console() -> object:
    """Windows ends a program as soon as it has answered the closing of its console, so the answer waits.

    Returns the callback, which the cache keeps alive.
    """
    if sys.platform != "win32":
        return None

    def answer(event: int) -> bool:
        if event >= CONSOLE_CLOSED:
            signal.raise_signal(signal.SIGTERM)
            time.sleep(GRACE_SECONDS)  # in a thread of its own, while the main one saves and exits
        return event >= CONSOLE_CLOSED

    callback = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(answer)
    ctypes.windll.kernel32.SetConsoleCtrlHandler(callback, True)
    return callback
