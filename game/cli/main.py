"""The entry point. It turns every way of failing into a short message and an exit status.

It imports the rest only once it is running, so that a missing package is one of those ways.
"""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn

from engine.errors import MachineError
from engine.host.signals import on_stop_request
from game.app import crash
from game.cli.arguments import opens_window, parse_arguments
from game.cli.console import ReaderGone, alert, print_error
from game.errors import InputError
from game.i18n import ENGLISH, use_language

INTERRUPTED = 130
COLLECT_AFTER = 20_000  # new objects; at the usual 700, collecting is a fifth of a big course's loading time


def main(arguments: list[str] | None = None) -> int:
    """Run the command that the arguments name, and return the exit status."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our arrays are small, and idle threads spin
    gc.set_threshold(COLLECT_AFTER)
    on_stop_request(_interrupt)
    arguments = sys.argv[1:] if arguments is None else arguments
    args: Namespace | None = None
    try:
        args = parse_arguments(arguments)
        from game.cli.commands import COMMANDS

        return COMMANDS[args.command](args)
    except KeyboardInterrupt:
        return INTERRUPTED
    except ReaderGone:
        return 0
    except InputError as error:
        print_error(*error.lines)
        lines = str(error).splitlines()
        status = 2
    except Exception as error:
        explain = _explanation(error, args)
        lines = explain()  # the message box is in the player's language, and the terminal in English
        status = 1
        use_language(ENGLISH)
        print_error(*explain())
    if opens_window(arguments):
        alert(*lines)
    return status


def _explanation(error: Exception, args: Namespace | None) -> Callable[[], list[str]]:
    """A function that words the error. If the error is unexpected, its log is written first."""
    if isinstance(error, MachineError):
        return str(error).splitlines
    if isinstance(error, ImportError):
        return lambda: [
            f"The Python package {error.name or error} is missing or broken.",
            _reinstall_advice(),
        ]
    from game.storage.folder import DataFolder

    log = crash.write_log(error, args, DataFolder(args.data_dir if args else None).logs)
    return partial(crash.explanation, error, log)


def _interrupt() -> NoReturn:
    on_stop_request(lambda: None)  # a closing terminal asks twice, and must not cut the saving short
    raise KeyboardInterrupt


def _reinstall_advice() -> str:
    if getattr(sys, "frozen", False):
        return "Unpack the whole download again, into a new folder."
    python = Path(sys.executable).name.replace("pythonw", "python")
    return f"Install what the game needs: {python} -m pip install -r requirements.txt"
