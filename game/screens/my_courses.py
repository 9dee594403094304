"""The list of the player's course files: search it, and play, edit, rename, copy or delete one."""

from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime
from functools import partial
from pathlib import Path
from time import monotonic
from unicodedata import normalize
from weakref import ref

from engine.color import rgba
from engine.events import InputEvent, Key
from engine.geometry import clamp
from engine.scene import Scene
from engine.ui.widgets import Anchor, Box, Button, Call, Picture, Skin, Text, Widget
from game.courses.files import Stamp, file_error, stamp
from game.courses.reader import read_name
from game.courses.schema import NAME_LETTERS
from game.editor import course_files
from game.errors import InputError
from game.hud.theme import (
    CHOSEN,
    MIST,
    PLAIN,
    PRIMARY,
    RED,
    button,
    caption,
    column,
    dialog,
    heading,
    one_line,
    row,
    tile,
)
from game.hud.toasts import note
from game.play.previews import Preview, Previews, is_discarded_work
from game.screens.fields import field
from game.screens.menu import Menu
from game.screens.play import Play
from game.screens.screen import Activity, Frame
from game.screens.session import Session
from game.storage.unsaved import discarded_copies, read_copy
from game.view.framed import opening_picture

WIDTH = 600
ROW_HEIGHT = 76
ROWS = 5
PICTURE_SIZE = 114, 64
WORDS_WIDTH = WIDTH - PICTURE_SIZE[0] - 28
READING_SECONDS = 0.01  # of each frame, until every name is known
SEARCHING_SECONDS = 0.06  # and while a search waits for them
RESCAN_POLLS = 30
UNCHOSEN = Skin(rgba("#ffffff", 0.07), 10)
PALE_RED = rgba("#ffdcdc")  # it can be read on a chosen row too
NO_PICTURE = Skin(rgba("#0c1638", 0.45), 8)
NAME_FIELD = "New name"  # its id


