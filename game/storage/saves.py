"""The player's bests, winnings, choices and unfinished runs, kept in save.json."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Event

from game.avatars import AVATARS
from game.storage.folder import DataFolder, Job
from game.storage.json_file import Fields, JsonFile

FORMAT = 1
LARGEST_BEST = 10**12  # beyond anything that play can reach


class Saves:
    """Answers come from memory. Each new best is merged into the file, so it never undoes a better one."""

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self._document = JsonFile(folder, "save", FORMAT, _checked)
        self.written_ns = self._document.written_ns  # before this run of the game
        fields = self._document.load()
        self.avatar: str | None = fields["avatar"] if fields.get("avatar") in AVATARS else None
        # Whether it was chosen for every game, or for Endless alone. The first release did not say.
        self.avatar_everywhere = self.avatar is not None and fields.get("avatar_everywhere") is not False
        self.picker: Fields = _table(fields, "picker")
        self.best_distance: int = fields.get("best_distance", 0)
        self._stages: dict[str, int] = fields.get("best_stages", {})
        self._ticks: dict[str, int] = fields.get("best_ticks", {})
        self._unfinished: dict[str, int] = fields.get("unfinished", {})
        self._heights: dict[str, int] = fields.get("best_heights", {})
        self._medals: dict[str, int] = fields.get("medals", {})
        self._collected = {name: frozenset(things) for name, things in fields.get("collected", {}).items()}
        self._buttons: Fields = _table(fields, "unfinished_buttons")
        self._written: Event | None = None  # is set once the latest `together` has had its try at the disk

    @contextmanager
    def together(self) -> Iterator[None]:
        """All that is recorded within reaches the disk in one write."""
        with self._document.together():
            yield
        self._written = Event()
        self.folder.later(self._written.set)

    def wait_until_written(self) -> None:
        """Until what was last recorded `together` is on the disk, or has failed to get there."""
        if self._written:
            self._written.wait()

    def choose_avatar(self, name: str | None, everywhere: bool = False) -> None:
        if name is not None and name not in AVATARS:
            raise ValueError(f"{name!r} is not one of {AVATARS}")
        self.avatar = name
        self.avatar_everywhere = everywhere
        self._document.change(
            "avatar", lambda fields: fields.update(avatar=name, avatar_everywhere=everywhere)
        )

    def remember(self, name: str, choice: object) -> None:
        """Keep one of the picker's choices. Whoever reads `picker` checks what it holds."""
        if self.picker.get(name) != choice:
            self.picker[name] = choice
            self._put("picker", name, choice)

    def record_distance(self, metres: float) -> None:
        """Cheap enough to call every tick. Only whole metres count."""
        if metres >= self.best_distance + 1:
            self.best_distance = int(metres)
            self._merge(None, "best_distance", self.best_distance, max, gather=True)

    def best_stage(self, key: str) -> int:
        return self._stages.get(key, 1)

    def record_stage(self, key: str, stage: int) -> None:
        self._keep_further("best_stages", self._stages, key, stage)

    def unfinished_stage(self, key: str) -> int:
        """The furthest stage reached since the course was last finished."""
        return self._unfinished.get(key, 1)

    def record_unfinished(self, key: str, stage: int) -> None:
        self._keep_further("unfinished", self._unfinished, key, stage)

    def unfinished_buttons(self, fingerprint: str) -> object:
        """How a course with buttons stood at the furthest stage. Whoever reads it checks what it holds."""
        return self._buttons.get(fingerprint)

    def record_unfinished_buttons(self, fingerprint: str, buttons: Fields | None) -> None:
        if self._buttons.get(fingerprint) != buttons:
            self._buttons[fingerprint] = buttons
            self._put("unfinished_buttons", fingerprint, buttons)

    def clear_unfinished(self, key: str) -> None:
        if self._unfinished.pop(key, None):
            self._document.change(
                ("unfinished", key), lambda fields: fields.get("unfinished", {}).pop(key, None)
            )

    def best_time(self, key: str) -> int | None:
        """In ticks."""
        return self._ticks.get(key)

    def record_time(self, key: str, ticks: int, write_ghost: Job | None = None) -> bool:
        """Whether it is a new best. Its ghost is written before it."""
        if key in self._ticks and self._ticks[key] <= ticks:
            return False
        self._ticks[key] = ticks
        self._merge("best_ticks", key, ticks, min, after=write_ghost)
        return True

    def best_height(self, key: str) -> int:
        return self._heights.get(key, 0)

    def record_height(self, key: str, metres: int) -> None:
        if metres > self.best_height(key):
            self._heights[key] = metres
            self._merge("best_heights", key, metres, max, gather=True)

    def medal(self, key: str) -> int:
        return self._medals.get(key, 0)

    def record_medal(self, key: str, medal: int) -> None:
        self._keep_further("medals", self._medals, key, medal, usual=0)

    def collected(self, name: str) -> frozenset[str]:
        return self._collected.get(name, frozenset())

    def collect(self, name: str, thing: str, keep: bool = True) -> None:
        """Put a thing into a collection, or take it out. Another copy of the game keeps its own things."""

        def changed(things: Iterable[str]) -> frozenset[str]:
            return frozenset(things) | {thing} if keep else frozenset(things) - {thing}

        def edit(fields: Fields) -> None:
            collections = fields.setdefault("collected", {})
            collections[name] = sorted(changed(collections.get(name, ())))

        if (thing in self.collected(name)) != keep:
            self._collected[name] = changed(self.collected(name))
            self._document.change(("collected", name, thing), edit)

    def _keep_further(self, table: str, bests: dict[str, int], key: str, best: int, usual: int = 1) -> None:
        if best > bests.get(key, usual):
            bests[key] = best
            self._merge(table, key, best, max)

    def _put(self, table: str, key: str, value: object) -> None:
        def edit(fields: Fields) -> None:
            fields[table] = _table(fields, table) | {key: value}

        self._document.change((table, key), edit)

    def _merge(
        self,
        table: str | None,
        key: str,
        best: int,
        better: Callable[[int, int], int],
        gather: bool = False,
        after: Job | None = None,
    ) -> None:
        def edit(fields: Fields) -> None:
            bests = fields.setdefault(table, {}) if table else fields
            bests[key] = better(bests.get(key, best), best)

        self._document.change((table, key), edit, gather=gather, after=after)


def _checked(fields: Fields) -> Fields:
    """Only the game writes a save, so one wrong type casts doubt on all of it."""
    if "format" not in fields:
        raise ValueError("it has no format number")
    if not isinstance(fields.get("avatar"), str | None):
        raise ValueError("avatar is not a name")
    if not _is_count(fields.get("best_distance", 0)):
        raise ValueError("best_distance is not a whole number")
    for name in ("best_stages", "best_ticks", "unfinished", "best_heights", "medals"):
        table = fields.get(name, {})
        if not isinstance(table, dict) or not all(map(_is_count, table.values())):
            raise ValueError(f"{name} is not a table of whole numbers")
    collected = fields.get("collected", {})
    if not isinstance(collected, dict) or not all(map(_is_names, collected.values())):
        raise ValueError("collected is not a table of lists of names")
    return fields


def _table(fields: Fields, name: str) -> Fields:
    return fields[name] if isinstance(fields.get(name), dict) else {}


def _is_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= LARGEST_BEST
