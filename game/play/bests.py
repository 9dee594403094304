"""A game's bests, kept without asking: the furthest reached, the time, and the fastest run as a ghost."""

from functools import cached_property
from pathlib import Path

from game.courses.files import Stamp, stamp
from game.errors import InputError
from game.play.game_modes import by_height
from game.play.games import Game
from game.play.resume_point import ResumePoint, stored_stage
from game.play.run import Run
from game.replay.file import SUFFIX, read_replay, write_replay
from game.replay.replay import Replay
from game.sim.physics import TICKS_PER_SECOND
from game.sim.state import Event, EventKind, State
from game.storage.files import move_file, resolve_link
from game.storage.saves import Saves


class Bests:
    def __init__(self, saves: Saves, game: Game) -> None:
        self._saves = saves
        self._game = game
        self._measure = game.mode.measure_on(game.course)
        self._path = _path_of(saves, game)
        self.metres = saves.best_height(game.fingerprint)  # the highest that the player has stood, in a tower
        self._fresh: Replay | None = None  # the best since it was opened, which the disk may have refused
        self._beat_save: Replay | None = None  # the last finished run, if it beat the saved time
        self.before: int | None = None  # the best time as it stood before the last finish
        self._on_disk: tuple[Stamp, Replay] | None = None  # the ghost, as it was last read or written
        self._kept_metres = 0.0  # of the latest copy of a run with no finish

    @property
    def fastest(self) -> Replay | None:
        return _faster(self._stored, self._fresh)

    @property
    def may_be_uncounted(self) -> bool:
        """Whether the ghost may be of a run that the save lacks. This does not read it, which is slow."""
        ghost = stamp(self._path)
        has_time = self._saves.best_time(self._game.fingerprint) is not None
        return ghost is not None and (not has_time or ghost[0] >= self._saves.written_ns)

    @property
    def is_new(self) -> bool:
        """Whether the last finish beat the save and the fastest run too: a player may have deleted either."""
        return self._beat_save is not None and _faster(self._beat_save, self.fastest) is self._beat_save

    @property
    def unfinished(self) -> ResumePoint:
        """The furthest reached since the last finish."""
        saves = self._saves
        game = self._game
        if game.course.names.signals:  # without the buttons that led there, it might be a dead end
            return stored_stage(game.course, saves.unfinished_buttons(game.fingerprint))
        return ResumePoint(min(saves.unfinished_stage(game.key), len(game.course.checkpoints)))

    def climb(self, state: State) -> None:
        if state.supported and self._measure is by_height:
            self.metres = max(self.metres, round(state.body.position[1] - self._game.course.spawn[1]))
            if self._game.mode.saves_results:
                self._saves.record_height(self._game.fingerprint, self.metres)

    def follow(self, run: Run, events: list[Event], character: str) -> None:
        saves = self._saves
        game = self._game
        state = run.state
        if not game.course.has_finish:
            saves.record_distance(state.distance)
            if state.tick % _ticks_between_copies(state.tick) == 0:
                self.keep_furthest(run, character)
            return
        saves.record_stage(game.key, state.progress.checkpoint)
        if not state.finished and any(event.kind is EventKind.CHECKPOINT for event in events):
            self._keep_unfinished(ResumePoint.of(state))

    def clear_unfinished(self) -> None:
        self._saves.clear_unfinished(self._game.key)
        self._saves.record_unfinished_buttons(self._game.fingerprint, None)
        if self._is_random:
            self._saves.remember("unfinished", None)

    def finish(self, replay: Replay) -> None:
        self.before = self._saves.best_time(self._game.fingerprint)
        self._fresh = _faster(self._fresh, replay)
        self._saves.folder.later(self._write_ghost)
        beat = self._saves.record_time(self._game.fingerprint, replay.end.race_ticks, self._write_ghost)
        self._beat_save = replay if beat else None

    def keep_furthest(self, run: Run, character: str) -> None:
        """With no finish, the best run is the one that has gone furthest."""
        metres = run.state.distance
        if run.recorder and int(metres) >= max(self._saves.best_distance, 1) and metres > self._kept_metres:
            self._kept_metres = metres
            self._fresh = run.recorder.replay(character)
            self._saves.folder.later(self._write_ghost)

    def _write_ghost(self) -> None:
        """On the saving thread. It looks at the file again: another copy of the game may have done better."""
        path = resolve_link(self._path)
        stored = self._read()
        replay = self._fresh
        if replay is None or replay is stored:
            return
        if stored is None and path.exists():  # damaged, or from a newer version: set aside, never overwritten
            move_file(path, path.with_suffix(f".{path.stat().st_mtime_ns}.unread"))
        if _faster(stored, replay) is replay:
            write_replay(replay, self._path)
            self._on_disk = stamp(self._path), replay

    @property
    def _is_random(self) -> bool:
        return self._game.seed is not None and not self._game.is_tower

    def _keep_unfinished(self, stage: ResumePoint) -> None:
        saves = self._saves
        game = self._game
        saves.record_unfinished(game.key, stage.number)
        if game.course.names.signals and stage.number > self.unfinished.number:
            saves.record_unfinished_buttons(game.fingerprint, stage.fields)
        if self._is_random:
            saves.remember("unfinished", [game.seed, game.difficulty])

    @cached_property
    def _stored(self) -> Replay | None:
        return self._read()

    def _read(self) -> Replay | None:
        """Reading takes as long as loading the course, so a file that has not changed is not read twice."""
        now = stamp(self._path)
        if self._on_disk and self._on_disk[0] == now:
            return self._on_disk[1]
        try:
            replay = read_replay(self._path)
        except InputError:
            return None
        if self._game.course.has_finish:
            fits = replay.end.finished and replay.course.plan == self._game.course.plan
        else:
            fits = not replay.course.has_finish
        if not fits:
            return None
        self._on_disk = now, replay
        return replay


def _ticks_between_copies(tick: int) -> int:
    """Of a run with no finish: a second, and more in a long run, whose copies cost more."""
    return TICKS_PER_SECOND * (1 + tick // (TICKS_PER_SECOND * 120))


def _path_of(saves: Saves, game: Game) -> Path:
    return saves.folder.ghosts / f"{game.fingerprint if game.course.has_finish else game.name}{SUFFIX}"


def _faster(first: Replay | None, second: Replay | None) -> Replay | None:
    """Or with no finish, the further. A tie goes to the first."""

    def cost(replay: Replay) -> float:
        return replay.end.race_ticks if replay.course.has_finish else -replay.end.distance

    return min(filter(None, (first, second)), key=cost, default=None)
