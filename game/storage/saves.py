"""The player's bests, medals, coins, choices and unfinished runs, kept in save.json."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partialmethod
from pathlib import Path
from threading import Event
from typing import Annotated, Any

from msgspec import Meta, Struct

from game.avatars import AVATARS
from game.storage.failures import WriteError
from game.storage.files import modified_ns
from game.storage.folder import DataFolder, Job
from game.storage.json_file import Fields, JsonFile, checked_by, table_in

FORMAT = 1

Score = Annotated[int, Meta(ge=0, le=10**12)]  # the limit is beyond anything that play can reach


class SaveSchema(Struct):
    """The fields of save.json that are checked. Only the game writes them, so one wrong type is damage."""

    format: object
    avatar: str | None = None
    best_distance: Score = 0
    best_stages: dict[str, Score] = {}
    best_ticks: dict[str, Score] = {}
    best_heights: dict[str, Score] = {}
    unfinished: dict[str, Score] = {}
    medals: dict[str, Score] = {}
    collected: dict[str, frozenset[str]] = {}


class Saves:
    """The save, held in memory. Each new best is merged into the file, so it never undoes a better one."""

    def __init__(self, folder: DataFolder, place: Path | None = None) -> None:
        """`place` is the profile's own folder. The first profile's is the data folder itself."""
        place = place or folder.path
        self.folder = folder
        self.ghosts = place / "ghosts"
        self._file = JsonFile(folder, place / "save.json", FORMAT, checked_by(SaveSchema))
        self.written_ns = modified_ns(self._file.path)  # before this run of the game
        fields = self._file.load()
        self._fields = fields
        self.avatar: str | None = fields["avatar"] if fields.get("avatar") in AVATARS else None
        # Whether it was chosen for every game, or for Endless alone. The first release did not say.
        self.avatar_everywhere = self.avatar is not None and fields.get("avatar_everywhere") is not False
        self.best_distance: int = fields.get("best_distance", 0)
        self.picker = fields["picker"] = self._table("picker")
        self._written: Event | None = None  # is set once the latest `together` has been written, or failed

    @contextmanager
    def together(self) -> Iterator[None]:
        """Everything that is recorded inside this block reaches the disk in one write."""
        with self._file.edit_lock:
            yield
        self._written = Event()
        self.folder.later(self._written.set)

    def wait_until_written(self) -> None:
        """Block until what was last recorded `together` is on the disk, or has failed to get there."""
        if self._written:
            self._written.wait()

    def choose_avatar(self, name: str | None, everywhere: bool = False) -> None:
        """Keep the chosen avatar, for every game or for Endless alone. None leaves each game its own."""
        if name is not None and name not in AVATARS:
            raise ValueError(f"{name!r} is not one of {AVATARS}")
        self.avatar = name
        self.avatar_everywhere = everywhere
        self._file.change("avatar", lambda fields: fields.update(avatar=name, avatar_everywhere=everywhere))

    def record_distance(self, metres: float) -> None:
        """Keep a best distance in Endless, in whole metres. This is cheap enough to call every tick."""

        def edit(fields: Fields) -> None:
            fields["best_distance"] = max(fields.get("best_distance", 0), self.best_distance)

        if metres >= self.best_distance + 1:
            self.best_distance = int(metres)
            self._file.change("best_distance", edit, debounce=True)

    def _highest(self, table: str, key: str) -> int:
        """An entry of a table of highest scores. Stages count from 1, and the rest from 0."""
        return int(self._table(table).get(key, 1 if table in ("best_stages", "unfinished") else 0))

    def _record_highest(self, table: str, key: str, score: int, debounce: bool = False) -> None:
        if score > self._highest(table, key):
            self._update(table, key, lambda old: max(old or 0, score), debounce=debounce)

    # Each table of highest scores has a reader, which takes a key, and a writer, which takes a score too.
    best_stage = partialmethod(_highest, "best_stages")
    record_stage = partialmethod(_record_highest, "best_stages")
    unfinished_stage = partialmethod(_highest, "unfinished")  # the furthest since the last finish
    record_unfinished = partialmethod(_record_highest, "unfinished")
    best_height = partialmethod(_highest, "best_heights")
    record_height = partialmethod(_record_highest, "best_heights", debounce=True)
    medal = partialmethod(_highest, "medals")
    record_medal = partialmethod(_record_highest, "medals")

    def unfinished_buttons(self, key: str) -> object:
        """The state of a course's buttons at the furthest stage. Whoever reads it checks what it holds."""
        return self._table("unfinished_buttons").get(key)

    def _put(self, table: str, key: str, value: object) -> None:
        """Set an entry of one of the unchecked tables."""
        if self._table(table).get(key) != value:
            self._update(table, key, lambda _: value)

    record_unfinished_buttons = partialmethod(_put, "unfinished_buttons")
    remember = partialmethod(_put, "picker")  # whoever reads `picker` checks what it holds

    def clear_unfinished(self, key: str) -> None:
        """An emptied table goes too, so the file is the same whether or not the stage was ever written."""

        def edit(fields: Fields) -> None:
            entries = table_in(fields, "unfinished")
            entries.pop(key, None)
            if not entries:
                fields.pop("unfinished", None)

        if self._table("unfinished").pop(key, None):
            self._file.change(("unfinished", key, ""), edit)

    def best_time(self, key: str) -> int | None:
        """The best time in ticks, or None if the course has never been finished."""
        return self._table("best_ticks").get(key)

    def record_time(self, key: str, ticks: int, write_ghost: Job | None = None) -> bool:
        """Keep a time if it is a new best, and return whether it is.

        `write_ghost` is tried before each attempt to write the time. So it must cost little once it has
        worked, and be queued by itself too.
        """
        best = self.best_time(key)
        if best is not None and best <= ticks:
            return False
        if write_ghost:
            self._file.change(("ghost", key), lambda _: _try_writing(write_ghost))
        self._update("best_ticks", key, lambda old: ticks if old is None else min(old, ticks))
        return True

    def collected(self, name: str) -> frozenset[str]:
        """The items of a collection, such as a course's coins or the favourite seeds."""
        return frozenset(self._table("collected").get(name, ()))

    def collect(self, name: str, item: str, keep: bool = True) -> None:
        """Put an item into a collection, or take it out. Items from another copy of the game stay."""
        change = set.union if keep else set.difference
        if (item in self.collected(name)) != keep:
            self._update("collected", name, lambda old: sorted(change(set(old or ()), {item})), item)

    def _table(self, name: str) -> Fields:
        return table_in(self._fields, name)

    def _update(
        self, table: str, key: str, merge: Callable[[Any], object], item: str = "", debounce: bool = False
    ) -> None:
        """Set an entry to `merge` of its old value or None: in memory now, and in the file later.

        The update replaces any unwritten one of the same entry and `item`.
        """

        def edit(fields: Fields) -> None:
            entries = fields[table] = table_in(fields, table)
            entries[key] = merge(entries.get(key))

        edit(self._fields)
        self._file.change((table, key, item), edit, debounce)


def _try_writing(job: Job) -> None:
    with suppress(OSError, WriteError):  # losing the time as well as its ghost would help nobody
        job()
