"""The player's own courses and replays: those in the data folder, and those dropped on the window."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from game.courses.files import Stamp, extra_suffix_advice, file_error, stamp
from game.courses.fixed import FixedCourse
from game.courses.reader import UnplayableError, read_opening
from game.errors import InputError
from game.i18n import tr
from game.play.games import EARLIER_LAYOUTS, Game, course_file
from game.replay.file import SUFFIX, encode, read_replay
from game.replay.replay import Replay
from game.sim.physics import TICK_SECONDS
from game.storage.files import write_file
from game.storage.folder import DataFolder

KEPT_NAME = re.compile(r"\d+\.\d\ds-[0-9a-f]{8}$")  # how the name of a run that was saved in the game ends
LARGE_BYTES = 100_000  # about a thousand pieces. Reading more for a mere row would hold the list up.


class LibraryEntry(NamedTuple):
    """A course, a replay with its course, or the reason that the file is neither."""

    path: Path
    game: Game | None = None
    replay: Replay | None = None
    problem: str = ""
    partial: bool = False  # a large course that was only previewed: it has a course's opening, or nothing
    unfinished: str = ""  # the name of a course that cannot be played yet, but can be edited


class Library:
    """Lists the files, and reads each when it is needed."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.ghosts = folder.ghosts  # the folder of whoever is playing
        self._dropped: list[Path] = []
        self.drops = 0  # how many files have been added
        self._latest: tuple[Stamp, LibraryEntry] | None = None  # the file that was last asked for

    def add(self, path: Path) -> LibraryEntry:
        """Put a dropped file first in the list, if it can be read. It stays where it is on disk."""
        entry = self.entry(path)
        if not entry.problem:
            self._dropped = [path, *self._dropped]  # `paths` leaves out repeats
            self.drops += 1
        return entry

    def paths(self) -> list[Path]:
        """Every file to list: those that were dropped, the folder's by name, and bests on old layouts."""
        shown = files_in(self._folder.courses)
        earlier = [self.ghosts / f"{fingerprint}{SUFFIX}" for fingerprint in EARLIER_LAYOUTS]
        return list(dict.fromkeys([*filter(stamp, self._dropped), *shown, *filter(stamp, earlier)]))

    def keep(self, replay: Replay) -> None:
        """Save a run where My courses lists it. Its name follows from the run, so no other is replaced."""
        words = re.findall("[a-z0-9]+", replay.course.plan.name.lower()[:30])
        seconds = f"{replay.end.race_ticks * TICK_SECONDS:.2f}s"
        data = encode(replay)
        path = self._folder.courses / f"{'-'.join([*words, seconds, f'{crc32(data):08x}'])}{SUFFIX}"

        def write() -> None:
            write_file(path, data)
            self._folder.tell(tr("Saved. It is in My courses."), topic=path.name)

        self._folder.later(write)

    def entry(self, path: Path, whole: bool = True) -> LibraryEntry:
        """What a file holds, or without `whole` the opening of a large course. The latest is kept."""
        now = stamp(path)
        if self._latest:
            version, known = self._latest
            if (known.path, version) == (path, now) and not (whole and known.partial):
                return known
        advice = path.parent == self._folder.courses and extra_suffix_advice(path)
        if advice:
            entry = LibraryEntry(path, problem=str(file_error(path.name, advice)))
        else:
            entry = _read(path) if whole or not now or now[1] <= LARGE_BYTES else _preview(path)
        self._latest = now, entry
        return entry


def files_in(folder: Path) -> list[Path]:
    """The courses and replays in a folder, by name. A folder that cannot be read has none."""
    try:
        return sorted(filter(_is_listed, folder.iterdir()), key=lambda path: path.stem.lower())
    except OSError:
        return []


def is_course(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def is_replay(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def _is_listed(path: Path) -> bool:
    is_ours = is_course(path) or is_replay(path) or bool(extra_suffix_advice(path))
    return is_ours and not path.name.startswith(".")


def _preview(path: Path) -> LibraryEntry:
    """Enough of a large course for its row."""
    game = None
    warnings = list[str]()
    with suppress(InputError):  # the whole file will tell what is wrong, if anything is
        game = Game(FixedCourse(read_opening(path, warnings.append)), warnings=tuple(warnings))
    return LibraryEntry(path, game, partial=True)


def _read(path: Path) -> LibraryEntry:
    try:
        if not is_replay(path):
            return LibraryEntry(path, course_file(path))
        replay = read_replay(path)
        return LibraryEntry(path, Game(replay.course), replay)
    except UnplayableError as error:
        return LibraryEntry(path, problem=str(error), unfinished=error.name)
    except InputError as error:
        return LibraryEntry(path, problem=str(error))
