"""The data folder: where things are kept, the thread that writes them, and what to tell the player."""

import os
import threading
from collections.abc import Callable
from pathlib import Path

import platformdirs

Job = Callable[[], None]

GATHER_SECONDS = 1.0  # the most progress that a kill can lose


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
        self.logs = self.path / "logs"

        self._changed = threading.Condition()  # guards everything below
        self._due: list[Job] = []
        self._gathering: list[Job] = []
        self._unsaved: set[Job] = set()  # gathered jobs whose last try failed
        self._writing = False
        self._flushing = False
        self._bug: Exception | None = None
        self._notices: list[str] = []
        self._topics: set[str] = set()

    def later(self, job: Job) -> None:
        """Run a write on the background thread, after those asked for before it."""
        with self._changed:
            self._due.append(job)
            self._wake()

    def gather(self, job: Job) -> None:
        """Run a write once within GATHER_SECONDS, however often it is asked for in that time."""
        with self._changed:
            if job not in self._gathering:
                self._gathering.append(job)
                self._wake()

    def flush(self) -> None:
        """Wait for every write. A gathered one that failed gets another try: the disk may have room now."""
        with self._changed:
            for job in self._unsaved:
                self.gather(job)
            self._flushing = True
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._writing)
            self._flushing = False
            bug, self._bug = self._bug, None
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
            notices, self._notices = self._notices, []
        return notices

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
                due, gathered, self._due, self._gathering = self._due, self._gathering, [], []
            failed = {job for job in gathered if not self._attempt(job)}
            for job in due:
                self._attempt(job)
            with self._changed:
                self._unsaved = self._unsaved.difference(gathered) | failed

    def _attempt(self, job: Job) -> bool:
        try:
            job()
        except OSError as error:
            cause = error.strerror or str(error).rstrip(".")
            remedy = "Make room there, or choose another folder with --data-dir."
            self.tell(f"Could not save in {self.path}: {cause}. {remedy}", topic="could not save")
            return False
        except Exception as error:  # must not stop the other writes, nor go unseen: `flush` raises it
            self._bug = self._bug or error
        return True
