"""The Prefabs tab: the course's prefabs, the maker's own and the campaign's, as pictures to place."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from engine.color import rgba
from engine.geometry import clamp
from engine.ui.interface import Interface
from engine.ui.widgets import Box, Button, Call, Picture, Skin, Text, Widget
from game.courses.design import Design, PrefabCopy
from game.courses.files import stamp
from game.courses.memo import IdentityKey
from game.editor.course_files import move_into
from game.editor.fields import title
from game.editor.prefab_library import LibraryPrefab, campaign_prefabs, capitalised, kept_prefabs, read_prefab
from game.editor.prefabs import copy_count, without_prefab
from game.editor.workspace import Workspace
from game.errors import InputError
from game.hud.theme import CHOSEN, MIST, RED, column, heading, row
from game.i18n import N_, NC_, tr, tr_in
from game.screens.editor.cache import Cache
from game.screens.editor.palette import BACKDROP, CELL_WIDTH, PICTURE_SIZE, Take
from game.screens.editor.prefab_pictures import Listed, PrefabPictures
from game.screens.editor.widgets import chip, fits, flow
from game.screens.fields import FAINT, field

SCROLL = "prefabs"
SEARCH_HEIGHT = 31
GAP = 4
HEADING_HEIGHT = 28
NOTE_HEIGHT = 28
CELL_HEIGHT = 58  # without its name
NAME_LINE_HEIGHT = 15
SHORTCUT_SIZE = 11
BLANK = Skin(rgba(BACKDROP.sky.color, 0.3), 7)
BADGE = Skin(rgba("#101a3c", 0.8), 7)
IN_COURSE = NC_("prefab group", "In this course")
YOURS = NC_("prefab group", "Yours")
WHEN_EMPTY = {
    IN_COURSE: N_("Select pieces, then Make prefab."),
    YOURS: N_("Select one, then Keep in library."),
}


class Line(NamedTuple):
    """One line of the list: some words or a button, or else a row of prefabs."""

    height: float
    widget: Widget | None = None
    prefabs: Sequence[Listed] = ()
    starts: str = ""  # the section that it heads


class LibraryPanel:
    """The tab, with its search, its pictures and what was last taken from it."""

    def __init__(self, ui: Interface, workspace: Workspace) -> None:
        self._ui = ui
        self._workspace = workspace
        self._folder = workspace.document.folder
        self._pictures = PrefabPictures()
        self._cache = Cache()
        self._search = ""
        self._taken: tuple[LibraryPrefab, Design] | None = None
        self._removed: list[Path] = []  # where the files are that can be put back
        self._in_course: list[str] = []  # the course's prefabs, as they are listed
        self._course_rows = 0

    def prefab_panel(self, width: float, height: float) -> Widget:
        """The tab's content. Call it in every frame that shows it, since that is how the pictures come."""
        design = self._workspace.draft.root.design
        across = max(1, int(width // CELL_WIDTH))
        width = across * CELL_WIDTH
        shortcuts = self._cache.get(self._shortcuts, width)
        height -= SEARCH_HEIGHT + len(shortcuts.children) * (SHORTCUT_SIZE * 2 + GAP)
        folder = self._folder.prefabs
        # Some disks do not date a folder's changes, so it is also listed once a second.
        kept = self._cache.get(kept_prefabs, folder, key=(stamp(folder), int(monotonic())))
        # New ones wait until the placing ends, or they would push the next one away from the pointer.
        listed = self._in_course if self._workspace.brush_source else design.prefabs
        self._in_course = [name for name in listed if name in design.prefabs]
        lines = self._cache.get(
            self._lines, self._in_course, kept, across, key=(self._search, self._removed[-1:])
        )
        self._hold_still(-(-len(self._in_course) // across))
        tops = list(accumulate((line.height for line in lines), initial=0.0))
        offset = clamp(self._ui.offsets.get(SCROLL, 0.0), 0.0, max(tops[-1] - height, 0.0))
        seen = [n for n in range(len(lines)) if tops[n + 1] >= offset and tops[n] <= offset + height]
        prefabs = [prefab for n in seen for prefab in lines[n].prefabs]
        self._pictures.poll(prefabs, design)
        states = [(self._pictures.ready.get(p), self._pictures.problem(p), self._in_hand(p)) for p in prefabs]
        rows = self._cache.get(self._rows, [lines[n] for n in seen], width, key=(states, IdentityKey(design)))
        content = column(Box(height=tops[seen[0]]), *rows, Box(height=tops[-1] - tops[seen[-1] + 1]))
        search = field("Search prefabs", self._search, self._set_search, width, empty=tr("Search"), live=True)
        return column(search, shortcuts, self._ui.scroll(SCROLL, content, height), gap=GAP)

    @property
    def loading(self) -> bool:
        """Whether more pictures are about to come."""
        return self._pictures.loading

    def close(self) -> None:
        self._pictures.close()

    @property
    def _cell_height(self) -> float:
        return CELL_HEIGHT + NAME_LINE_HEIGHT * self._cache.get(_name_lines)

    def _shortcuts(self, width: float) -> Box:
        """A button for each of the campaign's sections, since the list is many screens long."""
        chips = (
            chip(
                f"Go to {name}",
                Call(self._go_to, name, width),
                text=tr_in("prefab group", name),
                size=SHORTCUT_SIZE,
            )
            for name in campaign_prefabs()
        )
        return flow(chips, width, GAP)

    def _go_to(self, section: str, width: float) -> None:
        """End any search, and scroll to a section's heading."""
        self._search = ""
        lines = self._lines(self._in_course, kept_prefabs(self._folder.prefabs), int(width // CELL_WIDTH))
        above = takewhile(lambda line: line.starts != section, lines)
        self._ui.offsets[SCROLL] = sum(line.height for line in above)

    def _hold_still(self, course_rows: int) -> None:
        """Keep the rest of the list where it is when the course's prefabs, above it, gain or lose a row."""
        offset = self._ui.offsets.get(SCROLL, 0.0)
        before, after = (rows * self._cell_height or NOTE_HEIGHT for rows in (self._course_rows, course_rows))
        if offset > before and not self._search:
            self._ui.offsets[SCROLL] = offset + after - before
        self._course_rows = course_rows

    def _lines(self, in_course: list[str], kept: list[LibraryPrefab], across: int) -> list[Line]:
        sections: dict[str, Sequence[Listed]] = {IN_COURSE: in_course, YOURS: kept, **campaign_prefabs()}
        lines = [line for name in sections for line in self._section(name, sections[name], across)]
        return lines or [Line(NOTE_HEIGHT, Text(tr("No prefab has that name."), 12, MIST, most_lines=2))]

    def _section(self, name: str, prefabs: Sequence[Listed], across: int) -> Iterator[Line]:
        """The lines of those prefabs that have every word of the search, in their name or their category."""
        words = self._search.casefold().split()
        is_category = name not in WHEN_EMPTY
        shown = tr_in("prefab group", name)
        category = f"{name} {shown}" * is_category
        found = [
            prefab
            for prefab in prefabs
            if all(word in f"{_title(prefab)} {_shown(prefab)} {category}".casefold() for word in words)
        ]
        if not found and (words or is_category):
            return
        yield Line(HEADING_HEIGHT, heading(shown, 15), starts=name)
        if not found:
            yield Line(NOTE_HEIGHT, Text(tr(WHEN_EMPTY[name]), 12, FAINT, most_lines=2))
        for start in range(0, len(found), across):
            yield Line(self._cell_height, prefabs=found[start : start + across])
        if name == YOURS and self._removed:
            tip = tr("Puts “{name}” back in your library.", name=LibraryPrefab(self._removed[-1]).title)
            # Translators: puts back the prefab that was just removed.
            yield Line(NOTE_HEIGHT, chip(N_("Undo remove"), self._put_back, tip))

    def _rows(self, lines: list[Line], width: float) -> list[Widget]:
        return [
            row(
                line.widget and row(line.widget, pad=(3, 0)),
                *map(self._cell, line.prefabs),
                width=width,
                height=line.height,
            )
            for line in lines
        ]

    def _cell(self, prefab: Listed) -> Widget:
        name = _shown(prefab)
        lines = self._cache.get(_name_lines)
        key = prefab if isinstance(prefab, str) else f"{prefab.path.name} {prefab.name}"
        tip = self._pictures.problem(prefab) or tr("{name}: click it, or drag it out.", name=name)
        if isinstance(prefab, str):
            count = copy_count(self._workspace.draft.root.design, prefab)
            tip = tr("{name}: {count} in this course. Click it, or drag it out.", name=name, count=count)
        face = column(
            column(self._picture(prefab), self._corner(prefab, key), gap=-PICTURE_SIZE[1]),
            column(Text(name, 12, centred=True, most_lines=lines), height=lines * NAME_LINE_HEIGHT),
            pad=(2, 3),
            skin=CHOSEN._replace(radius=9) if self._in_hand(prefab) else None,
            width=CELL_WIDTH,
            align="centre",
        )
        return Button(
            _title(prefab), face, Take(self._take, prefab), focusable=False, focus_key=f"use {key}", tip=tip
        )

    def _picture(self, prefab: Listed) -> Widget:
        width, height = PICTURE_SIZE
        picture = self._pictures.ready.get(prefab)
        is_broken = bool(self._pictures.problem(prefab))
        if picture and not is_broken:
            return Picture(picture.scene, width, height, 7)
        # Translators: a prefab whose file cannot be read. About 10 letters.
        words = Text(tr("Broken"), 12, RED, centred=True) if is_broken else None
        return column(words, skin=BLANK, width=width, height=height, align="centre")

    def _corner(self, prefab: Listed, key: str) -> Widget:
        """What lies over a picture's top right: the number of copies, or a button that removes it."""
        mark: Widget | None = None
        tip = tr("Takes it out of your library.")
        if isinstance(prefab, str):
            tip = tr("It has no copy. This takes it out of the course.")
            if count := copy_count(self._workspace.draft.root.design, prefab):
                mark = column(Text(str(count), 12, face="heading"), pad=(5, 0), skin=BADGE, height=18)
        if not mark and (isinstance(prefab, str) or not prefab.name):
            cross = column(Text("×", 14, face="heading"), skin=BADGE, width=18, height=18, align="centre")
            mark = Button(f"Remove {_title(prefab)}", cross, Call(self._remove, prefab), tip=tip)
            mark = mark._replace(focusable=False, focus_key=f"remove {key}")
        width, height = PICTURE_SIZE
        return column(mark, width=width, height=height, align="end", shift=(-2, 11 - height / 2))

    def _in_hand(self, prefab: Listed) -> bool:
        brush = self._workspace.brush
        source = self._workspace.brush_source
        if isinstance(prefab, str):
            return isinstance(brush, PrefabCopy) and brush.use == prefab and not source
        return self._taken is not None and self._taken[0] == prefab and self._taken[1] is source

    def _take(self, prefab: Listed) -> None:
        """Start placing a prefab, or stop if it is the one that is being placed."""
        workspace = self._workspace
        if self._in_hand(prefab):
            workspace.cancel_mode()
        elif isinstance(prefab, str):
            workspace.take_prefab(prefab)
        elif problem := self._pictures.problem(prefab):
            workspace.say(problem)
        else:
            try:
                source = read_prefab(prefab)
            except InputError as error:
                workspace.say(str(error))
                return
            copy = source.pieces[0]
            assert isinstance(copy, PrefabCopy)
            workspace.take_prefab(copy.use, source)
            workspace.brush = copy  # with the size and the colours that it was kept in
            self._taken = prefab, source

    def _remove(self, prefab: Listed) -> None:
        if self._in_hand(prefab):
            self._workspace.cancel_mode()
        if isinstance(prefab, str):
            self._workspace.edit(without_prefab, prefab)
        elif path := self._move(prefab.path, self._folder.deleted_prefabs):
            self._removed.append(path)
            self._workspace.say(
                # Translators: deleted/prefabs is a folder, and keeps its name.
                tr("“{name}” is now in deleted/prefabs, in the data folder.", name=prefab.title)
            )

    def _put_back(self) -> None:
        self._move(self._removed.pop(), self._folder.prefabs)

    def _move(self, path: Path, folder: Path) -> Path | None:
        """Move a file into a folder, or say why not."""
        try:
            return move_into(path, folder)
        except InputError as error:
            self._workspace.say(str(error))
            return None

    def _set_search(self, text: str) -> None:
        if text != self._search:
            self._search = text
            self._ui.offsets[SCROLL] = 0.0


def _name_lines() -> int:
    """The lines under each picture: two, unless the campaign's prefabs need more in this language."""
    names = [_shown(prefab) for group in campaign_prefabs().values() for prefab in group]
    return 2 if all(fits(name, 12, CELL_WIDTH - 8, 2) for name in names) else 3


def _title(prefab: Listed) -> str:
    return capitalised(title(prefab) if isinstance(prefab, str) else prefab.title)


def _shown(prefab: Listed) -> str:
    """A prefab's title, in the player's language if the campaign lends it. A maker's own are left alone."""
    is_lent = not isinstance(prefab, str) and prefab.name
    return tr_in("prefab", _title(prefab)) if is_lent else _title(prefab)
