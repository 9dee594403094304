"""Standard input and output, which may be a terminal, a pipe whose reader has gone, or nothing at all."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TextIO

from engine.errors import MachineError
from engine.host.dialog import show_message
from game.errors import printable


class ReaderGone(Exception):
    """The pipe or terminal that standard output went to has been closed."""


def say(*lines: str) -> None:
    """Print a result."""
    try:
        _write(sys.stdout, _text(lines))
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL, errno.EIO):  # a closed pipe is EINVAL on Windows
            raise ReaderGone from None
        cause = "the disk is full. Make room" if error.errno == errno.ENOSPC else f"{error.strerror}. Mend it"
        raise MachineError(f"Could not write the output: {cause}, and try again.") from None


def print_error(*lines: str) -> None:
    """Print an error."""
    with suppress(OSError):
        _write(sys.stderr, _text(lines))


def alert(*lines: str) -> None:
    """Show an error in a message box, if nobody would see it printed."""
    if lines and _errors_go_unseen():
        show_message("Blockbound", [printable(line) for line in lines])


def show_progress(text: str) -> None:
    """Rewrite the terminal's last line."""
    if sys.stderr and sys.stderr.isatty():
        with suppress(OSError):
            _write(sys.stderr, f"\r{printable(text)[:79]:79}\r")


def input_lines() -> Iterator[bytes]:
    """The lines of standard input, as they arrive."""
    with suppress(OSError):  # a terminal that has been closed is the end of the input
        yield from sys.stdin.buffer if sys.stdin else ()


def _text(lines: tuple[str, ...]) -> str:
    return "".join(f"{printable(line)}\n" for line in lines)


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:  # as in a Windows program with no console
        return
    try:
        # A console that cannot show a course's name is no reason to stop.
        encoding = stream.encoding or "utf-8"
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
    except OSError:
        # Or Python would try to write it again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def _errors_go_unseen() -> bool:
    """Whether standard error is missing, or is the log of a desktop that started the download.

    A pipe counts as seen, since a script that reads it must never wait for a click.
    """
    if sys.stderr is None:
        return True
    if not getattr(sys, "frozen", False) or sys.stderr.isatty():
        return False
    return not stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
