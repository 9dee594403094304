"""Plays Blockbound from a checkout. `python run.py --help` lists the commands."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Blockbound needs Python 3.11 or newer. Get it from https://www.python.org/downloads/")

    from game.cli.main import main

    sys.exit(main())
