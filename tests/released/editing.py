"""Loads the game afresh with one source file edited, to see what a change to it would do."""

import sys
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from pathlib import Path
from unittest.mock import patch

ROOT = Path(__file__).parents[2]
REPLAYS = sorted(Path(__file__).parent.glob("v*/replays/*.replay"))


@contextmanager
def edited(path, source):
    """Within the block, importing from `game` gives a copy in which the file at `path` holds `source`."""
    usual_code = SourceFileLoader.get_code

    def get_code(loader, name):
        return compile(source, path, "exec") if Path(loader.path) == path else usual_code(loader, name)

    usual_game = _unload_game()
    try:
        with patch.object(SourceFileLoader, "get_code", get_code):
            yield
    finally:
        _unload_game()
        sys.modules.update(usual_game)


def _unload_game():
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == "game"}


def first_broken(replays):
    """The name of the first replay that the game, as it is imported now, does not verify."""
    from game.errors import InputError
    from game.replay.file import read_replay
    from game.replay.verify import verify

    for path in replays:
        try:
            if not verify(read_replay(path)).valid:
                return path.stem
        except InputError:
            return path.stem
    return None
