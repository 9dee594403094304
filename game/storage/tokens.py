"""The tokens of a guest's seats in races, kept so that a game that is started again can return to its own.

Each is a file in `seats/`. The game that is using one holds its lock, so another copy leaves that seat alone.
"""

import json
import re
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from game.storage.failures import WriteError
from game.storage.files import write_file
from game.storage.folder import DataFolder

FORMAT = 1
MOST_FILES = 16  # a new token takes the place of the oldest that is not in use
MOST_BYTES = 4096


class TokenStore:
    """For one guest, under one name: two who share a folder get back the seat of the name that each gives."""

    def __init__(self, folder: DataFolder, name: str) -> None:
        self._folder = folder
        self._name = name
        self._paths = [folder.seats / f"{number + 1}.json" for number in range(MOST_FILES)]
        self._held: tuple[Path, BaseFileLock] | None = None

    def claim(self, race: str) -> str:
        """The token for that race, if one is kept and no other copy of the game is using it."""
        for path in reversed(self._oldest_first()):
            if self._token_in(path, race) and self._hold(path):
                return self._token_in(path, race)
        return ""

    def keep(self, race: str, token: str) -> None:
        """At once, since it is for a game that may be killed."""
        if not self._held and not any(self._hold(path) for path in self._oldest_first()):
            return
        assert self._held
        fields = {"format": FORMAT, "race": race, "name": self._name, "token": token}
        try:
            write_file(self._held[0], json.dumps(fields).encode(), private=True)
        except WriteError as error:
            self._folder.tell(f"If the game closes, your seat will be lost: {error.failure.cause}.")

    def release(self) -> None:
        if self._held:
            self._held[1].release()
        self._held = None

    def _hold(self, path: Path) -> bool:
        self.release()
        lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)
        try:
            lock.acquire()
        except TimeoutError:
            return False
        except (OSError, NotImplementedError):  # some disks have no locks
            pass
        self._held = path, lock
        return True

    def _oldest_first(self) -> list[Path]:
        def written(path: Path) -> int:
            with suppress(OSError):
                return path.stat().st_mtime_ns
            return 0

        return sorted(self._paths, key=written)

    def _token_in(self, path: Path, race: str) -> str:
        """Empty if the file is missing, damaged, or for another race or name."""
        with suppress(OSError, ValueError, RecursionError):
            if not path.is_file() or path.stat().st_size > MOST_BYTES:
                return ""
            match json.loads(path.read_bytes()):
                case {"format": 1, "race": kept_race, "name": self._name, "token": str(token)}:
                    return token if kept_race == race and re.fullmatch("[0-9a-f]{32}", token) else ""
        return ""
