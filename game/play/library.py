"""The player's own courses and replays: those in the data folder, and those dropped on the window."""

from pathlib import Path
from typing import NamedTuple

from game.courses.files import Stamp, stamp
from game.errors import InputError
from game.play.games import Game, course_file
from game.replay.file import SUFFIX, read_replay
from game.replay.replay import Replay


class Entry(NamedTuple):
    """A course, a replay with its course, or the reason that the file is neither."""

    path: Path
    game: Game | None = None
    replay: Replay | None = None
    problem: str = ""


class Library:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._dropped: list[Path] = []
        self.drops = 0  # how many files have been added
        self._entries: dict[Path, tuple[Stamp, Entry]] = {}

    def add(self, path: Path) -> Entry:
        """Put a dropped file first in the list, if it can be read. It stays where it is on disk."""
        entry = self.entry(path)
        if not entry.problem:
            self._dropped = [path, *(other for other in self._dropped if other != path)]
            self.drops += 1
        return entry

    def paths(self) -> list[Path]:
        try:
            kept = [path for path in self._folder.iterdir() if path.suffix.lower() in (".toml", SUFFIX)]
        except OSError:
            kept = []
        shown = sorted((path for path in kept if not path.name.startswith(".")), key=lambda p: p.name.lower())
        return list(dict.fromkeys([*self._dropped, *shown]))

    def entry(self, path: Path) -> Entry:
        """A file is read when first asked for, and again only once it has changed."""
        now = stamp(path)
        if path not in self._entries or self._entries[path][0] != now:
            self._entries[path] = now, _read(path)
        return self._entries[path][1]


def _read(path: Path) -> Entry:
    try:
        if path.suffix.lower() != SUFFIX:
            return Entry(path, course_file(path))
        replay = read_replay(path)
        return Entry(path, Game(replay.course), replay)
    except InputError as error:
        return Entry(path, problem=str(error))
