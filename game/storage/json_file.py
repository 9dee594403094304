"""A versioned JSON file that survives kills, damage, newer versions and a second copy of the game.

Changes are kept as edits and applied to whatever the file holds at the moment of writing, under a
lock. That is what keeps another copy's changes, and fields that this version does not know.
"""

import errno
import json
import re
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from game.storage.failures import IN_USE, WriteError
from game.storage.files import check_writable, linked_file, move_file, overwrite, patiently, write_file
from game.storage.folder import DataFolder, Job
from game.storage.json_comments import with_comments
from game.storage.json_text import parse_object, text_of

Fields = dict[str, Any]
Edit = Callable[[Fields], None]

MOST_BYTES = 4_000_000
LOCK_SECONDS = 3.0


class Reading(NamedTuple):
    fields: Fields | None = None  # None if the file is missing or damaged
    damage: str = ""
    newer: bool = False
    text: str = ""


class Change(NamedTuple):
    edit: Edit
    after: Job | None


class JsonFile:
    """`tidy` gives the fields in their proper form, or raises ValueError if they amount to damage."""

    def __init__(self, folder: DataFolder, stem: str, version: int, tidy: Callable[[Fields], Fields]) -> None:
        self._folder = folder
        self._version = version
        self._tidy = tidy
        self._path = folder.path / f"{stem}.json"
        self._backup = folder.path / f"{stem}.backup.json"
        self._changes: dict[Hashable, Change] = {}
        self._editing = threading.RLock()

    @property
    def written_ns(self) -> int:
        """When the file last changed; 0 if there is none."""
        with suppress(OSError, ValueError):
            return self._path.stat().st_mtime_ns
        return 0

    def load(self) -> Fields:
        """What the file holds, or else its last good copy, or else nothing."""
        try:
            reading = self._read(self._path)
            if reading.damage:
                with self._lock():
                    reading = self._mend()
        except (OSError, WriteError) as error:
            self._folder.tell(f"Could not read or mend {self._path}: {_cause(error)}.")
            with suppress(OSError):
                return self._read(self._backup).fields or {}
            return {}
        if reading.newer:
            self._tell_newer()
        return reading.fields or {}

    def change(self, what: Hashable, edit: Edit, *, gather: bool = False, after: Job | None = None) -> None:
        """Have an edit written. It takes the place of any unwritten edit to the same `what`.

        With `gather` it may wait a moment for more. `after` writes another file, which is tried before
        this edit is, each time. So it must cost little once it has worked, and be queued by itself too.
        """
        with self._editing:
            self._changes[what] = Change(edit, after)
        if gather:
            self._folder.gather(self._write)
        else:
            self._folder.later(self._write)

    @contextmanager
    def together(self) -> Iterator[None]:
        """A write sees all of the changes that are made within, or none."""
        with self._editing:
            yield

    def _write(self) -> None:
        with self._editing:
            changes = dict(self._changes)
        for job in dict.fromkeys(change.after for change in changes.values() if change.after):
            with suppress(OSError, WriteError):  # losing the edit as well would help nobody
                job()
        if changes and self._apply([change.edit for change in changes.values()]):
            with self._editing:
                self._changes = {
                    what: change for what, change in self._changes.items() if changes.get(what) is not change
                }

    def _apply(self, edits: list[Edit]) -> bool:
        """False if the file is a newer version's, and so is left alone."""
        with self._lock():
            reading = self._mend()
            if reading.newer:
                self._tell_newer()
                return False
            fields = {"format": self._version, **(reading.fields or {})}
            for edit in edits:
                edit(fields)
            data = with_comments(json.dumps(fields, indent=2) + "\n", reading.text).encode()
            if len(data) > MOST_BYTES:  # the next run would take it for damage
                raise OSError(errno.EFBIG, f"{self._path.name} has grown too large")
            try:
                write_file(self._path, data)
            except WriteError as error:
                if error.failure != IN_USE or not self._back_up(data):
                    raise
                overwrite(self._path, data)  # should a kill spoil it, the backup has all of it
            else:
                self._back_up(data)
        return True

    def _back_up(self, data: bytes) -> bool:
        """Whether it could. With the file itself saved, that it could not is no loss."""
        try:
            backup = self._read(self._backup)
            if backup.damage:
                move_file(self._backup, _aside(self._backup))
            if not backup.newer:
                write_file(self._backup, data)
        except (OSError, WriteError) as error:
            self._folder.tell(f"Could not update {self._backup}: {_cause(error)}.")
            return False
        return not backup.newer

    @contextmanager
    def _lock(self) -> Iterator[None]:
        # Imported here because it brings in asyncio, which start-up should not wait for.
        from filelock import FileLock, Timeout

        path = self._path.with_suffix(".lock")
        check_writable(path)  # on Windows, a folder that is forbidden would pass for a lock that is taken
        try:
            with FileLock(path, timeout=LOCK_SECONDS):
                yield
        except Timeout:
            raise WriteError(self._path, IN_USE) from None

    def _read(self, path: Path) -> Reading:
        if not path.is_file():
            return Reading()
        with patiently(lambda: path.open("rb")) as file:
            data = file.read(MOST_BYTES + 1)
        newer = False
        try:
            fields = _parse(data)
            version = str(fields.get("format", self._version)).strip()
            if not re.fullmatch(r"[1-9][0-9]*(\.[0-9]+)?", version):
                raise ValueError("its format is not a version number")
            newer = float(version) > self._version
            return Reading(self._tidy(fields), newer=newer, text=text_of(data))
        except ValueError as error:
            return Reading({}, newer=True) if newer else Reading(damage=str(error))

    def _mend(self) -> Reading:
        """Read the file, first swapping in the last good copy if it is damaged. Needs the lock."""
        reading = self._read(self._path)
        if not reading.damage:
            return reading
        backup = self._read(self._backup)
        aside = _aside(self._path)
        if backup.fields is None:
            move_file(self._path, aside)
        else:
            self._restore(aside)
            self.change("backup", lambda _: None, gather=True)  # any write makes a new backup
        place = aside.name if aside.parent == self._folder.path else aside
        outcome = "starting afresh" if backup.fields is None else "using the last good copy"
        self._folder.tell(
            f"{self._path.name} is damaged ({reading.damage}): set aside as {place}, {outcome}. "
            "To use it again, mend it and rename it back."
        )
        return backup._replace(damage="")

    def _restore(self, aside: Path) -> None:
        # A second name, where the disk allows one, so that a kill in between cannot leave no file at all.
        try:
            aside.hardlink_to(linked_file(self._path))
        except OSError:
            move_file(self._path, aside)
        try:
            if self._path.is_symlink() or self._backup.is_symlink():
                write_file(self._path, self._backup.read_bytes())
            else:
                move_file(self._backup, self._path)  # a rename works even on a full disk
        except (OSError, WriteError):
            if self._path.exists():  # or every new try would leave another name
                aside.unlink()
            raise

    def _tell_newer(self) -> None:
        self._folder.tell(
            f"{self._path.name} is from a newer Blockbound and is left as it is. Update to save changes."
        )


def _cause(error: OSError | WriteError) -> str:
    return error.failure.cause if isinstance(error, WriteError) else str(error.strerror)


def _aside(path: Path) -> Path:
    names = (linked_file(path).with_name(f"{path.stem}.damaged-{number}.json") for number in count(1))
    return next(name for name in names if not name.exists())


def _parse(data: bytes) -> Fields:
    """The ValueError says what is wrong in a player's words."""
    if len(data) > MOST_BYTES:
        raise ValueError("it is too large")
    fields = parse_object(data)
    return {"format" if name.strip().lower() == "format" else name: value for name, value in fields.items()}
