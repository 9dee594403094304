"""A game's bests, kept without asking: the furthest reached, the time, and the fastest run as a ghost."""

from functools import cached_property
from pathlib import Path

from game.errors import InputError
from game.play.games import Game
from game.replay.file import SUFFIX, read_replay, write_replay
from game.replay.replay import Replay
from game.sim.state import Event, EventKind, State
from game.storage.files import linked_file, move_file
from game.storage.saves import Saves


class Bests:
    def __init__(self, saves: Saves, game: Game) -> None:
        self._saves, self._game = saves, game
        self._path = _path_of(saves, game)
        self.metres = saves.best_height(game.fingerprint)  # the highest that the player has stood, in a tower
        self._fresh: Replay | None = None  # the best since it was opened, which the disk may have refused
        self._beat_save: Replay | None = None  # the last finished run, if it beat the saved time
        self.before: int | None = None  # the best time as it stood before the last finish

    @property
    def fastest(self) -> Replay | None:
        return _faster(self._stored, self._fresh)

    @property
    def is_new(self) -> bool:
        """Whether the last finish beat the save and the fastest run too: a player may have deleted either."""
        return self._beat_save is not None and _faster(self._beat_save, self.fastest) is self._beat_save

    @property
    def unfinished_stage(self) -> int:
        """The furthest reached since the last finish."""
        if self._game.course.names.signals:  # without the buttons that led there, it might be a dead end
            return 1
        return min(self._saves.unfinished_stage(self._game.key), len(self._game.course.checkpoints))

    def climb(self, state: State) -> None:
        if state.supported and self._game.course.hud == "tower":
            self.metres = max(self.metres, round(state.body.position[1] - self._game.course.spawn[1]))
            if self._game.scored:
                self._saves.record_height(self._game.fingerprint, self.metres)

    def follow(self, state: State, events: list[Event]) -> None:
        saves, game, kinds = self._saves, self._game, {event.kind for event in events}
        if not game.course.has_finish:
            saves.record_distance(state.distance)
            return
        saves.record_stage(game.key, state.progress.checkpoint)
        if EventKind.FINISH in kinds:
            saves.clear_unfinished(game.key)
        elif EventKind.CHECKPOINT in kinds:
            saves.record_unfinished(game.key, state.progress.checkpoint)
        if game.seed is not None and not game.is_tower and kinds & {EventKind.FINISH, EventKind.CHECKPOINT}:
            saves.remember("unfinished", None if state.finished else [game.seed, game.difficulty])

    def finish(self, replay: Replay) -> None:
        self.before = self._saves.best_time(self._game.fingerprint)
        beat = self._saves.record_time(self._game.fingerprint, replay.end.race_ticks)
        self._beat_save, self._fresh = replay if beat else None, _faster(self._fresh, replay)
        self._saves.folder.later(self._write_if_best)

    def leave(self, replay: Replay) -> None:
        """With no finish, the best run is the one that was left furthest on."""
        self._fresh = replay
        self._saves.folder.later(self._write_if_best)

    @cached_property
    def _stored(self) -> Replay | None:
        return self._read()

    def _read(self) -> Replay | None:
        try:
            replay = read_replay(self._path)
        except InputError:
            return None
        if not self._game.course.has_finish:
            return None if replay.course.has_finish else replay
        return replay if replay.end.finished and replay.course.plan == self._game.course.plan else None

    def _write_if_best(self) -> None:
        """The file is read again: another copy of the game may have set a better time."""
        path, stored, replay = linked_file(self._path), self._read(), self._fresh
        if stored is None and path.exists():  # damaged, or from a newer version: set aside, never overwritten
            move_file(path, path.with_suffix(f".{path.stat().st_mtime_ns}.unread"))
        if replay and _faster(stored, replay) is replay:
            write_replay(replay, self._path)


def _path_of(saves: Saves, game: Game) -> Path:
    return saves.folder.ghosts / f"{game.fingerprint if game.course.has_finish else game.name}{SUFFIX}"


def _faster(first: Replay | None, second: Replay | None) -> Replay | None:
    """Or with no finish, the further. A tie goes to the first."""

    def cost(replay: Replay) -> float:
        return replay.end.race_ticks if replay.course.has_finish else -replay.end.distance

    return min(filter(None, (first, second)), key=cost, default=None)
