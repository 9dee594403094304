"""The list of the player's course files: search it, and play, edit, rename, copy or delete one."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from time import monotonic
from unicodedata import normalize

from engine.color import rgba
from engine.events import InputEvent, Key
from engine.ui.widgets import Anchor, Box, Button, Call, Skin, Text, Widget
from game.courses.files import Stamp, file_error, stamp
from game.courses.reader import read_name
from game.courses.schema import NAME_LETTERS
from game.editor import course_files
from game.errors import InputError
from game.hud.theme import CHOSEN, MIST, PLAIN, PRIMARY, button, column, dialog, heading, row
from game.screens.fields import field
from game.screens.menu import Menu
from game.screens.play import Play
from game.screens.screen import Activity, Frame, Screen
from game.screens.session import Session
from game.storage.unsaved import discarded_copies, read_copy

WIDTH = 600
ROW_HEIGHT = 48
ROWS = 8
READING_SECONDS = 0.01  # of each frame, until every name is known
SEARCHING_SECONDS = 0.06  # and while a search waits for them
LOOK_AROUND_POLLS = 30
UNCHOSEN = Skin(rgba("#ffffff", 0.07), 10)


class MyCourses(Menu):
    first_focus = "Back"

    def __init__(self, session: Session, under: Screen) -> None:
        super().__init__(session, under)
        self._names: dict[Path, tuple[Stamp, str]] = {}
        self._paths: list[Path] = []
        self._unread: list[Path] = []
        self._search = ""
        self._polls = 0
        self._in_bin = False
        self._renaming = False
        self._chosen: Path | None = None
        self._last_deleted: Path | None = None
        self.poll()

    @property
    def activity(self) -> Activity:
        return Activity.ANIMATED if self._unread else Activity.STILL

    def poll(self) -> None:
        self._polls -= 1
        if self._polls <= 0 and self.session.screens[-1].ui.typing is None:
            self._look_around()
        end = monotonic() + (SEARCHING_SECONDS if self._search.strip() else READING_SECONDS)
        while self._unread and monotonic() < end:
            path = self._unread.pop()
            self._names[path] = stamp(path), self._read_name(path) or path.stem

    def intercept(self, event: InputEvent) -> bool:
        if event == Key("f2", True) and self._chosen and not self._in_bin:
            self._start_renaming()
        elif event == Key("delete", True) and self._chosen and not self._in_bin:
            self._try(self._delete)
        else:
            return False
        return True

    def back(self) -> None:
        if self._in_bin:
            self._switch_bin()
        else:
            super().back()

    def anchors(self, frame: Frame) -> list[Anchor]:
        wanted = _folded(self._search).split()
        found = [
            p for p in self._paths if all(word in _folded(f"{self._name(p)} {p.name}") for word in wanted)
        ]
        self._chosen = self._chosen if self._chosen in found else next(iter(found), None)
        self._renaming &= self.ui.typing is not None and self.ui.typing.key == "New name"
        # Only the rows in sight are made, between blanks as tall as the rest.
        first = max(min(int(self.ui.offsets.get("courses", 0) / ROW_HEIGHT), len(found) - ROWS) - 1, 0)
        rows = [self._row(path) for path in found[first : first + ROWS + 3]]
        above, below = (
            Box(height=count * ROW_HEIGHT) for count in (first, max(len(found), ROWS) - first - len(rows))
        )
        listing = (
            self.ui.scroll("courses", column(above, *rows, below), ROWS * ROW_HEIGHT)
            if found
            else Text(self._why_none(), 17, MIST)
        )
        title = [heading("The bin" if self._in_bin else "My courses", 28)]
        if found and wanted and self._unread:  # more may match yet
            title.append(Text(f"{len(self._unread):,} still to search", 14, MIST))
        panel = dialog(
            row(
                row(*title, gap=12, width=WIDTH - 248),
                field("Search", self._search, self._find, 260, 17, "Search", live=True)._replace(
                    focusable=True
                ),
            ),
            column(listing, height=ROWS * ROW_HEIGHT, width=WIDTH + 12, align="centre"),
            row(*self._actions(), gap=8, height=42),
            row(
                button("Create", Call(self.session.edit, None)),
                button("Bin", self._switch_bin, CHOSEN if self._in_bin else PLAIN),
                *([button("Undo delete", Call(self._try, self._undelete))] if self._last_deleted else []),
                button("Back", self.back),
                gap=8,
            ),
            gap=10,
            pad=(22, 16),
        )
        return [panel]

    def _why_none(self) -> str:
        if self._unread:
            total = len(self._paths)
            return f"Searching: {total - len(self._unread):,} of {total:,} names read."
        if self._paths:
            return "No course matches."
        return "Nothing is here." if self._in_bin else "None yet. Create one!"

    def _row(self, path: Path) -> Widget:
        chosen = path == self._chosen
        name = self._name(path)
        if chosen and self._renaming:
            return column(self._name_field(), height=ROW_HEIGHT)
        words = (
            column(Text(name, 18, face="heading", most_lines=1), width=WIDTH - 230),
            Text(_caption(path), 14, MIST, most_lines=1),
        )
        face = row(
            *words,
            gap=10,
            pad=(12, 0),
            skin=CHOSEN if chosen else UNCHOSEN,
            width=WIDTH,
            height=ROW_HEIGHT - 4,
        )
        return column(Button(name, face, Call(self._choose, path), focus_key=str(path)), height=ROW_HEIGHT)

    def _actions(self) -> list[Widget]:
        if not self._chosen:
            return []
        if _is_discarded_work(self._chosen):
            return [button("Restore", Call(self._try, Call(self._restore, self._chosen)), PRIMARY)]
        if self._in_bin:
            return [button("Put back", Call(self._try, Call(self._put_back, self._chosen)), PRIMARY)]
        return [
            button("Play", self._play, PRIMARY, 100),
            button("Edit", Call(self.session.edit, self._chosen), PRIMARY, 100),
            button("Rename", self._start_renaming),
            button("Copy", Call(self._try, self._copy)),
            button("Delete", Call(self._try, self._delete)),
        ]

    def _name(self, path: Path) -> str:
        return self._names[path][1] if path in self._names else path.stem

    def _read_name(self, path: Path) -> str:
        if _is_discarded_work(path):
            work = read_copy(path)
            return work.name[:NAME_LETTERS] if work else ""
        try:
            return read_name(path)
        except InputError:
            return ""

    def _look_around(self) -> None:
        folder = self.session.folder
        self._polls = LOOK_AROUND_POLLS
        if self._in_bin:
            self._paths = [*discarded_copies(folder), *course_files.courses_in(folder.deleted)]
        else:
            self._paths = course_files.courses_in(folder.courses)
        self._unread = [
            p for p in reversed(self._paths) if p not in self._names or self._names[p][0] != stamp(p)
        ]

    def _try(self, action: Callable[[], object]) -> None:
        self.session.attempt(action)
        self._show_chosen()

    def _show_chosen(self) -> None:
        self._look_around()
        if self._chosen in self._paths and not self._search:
            top = self._paths.index(self._chosen) * ROW_HEIGHT
            now = self.ui.offsets.get("courses", 0.0)
            self.ui.offsets["courses"] = min(max(now, top - (ROWS - 1) * ROW_HEIGHT), top)

    def _choose(self, path: Path) -> None:
        self._chosen = path

    def _find(self, text: str) -> None:
        if text != self._search:
            self._search = text
            self.ui.offsets["courses"] = 0.0

    def _switch_bin(self) -> None:
        self._in_bin = not self._in_bin
        self.ui.offsets["courses"] = 0.0
        self._look_around()

    def _play(self) -> None:
        assert self._chosen
        entry = self.session.library.entry(self._chosen)
        if entry.game:
            self.session.screens.append(Play(self.session, entry.game))
        else:
            self.session.toasts.say(
                "It is not finished yet. Edit shows why." if entry.unfinished else entry.problem
            )

    def _name_field(self) -> Button:
        assert self._chosen
        return field("New name", self._name(self._chosen), Call(self._renamed, self._chosen), WIDTH, 20)

    def _start_renaming(self) -> None:
        self._show_chosen()
        self._renaming = True
        self.ui.start_typing(self._name_field())

    def _renamed(self, path: Path, name: str) -> None:
        if name.strip():
            self._try(lambda: self._take(course_files.rename(path, name.strip())))

    def _copy(self) -> None:
        assert self._chosen
        self._take(course_files.copy(self._chosen, self.session.folder.courses))

    def _take(self, written: course_files.SavedFile) -> None:
        self._chosen = written.path
        if written.note:
            self.session.toasts.say(written.note)

    def _delete(self) -> None:
        assert self._chosen
        self._last_deleted = course_files.move_into(self._chosen, self.session.folder.deleted)
        self.session.toasts.say(f"“{self._name(self._chosen)}” is now in the bin.")

    def _undelete(self) -> None:
        assert self._last_deleted
        self._put_back(self._last_deleted)

    def _restore(self, path: Path) -> None:
        work = read_copy(path)
        if work is None:
            raise file_error(path, "it has gone, or is damaged")
        self.session.edit(work)

    def _put_back(self, path: Path) -> None:
        self._last_deleted, self._chosen = None, course_files.move_into(path, self.session.folder.courses)
        self._in_bin = False
        self.session.toasts.say(f"{self._chosen.name} is back.")


def _is_discarded_work(path: Path) -> bool:
    return path.suffix == ".bak"


def _caption(path: Path) -> str:
    """Discarded edits of one course are told apart by their time."""
    written = stamp(path) if _is_discarded_work(path) else None
    return f"Edits, {datetime.fromtimestamp(written[0] / 1e9):%Y-%m-%d %H:%M}" if written else path.name


def _folded(text: str) -> str:
    return normalize("NFKC", text).casefold()
