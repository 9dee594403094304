"""The entry point. It turns every way of failing into a short message and an exit status.

It imports the rest only once it is running, so that a missing package is one of those ways.
"""

import errno
import gc
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from engine.errors import MachineError
from game.app import crash
from game.cli.arguments import parse_arguments
from game.errors import InputError

INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our arrays are small, and idle threads spin
    gc.set_threshold(20_000)  # at the usual 700, collecting is a fifth of a big course's loading time
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(AttributeError):  # a console that cannot show a course's name is no reason to stop
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    data_dir: Path | None = None
    try:
        args = parse_arguments(sys.argv[1:] if arguments is None else arguments)
        data_dir = args.data_dir
        from game.cli.commands import COMMANDS

        status = COMMANDS[args.command](args)
        sys.stdout.flush()
    except InputError as error:
        return _fail(str(error), 2)
    except MachineError as error:
        return _fail(str(error), 1)
    except ImportError as error:
        remedy = (
            f"Install what the game needs: {Path(sys.executable).name} -m pip install -r requirements.txt"
        )
        return _fail(f"The Python package {error.name or error} is missing or broken.\n{remedy}", 1)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # whoever was reading has gone
        _drop_output()
        return 0
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            _drop_output()
            return _fail("Could not write the output: the disk is full. Make room, and try again.", 1)
        from game.storage.folder import DataFolder

        return _fail(crash.report(error, DataFolder(data_dir).logs), 1)
    return status


def _drop_output() -> None:
    """Or Python would try to write it again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> int:
    print(message, file=sys.stderr)
    return status
