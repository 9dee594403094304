"""The tokens of a guest's seats in races, kept so that a game that is started again can return to its own.

Each is a file in `seats/`. The game that is using one holds its lock, so another copy leaves that seat alone.
"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import DecodeError, Meta, Struct, json

from game.storage.failures import WriteError
from game.storage.files import modified_ns, write_file
from game.storage.folder import DataFolder
from game.storage.locks import OwnerLock

FORMAT = 1
MOST_FILES = 16  # a new token takes the place of the oldest that is not in use
MOST_BYTES = 4096


class SeatFile(Struct):
    """The contents of a file in `seats/`."""

    format: int
    race: str
    name: str
    token: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]


class TokenStore:
    """The tokens of one guest, under one name. Two guests who share a folder each get their own seat."""

    def __init__(self, folder: DataFolder, name: str) -> None:
        self._folder = folder
        self._name = name
        self._paths = [folder.seats / f"{number + 1}.json" for number in range(MOST_FILES)]
        self._lock: OwnerLock | None = None

    def claim(self, race: str) -> str:
        """The token for that race, or "" if none is kept or another copy of the game is using it."""
        for path in reversed(self._oldest_first()):
            if self._token_in(path, race) and self._lock_first_free([path]):
                return self._token_in(path, race)
        return ""

    def keep(self, race: str, token: str) -> None:
        """Write a token now, not in the background, since it is for a game that may be killed."""
        lock = self._lock or self._lock_first_free(self._oldest_first())
        if not lock:
            return
        seat = SeatFile(FORMAT, race, self._name, token)
        try:
            write_file(lock.path, json.encode(seat), private=True)
        except WriteError as error:
            self._folder.tell(f"If the game closes, your seat will be lost: {error.failure.cause}.")

    def release(self) -> None:
        """Let another copy of the game use the token's file."""
        if self._lock:
            self._lock.release()
        self._lock = None

    def _lock_first_free(self, paths: list[Path]) -> OwnerLock | None:
        self.release()
        self._lock = next((lock for lock in map(OwnerLock, paths) if lock.acquire()), None)
        return self._lock

    def _oldest_first(self) -> list[Path]:
        return sorted(self._paths, key=modified_ns)

    def _token_in(self, path: Path, race: str) -> str:
        """The token in a file, or "" if that is missing, damaged, or for another race or name."""
        with suppress(OSError, ValueError, DecodeError, RecursionError):
            if path.is_file() and path.stat().st_size <= MOST_BYTES:
                seat = json.decode(path.read_bytes(), type=SeatFile)
                if seat == SeatFile(FORMAT, race, self._name, seat.token):
                    return seat.token
        return ""
