"""The one way to write a file. A kill or a full disk leaves the old contents or the new, never a mixture."""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from game.storage.failures import BAD_NAME, FORBIDDEN, IN_USE, NOT_PLAIN, READ_ONLY, WriteError

T = TypeVar("T")

DRAFT = re.compile(r"\.(.{1,40})\.[0-9a-f]{12}\.tmp")
LONGEST_NAME = 255
STALE_SECONDS = 60  # a younger draft may be one that another copy of the game is writing
PAUSES_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.5)


def write_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file's contents in one step, making its folders first. Raises WriteError.

    Only its owner may read a `private` file, from the moment that it is made. Others keep their permissions.
    """
    with _draft_for(path) as (draft, target):
        _write_through(draft, "xb", data, 0o600 if private else 0o666)
        if not private:
            with suppress(OSError):  # it is a new file, or the disk keeps no permissions
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
        patiently(lambda: draft.replace(target))
    _remove(_drafts_at_first(target.parent).pop(target.name[:40], []))


def check_writable(path: Path) -> None:
    """Raise WriteError now, not after the work is done."""
    # `tempfile` would do, but on Windows it tries a forbidden folder two billion times.
    with _draft_for(path) as (draft, _):
        draft.touch(exist_ok=False)


def overwrite(path: Path, data: bytes) -> None:
    """Write into a file that another program keeps open. It is not atomic, so keep a copy first."""
    try:
        _write_through(path, "r+b", data)
    except OSError as error:
        raise WriteError(path, IN_USE if isinstance(error, PermissionError) else error) from None


def move_file(path: Path, to: Path) -> None:
    """Raises OSError."""
    patiently(lambda: linked_file(path).replace(to))


def linked_file(path: Path) -> Path:
    """What a link leads to. That is the file to replace or move, so that the link stays a link."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def patiently(action: Callable[[], T]) -> T:
    """On Windows a file cannot be moved or replaced while it is open, as it often is to a virus scanner."""
    if sys.platform != "win32":
        return action()
    for seconds in PAUSES_SECONDS:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    raise OSError(errno.EBUSY, IN_USE.cause)


def sweep_drafts(folder: Path) -> None:
    """Remove what killed writes left in a folder of our own. Elsewhere, `write_file` removes its file's."""
    for drafts in _drafts(folder).values():
        _remove(drafts)


@contextmanager
def _draft_for(path: Path) -> Iterator[tuple[Path, Path]]:
    """A free name beside the file, since a rename is atomic only within one disk, and the file itself."""
    try:
        if len(path.name) > LONGEST_NAME:  # Windows would only say that there is no such file
            raise WriteError(path, BAD_NAME)
        with suppress(FileNotFoundError):
            # Unlike `exists`, `stat` objects to a name that no file can have.
            if not stat.S_ISREG(path.stat().st_mode):
                raise WriteError(path, NOT_PLAIN)
            if not os.access(path, os.W_OK):
                raise WriteError(path, READ_ONLY if os.access(path.parent, os.W_OK) else FORBIDDEN)
        target = linked_file(path)
        path.parent.mkdir(parents=True, exist_ok=True)  # not a link's: its drive may be unplugged
        draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
        try:
            yield draft, target
        finally:
            with suppress(OSError):
                draft.unlink()
    except (OSError, ValueError) as error:  # ValueError: a path with no name, or with a NUL
        raise WriteError(path, error) from None


def _write_through(path: Path, mode: str, data: bytes, permissions: int = 0o666) -> None:
    """All the way to the disk, or a power cut could keep a rename and lose the contents."""
    with open(path, mode, opener=partial(os.open, mode=permissions)) as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # where `fsync` stops at the drive's cache
            import fcntl

            with suppress(OSError):  # network drives lack it
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _drafts(folder: Path) -> dict[str, list[Path]]:
    """By the name of the file that each was meant to become."""
    drafts: dict[str, list[Path]] = {}
    with suppress(OSError, ValueError):
        for path in folder.iterdir():
            if found := DRAFT.fullmatch(path.name):
                drafts.setdefault(found[1], []).append(path)
    return drafts


_drafts_at_first = cache(_drafts)  # a folder that is filling with screenshots is listed only once


def _remove(drafts: list[Path]) -> None:
    for draft in drafts:
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > STALE_SECONDS:
                draft.unlink()