class MyCourses(Menu):
    """The course files in the data folder, or those in its bin. Names and pictures come bit by bit."""

    first_focus = "Back"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._names: dict[Path, tuple[Stamp, str]] = {}
        self._paths: list[Path] = []
        self._unread: list[Path] = []  # whose names are not known yet
        self._previews = Previews()
        self._in_sight: list[Path] = []
        self._search = ""
        self._polls_to_rescan = 0
        self._in_bin = False
        self._writing = False  # whether a course is being renamed or copied
        self._chosen: Path | None = None
        self._last_deleted: Path | None = None
        self.poll()

    @property
    def activity(self) -> Activity:
        return Activity.ANIMATED if self._unread or self._previews.due_soon else Activity.STILL

    def poll(self) -> None:
        self._polls_to_rescan -= 1
        if self._polls_to_rescan <= 0 and not self.session.screens[-1].ui.typing:
            self._rescan()
        end = monotonic() + (SEARCHING_SECONDS if self._search.strip() else READING_SECONDS)
        while self._unread and monotonic() < end:
            path = self._unread.pop()
            self._names[path] = stamp(path), _read_name(path) or path.stem
        if self.session.screens[-1] is self:
            self._previews.poll(self._in_sight)
        else:  # a game or the editor may need the processor
            self._previews.close()

    def close(self) -> None:
        self._previews.close()

    def intercept(self, event: InputEvent) -> bool:
        for key, command in ("f2", self._start_renaming), ("delete", self._delete):
            if event == Key(key, True) and self._chosen and not self._in_bin and not self._writing:
                self._attempt(command, self._chosen)
                return True
        return False

    def back(self) -> None:
        if self._in_bin:
            self._toggle_bin()
        else:
            super().back()

    def anchors(self, frame: Frame) -> list[Anchor]:
        wanted = _folded(self._search).split()
        found = [
            p for p in self._paths if all(word in _folded(f"{self._name(p)} {p.name}") for word in wanted)
        ]
        if self._chosen not in found:
            self._chosen = next(iter(found), None)
        title = [heading("The bin" if self._in_bin else "My courses", 28)]
        if found and wanted and self._unread:  # more may match yet
            title.append(Text(f"{len(self._unread):,} still to search", 14, MIST))
        search = field("Search", self._search, self._set_search, 260, 17, "Search", live=True)
        listing = self._listing(found) if found else Text(self._why_empty(), 17, MIST)
        undo = (
            [self._command("Undo delete", self._put_back, self._last_deleted)] if self._last_deleted else []
        )
        panel = dialog(
            row(row(*title, gap=12, width=WIDTH - 248), search._replace(focusable=True)),
            column(listing, height=ROWS * ROW_HEIGHT, width=WIDTH + 12, align="centre"),
            row(*self._commands(self._chosen), gap=8, height=42),
            row(
                button("Create", Call(self.session.edit, None)),
                button("Bin", self._toggle_bin, CHOSEN if self._in_bin else PLAIN),
                *undo,
                button("Back", self.back),
                gap=8,
            ),
            gap=10,
            pad=(22, 16),
        )
        return [panel, note("Saving…")] if self._writing else [panel]

    def _listing(self, paths: list[Path]) -> Widget:
        """Only the rows in sight are made, between blanks as tall as the rest."""
        first = max(min(int(self.ui.offsets.get("courses", 0) / ROW_HEIGHT), len(paths) - ROWS) - 1, 0)
        self._in_sight = paths[first : first + ROWS + 3]
        rows = [column(self._row(path), height=ROW_HEIGHT) for path in self._in_sight]
        rest = max(len(paths), ROWS) - first - len(rows)
        content = column(Box(height=first * ROW_HEIGHT), *rows, Box(height=rest * ROW_HEIGHT))
        return self.ui.scroll("courses", content, ROWS * ROW_HEIGHT)

    def _why_empty(self) -> str:
        if self._unread:
            total = len(self._paths)
            return f"Searching: {total - len(self._unread):,} of {total:,} names read."
        if self._paths:
            return "No course matches."
        return "Nothing is here." if self._in_bin else "None yet. Create one!"

    def _row(self, path: Path) -> Widget:
        chosen = path == self._chosen
        renaming = chosen and self.ui.typing and self.ui.typing.key == NAME_FIELD
        name = self._name(path)
        preview = self._previews.get(path)
        words = column(caption(name, 19), _note(path, preview), width=WORDS_WIDTH)
        face = row(
            _picture(preview),
            self._name_field(path) if renaming else words,
            gap=12,
            pad=(4, 0),
            skin=CHOSEN if chosen else UNCHOSEN,
            width=WIDTH,
            height=ROW_HEIGHT - 4,
        )
        return face if renaming else Button(name, face, Call(self._choose, path), focus_key=str(path))

    def _commands(self, path: Path | None) -> list[Button]:
        """The buttons that act on the chosen file."""
        if not path or self._writing:
            return []
        if is_discarded_work(path):
            return [self._command("Restore", self._restore, path, PRIMARY)]
        if self._in_bin:
            return [self._command("Put back", self._put_back, path, PRIMARY)]
        return [
            button("Play", Call(self._play, path), PRIMARY, 100),
            button("Edit", Call(self.session.edit, path), PRIMARY, 100),
            self._command("Rename", self._start_renaming, path),
            self._command("Copy", self._copy, path),
            self._command("Delete", self._delete, path),
        ]

    def _command(self, id_: str, action: Callable[[Path], None], path: Path, skin: Skin = PLAIN) -> Button:
        return button(id_, Call(self._attempt, action, path), skin)

    def _attempt(self, action: Callable[..., None], *arguments: object) -> None:
        """Change a file or say why not, and then bring the list up to date and the chosen row into sight."""
        self.session.attempt(Call(action, *arguments))
        self._rescan()
        if self._chosen in self._paths and not self._search:
            top = self._paths.index(self._chosen) * ROW_HEIGHT
            now = self.ui.offsets.get("courses", 0.0)
            self.ui.offsets["courses"] = clamp(now, top - (ROWS - 1) * ROW_HEIGHT, top)

    def _name(self, path: Path) -> str:
        return self._names[path][1] if path in self._names else path.stem

    def _rescan(self) -> None:
        folder = self.session.folder
        self._polls_to_rescan = RESCAN_POLLS
        if self._in_bin:
            self._paths = [*discarded_copies(folder), *course_files.courses_in(folder.deleted)]
        else:
            self._paths = course_files.courses_in(folder.courses)
        self._unread = [
            p for p in reversed(self._paths) if p not in self._names or self._names[p][0] != stamp(p)
        ]

    def _choose(self, path: Path, message: str = "") -> None:
        self._chosen = path
        if self.session.devices.in_use == "pad" and (commands := self._commands(path)):
            self.ui.focus = commands[0].key  # or the rest of the list would be in the way
        if message:
            self.session.toasts.say(message)

    def _set_search(self, text: str) -> None:
        if text != self._search:
            self._search = text
            self.ui.offsets.clear()

    def _toggle_bin(self) -> None:
        self._in_bin = not self._in_bin
        if self._in_bin and course_files.courses_in(self.session.folder.deleted_prefabs):
            self.session.toasts.say("Prefabs that you removed are in deleted/prefabs, in the data folder.")
        self.ui.offsets.clear()
        self._rescan()

    def _play(self, path: Path) -> None:
        entry = self.session.library.entry(path)
        if entry.game:
            self.session.screens.append(Play(self.session, entry.game))
        else:
            self.session.toasts.say(
                "It is not finished yet. Edit shows why." if entry.unfinished else entry.problem
            )

    def _name_field(self, path: Path) -> Button:
        return field(NAME_FIELD, self._name(path), Call(self._attempt, self._rename, path), WORDS_WIDTH, 20)

    def _start_renaming(self, path: Path) -> None:
        self.ui.start_typing(self._name_field(path))

    def _rename(self, path: Path, name: str) -> None:
        if name.strip():
            self._write(partial(course_files.rename, path, name.strip()))

    def _copy(self, path: Path) -> None:
        self._write(partial(course_files.copy, path, self.session.folder.courses))

    def _write(self, work: Callable[[], course_files.SavedFile]) -> None:
        self._writing = True
        self.session.folder.tasks.start(work, partial(self._attempt, self._wrote))

    def _wrote(self, outcome: Future[course_files.SavedFile]) -> None:
        self._writing = False
        self._choose(*outcome.result())

    def _delete(self, path: Path) -> None:
        self._last_deleted = course_files.move_into(path, self.session.folder.deleted)
        self.session.toasts.say(f"“{self._name(path)}” is now in the bin.")

    def _restore(self, path: Path) -> None:
        work = read_copy(path)
        if work is None:
            raise file_error(path, "it has gone, or is damaged")
        self.session.edit(work)

    def _put_back(self, path: Path) -> None:
        path = course_files.move_into(path, self.session.folder.courses)
        self._choose(path, f"{path.name} is back.")
        self._last_deleted = None
        self._in_bin = False


