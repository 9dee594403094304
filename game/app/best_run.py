"""The best run of a course, kept without asking in the data folder's ghosts/."""

from functools import cached_property, partial

from game.errors import InputError
from game.modes.games import Game
from game.replay.file import SUFFIX, encode, read_replay
from game.replay.replay import Replay
from game.storage.files import write_atomically
from game.storage.folder import DataFolder


class BestRun:
    def __init__(self, folder: DataFolder, game: Game) -> None:
        self._folder, self._plan = folder, game.course.plan
        self._path = folder.ghosts / f"{game.fingerprint}{SUFFIX}"
        self._fresh: Replay | None = None  # the best since it was opened, which the disk may have refused

    @property
    def replay(self) -> Replay | None:
        return _faster(self._stored, self._fresh)

    def offer(self, replay: Replay) -> None:
        """Keep a finished run, if it is the fastest."""
        self._fresh = _faster(self._fresh, replay)
        self._folder.later(partial(self._write_if_best, replay))

    @cached_property
    def _stored(self) -> Replay | None:
        return self._read()

    def _read(self) -> Replay | None:
        try:
            replay = read_replay(self._path)
        except InputError:
            return None
        return replay if replay.finished and replay.course.plan == self._plan else None

    def _write_if_best(self, replay: Replay) -> None:
        """The file is read again: another copy of the game may have set a better time."""
        path, stored = self._path, self._read()
        if stored is None and path.exists():  # damaged, or from a newer version: set aside, never overwritten
            path.replace(path.with_suffix(f".{path.stat().st_mtime_ns}.unread"))
        if _faster(stored, replay) is replay:
            write_atomically(path, encode(replay))


def _faster(first: Replay | None, second: Replay | None) -> Replay | None:
    """A tie goes to the first."""
    return min(filter(None, (first, second)), key=lambda replay: replay.race_ticks, default=None)
