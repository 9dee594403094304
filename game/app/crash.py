"""The log that an unexpected error leaves behind."""

import platform
import sys
import tempfile
import traceback
from datetime import datetime
from pathlib import Path

from game import __version__

driver = "not started"  # the OpenGL driver's name, once there is one


def report(error: BaseException, logs: Path) -> str:
    """Write the log, and return what to tell the player."""
    facts = (
        f"Blockbound {__version__}",
        f"Python {platform.python_version()} on {platform.platform()}",
        f"OpenGL driver: {driver}",
        f"Arguments: {sys.argv[1:]}",
    )
    text = "\n".join((*facts, "", "".join(traceback.format_exception(error))))
    summary = f"Blockbound stopped on an unexpected error ({type(error).__name__})."
    for folder in (logs, Path(tempfile.gettempdir())):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            handle, name = tempfile.mkstemp(".log", f"blockbound-{datetime.now():%Y-%m-%d-%H%M%S}-", folder)
            with open(handle, "w", encoding="utf-8", errors="backslashreplace") as log:  # noqa: PTH123
                log.write(text)
        except OSError:
            continue
        return f"{summary}\nThe details are in {name}; please send that file with a bug report."
    return f"{summary}\nThere was nowhere to write a log. The error was: {error}"
