"""A course that is open in the editor: its history, its file, and a copy of whatever is not yet saved."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from game.courses.files import read_bounded, stamp
from game.courses.plan import Plan
from game.courses.reader import MOST_BYTES, parse_fields
from game.courses.rewrite import Source
from game.courses.writer import plan_text
from game.editor.draft import Draft, History
from game.editor.shelf import free_path, read_draft, with_suffix
from game.errors import InputError
from game.pieces.finish import Finish
from game.pieces.platform import Platform
from game.play.games import Game
from game.replay.file import MAGIC, SUFFIX, write_replay
from game.replay.replay import Replay
from game.storage.files import write_file
from game.storage.folder import DataFolder
from game.storage.outputs import check_replaceable
from game.storage.unsaved import Keeper, Unsaved

NEW = Plan(
    name="My obby",
    pieces=(
        Platform(position=(0.0, -0.5, 0.0), size=(6.0, 1.0, 6.0), color="green", surface="grass"),
        Platform(position=(0.0, -0.5, -7.5)),
        Platform(position=(0.0, -0.5, -14.5), size=(5.0, 1.0, 5.0), color="yellow", surface="chequers"),
        Finish(position=(0.0, 1.5, -14.5)),
    ),
)


class Document(History):
    def __init__(self, folder: DataFolder, subject: Game | Path | None, say: Callable[[str], None]) -> None:
        """A path that is not there yet is a new course, as is None. A game with no file is remixed."""
        self._folder, self._say, self._keeper = folder, say, Keeper(folder)
        self.path = subject.path if isinstance(subject, Game) else subject
        self._stamp = stamp(self.path) if self.path else None
        self._on_disk = b""  # the file as it was last read or written
        self.clash = False  # whether it has been changed there since, while there were edits here
        self._spoilt = (
            False  # whether it has been deleted or damaged there, so that this is the only good copy
        )
        self._loaded: Source | None = None  # the last change there that was taken up, which Undo may drop
        if self.path and self._stamp:
            draft, self._on_disk, warning = read_draft(self.path)
            if warning:
                say(f"{self.path.name}: {warning}.")
        else:
            draft = _remix(subject) if isinstance(subject, Game) else Draft.of(plan_text(NEW), NEW)
        super().__init__(draft)
        self._first = draft.plan, self._on_disk
        self._saved: Plan | None = draft.plan
        self._kept = draft.plan

    @classmethod
    def open(
        cls, folder: DataFolder, subject: Game | Path | Unsaved | None, say: Callable[[str], None]
    ) -> "Document":
        if not isinstance(subject, Unsaved):
            return cls(folder, subject, say)
        try:
            document = cls(folder, Path(subject.path) if subject.path else None, say)
        except InputError as error:  # the file has been spoilt since, which must not hold the edits back
            say(f"{error}. Your changes will be saved as a new course.")
            document = cls(folder, None, say)
        document.restore(subject)
        return document

    @property
    def unsaved(self) -> bool:
        return self._spoilt or self.draft.plan is not self._saved

    def save(self) -> None:
        """Raises InputError. What someone else has written to the file meanwhile is kept beside it."""
        plan, (first, first_bytes) = self.draft.plan, self._first
        path = self.path or free_path(self._folder.courses, plan.name)
        data = first_bytes if plan is first and first_bytes else _file_bytes(self.draft)
        there = read_bounded(path, 16 * MOST_BYTES, "course file") if stamp(path) else b""
        kept = None
        is_known = there == self._on_disk and self._loaded in (None, self.draft.source)
        if there not in (b"", data) and not is_known:
            write_file(kept := free_path(path.parent, f"{path.stem[:28]} from disk"), there)
        write_file(path, data)
        self.path, self._stamp, self._on_disk, self._saved, self.clash = path, stamp(path), data, plan, False
        self._loaded, self._spoilt = None, False
        self._folder.later(self._keep)
        self._say(
            f"Saved “{plan.name}” as {path.name}."
            + (f" The version that was on disk is now {kept.name}." if kept else "")
        )

    def share(self, run: Replay) -> Path:
        """Save, and write a run beside the file. A replay holds its whole course."""
        if self.unsaved or self._stamp is None:
            self.save()
        assert self.path
        check_replaceable(path := self.path.with_name(f"{self.path.stem}-shared{SUFFIX}"), MAGIC, "replay")
        write_replay(run, path)
        return path

    def keep_copy(self) -> None:
        if self.draft.plan is not self._kept:
            self._kept = self.draft.plan
            self._folder.gather(self._keep)

    def follow_disk(self) -> None:
        """Take up a change to the file, unless that would replace an edit."""
        if not self.path or (now := stamp(self.path)) == self._stamp:
            return
        self._stamp, there, self._spoilt = now, b"", False
        with suppress(InputError):
            there = read_bounded(self.path, MOST_BYTES, "course file")
        if there == self._on_disk:
            self.clash = False
        elif self.unsaved:
            self.clash = bool(there)
        else:
            try:
                self.take_theirs()
            except InputError as error:
                self.clash, self._spoilt = bool(there), True
                self._say(str(error))

    def take_theirs(self) -> None:
        """Load the file again. Unsaved edits are written beside it, and Undo brings them back too."""
        assert self.path
        (draft, data, _), note = read_draft(self.path), "Undo goes back."
        if self.unsaved:
            mine = free_path(self.path.parent, f"{self.path.stem[:28]} from editor")
            write_file(mine, _file_bytes(self.draft))
            note = f"Your version is now {mine.name}."
        self.move_to(draft)
        self._on_disk, self._saved, self.clash = data, draft.plan, False
        self._loaded, self._spoilt = draft.source, False
        self._say(f"{self.path.name} was changed on disk, and has been loaded again. {note}")

    def restore(self, work: Unsaved) -> None:
        """Take up the edits that an earlier run left, as one step. Raises InputError."""
        self.move_to(Draft.of(work.text, parse_fields(work.text, str(work.copy))))
        if self._on_disk and work.checksum != crc32(self._on_disk):
            self._on_disk, self.clash = b"", True
        self._folder.later(self._keep)
        self._folder.flush()
        if not self._folder.failures():
            work.discard()

    def abandon(self) -> None:
        """The maker does not want the edits."""
        self._saved, self._spoilt = self.draft.plan, False

    def close(self) -> None:
        """Unsaved edits stay in their copy, to be offered back."""
        self._folder.later(self._keep)
        self._folder.flush()
        self._keeper.release()

    def _keep(self) -> None:
        """It runs on the saving thread. A draft never changes, so it needs no lock."""
        draft, path = self.draft, str(self.path.absolute()) if self.path else ""
        unsaved = self._spoilt or draft.plan is not self._saved
        self._keeper.keep(
            Unsaved(draft.plan.name, path, crc32(self._on_disk), draft.text()) if unsaved else None
        )


def _remix(game: Game) -> Draft:
    plan = game.course.plan
    if not game.course.has_finish:
        raise InputError(
            f"{plan.name[:60]} has no finish, so there is no course to edit. Choose another game."
        )
    draft = Draft.of(game.text, plan)
    return draft._replace(plan=with_suffix(plan, "remix"))


def _file_bytes(draft: Draft) -> bytes:
    """They are read back first, so that no fault here can spoil a file that was good."""
    if len(data := (text := draft.text()).encode()) > MOST_BYTES:
        raise InputError("It would be larger than the 4 MB that a course file may be. Remove some pieces.")
    if parse_fields(text, "The edited course") != draft.plan:
        raise InputError("The edited course does not read back as it is shown, so it was not saved.")
    return data
