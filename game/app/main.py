"""The entry point. It turns every way of failing into a short message and an exit status.

It imports the rest only once it is running, so that a missing package is one of those ways.
"""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from engine.errors import MachineError
from game.app import crash
from game.app.arguments import parse_arguments
from game.errors import InputError

INTERRUPTED = 130


def main() -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our arrays are small, and idle threads spin
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(AttributeError):  # a console that cannot show a course's name is no reason to stop
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    data_dir: Path | None = None
    try:
        args = parse_arguments(sys.argv[1:])
        data_dir = args.data_dir
        from game.app.commands import COMMANDS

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
    except BrokenPipeError:  # whoever was reading has gone; Python must not complain of it as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        from game.storage.folder import DataFolder

        return _fail(crash.report(error, DataFolder(data_dir).logs), 1)
    return status


def _fail(message: str, status: int) -> int:
    print(message, file=sys.stderr)
    return status
