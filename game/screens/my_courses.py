"""The list of the player's courses and replays: search it, and play, edit, rename, copy or delete one."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from time import monotonic
from unicodedata import normalize

from engine.events import InputEvent, Key
from engine.geometry import clamp
from engine.ui.widgets import Anchor, Box, Button, Call, Skin, Text, Widget
from game.courses.files import Stamp, file_error, stamp
from game.editor import course_files
from game.hud.theme import CHOSEN, MIST, PLAIN, PRIMARY, button, column, dialog, heading, row
from game.hud.toasts import note
from game.i18n import N_, tr, tr_n
from game.play.games import GAMES, PLAYGROUND
from game.play.library import LibraryEntry, files_in, is_course, is_replay
from game.play.previews import Previews, is_discarded_work
from game.screens.cards import has_best_run, watch_best
from game.screens.fields import field
from game.screens.file_rows import (
    ROW_HEIGHT,
    WIDTH,
    WORDS_WIDTH,
    course_facts,
    listed_name,
    row_face,
    row_words,
)
from game.screens.menu import Menu
from game.screens.play import Play, watch
from game.screens.screen import Activity, Frame
from game.screens.session import Session
from game.storage.unsaved import abandoned_work, discarded_copies, read_copy

ROWS = 5
READING_SECONDS = 0.01  # of each frame, until every name is known
SEARCHING_SECONDS = 0.06  # and while a search waits for them
RESCAN_POLLS = 30
NAME_FIELD = "New name"  # its id
OWN_IDS = (
    *("Search", "Create", "Playground", "Bin", "Back", "Undo delete", "Restore", "Put back"),
    *("Play", "Edit", "Rename", "Copy", "Delete"),
)


class MyCourses(Menu):
    """The library's files, or those in the bin. Names and pictures come bit by bit."""

    def __init__(self, session: Session, ready: bool = False) -> None:
        """With `ready`, the first file's Play has the focus, as suits one that has just been dropped."""
        super().__init__(session)
        self.ui.focus = "Play" if ready else None
        self._drops = session.library.drops
        self._names: dict[Path, tuple[Stamp, str]] = {}
        self._paths: list[Path] = []
        self._unread: list[Path] = []  # whose names are not known yet
        self._with_unsaved_work: set[Path] = set()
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
        if self._drops != self.session.library.drops:
            self._show_dropped()
        if self._polls_to_rescan <= 0 and not self.session.screens[-1].ui.typing:
            self._rescan()
        end = monotonic() + (SEARCHING_SECONDS if self._search.strip() else READING_SECONDS)
        while self._unread and monotonic() < end:
            path = self._unread.pop()
            self._names[path] = stamp(path), listed_name(path)
        if self.session.screens[-1] is self:
            self._previews.poll(self._in_sight)
        else:  # a game or the editor may need the processor
            self._previews.close()

    def close(self) -> None:
        self._previews.close()

    def intercept(self, event: InputEvent) -> bool:
        for key, id_ in ("f2", "Rename"), ("delete", "Delete"):
            if event == Key(key, True):
                command = next((each for each in self._commands(self._chosen) if each.id == id_), None)
                if command and command.action:
                    command.action()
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
        title = [heading(tr("The bin") if self._in_bin else tr("My courses"), 28)]
        if found and wanted and self._unread:  # more may match yet
            left = tr_n("{count} still to search", "{count} still to search", len(self._unread))
            title.append(Text(left, 14, MIST))
        search = field("Search", self._search, self._set_search, 260, 17, tr("Search"), live=True)
        listing = self._listing(found) if found else Text(self._why_empty(), 17, MIST)
        self.first_focus = str(self._chosen) if found and self._chosen in self._in_sight else "Back"
        undo = (
            [self._command(N_("Undo delete"), self._put_back, self._last_deleted)]
            if self._last_deleted
            else []
        )
        panel = dialog(
            row(row(*title, gap=12, width=WIDTH - 248), search._replace(focusable=True)),
            column(listing, height=ROWS * ROW_HEIGHT, width=WIDTH + 12, align="centre"),
            row(*self._commands(self._chosen), gap=8, height=42),
            row(
                button(N_("Create"), Call(self.session.edit, None)),
                button(GAMES[PLAYGROUND].title, Call(self.session.open_sheet, PLAYGROUND)),
                button(N_("Bin"), self._toggle_bin, CHOSEN if self._in_bin else PLAIN),
                *undo,
                button(N_("Back"), self.back),
                gap=8,
            ),
            gap=10,
            pad=(22, 16),
        )
        return [panel, note(tr("Saving…"))] if self._writing else [panel]

    def _listing(self, paths: list[Path]) -> Widget:
        """Only the rows in sight are made, between blanks as tall as the rest."""
        first = max(min(int(self.ui.offsets.get("courses", 0) / ROW_HEIGHT), len(paths) - ROWS) - 1, 0)
        self._in_sight = paths[first : first + ROWS + 3]
        rows = [column(self._row(path, id_), height=ROW_HEIGHT) for path, id_ in self._row_ids().items()]
        rest = max(len(paths), ROWS) - first - len(rows)
        content = column(Box(height=first * ROW_HEIGHT), *rows, Box(height=rest * ROW_HEIGHT))
        return self.ui.scroll("courses", content, ROWS * ROW_HEIGHT)

    def _row_ids(self) -> dict[Path, str]:
        """The id of each row in sight: its name, or its path if another button has that."""
        taken = {id_.casefold() for id_ in OWN_IDS}
        ids = {}
        for path in self._in_sight:
            name = self._name(path)
            ids[path] = str(path) if name.casefold() in taken else name
            taken.add(name.casefold())
        return ids

    def _why_empty(self) -> str:
        if self._unread:
            total = len(self._paths)
            return tr_n(
                "Searching: {done} of {count} name read.",
                "Searching: {done} of {count} names read.",
                total,
                done=total - len(self._unread),
            )
        if self._paths:
            return tr("No course matches.")
        return tr("Nothing is here.") if self._in_bin else tr("None yet. Create one!")

    def _row(self, path: Path, id_: str) -> Widget:
        chosen = path == self._chosen
        renaming = chosen and self.ui.typing and self.ui.typing.key == NAME_FIELD
        name = self._name(path)
        preview = self._previews.get(path)
        facts = course_facts(self.session.saves, self._chosen_entry()) if chosen else []
        if path in self._with_unsaved_work:
            facts.insert(0, tr("Unsaved changes"))
        edit = Call(self.session.edit, path) if is_course(path) and not self._in_bin else None
        words = self._name_field(path) if renaming else row_words(path, name, preview, facts)
        face = row_face(path, preview, words, chosen, edit)
        return face if renaming else Button(id_, face, Call(self._press_row, path), focus_key=str(path))

    def _chosen_entry(self) -> LibraryEntry | None:
        """The chosen course, or the opening of a large one."""
        path = self._chosen
        if path and is_course(path) and not self._in_bin:
            return self.session.library.entry(path, whole=False)
        return None

    def _commands(self, path: Path | None) -> list[Button]:
        """The buttons that act on the chosen file."""
        session = self.session
        if not path or self._writing:
            return []
        if is_discarded_work(path):
            return [self._command(N_("Restore"), self._restore, path, PRIMARY)]
        if self._in_bin:
            return [self._command(N_("Put back"), self._put_back, path, PRIMARY)]
        text = tr("Watch") if is_replay(path) else ""
        buttons = [button(N_("Play"), Call(self._play, path), PRIMARY, 130, text)]
        entry = self._chosen_entry()
        if entry and entry.game and not entry.partial and has_best_run(session.saves, entry.game):
            watch_it = Call(watch_best, session, entry.game)
            buttons.append(button(f"Watch {path}", watch_it, text=tr("Watch my best")))
        if is_course(path):
            buttons.append(button(N_("Edit"), Call(session.edit, path)))
            if self._is_ours(path):
                buttons.append(self._command(N_("Rename"), self._start_renaming, path))
            buttons.append(self._command(N_("Copy"), self._copy, path))
        if self._is_ours(path):
            buttons.append(self._command(N_("Delete"), self._delete, path))
        return buttons

    def _is_ours(self, path: Path) -> bool:
        """Whether a file is in the courses folder. One that was dropped from elsewhere is left as it is."""
        return path.parent == self.session.folder.courses

    def _press_row(self, path: Path) -> None:
        """Choose a file, and focus the first thing to do with it, so that a second press does that."""
        self._chosen = path
        self.ui.focus = next((each.key for each in self._commands(path)), self.ui.focus)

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
            self._paths = [*discarded_copies(folder), *files_in(folder.deleted)]
        else:
            self._paths = self.session.library.paths()
            self._with_unsaved_work = {Path(work.path) for work in abandoned_work(folder)}
        self._unread = [
            p for p in reversed(self._paths) if p not in self._names or self._names[p][0] != stamp(p)
        ]

    def _show_dropped(self) -> None:
        """Choose the file that was just dropped, which is the first."""
        self._drops = self.session.library.drops
        self._in_bin = False
        self._search = ""
        self._chosen = None
        self.ui.offsets.clear()
        self.ui.focus = "Play"
        self._rescan()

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
            self.session.toasts.say(
                tr("Prefabs that you removed are in deleted/prefabs, in the data folder.")
            )
        self.ui.offsets.clear()
        self._rescan()

    def _play(self, path: Path) -> None:
        session = self.session
        entry = session.library.entry(path)
        if entry.replay:
            session.open(watch, entry.replay)
        elif entry.game:
            session.open(Play, entry.game)
        else:
            session.toasts.say(
                tr("It is not finished yet. Edit shows why.") if entry.unfinished else entry.problem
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
        self.session.toasts.say(tr("“{name}” is now in the bin.", name=self._name(path)))

    def _restore(self, path: Path) -> None:
        work = read_copy(path)
        if work is None:
            raise file_error(path, "it has gone, or is damaged")
        self.session.edit(work)

    def _put_back(self, path: Path) -> None:
        path = course_files.move_into(path, self.session.folder.courses)
        self._choose(path, tr("{file} is back.", file=path.name))
        self._last_deleted = None
        self._in_bin = False


def _folded(text: str) -> str:
    return normalize("NFKC", text).casefold()
