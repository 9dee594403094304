"""The player's course files: naming new ones, and reading, renaming, copying and deleting them."""

import os
import re
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from game.courses.design import Design
from game.courses.files import MOST_BYTES, decode, is_unicode, read_bounded
from game.courses.reader import parse_design
from game.courses.schema import NAME_LETTERS
from game.editor.draft import Draft
from game.editor.fields import with_value
from game.editor.limits import too_large
from game.errors import InputError
from game.i18n import tr
from game.play.library import files_in, is_course
from game.storage.failures import WriteError
from game.storage.files import retry_if_in_use, write_file
from game.storage.locks import file_locked, folders_locked
from game.storage.outputs import back_up
from game.storage.tasks import yielding_to_frames

RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows takes these for devices


class SavedFile(NamedTuple):
    """A course file that has just been written."""

    path: Path
    note: str  # for the maker, if the course came from a file that was not Unicode


def free_path(folder: Path, name: str, suffix: str = ".toml") -> Path:
    """An unused path for a course. Only the name's letters and digits are used, so it cannot lead elsewhere.

    It stays free only while the folder's lock is held.
    """
    stem = "-".join(re.findall(r"[^\W_]+", normalize("NFC", name).lower()))[:40].rstrip("-") or "course"
    stem += "-course" * bool(RESERVED.fullmatch(stem))
    path = folder / f"{stem}{suffix}"
    numbers = count(2)
    while os.path.lexists(path):
        path = folder / f"{stem}-{next(numbers)}{suffix}"
    return path


def write_new(folder: Path, name: str, data: bytes) -> Path:
    """Write a new course file under a free name."""
    with folders_locked(folder):
        path = free_path(folder, name)
        write_file(path, data)
    return path


def courses_in(folder: Path) -> list[Path]:
    """The course files in a folder, by name. A folder that cannot be read has none."""
    return list(filter(is_course, files_in(folder)))


def read_draft(path: Path) -> tuple[Draft, bytes, str]:
    """A course whose fields are in order, whether or not it is finished; its bytes; and any warning."""
    data = read_bounded(path, MOST_BYTES, "course file")
    text, warning = decode(data, path)
    mark = "\ufeff" * data.startswith(b"\xef\xbb\xbf")
    return Draft.of(mark + text.lstrip("\ufeff"), parse_design(text, str(path))), data, warning


@yielding_to_frames()
def file_bytes(draft: Draft) -> bytes:
    """The bytes to save, read back first so that no fault can spoil a good file. Raises InputError."""
    text = draft.text()
    data = text.encode()
    if len(data) > MOST_BYTES:
        raise InputError(too_large(len(data)))
    if parse_design(text, "The edited course") != draft.root.design:
        raise InputError(tr("The edited course does not read back as it is shown, so it was not saved."))
    return data


def keep_original(path: Path, old: bytes) -> str:
    """Back up what a file held, if its letters had to be guessed, and say where. Hold the folder's lock."""
    return "" if is_unicode(old) else _not_unicode(back_up(path, old))


def _not_unicode(original: Path) -> str:
    return tr(
        "The file was not Unicode, so some letters may be wrong. The original is kept as {file}.",
        file=original.name,
    )


def with_name_suffix(design: Design, word: str) -> Design:
    """The course under a name such as "Lava Climb remix", with no title, which would hide that in the HUD."""
    return replace(design, name=f"{design.name[: NAME_LETTERS - len(word) - 1]} {word}", title="")


@yielding_to_frames()
def rename(path: Path, name: str) -> SavedFile:
    """Rename both the course and its file."""
    with file_locked(path):
        draft, old, _ = read_draft(path)
        data = file_bytes(draft._replace(design=with_value(draft.design, ("name",), name)))
        wanted = free_path(path.parent, name)
        new = path if re.sub(r"-\d+$", "", wanted.stem) == path.stem.lower() else wanted
        note = keep_original(new, old)
        write_file(path, data)
        return SavedFile(path if new == path else _move(path, new), note)


@yielding_to_frames()
def copy(path: Path, folder: Path) -> SavedFile:
    """Write a copy of a course into a folder, with "copy" after its name."""
    draft, old, _ = read_draft(path)
    design = with_name_suffix(draft.design, "copy")
    new = write_new(folder, design.name, file_bytes(draft._replace(design=design)))
    return SavedFile(new, "" if is_unicode(old) else _not_unicode(path))


def move_into(path: Path, folder: Path) -> Path:
    """Move a file into a folder, under its own name if that is free."""
    with folders_locked(path.parent, folder):
        to = folder / path.name
        return _move(path, free_path(folder, path.stem, path.suffix) if os.path.lexists(to) else to)


def _move(path: Path, to: Path) -> Path:
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        retry_if_in_use(lambda: path.rename(to))
    except OSError as error:
        raise WriteError(to, error) from None
    return to
