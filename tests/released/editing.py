"""Loads the game afresh with source files edited, to see what a change to them would do."""

import dataclasses
import sys
from contextlib import contextmanager
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from unittest.mock import patch

ROOT = Path(__file__).parents[2]
REPLAYS = sorted(Path(__file__).parent.glob("v*/replays/*.replay"))
# Whole generated courses take as long as all the rest together, and pin seeds rather than physics.
SHORT_REPLAYS = [path for path in REPLAYS if not path.stem.startswith("random-")]

# The game is loaded hundreds of times. Most of that would be reading the same bytecode, and compiling the
# same methods of dataclasses.
_usual_code = cache(SourceFileLoader.get_code)
_compiled = cache(compile)


@contextmanager
def edited(sources):
    """Within the block, importing from `game` gives a copy in which each path holds its text or its tree."""

    def get_code(loader, name):
        path = Path(loader.path)
        return compile(sources[path], path, "exec") if path in sources else _usual_code(loader, name)

    def define(text, *namespaces):
        exec(_compiled(text, "<string>", "exec"), *namespaces)

    usual_game = _unload_game()
    try:
        with (
            patch.object(SourceFileLoader, "get_code", get_code),
            patch.object(dataclasses, "exec", define, create=True),
        ):
            yield
    finally:
        _unload_game()
        sys.modules.update(usual_game)


def _unload_game():
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == "game"}


def first_broken(replays):
    """The first replay that the game, as it is imported now, does not verify."""
    from game.errors import InputError
    from game.replay.file import read_replay
    from game.replay.verify import verify

    for path in replays:
        try:
            if not verify(read_replay(path)).valid:
                return path
        except InputError:
            return path
    return None
