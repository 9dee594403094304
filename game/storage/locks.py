"""Locks that stop another copy of the game from writing between our read and our write.

A folder's lock is on the folder itself. So it holds between copies that have different data folders, covers
the choice of a free name, ends with a process that is killed, and leaves no file behind.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from game.storage.failures import Failure, WriteError
from game.storage.files import check_writable, resolve_link

WAIT_SECONDS = 15.0  # another copy may be renaming the largest course there can be
RETRY_SECONDS = 0.005
BUSY = Failure("another program is still writing there", "Try again when it has finished")


class OwnerLock:
    """Marks a file as in use by this copy of the game, by a `.lock` file beside it. It never waits."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # it brings in asyncio, which start-up should not wait for

        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)

    def acquire(self) -> bool:
        """Take the lock, or return False if another has it. It is harmless to take it twice."""
        try:
            self._lock.acquire()
        except TimeoutError:
            return False
        except (OSError, NotImplementedError):  # some disks have no locks
            pass
        return True

    def release(self) -> None:
        self._lock.release(force=True)

    def remove(self) -> None:
        """Release the lock, and delete its file."""
        self.release()
        with suppress(OSError):
            self.path.with_suffix(".lock").unlink()


@contextmanager
def folders_locked(*folders: Path) -> Iterator[None]:
    """Lock these folders, making any that is missing. It cannot be nested. Raises WriteError."""
    by_identity: dict[tuple[int, int], Path] = {}
    for folder in folders:
        with suppress(OSError, ValueError):  # the write that follows will say what is wrong
            folder.mkdir(parents=True, exist_ok=True)
            status = folder.stat()
            by_identity[status.st_dev, status.st_ino] = folder
    with ExitStack() as held:
        for _, folder in sorted(by_identity.items()):  # in one order, so that two cannot wait for each other
            try:
                held.enter_context(_lock(folder))
            except TimeoutError:
                raise WriteError(folder, BUSY) from None
            except (OSError, NotImplementedError):
                continue  # some disks have no locks, and saving must still work there
        yield


@contextmanager
def file_locked(path: Path) -> Iterator[None]:
    """Lock a file's folder and, if it is a link, that of the file it leads to. Raises WriteError."""
    check_writable(path)
    with folders_locked(path.parent, resolve_link(path).parent):
        yield


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    if sys.platform == "win32":  # it cannot lock a folder, but there filelock removes its file again
        from filelock import FileLock

        try:
            check_writable(folder / ".blockbound")  # a forbidden folder would pass for a lock that is taken
        except WriteError as error:
            raise WriteError(folder, error.failure) from None
        with FileLock(folder / ".blockbound.lock", timeout=WAIT_SECONDS):
            yield
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        deadline = time.monotonic() + WAIT_SECONDS
        try:
            while time.monotonic() < deadline:
                with suppress(BlockingIOError):
                    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                time.sleep(RETRY_SECONDS)
            else:
                raise TimeoutError
            yield
        finally:
            os.close(descriptor)
