"""A versioned JSON file that survives kills, damage, newer versions and a second copy of the game.

Changes are kept as edits and applied to whatever the file holds at the moment of writing, under a
lock. That is what keeps another copy's changes, and fields that this version does not know.
"""

import errno
import json
import re
import threading
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from game.storage.files import write_atomically
from game.storage.folder import DataFolder

Fields = dict[str, Any]
Edit = Callable[[Fields], None]

MOST_BYTES = 4_000_000
MOST_DEPTH = 20
LOCK_SECONDS = 3.0
# What people add to JSON: comments, and a comma after the last item. Strings match first, to be kept.
LIBERTIES = (r'("(?:[^"\\]|\\.)*+"?)|//.*', r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*[]}])')


class Reading(NamedTuple):
    fields: Fields | None = None  # None if the file is missing or damaged
    damage: str = ""
    newer: bool = False


class Document:
    """`tidy` gives the fields in their proper form, or raises ValueError if they amount to damage."""

    def __init__(self, folder: DataFolder, stem: str, version: int, tidy: Callable[[Fields], Fields]) -> None:
        self._folder, self._version, self._tidy = folder, version, tidy
        self._path = folder.path / f"{stem}.json"
        self._backup = folder.path / f"{stem}.backup.json"
        self._edits: dict[Hashable, Edit] = {}
        self._editing = threading.Lock()

    def load(self) -> Fields:
        """What the file holds, or else its last good copy, or else nothing."""
        try:
            reading = self._read(self._path)
            if reading.damage:
                with self._lock():
                    reading = self._mend()
        except OSError as error:
            cause = error.strerror or "another copy of the game is using it"
            self._folder.tell(f"Could not read or mend {self._path}: {cause}.")
            with suppress(OSError):
                return self._read(self._backup).fields or {}
            return {}
        if reading.newer:
            self._tell_newer()
        return reading.fields or {}

    def change(self, what: Hashable, edit: Edit) -> None:
        """Have an edit written soon. It takes the place of any unwritten edit to the same `what`."""
        with self._editing:
            self._edits[what] = edit
        self._folder.gather(self._write)

    def _write(self) -> None:
        with self._editing:
            edits = dict(self._edits)
        with self._lock():
            reading = self._mend()
            if reading.newer:
                self._tell_newer()
                return
            fields = {"format": self._version, **(reading.fields or {})}
            for edit in edits.values():
                edit(fields)
            data = (json.dumps(fields, indent=2) + "\n").encode()
            if len(data) > MOST_BYTES:  # the next run would take it for damage
                raise OSError(errno.EFBIG, f"{self._path.name} has grown too large")
            write_atomically(self._path, data)
            backup = self._read(self._backup)
            if backup.damage:
                self._backup.rename(self._aside(self._backup))
            if not backup.newer:
                write_atomically(self._backup, data)
        with self._editing:
            self._edits = {what: edit for what, edit in self._edits.items() if edits.get(what) is not edit}

    def _lock(self) -> AbstractContextManager[object]:
        # Imported here because it brings in asyncio, which start-up should not wait for.
        from filelock import FileLock

        self._folder.path.mkdir(parents=True, exist_ok=True)
        return FileLock(self._path.with_suffix(".lock"), timeout=LOCK_SECONDS)

    def _read(self, path: Path) -> Reading:
        if not path.is_file():
            return Reading()
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        newer = False
        try:
            fields = _parse(data)
            version = str(fields.get("format", self._version)).strip()
            if not re.fullmatch(r"[1-9][0-9]*(\.[0-9]+)?", version):
                raise ValueError("its format is not a version number")
            newer = float(version) > self._version
            return Reading(self._tidy(fields), newer=newer)
        except ValueError as error:
            return Reading({}, newer=True) if newer else Reading(damage=str(error))

    def _mend(self) -> Reading:
        """Read the file, first swapping in the last good copy if it is damaged. Needs the lock."""
        reading = self._read(self._path)
        if not reading.damage:
            return reading
        backup, aside = self._read(self._backup), self._aside(self._path)
        if backup.fields is None:
            self._path.rename(aside)
        else:
            # A link, where the disk has them, so that a kill in between cannot leave no file at all.
            try:
                aside.hardlink_to(self._path)
            except OSError:
                self._path.rename(aside)
            self._backup.replace(self._path)  # a rename works even on a full disk
            self._folder.gather(self._write)  # makes a new backup
        outcome = "starting afresh" if backup.fields is None else "using the last good copy"
        self._folder.tell(
            f"{self._path.name} is damaged ({reading.damage}): set aside as {aside.name}, {outcome}."
        )
        return backup._replace(damage="")

    def _aside(self, path: Path) -> Path:
        names = (path.with_name(f"{path.stem}.damaged-{number}.json") for number in count(1))
        return next(name for name in names if not name.exists())

    def _tell_newer(self) -> None:
        self._folder.tell(
            f"{self._path.name} is from a newer Blockbound and is left as it is. Update to save changes."
        )


def _parse(data: bytes) -> Fields:
    """A JSON object in any Unicode encoding. The ValueError says what is wrong in a player's words."""
    if len(data) > MOST_BYTES:
        raise ValueError("it is too large")
    if not data.strip():
        raise ValueError("it is empty")
    try:
        text = data.decode(json.detect_encoding(data))
        for liberty in LIBERTIES:
            text = re.sub(liberty, r"\1", text)
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON at line {error.lineno}") from None
    except (ValueError, RecursionError):
        raise ValueError("not JSON") from None
    if not isinstance(fields, dict):
        raise ValueError("not a JSON object")
    level: list[Any] = [fields]
    for _ in range(MOST_DEPTH):
        groups = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for group in groups for item in group if isinstance(item, dict | list)]
    if level:
        raise ValueError("it is nested too deeply")
    return {"format" if name.strip().lower() == "format" else name: value for name, value in fields.items()}
