"""The player's own courses and replays: those in the data folder, and those dropped on the window."""

import re
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from game.courses.files import Stamp, extra_suffix_advice, file_error, stamp
from game.courses.fixed import FixedCourse
from game.courses.reader import UnplayableError, read_opening
from game.errors import InputError
from game.play.games import EARLIER_LAYOUTS, Game, course_file
from game.replay.file import SUFFIX, encode, read_replay, replay_size
from game.replay.replay import Replay
from game.sim.physics import TICK_SECONDS
from game.storage.files import write_file
from game.storage.folder import DataFolder

KEPT_NAME = re.compile(r"\d+\.\d\ds-[0-9a-f]{8}$")  # how the name of a run that was saved in the game ends
LARGE_BYTES = 100_000  # about a thousand pieces. Reading more for a mere card would hold the picker up.


class LibraryEntry(NamedTuple):
    """A course, a replay with its course, or the reason that the file is neither."""

    path: Path
    game: Game | None = None
    replay: Replay | None = None
    problem: str = ""
    partial: bool = False  # a large file that was only glanced at: it has a course's opening, or nothing
    unfinished: str = ""  # the name of a course that cannot be played yet, but can be edited


class Library:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._dropped: list[Path] = []
        self.drops = 0  # how many files have been added
        self._entries: dict[
            Path, tuple[Stamp, LibraryEntry]
        ] = {}  # of the page on show, and files dropped since

    def add(self, path: Path) -> LibraryEntry:
        """Put a dropped file first in the list, if it can be read. It stays where it is on disk."""
        entry = self.entry(path)
        if not entry.problem:
            self._dropped = [path, *(other for other in self._dropped if other != path)]
            self.drops += 1
        return entry

    def paths(self) -> list[Path]:
        try:
            kept = [
                path
                for path in self._folder.courses.iterdir()
                if path.suffix.lower() in (".toml", SUFFIX) or extra_suffix_advice(path)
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
            write_file(path, data)
            self._folder.tell("Saved. It is in the picker.", topic=path.name)

        self._folder.later(write)

    def page(self, paths: list[Path]) -> list[LibraryEntry]:
        """The entries to show. All others are forgotten."""
        self._entries = {path: self._entries[path] for path in paths if path in self._entries}
        return [self._entry(path, whole=False) for path in paths]

    def entry(self, path: Path) -> LibraryEntry:
        """A whole file, to play or watch."""
        return self._entry(path, whole=True)

    def _entry(self, path: Path, whole: bool) -> LibraryEntry:
        """A file is read when first asked for, and again only once it has changed."""
        now = stamp(path)
        known = self._entries.get(path)
        if known is None or known[0] != now or (whole and known[1].partial):
            if path.parent == self._folder.courses and (problem := extra_suffix_advice(path)):
                entry = LibraryEntry(path, problem=str(file_error(path.name, problem)))
            else:
                entry = (None if whole else _glance(path)) or _read(path)
            known = self._entries[path] = now, entry
        return known[1]


def _glance(path: Path) -> LibraryEntry | None:
    """Enough of a large file for its card, or None for a small one."""
    if path.suffix.lower() == SUFFIX:
        is_large = path.stem not in EARLIER_LAYOUTS and replay_size(path) > LARGE_BYTES
        return LibraryEntry(path, partial=True) if is_large else None
    if not (status := stamp(path)) or status[1] <= LARGE_BYTES:
        return None
    warnings = list[str]()
    try:
        course = FixedCourse(read_opening(path, warnings.append))
    except InputError:  # the whole file will tell what is wrong, if anything is
        return LibraryEntry(path, partial=True)
    return LibraryEntry(path, Game(course, warnings=tuple(warnings)), partial=True)


def _read(path: Path) -> LibraryEntry:
    try:
        if path.suffix.lower() != SUFFIX:
            return LibraryEntry(path, course_file(path))
        replay = read_replay(path)
        return LibraryEntry(path, Game(replay.course), replay)
    except InputError as error:
        return LibraryEntry(
            path, problem=str(error), unfinished=error.name if isinstance(error, UnplayableError) else ""
        )
