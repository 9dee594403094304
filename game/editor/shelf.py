"""The player's course files as a shelf: naming new ones, and renaming, copying and deleting those there."""

import re
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from unicodedata import normalize

from game.courses.files import decode, read_bounded
from game.courses.plan import Plan
from game.courses.reader import MOST_BYTES, parse_fields
from game.courses.schema import NAME_LETTERS
from game.editor.draft import Draft
from game.editor.fields import with_value
from game.storage.failures import WriteError
from game.storage.files import patiently, write_file

RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows takes these for devices


def free_path(folder: Path, name: str, suffix: str = ".toml") -> Path:
    """A file's name from a course's. Only its letters and digits are used, so it cannot lead elsewhere."""
    stem = "-".join(re.findall(r"[^\W_]+", normalize("NFC", name).lower()))[:40].rstrip("-") or "course"
    stem += "-course" * bool(RESERVED.fullmatch(stem))
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    try:
        return next(path for each in stems if not (path := folder / f"{each}{suffix}").exists())
    except OSError as error:
        raise WriteError(folder, error) from None


def courses_in(folder: Path) -> list[Path]:
    try:
        paths = [p for p in folder.iterdir() if p.suffix.lower() == ".toml" and not p.name.startswith(".")]
    except OSError:
        return []
    return sorted(paths, key=lambda path: path.stem.lower())


def read_draft(path: Path) -> tuple[Draft, bytes, str]:
    """A course whose fields are in order, whether or not it is finished; its bytes; and any warning."""
    data = read_bounded(path, MOST_BYTES, "course file")
    text, warning = decode(data, path)
    mark = "\ufeff" * data.startswith(b"\xef\xbb\xbf")
    return Draft.of(mark + text.lstrip("\ufeff"), parse_fields(text, str(path))), data, warning


def with_suffix(plan: Plan, word: str) -> Plan:
    """Under a name such as "Lava Climb remix". A title would hide that in the HUD."""
    return replace(plan, name=f"{plan.name[: NAME_LETTERS - len(word) - 1]} {word}", title="")


def rename(path: Path, name: str) -> Path:
    """The course and its file both. Returns the new path."""
    draft = read_draft(path)[0]
    write_file(path, draft._replace(plan=with_value(draft.plan, ("name",), name)).text().encode())
    wish = free_path(path.parent, name)
    return path if re.sub(r"-\d+$", "", wish.stem) == path.stem.lower() else move(path, wish)


def copy(path: Path, folder: Path) -> Path:
    draft = read_draft(path)[0]
    plan = with_suffix(draft.plan, "copy")
    write_file(new := free_path(folder, plan.name), draft._replace(plan=plan).text().encode())
    return new


def move_into(path: Path, folder: Path) -> Path:
    """Under its own name if that is free."""
    return move(
        path,
        free_path(folder, path.stem, path.suffix) if (folder / path.name).exists() else folder / path.name,
    )


def move(path: Path, to: Path) -> Path:
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        patiently(lambda: path.rename(to))
    except OSError as error:
        raise WriteError(to, error) from None
    return to
