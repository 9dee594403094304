"""The one way to write a file. A kill or a full disk leaves the old contents or the new, never a mixture."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from game.storage.failures import BAD_NAME, FORBIDDEN, IN_USE, NOT_PLAIN, READ_ONLY, WriteError

T = TypeVar("T")

TEMPORARY_ENDING = "." + "[0-9a-f]" * 12 + ".tmp"  # as a pattern for `glob`
LONGEST_NAME = 255
STALE_SECONDS = 60  # a younger temporary file may be one that another copy of the game is writing
PAUSES_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.5)


def write_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file's contents in one step, making its folders first. Raises WriteError.

    Only its owner may read a `private` file, from the moment that it is made. Others keep their permissions.
    """
    with _temporary_for(path) as (temporary, target):
        _write_synced(temporary, "xb", data, 0o600 if private else 0o666)
        if not private:
            with suppress(OSError):  # it is a new file, or the disk keeps no permissions
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        retry_if_in_use(lambda: temporary.replace(target))
    leftovers = _cached_temporary_files(target.parent)
    _remove_stale(each for each in leftovers if each.with_suffix("").stem == f".{target.name[:40]}")


def check_writable(path: Path) -> None:
    """Raise WriteError if a file could not be written, so that it is known before the work is done."""
    # `tempfile` would do, but on Windows it tries a forbidden folder two billion times.
    with _temporary_for(path) as (temporary, _):
        temporary.touch(exist_ok=False)


def overwrite(path: Path, data: bytes) -> None:
    """Write into a file that another program keeps open. It is not atomic, so keep a copy first."""
    try:
        _write_synced(path, "r+b", data)
    except OSError as error:
        raise WriteError(path, IN_USE if isinstance(error, PermissionError) else error) from None


def move_file(path: Path, to: Path) -> None:
    """Rename a file, or the file that a link leads to. Raises OSError."""
    retry_if_in_use(lambda: resolve_link(path).replace(to))


def resolve_link(path: Path) -> Path:
    """The file that a path leads to. Replacing or moving that file leaves a link a link."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def modified_ns(path: Path) -> int:
    """The time at which a file last changed, or 0 if there is no such file."""
    with suppress(OSError, ValueError):
        return path.stat().st_mtime_ns
    return 0


def unused_name(folder: Path, pattern: str) -> Path:
    """The first path in a folder that does not exist yet, with 1, 2, 3 and so on for the pattern's {}."""
    paths = (folder / pattern.format(number) for number in count(1))
    return next(path for path in paths if not path.exists())


def retry_if_in_use(action: Callable[[], T]) -> T:
    """Run a file operation, retrying on Windows, where a virus scanner often has the file open."""
    if sys.platform != "win32":
        return action()
    for seconds in PAUSES_SECONDS:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    raise OSError(errno.EBUSY, IN_USE.cause)


def remove_temporary_files(folder: Path) -> None:
    """Remove what killed writes left in a folder of our own. Elsewhere, `write_file` removes its file's."""
    _remove_stale(_temporary_files(folder))


@contextmanager
def _temporary_for(path: Path) -> Iterator[tuple[Path, Path]]:
    """A temporary name and the file to replace. They share a folder: a rename is atomic only on one disk."""
    try:
        if len(path.name) > LONGEST_NAME:  # Windows would only say that there is no such file
            raise WriteError(path, BAD_NAME)
        with suppress(FileNotFoundError):
            # Unlike `exists`, `stat` objects to a name that no file can have.
            if not stat.S_ISREG(path.stat().st_mode):
                raise WriteError(path, NOT_PLAIN)
            if not os.access(path, os.W_OK):
                raise WriteError(path, READ_ONLY if os.access(path.parent, os.W_OK) else FORBIDDEN)
        target = resolve_link(path)
        path.parent.mkdir(parents=True, exist_ok=True)  # not a link's: its drive may be unplugged
        temporary = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
        try:
            yield temporary, target
        finally:
            with suppress(OSError):
                temporary.unlink()
    except (OSError, ValueError) as error:  # ValueError: a path with no name, or with a NUL
        raise WriteError(path, error) from None


def _write_synced(path: Path, mode: str, data: bytes, permissions: int = 0o666) -> None:
    """Write and wait for the disk, or a power cut could keep a rename and lose the contents."""
    with open(path, mode, opener=partial(os.open, mode=permissions)) as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # where `fsync` stops at the drive's cache
            import fcntl

            with suppress(OSError):  # network drives lack it
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _temporary_files(folder: Path) -> list[Path]:
    with suppress(OSError, ValueError):
        return list(folder.glob(f".*{TEMPORARY_ENDING}"))
    return []


_cached_temporary_files = cache(_temporary_files)  # a folder that fills with screenshots is listed only once


def _remove_stale(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > STALE_SECONDS:
                path.unlink()
