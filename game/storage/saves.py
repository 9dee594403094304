"""The player's bests, medals, coins, choices and unfinished runs, kept in save.json."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from threading import Event
from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert

from game.avatars import AVATARS
from game.storage.failures import WriteError
from game.storage.files import modified_ns
from game.storage.folder import DataFolder, Job
from game.storage.json_file import Fields, JsonFile, table_in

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

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self._file = JsonFile(folder, "save", FORMAT, _validated)
        self.written_ns = modified_ns(self._file.path)  # before this run of the game
        fields = self._file.load()
        self._saved = convert({"format": FORMAT} | fields, SaveSchema)
        self.avatar = self._saved.avatar if self._saved.avatar in AVATARS else None
        # Whether it was chosen for every game, or for Endless alone. The first release did not say.
        self.avatar_everywhere = self.avatar is not None and fields.get("avatar_everywhere") is not False
        self.best_distance = self._saved.best_distance
        self.picker = table_in(fields, "picker")
        self._buttons = table_in(fields, "unfinished_buttons")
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

    def remember(self, name: str, choice: object) -> None:
        """Keep one of the picker's choices. Whoever reads `picker` checks what it holds."""
        self._put("picker", self.picker, name, choice)

    def record_distance(self, metres: float) -> None:
        """Keep a best distance in Endless, in whole metres. This is cheap enough to call every tick."""

        def edit(fields: Fields) -> None:
            fields["best_distance"] = max(fields.get("best_distance", 0), self.best_distance)

        if metres >= self.best_distance + 1:
            self.best_distance = int(metres)
            self._file.change("best_distance", edit, debounce=True)

    def best_stage(self, key: str) -> int:
        return self._saved.best_stages.get(key, 1)

    def record_stage(self, key: str, stage: int) -> None:
        if stage > self.best_stage(key):
            self._record_best("best_stages", key, stage)

    def unfinished_stage(self, key: str) -> int:
        """The furthest stage reached since the course was last finished."""
        return self._saved.unfinished.get(key, 1)

    def record_unfinished(self, key: str, stage: int) -> None:
        if stage > self.unfinished_stage(key):
            self._record_best("unfinished", key, stage)

    def unfinished_buttons(self, fingerprint: str) -> object:
        """The state of a course's buttons at the furthest stage. Whoever reads it checks what it holds."""
        return self._buttons.get(fingerprint)

    def record_unfinished_buttons(self, fingerprint: str, buttons: Fields | None) -> None:
        self._put("unfinished_buttons", self._buttons, fingerprint, buttons)

    def clear_unfinished(self, key: str) -> None:
        if self._saved.unfinished.pop(key, None):
            self._file.change(("unfinished", key), lambda fields: fields.get("unfinished", {}).pop(key, None))

    def best_time(self, key: str) -> int | None:
        """The best time in ticks, or None if the course has never been finished."""
        return self._saved.best_ticks.get(key)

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
        self._record_best("best_ticks", key, ticks, min)
        return True

    def best_height(self, key: str) -> int:
        return self._saved.best_heights.get(key, 0)

    def record_height(self, key: str, metres: int) -> None:
        if metres > self.best_height(key):
            self._record_best("best_heights", key, metres, debounce=True)

    def medal(self, key: str) -> int:
        return self._saved.medals.get(key, 0)

    def record_medal(self, key: str, medal: int) -> None:
        if medal > self.medal(key):
            self._record_best("medals", key, medal)

    def collected(self, name: str) -> frozenset[str]:
        """The items of a collection, such as a course's coins or the favourite seeds."""
        return self._saved.collected.get(name, frozenset())

    def collect(self, name: str, item: str, keep: bool = True) -> None:
        """Put an item into a collection, or take it out. Items from another copy of the game stay."""

        def changed(items: Iterable[str]) -> frozenset[str]:
            return frozenset(items) | {item} if keep else frozenset(items) - {item}

        def edit(fields: Fields) -> None:
            collections = fields.setdefault("collected", {})
            collections[name] = sorted(changed(collections.get(name, ())))

        if (item in self.collected(name)) != keep:
            self._saved.collected[name] = changed(self.collected(name))
            self._file.change(("collected", name, item), edit)

    def _put(self, table: str, in_memory: Fields, key: str, value: object) -> None:
        """Set an entry of one of the unchecked tables, in memory and in the file."""

        def edit(fields: Fields) -> None:
            fields[table] = table_in(fields, table) | {key: value}

        if in_memory.get(key) != value:
            in_memory[key] = value
            self._file.change((table, key), edit)

    def _record_best(
        self, table: str, key: str, best: int, better: Callable[[int, int], int] = max, debounce: bool = False
    ) -> None:
        """Set a best in memory, and in the file unless that holds a better one."""

        def edit(fields: Fields) -> None:
            bests = fields.setdefault(table, {})
            bests[key] = better(bests.get(key, best), best)

        getattr(self._saved, table)[key] = best
        self._file.change((table, key), edit, debounce)


def _try_writing(job: Job) -> None:
    with suppress(OSError, WriteError):  # losing the time as well as its ghost would help nobody
        job()


def _validated(fields: Fields) -> Fields:
    try:
        convert(fields, SaveSchema)
    except ValidationError as error:
        raise ValueError(error) from None
    return fields
