"""The data folder: where things are kept, the thread that writes them, and what to tell the player."""

import os
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import platformdirs

from game.storage.failures import FULL, IN_USE, NOT_PLAIN, READ_ONLY, WriteError
from game.storage.files import remove_temporary_files
from game.storage.tasks import Tasks

Job = Callable[[], None]

DEBOUNCE_SECONDS = 1.0  # for changes that come in a stream, such as a distance
RETRY_SECONDS = 5.0
RECOVERED = "Saving works again, and nothing was lost."


class DataFolder:
    """The folder's paths and its queue of writes. Nothing is created until something is written."""

    def __init__(self, path: Path | None = None) -> None:
        chosen = path or os.environ.get("BLOCKBOUND_DATA_DIR")
        chosen = chosen or platformdirs.user_data_dir("blockbound", appauthor=False)
        # Unlike Path's, this `expanduser` leaves an unknown ~name alone instead of raising.
        self.path = Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111
        self.courses = self.path / "courses"
        self.ghosts = self.path / "ghosts"  # the first profile's: ask a `Saves` for anyone's
        self.profiles = self.path / "profiles"
        self.screenshots = self.path / "screenshots"
        self.unsaved = self.path / "unsaved"
        self.clears = self.path / "clears"
        self.seats = self.path / "seats"
        self.deleted = self.path / "deleted"
        self.prefabs = self.path / "prefabs"
        self.deleted_prefabs = self.deleted / "prefabs"
        self.logs = self.path / "logs"
        self.tasks = Tasks()  # the writes that a player asks for, which are tried only once

        self._changed = threading.Condition()  # guards everything below
        self._queue: list[Job] = []
        self._urgent = False  # whether the queue has a job that must not wait for more
        self._failed: dict[Job, str] = {}  # the jobs whose last try failed, and what to say of each
        self._last_try = 0.0
        self._writing = False
        self._flushing = False
        self._unexpected: Exception | None = None
        self._notices: list[str] = []
        self._topics: set[str] = set()

    def later(self, job: Job) -> None:
        """Run a write on the background thread, after those asked for before it.

        One that fails is tried again until it works, so it must be harmless to run it late, or twice.
        """
        with self._changed:
            self._urgent = True
            self.debounce(job)
            self._changed.notify_all()

    def debounce(self, job: Job) -> None:
        """Run a write once within DEBOUNCE_SECONDS, however often it is asked for in that time."""
        with self._changed:
            if job not in self._queue:
                self._queue.append(job)
            if not self._writing:
                # It ends when it runs out of work. Not being a daemon, it finishes before Python exits.
                threading.Thread(target=self._write, name="saving", daemon=False).start()
                self._writing = True

    def clean_up(self) -> None:
        """Clear away the temporary files of earlier runs that were killed."""
        folders = self.courses, self.ghosts, self.clears, self.screenshots, self.unsaved, self.logs
        for folder in (self.path, self.prefabs, *folders):
            self.later(partial(remove_temporary_files, folder))

    def poll(self) -> None:
        """Hand back finished tasks. Retry failed writes after RETRY_SECONDS, since there may be room now."""
        self.tasks.poll()
        if self._failed and not self._writing and time.monotonic() > self._last_try + RETRY_SECONDS:
            self._retry()

    def flush(self) -> None:
        """Wait for every write. Those that failed get another try."""
        with self._changed:
            self._retry()
            self._flushing = True
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._writing)
            self._flushing = False
            error = self._unexpected
            self._unexpected = None
        if error:
            raise error

    def tell(self, message: str, topic: str = "") -> None:
        """Queue a line for the player, unless it or another on its topic has been said."""
        with self._changed:
            if (topic or message) not in self._topics:
                self._topics.add(topic or message)
                self._notices.append(message)

    def notices(self) -> list[str]:
        """The lines for the player since the last call."""
        with self._changed:
            notices = self._notices
            self._notices = []
        return notices

    def failures(self) -> list[str]:
        """A message for each write that is still failing, whether or not the player has been told."""
        with self._changed:
            return list(dict.fromkeys(self._failed.values()))

    def _retry(self) -> None:
        with self._changed:
            for job in self._failed:
                self.later(job)

    def _write(self) -> None:
        while True:
            with self._changed:
                if not self._queue:
                    self._writing = False
                    self._changed.notify_all()
                    return
                self._changed.wait_for(lambda: self._urgent or self._flushing, DEBOUNCE_SECONDS)
                jobs = self._queue
                self._queue = []
                self._urgent = False
            for job in jobs:
                self._attempt(job)

    def _attempt(self, job: Job) -> None:
        """Run a job. The player is told once of each failure, and once when all writes work again."""
        message = ""
        try:
            job()
        except WriteError as error:
            message = self._explain(error)
        except OSError as error:
            message = self._explain(WriteError(self.path, error))
        except Exception as error:  # must not stop the other writes, nor go unseen: `flush` raises it
            self._unexpected = self._unexpected or error
        with self._changed:
            self._last_try = time.monotonic()
            if message:
                if message not in self._failed.values():
                    self._notices.append(message)
                self._failed[job] = message
            elif self._failed.pop(job, None) and not self._failed:
                self._notices.append(RECOVERED)

    def _explain(self, error: WriteError) -> str:
        """The message for a failure. A fault of the whole folder names no file, so that it is said once."""
        if not error.path.is_relative_to(self.path):
            return str(error)
        cause, remedy = error.failure
        if error.failure in (IN_USE, READ_ONLY, NOT_PLAIN) and error.path != self.path:
            remedy = "Move it away" if error.failure == NOT_PLAIN else remedy
            return f"Could not save {error.path}: {cause}. {remedy}."
        hint = "" if error.failure in (FULL, IN_USE) else " (--data-dir names the game's folder)"
        return f"Could not save in {self.path}: {cause}. {remedy}{hint}."
