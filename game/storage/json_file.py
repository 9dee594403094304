"""A versioned JSON file that survives kills, damage, newer versions and a second copy of the game.

Changes are kept as edits and applied to whatever the file holds at the moment of writing, under a
lock. That is what keeps another copy's changes, and fields that this version does not know.
"""

import errno
import json
import re
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct, ValidationError, convert

from game.storage.failures import IN_USE, WriteError
from game.storage.files import (
    check_writable,
    move_file,
    overwrite,
    resolve_link,
    retry_if_in_use,
    unused_name,
    write_file,
)
from game.storage.folder import DataFolder
from game.storage.json_comments import with_comments
from game.storage.json_text import MOST_JSON5_CHARACTERS, decode_text, normalised, parse_object

Fields = dict[str, Any]
Edit = Callable[[Fields], None]

MOST_BYTES = 4_000_000
LOCK_SECONDS = 3.0


class Contents(NamedTuple):
    """What reading a file found."""

    fields: Fields | None = None  # None if the file is missing or damaged
    damage: str = ""
    newer: bool = False  # whether a later release wrote it
    text: str = ""


class JsonFile:
    """A file and its backup. `validate` returns the fields in their proper form, or raises ValueError."""

    def __init__(
        self, folder: DataFolder, path: Path, version: int, validate: Callable[[Fields], Fields]
    ) -> None:
        self.path = path
        self.edit_lock = threading.RLock()  # changes that are made under it reach the disk in one write
        self._folder = folder
        self._version = version
        self._validate = validate
        self._backup = path.with_suffix(".backup.json")
        self._edits: dict[Hashable, Edit] = {}

    def load(self) -> Fields:
        """The fields of the file, or else of its last good copy, or else none."""
        try:
            contents = self._read(self.path)
            if contents.damage:
                with self._lock():
                    contents = self._repair()
        except (OSError, WriteError) as error:
            self._folder.tell(f"Could not read or mend {self.path}: {_cause(error)}.")
            with suppress(OSError):
                return self._read(self._backup).fields or {}
            return {}
        if contents.newer:
            self._tell_newer()
        return contents.fields or {}

    def current(self) -> Fields:
        """Like `load`, with the edits that are not yet written."""
        with self.edit_lock:  # first, since an edit is forgotten only once it is in the file
            edits = list(self._edits.values())
        fields = self.load()
        for edit in edits:
            edit(fields)
        return fields

    def change(self, key: Hashable, edit: Edit, debounce: bool = False) -> None:
        """Queue an edit, in place of any unwritten one with its key. With `debounce` it may wait for more."""
        with self.edit_lock:
            self._edits[key] = edit
        if debounce:
            self._folder.debounce(self._write)
        else:
            self._folder.later(self._write)

    def _write(self) -> None:
        with self.edit_lock:
            edits = dict(self._edits)
        if edits and self._apply(edits.values()):
            with self.edit_lock:
                self._edits = {key: edit for key, edit in self._edits.items() if edits.get(key) is not edit}

    def _apply(self, edits: Iterable[Edit]) -> bool:
        """Write edits into the file. Returns False if it is a newer version's, and so is left alone."""
        with self._lock():
            contents = self._repair()
            if contents.newer:
                self._tell_newer()
                return False
            fields = {"format": self._version, **(contents.fields or {})}
            for edit in edits:
                edit(fields)
            plain = json.dumps(fields, indent=2) + "\n"
            text = with_comments(plain, contents.text)
            # The next run would take too long a file for damage.
            if len(text) > (MOST_BYTES if text == plain else MOST_JSON5_CHARACTERS):
                raise OSError(errno.EFBIG, f"{self.path.name} has grown too large")
            data = text.encode()
            try:
                write_file(self.path, data)
            except WriteError as error:
                if error.failure != IN_USE or not self._back_up(data):
                    raise
                overwrite(self.path, data)  # should a kill spoil it, the backup has all of it
            else:
                self._back_up(data)
        return True

    def _back_up(self, data: bytes) -> bool:
        """Write the backup, and return whether that worked. A failure is told, but loses nothing."""
        try:
            backup = self._read(self._backup)
            if backup.damage:
                move_file(self._backup, _damaged_name(self._backup))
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

        path = self.path.with_suffix(".lock")
        check_writable(path)  # on Windows, a folder that is forbidden would pass for a lock that is taken
        try:
            with FileLock(path, timeout=LOCK_SECONDS):
                yield
        except Timeout:
            raise WriteError(self.path, IN_USE) from None

    def _read(self, path: Path) -> Contents:
        if not path.is_file():
            return Contents()
        with retry_if_in_use(lambda: path.open("rb")) as file:
            data = file.read(MOST_BYTES + 1)
        newer = False
        try:
            if len(data) > MOST_BYTES:
                raise ValueError("it is too large")
            text = decode_text(data)
            fields = with_known_names(parse_object(text), ["format"])
            version = str(fields.get("format", self._version)).strip()
            if not re.fullmatch(r"[1-9][0-9]*(\.[0-9]+)?", version):
                raise ValueError("its format is not a version number")
            newer = float(version) > self._version
            return Contents(self._validate(fields), newer=newer, text=text)
        except ValueError as error:
            return Contents({}, newer=True) if newer else Contents(damage=str(error))

    def _repair(self) -> Contents:
        """Read the file, first swapping in the last good copy if it is damaged. Needs the lock."""
        contents = self._read(self.path)
        if not contents.damage:
            return contents
        backup = self._read(self._backup)
        aside = _damaged_name(self.path)
        if backup.fields is None:
            move_file(self.path, aside)
        else:
            self._restore(aside)
            self.change("backup", lambda _: None, debounce=True)  # any write makes a new backup
        place = aside.name if aside.parent == self._folder.path else aside
        outcome = "starting afresh" if backup.fields is None else "using the last good copy"
        self._folder.tell(
            f"{self.path.name} is damaged ({contents.damage}): set aside as {place}, {outcome}. "
            "To use it again, mend it and rename it back."
        )
        return backup

    def _restore(self, aside: Path) -> None:
        """Rename the damaged file to `aside`, and put the backup in its place."""
        # A second name, where the disk allows one, so that a kill in between cannot leave no file at all.
        try:
            aside.hardlink_to(resolve_link(self.path))
        except OSError:
            move_file(self.path, aside)
        try:
            if self.path.is_symlink() or self._backup.is_symlink():
                write_file(self.path, self._backup.read_bytes())
            else:
                move_file(self._backup, self.path)  # a rename works even on a full disk
        except (OSError, WriteError):
            if self.path.exists():  # or every new try would leave another name
                aside.unlink()
            raise

    def _tell_newer(self) -> None:
        self._folder.tell(
            f"{self.path.name} is from a newer Blockbound and is left as it is. Update to save changes."
        )


def checked_by(schema: type[Struct]) -> Callable[[Fields], Fields]:
    """A `validate` function that holds fields to the types of a schema, and keeps any others."""

    def validate(fields: Fields) -> Fields:
        try:
            convert(fields, schema)
        except ValidationError as error:
            raise ValueError(error) from None
        return fields

    return validate


def table_in(fields: Fields, name: str) -> Fields:
    """The field of this name if it is a table, or else an empty table."""
    return fields[name] if isinstance(fields.get(name), dict) else {}


def with_known_names(fields: Fields, known: Iterable[str]) -> Fields:
    """The fields, with "Music Volume" and "musicVolume" as music_volume. Unknown names stay as they are."""
    spellings = {normalised(name): name for name in known}
    return {spellings.get(normalised(name), name): value for name, value in fields.items()}


def _cause(error: OSError | WriteError) -> str:
    return error.failure.cause if isinstance(error, WriteError) else str(error.strerror)


def _damaged_name(path: Path) -> Path:
    return unused_name(resolve_link(path).parent, path.stem + ".damaged-{}.json")
