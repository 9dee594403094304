"""The log that an unexpected error leaves behind."""

import os
import platform
import sys
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game import __version__
from game.storage.failures import WriteError
from game.storage.files import write_file

driver = "not started"  # the OpenGL driver's name, once there is one


def report(error: BaseException, logs: Path) -> list[str]:
    """Write the log, and return what to tell the player."""
    facts = (
        f"Blockbound {__version__}",
        f"Python {platform.python_version()} on {platform.platform()}",
        f"OpenGL driver: {driver}",
        f"Arguments: {sys.argv[1:]}",
    )
    text = "\n".join((*facts, "", "".join(traceback.format_exception(error))))
    summary = f"Blockbound stopped on an unexpected error ({type(error).__name__})."
    name = f"blockbound-{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(4).hex()}.log"
    for find_folder in (lambda: logs, tempfile.gettempdir):
        with suppress(WriteError, OSError):
            write_file(path := Path(find_folder(), name), text.encode(errors="backslashreplace"))
            return [summary, f"The details are in {path}; please send that file with a bug report."]
    return [summary, f"There was nowhere to write a log. The error was: {error}"]
