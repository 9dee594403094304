"""The log that an unexpected error leaves behind.

Players are asked to send it, so it holds only what is known to say nothing about them: no password, name,
address or path.
"""

import linecache
import os
import platform
import re
import tempfile
import traceback
from argparse import Namespace
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game import GAME_NAMES, __version__
from game.i18n import tr
from game.storage.failures import WriteError
from game.storage.files import write_file

LEFT_OUT = "<left out>"
BUILT_IN_GAME = re.compile("|".join([*GAME_NAMES, r"\d-\d"]), re.IGNORECASE)
PUBLIC_OPTIONS = (
    "avatar",
    "difficulty",
    "language",
    "quality",
    "seed",
    "size",
    "players",
    "frames",
    "budget",
)
# Python's messages for these errors, and these libraries' messages, speak of the code or of the driver.
# Any other may quote a value.
ERRORS_IN_CODE = (ArithmeticError, AttributeError, IndexError, NameError, RecursionError, TypeError)
GRAPHICS_MODULES = ("_moderngl", "moderngl", "pygame")
PATHS = re.compile(r"\S*[/\\](.*[/\\])?\S*")  # up to a line's last slash, since a path may hold spaces

driver = "not started"  # the OpenGL driver's name, once there is one


def write_log(error: BaseException, arguments: Namespace | None, logs: Path) -> Path | None:
    """Write the log, and return where it is. None means that it could be written nowhere."""
    facts = (
        f"Blockbound {__version__}",
        f"Python {platform.python_version()} on {platform.platform()}",
        f"OpenGL driver: {driver}",
        f"Arguments: {_command_line(arguments) if arguments else 'not yet read'}",
    )
    text = "\n".join((*facts, *_tracebacks(error), ""))
    name = f"blockbound-{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(4).hex()}.log"
    for find_folder in (lambda: logs, tempfile.gettempdir):
        with suppress(WriteError, OSError):
            path = Path(find_folder(), name)
            write_file(path, text.encode(errors="backslashreplace"))
            return path
    return None


def explanation(error: BaseException, log: Path | None) -> list[str]:
    """What to tell the player."""
    summary = tr("Blockbound stopped on an unexpected error ({kind}).", kind=type(error).__name__)
    if log:
        return [summary, tr("The details are in {path}; please send that file with a bug report.", path=log)]
    return [summary, tr("There was nowhere to write a log. The error was: {error}", error=error)]


def _command_line(arguments: Namespace) -> str:
    """The arguments, with every value that could be private left out."""
    words = [arguments.command]
    words += [word if BUILT_IN_GAME.fullmatch(word) else LEFT_OUT for word in arguments.words]
    for name, value in vars(arguments).items():
        if name in ("command", "words") or value is None or value is False:
            continue
        words.append(f"--{name.replace('_', '-')}")
        if value is not True:
            words.append(str(value) if name in PUBLIC_OPTIONS else LEFT_OUT)
    return " ".join(words)


def _tracebacks(last: BaseException) -> list[str]:
    """The error and those that led to it, the earliest first. A frame names its module, and not its file."""
    chain: list[BaseException] = []
    cause: BaseException | None = last
    while cause is not None and cause not in chain:
        chain.append(cause)
        cause = cause.__cause__ or cause.__context__
    lines = []
    for error in reversed(chain):
        lines += ["", "Traceback (most recent call last):"]
        for frame, number in traceback.walk_tb(error.__traceback__):
            lines.append(f"  {frame.f_globals.get('__name__')}, line {number}, in {frame.f_code.co_qualname}")
            source = linecache.getline(frame.f_code.co_filename, number or 0).strip()
            if source:
                lines.append(f"    {source}")
        lines.append(f"{type(error).__name__}: {_message(error)}")
    return lines


def _message(error: BaseException) -> str:
    """An error's message, if it is of a kind that cannot quote anything of the player's."""
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return f"[Errno {error.errno}] {os.strerror(error.errno)}"
    if isinstance(error, ERRORS_IN_CODE) or type(error).__module__ in GRAPHICS_MODULES:
        return PATHS.sub(LEFT_OUT, str(error))
    return LEFT_OUT
