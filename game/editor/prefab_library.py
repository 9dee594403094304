"""The library of prefabs: those that the campaign's files lend, and the maker's own, each in a file."""

import tomllib
from dataclasses import dataclass, field
from functools import cache, lru_cache
from heapq import nlargest
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from engine.tilted import ZERO
from game.courses.design import Design, PrefabCopy
from game.courses.expand import expanded
from game.courses.files import MEGABYTE, decode, file_error, read_bounded
from game.courses.plan import Plan
from game.courses.reader import parse_design
from game.courses.writer import plan_text
from game.editor.course_files import courses_in, write_new
from game.editor.draft import Draft
from game.editor.fields import title
from game.editor.importing import imported
from game.errors import InputError, printable
from game.i18n import tr
from game.play.previews import MOST_PIECES as MOST_PICTURED
from game.play.previews import Preview

INDEX = resources.files("game.editor") / "prefab_library.toml"
CAMPAIGN = Path(str(resources.files("game.courses") / "campaign"))
# A larger prefab would hold the editor up while it is read, and while its ghost follows the pointer.
MOST_PIECES = 2000
MOST_BYTES = MEGABYTE


class LibraryPrefab(NamedTuple):
    """Where a prefab of the library is."""

    path: Path
    name: str = ""  # in one of the campaign's files. A kept prefab has a file to itself.

    @property
    def title(self) -> str:
        return title(self.name or printable(self.path.stem).replace("-", " "))


@dataclass(frozen=True, eq=False)
class FilePictures(Preview):
    """The pieces to picture for each of the library's prefabs that is in one file."""

    plans: dict[LibraryPrefab, Plan] = field(default_factory=dict)


@cache
def campaign_prefabs() -> dict[str, list[LibraryPrefab]]:
    """The prefabs that the index lists, by category. It reads no course."""
    return {
        category: [
            LibraryPrefab(CAMPAIGN / f"{course}.toml", name) for course in courses for name in courses[course]
        ]
        for category, courses in tomllib.loads(INDEX.read_text("utf-8")).items()
    }


def capitalised(name: str) -> str:
    """A prefab's title as the library lists it. For one of the campaign's, that is a message."""
    return name[:1].upper() + name[1:]


def kept_prefabs(folder: Path) -> list[LibraryPrefab]:
    return [LibraryPrefab(path) for path in courses_in(folder)]


def read_prefab(prefab: LibraryPrefab) -> Design:
    """A design that has only one copy of the prefab, and what that uses. Raises InputError."""
    return _taken_from(_read(prefab.path), prefab)


def read_pictures(path: Path) -> Preview:
    """What to picture of a file's prefabs, or why it cannot be read."""
    lent = [each for category in campaign_prefabs().values() for each in category if each.path == path]
    try:
        design = _read(path)
        prefabs = lent or [LibraryPrefab(path)]
        return FilePictures(plans={each: pictured(_taken_from(design, each)) for each in prefabs})
    except InputError as error:
        return Preview(problem=str(error))


def pictured(design: Design) -> Plan:
    """A design's largest pieces: few enough to draw within a frame."""
    pieces = expanded(design).plan.pieces
    return Plan(pieces=tuple(nlargest(MOST_PICTURED, pieces, key=lambda piece: sum(piece.size))))


def alone(copy: PrefabCopy, source: Design) -> Design:
    """A design of one copy at the origin, in its own size and colours, with no links. Raises InputError."""
    bare = PrefabCopy(use=copy.use, position=ZERO, scale=copy.scale, stretch=copy.stretch, colors=copy.colors)
    draft, entries = imported(Draft.of("", Design(name=title(copy.use))), [bare], source)
    return draft.with_fields(pieces=entries).design


def keep(copy: PrefabCopy, source: Design, folder: Path) -> str:
    """Write a copy's prefab into the folder, replacing nothing, and say how it went. Raises InputError."""
    design = alone(copy, source)
    count = len(Draft.of("", design).plan.pieces)
    data = plan_text(design).encode()
    if count > MOST_PIECES or len(data) > MOST_BYTES:
        raise InputError(
            tr(
                "The library takes prefabs of up to {most} pieces and {megabytes} MB. Copy and paste a "
                "larger one instead.",
                most=MOST_PIECES,
                megabytes=MOST_BYTES // MEGABYTE,
            )
        )
    others = kept_prefabs(folder)
    for other in others:
        if _holds(other.path, data):
            return tr("Your library has it already, as “{name}”.", name=other.title)
    kept = LibraryPrefab(write_new(folder, design.name, data))
    if any(other.title == design.name for other in others):
        return tr(
            "Kept as “{name}”. The “{old}” that you had is still there.", name=kept.title, old=design.name
        )
    return tr("Kept as “{name}”. It is under Prefabs, in every course.", name=kept.title)


def _holds(path: Path, data: bytes) -> bool:
    try:
        return read_bounded(path, len(data), "prefab file") == data
    except InputError:
        return False


def _read(path: Path) -> Design:
    if path.parent == CAMPAIGN:
        return campaign_course(path)
    text, _ = decode(read_bounded(path, MOST_BYTES, "prefab file"), path.name)
    return parse_design(text, path.name)


@lru_cache(maxsize=4)
def campaign_course(path: Path) -> Design:
    return parse_design(path.read_text("utf-8"), path.name)


def _taken_from(design: Design, prefab: LibraryPrefab) -> Design:
    """One prefab of a file's design, alone."""
    file_name = prefab.path.name
    if prefab.name in design.prefabs:
        copy = PrefabCopy(use=prefab.name, position=ZERO)
    elif prefab.name:
        raise file_error(file_name, f"it has no prefab called {prefab.name}")
    elif len(design.pieces) == 1 and isinstance(design.pieces[0], PrefabCopy):
        copy = design.pieces[0]
    else:
        raise file_error(file_name, "it should hold one copy of a prefab, as Keep in library writes it")
    taken = alone(copy, design)
    if len(Draft.of("", taken).plan.pieces) > MOST_PIECES:
        raise file_error(file_name, f"it has more than the {MOST_PIECES:,} pieces that the library takes")
    return taken
