"""The player's own courses and replays: those in the data folder, and those dropped on the window."""

import re
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from game.courses.files import Stamp, stamp
from game.errors import InputError
from game.play.games import EARLIER_LAYOUTS, Game, course_file
from game.replay.file import SUFFIX, encode, read_replay
from game.replay.replay import Replay
from game.sim.physics import TICK_SECONDS
from game.storage.files import write_atomically
from game.storage.folder import DataFolder

KEPT_NAME = re.compile(r"\d+\.\d\ds-[0-9a-f]{8}$")  # how the name of a run that was saved in the game ends


class Entry(NamedTuple):
    """A course, a replay with its course, or the reason that the file is neither."""

    path: Path
    game: Game | None = None
    replay: Replay | None = None
    problem: str = ""


class Library:
    def __init__(self, folder: DataFolder) -> None:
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
            kept = [
                path for path in self._folder.courses.iterdir() if path.suffix.lower() in (".toml", SUFFIX)
            ]
        except OSError:
            kept = []
        shown = sorted((path for path in kept if not path.name.startswith(".")), key=lambda p: p.name.lower())
        earlier = [self._folder.ghosts / f"{fingerprint}{SUFFIX}" for fingerprint in EARLIER_LAYOUTS]
        return list(dict.fromkeys([*self._dropped, *shown, *filter(stamp, earlier)]))

    def keep(self, replay: Replay) -> None:
        """Save a run where the picker lists it. Its name follows from the run, so no other is replaced."""
        words = re.findall("[a-z0-9]+", replay.course.plan.name.lower()[:30])
        seconds = f"{replay.end.race_ticks * TICK_SECONDS:.2f}s"
        data = encode(replay)
        path = self._folder.courses / f"{'-'.join([*words, seconds, f'{crc32(data):08x}'])}{SUFFIX}"

        def write() -> None:
            write_atomically(path, data)
            self._folder.tell("Saved. It is in the picker.", topic=path.name)

        self._folder.later(write)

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
