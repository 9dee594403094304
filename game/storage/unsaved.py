"""Edits that have not been saved. A copy is kept in the data folder, and offered back after a kill."""

import json
import os
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from game.storage.failures import WriteError
from game.storage.files import move_file, write_file
from game.storage.folder import DataFolder
from game.storage.locks import folders_locked

FORMAT = 1
DISCARDED = "discarded.bak"  # the latest. Earlier ones are numbered


class Unsaved(NamedTuple):
    name: str  # the course's
    path: str  # of its file; empty if it has never had one
    checksum: int  # of that file, as the editor last knew it
    text: str
    copy: Path = Path()  # where this is kept

    def discard(self) -> None:
        """It is set aside and not deleted, in case that was a slip. Raises WriteError."""
        _set_aside(self, self.copy.parent)
        self.remove()

    def remove(self) -> None:
        """Once an editor has a copy of its own."""
        with suppress(OSError):
            self.copy.unlink()


class Keeper:
    """One editor's copy. It holds a lock, by which another copy of the game knows to leave it alone."""

    def __init__(self, folder: DataFolder) -> None:
        self._copy = folder.unsaved / f"{os.urandom(6).hex()}.json"
        self._lock = _lock_on(self._copy)

    def keep(self, work: Unsaved | None) -> None:
        """None when all is saved. Raises WriteError or OSError."""
        if work is None:
            with suppress(FileNotFoundError, NotADirectoryError):
                self._copy.unlink()
            return
        with suppress(OSError, NotImplementedError):  # some disks have no locks
            if not self._lock.is_locked:
                self._lock.acquire()
        write_file(self._copy, _encoded(work))

    def set_aside(self, work: Unsaved) -> None:
        """Raises WriteError."""
        _set_aside(work, self._copy.parent)

    def release(self) -> None:
        self._lock.release()
        with suppress(OSError):
            self._copy.with_suffix(".lock").unlink()


def left_unsaved(folder: DataFolder) -> list[Unsaved]:
    """What editors that are no longer open have left, the latest first."""
    found: list[tuple[float, Unsaved]] = []
    with suppress(OSError, ValueError):
        for copy in folder.unsaved.glob("*.json"):
            with suppress(OSError):
                if _is_abandoned(copy) and (work := _read(copy, written := copy.stat().st_mtime)):
                    found.append((written, work))
    return [work for _, work in sorted(found, reverse=True)]


def discarded_copies(folder: DataFolder) -> list[Path]:
    """The latest first."""
    try:
        copies = folder.unsaved.glob("discarded*.bak")
        return sorted(copies, key=lambda copy: copy.stat().st_mtime_ns, reverse=True)
    except (OSError, ValueError):
        return []


def read_copy(copy: Path) -> Unsaved | None:
    """None if it has gone, or is damaged."""
    try:
        return _read(copy, copy.stat().st_mtime)
    except OSError:
        return None


def _encoded(work: Unsaved) -> bytes:
    fields = {"format": FORMAT, **work._asdict()}
    del fields["copy"]
    return json.dumps(fields).encode()


def _set_aside(work: Unsaved, folder: Path) -> None:
    """Doing it twice keeps one copy."""
    data = _encoded(work)
    latest = folder / DISCARDED
    with folders_locked(folder):
        try:
            if latest.exists() and latest.read_bytes() != data:
                names = (folder / f"discarded-{number}.bak" for number in count(1))
                move_file(latest, next(name for name in names if not name.exists()))
        except OSError as error:
            raise WriteError(latest, error) from None
        write_file(latest, data)


@lru_cache(maxsize=8)  # the picker asks twice a second
def _read(copy: Path, written: float) -> Unsaved | None:
    with suppress(ValueError, RecursionError):
        match json.loads(copy.read_bytes()):
            case {
                "format": 1,
                "name": str(name),
                "path": str(path),
                "checksum": int(checksum),
                "text": str(text),
            }:
                return Unsaved(name, path, checksum, text, copy)
    return None


def _lock_on(copy: Path) -> Any:
    from filelock import FileLock

    return FileLock(copy.with_suffix(".lock"), timeout=0, thread_local=False)


def _is_abandoned(copy: Path) -> bool:
    try:
        with _lock_on(copy):
            pass
        copy.with_suffix(".lock").unlink()
    except TimeoutError:
        return False
    except (OSError, NotImplementedError):
        pass
    return True