def _read_name(path: Path) -> str:
    """The name of the course in a file, or an empty string if it cannot be read."""
    if is_discarded_work(path):
        work = read_copy(path)
        return work.name[:NAME_LETTERS] if work else ""
    try:
        return read_name(path)
    except InputError:
        return ""


def _picture(preview: Preview | None) -> Widget:
    """A course's picture, or a blank of the same size that is marked if the file has a mistake."""
    if preview and preview.plan:
        return Picture(Call(_scene, ref(preview)), *PICTURE_SIZE, NO_PICTURE.radius)
    return tile(caption("!" if preview and preview.problem else "", 30, RED), NO_PICTURE, *PICTURE_SIZE)


def _scene(shown: ref[Preview]) -> Scene:
    """The reference is weak because the renderer remembers every picture taken."""
    preview = shown()
    assert preview and preview.plan
    width, height = PICTURE_SIZE
    return opening_picture(preview.plan, width / height)


def _note(path: Path, preview: Preview | None) -> Text:
    """The words under a course's name: which file it is, and anything that is wrong with it."""
    if preview and preview.problem:
        return Text(f"{path.name}: {preview.problem}", 14, PALE_RED, most_lines=2)
    state = " (not finished)" if preview and preview.unfinished else ""
    return one_line(_caption(path) + state, 14, MIST)


def _caption(path: Path) -> str:
    """A file's name, or for discarded edits their time, which tells those of one course apart."""
    written = stamp(path) if is_discarded_work(path) else None
    return f"Edits, {datetime.fromtimestamp(written[0] / 1e9):%Y-%m-%d %H:%M}" if written else path.name


def _folded(text: str) -> str:
    return normalize("NFKC", text).casefold()
