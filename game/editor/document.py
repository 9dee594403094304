"""A course that is open in the editor: its history, its file, and a copy of whatever is not yet saved."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar
from zlib import crc32

from game.courses.design import Design
from game.courses.files import MOST_BYTES, Stamp, is_unicode, read_bounded, stamp
from game.courses.plan import Plan
from game.courses.reader import parse_design
from game.courses.rewrite import CourseText
from game.courses.writer import plan_text
from game.editor.course_files import (
    file_bytes,
    free_path,
    keep_original,
    read_draft,
    with_name_suffix,
    write_new,
)
from game.editor.draft import Draft, UndoHistory
from game.editor.limits import SizeEstimator, check_parents
from game.errors import InputError, Say
from game.i18n import tr
from game.pieces.finish import Finish
from game.pieces.platform import Platform
from game.play.games import Game
from game.replay.file import MAGIC, SUFFIX, write_replay
from game.replay.replay import Replay
from game.storage.files import write_file
from game.storage.folder import DataFolder
from game.storage.locks import file_locked, folders_locked
from game.storage.outputs import check_replaceable
from game.storage.tasks import yielding_to_frames
from game.storage.unsaved import RecoveryWriter, Unsaved

Result = TypeVar("Result")

NEW = Design(
    name="My obby",
    pieces=(
        Platform(position=(0.0, -0.5, 0.0), size=(6.0, 1.0, 6.0), color="green", surface="grass"),
        Platform(position=(0.0, -0.5, -7.5)),
        Platform(position=(0.0, -0.5, -14.5), size=(5.0, 1.0, 5.0), color="yellow", surface="chequers"),
        Finish(position=(0.0, 1.5, -14.5)),
    ),
)


class _Written(NamedTuple):
    """The outcome of a save."""

    path: Path
    stamp: Stamp
    data: bytes
    notes: list[str]  # for the maker


class CourseDocument(UndoHistory):
    """An open course. It saves, follows changes on disk, and never lets either version be lost.

    It writes in the background, one task at a time, from a draft that was current when it was asked to.
    What it knows of its file changes only on the main thread, between tasks.
    """

    writing = False  # whether a task is under way
    _saving: Plan | None = None  # that of the latest save, until every task has ended
    _closed = False
    _abandoned = False  # whether the maker has chosen not to save
    _restored: tuple[Unsaved, CourseText] | None = None  # recovered work, until it is saved or set aside

    def __init__(self, folder: DataFolder, subject: Game | Path | None, say: Say) -> None:
        """A path that is not there yet is a new course, as is None. A game with no file is remixed."""
        self._folder = folder
        self._say = say
        self._recovery = RecoveryWriter(folder)
        self._waiting: deque[Callable[[], object]] = deque()  # what is to follow the task
        self._estimator = SizeEstimator()
        self.path = subject.path if isinstance(subject, Game) else subject
        self._stamp = stamp(self.path) if self.path else None
        data = b""
        if self.path and self._stamp:
            draft, data, warning = read_draft(self.path)
            if warning:
                promise = "" if is_unicode(data) else tr("Saving here keeps the original beside it.")
                say(f"{self.path.name}: {warning}. {promise}".rstrip())
        else:
            draft = _remix(subject) if isinstance(subject, Game) else Draft.of(plan_text(NEW), NEW)
        super().__init__(draft)
        self._mark_saved(draft.plan, data)
        self._opened = draft.plan, data
        self._autosaved = draft.plan

    def _mark_saved(self, plan: Plan, data: bytes, loaded: CourseText | None = None) -> None:
        """Record that a plan and the file, which holds `data`, are the same course."""
        self._on_disk = data  # the file as it was last read or written
        self._saved = plan
        self._loaded = loaded  # the last change on disk that was loaded, which Undo may drop
        self.conflict = False  # whether the file has been changed since, while there were edits here
        self._file_lost = False  # whether it has been deleted or damaged, so that this is the only good copy

    @classmethod
    def open(cls, folder: DataFolder, subject: Game | Path | Unsaved | None, say: Say) -> CourseDocument:
        """Open a file, a game, a new course, or the unsaved work of an earlier run. Raises InputError."""
        folder.tasks.finish()  # an editor that has just closed may still be writing this file
        if not isinstance(subject, Unsaved):
            return cls(folder, subject, say)
        try:
            document = cls(folder, Path(subject.path) if subject.path else None, say)
        except InputError as error:  # the file has been spoilt since, which must not hold the edits back
            remedy = tr("Your changes will be saved as a new course.")
            say(f"{error}. {remedy}")
            document = cls(folder, None, say)
        document.restore(subject)
        return document

    @property
    def folder(self) -> DataFolder:
        return self._folder

    @property
    def unsaved(self) -> bool:
        """Whether the file differs from the draft, or will do once the save that is under way has ended."""
        is_being_replaced = self._saving is not None and not self.being_saved
        return self._file_lost or self.draft.plan is not self._saved or is_being_replaced

    @property
    def being_saved(self) -> bool:
        """Whether a save of the draft as it is now is under way."""
        return self._saving is self.draft.plan

    @property
    def size(self) -> int:
        """An upper bound on the file's size in bytes. Past the limit, it is close to the truth."""
        return self._estimator.size(self.draft)

    def edit(self, draft: Draft, stroke: object = None) -> None:
        """Make a draft current, unless it crosses a limit on the course as a whole. Raises InputError."""
        if draft.expand_after(self.draft) is not self.draft.plan:
            check_parents(self.draft.plan.pieces, draft.plan.pieces)
            self._estimator.check(self.draft, draft)
        self.push(draft, stroke)

    def save(self) -> None:
        """Start to write the file, keeping beside it what anyone else has written. It says how that went."""
        if not self.being_saved:
            draft = self.draft
            self._saving = draft.plan
            self.after_writing(partial(self._start, partial(self._write, draft), partial(self._wrote, draft)))

    def after_writing(self, action: Callable[[], object]) -> None:
        """Call `action` once the writes asked for so far have worked or failed, which may be now."""
        if self.writing:
            self._waiting.append(action)
        else:
            action()

    def _start(self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        self.writing = True
        self._folder.tasks.start(work, partial(self._end, done))

    def _end(self, done: Callable[[Result], object], outcome: Future[Result]) -> None:
        """Take a task's outcome, and go on to what was waiting for it."""
        self.writing = False
        try:
            done(outcome.result())
        except InputError as error:
            tell = self._folder.tell if self._closed else self._say  # the window may have closed too
            tell(str(error))
        finally:
            while self._waiting and not self.writing:
                self._waiting.popleft()()
            if not self.writing:
                self._saving = None

    def _write(self, draft: Draft) -> _Written:
        """Write a draft to the file, as a task. Raises InputError."""
        first, first_bytes = self._opened
        data = first_bytes if draft.plan is first and first_bytes else file_bytes(draft)
        with file_locked(self.path) if self.path else folders_locked(self._folder.courses):
            path = self.path or free_path(self._folder.courses, draft.plan.name)
            notes = self._keep_replaced(path, data, draft.source)
            write_file(path, data)
            return _Written(path, stamp(path), data, notes)

    def _wrote(self, draft: Draft, written: _Written) -> None:
        self.path = written.path
        self._stamp = written.stamp
        self._mark_saved(draft.plan, written.data)
        if self._restored and self._restored[1] is draft.source:
            self._restored = None
        self._folder.later(self._write_recovery)
        saved = tr("Saved “{name}” as {file}.", name=draft.plan.name, file=written.path.name)
        self._say(" ".join([saved, *filter(None, written.notes)]))

    def _keep_replaced(self, path: Path, data: bytes, source: CourseText) -> list[str]:
        """Copy whatever writing `data` would lose for good. Returns what to tell the maker."""
        there = read_bounded(path, 16 * MOST_BYTES, "course file") if stamp(path) else b""
        is_known = there == self._on_disk and self._loaded in (None, source)
        notes = []
        copied = b""
        if there not in (b"", data) and not is_known:
            kept = free_path(path.parent, f"{path.stem[:28]} from disk")
            write_file(kept, there)
            copied = there
            notes.append(tr("The version that was on disk is now {file}.", file=kept.name))
        if self._on_disk not in (b"", data, copied):
            notes.append(keep_original(path, self._on_disk))
        return notes

    def share(self, run: Replay, done: Callable[[Path], object]) -> None:
        """Save, write a run beside the file, and call `done` with its path. A replay holds its course."""
        if self.unsaved or self._stamp is None:
            self.save()
        self.after_writing(partial(self._share_if_saved, self.draft.plan, run, done))

    def _share_if_saved(self, plan: Plan, run: Replay, done: Callable[[Path], object]) -> None:
        if self.path and self._stamp and self._saved is plan and not self._file_lost:
            self._start(partial(_write_shared, run, self.path), done)

    def autosave(self) -> None:
        """Write the recovery copy soon, if there has been an edit. Call it each frame."""
        if self.draft.plan is not self._autosaved:
            self._autosaved = self.draft.plan
            self._folder.debounce(self._write_recovery)

    def check_disk(self) -> None:
        """Load the file again if it has changed, unless that would replace an edit."""
        if self.writing:  # the change may be this editor's own, and a save keeps any other
            return
        now = stamp(self.path) if self.path else None
        if not self.path or now == self._stamp:
            return
        self._stamp = now
        there = b""
        self._file_lost = False
        with suppress(InputError):
            there = read_bounded(self.path, MOST_BYTES, "course file")
        self.conflict = there not in (b"", self._on_disk)
        if there != self._on_disk and not self.unsaved:
            try:
                draft, data, _ = read_draft(self.path)
            except InputError as error:
                self._file_lost = True
                self._say(str(error))
            else:
                self._load(draft, data)

    def reload(self) -> None:
        """Start to load the file again. Unsaved edits are written beside it, and Undo brings them back."""
        path = self.path
        assert path
        mine = self.draft
        unsaved = self.unsaved

        def read_and_keep() -> tuple[Draft, bytes, str]:
            with yielding_to_frames():
                draft, data, _ = read_draft(path)
            if not unsaved:
                return draft, data, ""
            kept = write_new(path.parent, f"{path.stem[:28]} from editor", file_bytes(mine))
            return draft, data, tr("Your version is now {file}.", file=kept.name)

        def load(outcome: tuple[Draft, bytes, str]) -> None:
            if self.draft.plan is mine.plan:
                self._load(*outcome)
            else:  # the copy lacks the latest edits
                self._say(tr("{file} was not loaded, since you edited the course meanwhile.", file=path.name))

        if not self.writing:  # which settles the conflict already
            self._start(read_and_keep, load)

    def _load(self, draft: Draft, data: bytes, note: str = "") -> None:
        assert self.path
        self.push(draft)
        self._mark_saved(draft.plan, data, draft.source)
        note = note or tr("Undo goes back.")
        loaded = tr("{file} was changed on disk, and has been loaded again.", file=self.path.name)
        self._say(f"{loaded} {note}")

    def restore(self, work: Unsaved) -> None:
        """Apply the edits that an earlier run left, as one step. Raises InputError."""
        draft = Draft.of(work.text, parse_design(work.text, str(work.copy)))
        if self._restored:  # this takes the place of other work, which has no copy but this editor's
            self._recovery.set_aside(self._restored[0])
        self.push(draft)
        self._restored = work, draft.source
        if self._on_disk and work.checksum != crc32(self._on_disk):
            self._on_disk = b""
            self.conflict = True
        self._folder.later(self._write_recovery)
        self._folder.flush()
        if not self._folder.failures():
            work.remove()

    def abandon(self) -> None:
        """Mark the edits as unwanted, so that closing moves them to the bin."""
        self._abandoned = True
        self._say(tr("To get those changes back, open My courses and then Bin."))

    def close(self) -> None:
        """Finish writing, in the background. Unsaved edits stay in the recovery copy, to be offered back."""
        self._closed = True
        self.after_writing(
            partial(self._start, self._write_last_recovery, lambda _: self._recovery.release())
        )

    def _write_last_recovery(self) -> None:
        self._folder.later(self._write_recovery)
        self._folder.flush()

    def _write_recovery(self) -> None:
        """Update the recovery copy, on the saving thread. A draft never changes, so it needs no lock."""
        restored = self._restored  # first, since `restore` sets it after the draft
        draft = self.draft
        if restored and restored[1] is not draft.source:  # Undo has dropped it, and this is its only copy
            self._recovery.set_aside(restored[0])
            self._restored = None
        work = None
        if self._file_lost or draft.plan is not self._saved:
            path = str(self.path.absolute()) if self.path else ""
            with yielding_to_frames():
                work = Unsaved(draft.plan.name, path, crc32(self._on_disk), draft.text())
        if work and self._abandoned:
            self._recovery.set_aside(work)
            work = None
        self._recovery.keep(work)


def _write_shared(run: Replay, course_file: Path) -> Path:
    path = course_file.with_name(f"{course_file.stem}-shared{SUFFIX}")
    check_replaceable(path, MAGIC, "replay")
    with yielding_to_frames():
        write_replay(run, path)
    return path


def _remix(game: Game) -> Draft:
    """A draft of a game that has no file of its own, under a new name."""
    plan = game.course.plan
    design = parse_design(game.text, plan.name)
    return Draft.of(game.text, design)._replace(design=with_name_suffix(design, "remix"))
