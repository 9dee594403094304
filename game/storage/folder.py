"""The data folder: where things are kept, the thread that writes them, and what to tell the player."""

import os
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import platformdirs

from game.storage.failures import FULL, IN_USE, NOT_PLAIN, READ_ONLY, WriteError
from game.storage.files import sweep_drafts

Job = Callable[[], None]

GATHER_SECONDS = 1.0  # for changes that come in a stream, such as a distance
RETRY_SECONDS = 5.0
RECOVERED = "Saving works again, and nothing was lost."


class DataFolder:
    """Nothing is created until something is written."""

    def __init__(self, path: Path | None = None) -> None:
        chosen = path or os.environ.get("BLOCKBOUND_DATA_DIR")
        chosen = chosen or platformdirs.user_data_dir("blockbound", appauthor=False)
        # Unlike Path's, this `expanduser` leaves an unknown ~name alone instead of raising.
        self.path = Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111
        self.courses = self.path / "courses"
        self.ghosts = self.path / "ghosts"
        self.screenshots = self.path / "screenshots"
        self.unsaved = self.path / "unsaved"
        self.clears = self.path / "clears"
        self.seats = self.path / "seats"
        self.deleted = self.path / "deleted"
        self.logs = self.path / "logs"

        self._changed = threading.Condition()  # guards everything below
        self._due: list[Job] = []
        self._gathering: list[Job] = []
        self._unsaved: dict[Job, str] = {}  # the jobs whose last try failed, and what to say of each
        self._last_try = 0.0
        self._writing = False
        self._flushing = False
        self._bug: Exception | None = None
        self._notices: list[str] = []
        self._topics: set[str] = set()

    def later(self, job: Job) -> None:
        """Run a write on the background thread, after those asked for before it.

        One that fails is tried again until it works, so it must be harmless to run it late, or twice.
        """
        with self._changed:
            self._due.append(job)
            self._wake()

    def gather(self, job: Job) -> None:
        """Run a write once within GATHER_SECONDS, however often it is asked for in that time."""
        with self._changed:
            if job not in self._gathering:
                self._gathering.append(job)
                self._wake()

    def sweep(self) -> None:
        """Clear away the temporary files of earlier runs that were killed."""
        folders = self.courses, self.ghosts, self.clears, self.screenshots, self.unsaved, self.logs
        for folder in (self.path, *folders):
            self.later(partial(sweep_drafts, folder))

    def poll(self) -> None:
        """Now and then, try again what could not be written: the disk may have room by now."""
        if self._unsaved and not self._writing and time.monotonic() > self._last_try + RETRY_SECONDS:
            self._retry()

    def flush(self) -> None:
        """Wait for every write. Those that failed get another try."""
        with self._changed:
            self._retry()
            self._flushing = True
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._writing)
            self._flushing = False
            bug = self._bug
            self._bug = None
        if bug:
            raise bug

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
        """Why something is still unsaved, whether or not the player has been told."""
        with self._changed:
            return list(dict.fromkeys(self._unsaved.values()))

    def _retry(self) -> None:
        with self._changed:
            for job in self._unsaved:
                self.later(job)

    def _wake(self) -> None:
        if not self._writing:
            # It ends when it runs out of work. Not being a daemon, it gets to finish before Python exits.
            threading.Thread(target=self._write, name="saving", daemon=False).start()
            self._writing = True
        self._changed.notify_all()

    def _write(self) -> None:
        while True:
            with self._changed:
                if not self._due and not self._gathering:
                    self._writing = False
                    self._changed.notify_all()
                    return
                self._changed.wait_for(lambda: self._due or self._flushing, GATHER_SECONDS)
                jobs = dict.fromkeys(self._gathering + self._due)
                self._gathering = []
                self._due = []
            for job in jobs:
                self._note(job, self._attempt(job))

    def _attempt(self, job: Job) -> WriteError | None:
        try:
            job()
        except WriteError as error:
            return error
        except OSError as error:
            return WriteError(self.path, error)
        except Exception as error:  # must not stop the other writes, nor go unseen: `flush` raises it
            self._bug = self._bug or error
        return None

    def _note(self, job: Job, error: WriteError | None) -> None:
        """A failure is told once, and so is its end."""
        with self._changed:
            self._last_try = time.monotonic()
            if error:
                message = self._explain(error)
                if message not in self._unsaved.values():
                    self._notices.append(message)
                self._unsaved[job] = message
            elif self._unsaved.pop(job, None) and not self._unsaved:
                self._notices.append(RECOVERED)

    def _explain(self, error: WriteError) -> str:
        """What is wrong with the whole folder reads the same for each file in it, and so is said once."""
        if not error.path.is_relative_to(self.path):
            return str(error)
        cause, remedy = error.failure
        if error.failure in (IN_USE, READ_ONLY, NOT_PLAIN) and error.path != self.path:
            remedy = "Move it away" if error.failure == NOT_PLAIN else remedy
            return f"Could not save {error.path}: {cause}. {remedy}."
        if error.failure in (FULL, IN_USE):
            return f"Could not save in {self.path}: {cause}. {remedy}."
        return f"Could not save in {self.path}: {cause}. {remedy} (--data-dir names the game's folder)."
