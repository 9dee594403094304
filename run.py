"""Plays Blockbound from a checkout. `python run.py --help` lists the commands."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Blockbound needs Python 3.11 or newer. Get it from https://www.python.org/downloads/")

    if getattr(sys, "frozen", False):  # the download starts itself again to be the editor's solver
        from multiprocessing import freeze_support

        freeze_support()

    from game.cli.main import main

    sys.exit(main())
