"""Edits that have not been saved. A copy is kept in the data folder, and offered back after a kill."""

import json
import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict

from game.storage.failures import WriteError
from game.storage.files import modified_ns, move_file, unused_name, write_file
from game.storage.folder import DataFolder
from game.storage.locks import OwnerLock, folders_locked

FORMAT = 1
DISCARDED = "discarded.bak"  # the latest. Earlier ones are numbered


class Unsaved(Struct, frozen=True):
    """A course with unsaved edits, as its recovery copy holds it."""

    name: str  # the course's
    path: str  # of its file; empty if it has never had one
    checksum: int  # of that file, as the editor last knew it
    text: str
    copy: Path = Path()  # the recovery copy that this was read from; not stored

    def discard(self) -> None:
        """Set the work aside. It is not deleted, in case that was a mistake. Raises WriteError."""
        _set_aside(self, self.copy.parent)
        self.remove()

    def remove(self) -> None:
        """Delete the recovery copy, once an editor has made one of its own."""
        with suppress(OSError):
            self.copy.unlink()


class RecoveryWriter:
    """Writes one editor's recovery copy, and locks it so that another copy of the game leaves it alone."""

    def __init__(self, folder: DataFolder) -> None:
        self._copy = folder.unsaved / f"{os.urandom(6).hex()}.json"
        self._lock = OwnerLock(self._copy)

    def keep(self, work: Unsaved | None) -> None:
        """Write the recovery copy, or delete it if `work` is None. Raises WriteError or OSError."""
        if work is None:
            with suppress(FileNotFoundError, NotADirectoryError):
                self._copy.unlink()
        else:
            self._lock.acquire()
            write_file(self._copy, _encode(work))

    def set_aside(self, work: Unsaved) -> None:
        """Add work to the discarded copies. Raises WriteError."""
        _set_aside(work, self._copy.parent)

    def release(self) -> None:
        """Unlock the recovery copy, so that it is offered back if it is still there."""
        self._lock.remove()


def abandoned_work(folder: DataFolder) -> list[Unsaved]:
    """The work that editors which are no longer open have left, the latest first."""
    abandoned = filter(_is_abandoned, _latest_first(folder, "*.json"))
    return list(filter(None, map(read_copy, abandoned)))


def discarded_copies(folder: DataFolder) -> list[Path]:
    """The files of discarded work, the latest first."""
    return _latest_first(folder, "discarded*.bak")


def read_copy(copy: Path) -> Unsaved | None:
    """The work in a recovery copy, or None if that has gone or is damaged."""
    with suppress(OSError):
        return _read(copy, modified_ns(copy))
    return None


@lru_cache(maxsize=8)  # the picker asks twice a second
def _read(copy: Path, modified: int) -> Unsaved | None:
    with suppress(ValueError, ValidationError, RecursionError):
        # msgspec's own parser refuses the lone surrogates that a path can hold.
        match json.loads(copy.read_bytes()):
            case {"format": 1, **fields}:
                return convert(fields | {"copy": copy}, Unsaved)
    return None


def _encode(work: Unsaved) -> bytes:
    fields = {"format": FORMAT, **asdict(work)}
    del fields["copy"]
    return json.dumps(fields).encode()


def _set_aside(work: Unsaved, folder: Path) -> None:
    """Write work as the latest discarded copy. Doing it twice keeps one copy."""
    data = _encode(work)
    latest = folder / DISCARDED
    with folders_locked(folder):
        try:
            if latest.exists() and latest.read_bytes() != data:
                move_file(latest, unused_name(folder, "discarded-{}.bak"))
        except OSError as error:
            raise WriteError(latest, error) from None
        write_file(latest, data)


def _latest_first(folder: DataFolder, pattern: str) -> list[Path]:
    with suppress(OSError, ValueError):
        return sorted(folder.unsaved.glob(pattern), key=modified_ns, reverse=True)
    return []


def _is_abandoned(copy: Path) -> bool:
    lock = OwnerLock(copy)
    if not lock.acquire():
        return False
    lock.remove()
    return True
