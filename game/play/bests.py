"""A game's bests, saved without asking: the furthest reached, the time, and the fastest run as a ghost."""

from functools import cached_property

from game.courses.files import Stamp, stamp
from game.errors import InputError
from game.play.game_modes import by_height
from game.play.games import Game
from game.play.resume import ResumePoint, resume_fields, saved_resume_point
from game.play.run import Run
from game.replay.file import SUFFIX, read_replay, write_replay
from game.replay.replay import Replay
from game.sim.physics import TICKS_PER_SECOND
from game.sim.state import Event, EventKind, Progress
from game.storage.files import move_file, resolve_link
from game.storage.saves import Saves


class Bests:
    """The records that belong to one exact course. A level's outlast a change to its scenery."""

    def __init__(self, saves: Saves, game: Game) -> None:
        self._saves = saves
        self._game = game
        self._key = game.bests_key
        self._is_climb = game.mode.measure_on(game.course) is by_height
        self._is_random = game.seed is not None and not game.is_tower
        self._path = saves.ghosts / f"{self._key if game.course.has_finish else game.name}{SUFFIX}"
        self.metres = saves.best_height(self._key)  # the highest that the player has stood, in a climb
        self.before: int | None = None  # the best time as it stood before the last finish
        self._beat_save: Replay | None = None  # the last finished run, if it beat the saved time
        self._latest: Replay | None = None  # the best run since it was opened, which the disk may refuse
        self._on_disk: tuple[Stamp, Replay] | None = None  # the ghost, as it was last read or written
        self._copied_metres = 0.0  # the distance of the latest copy of a run with no finish

    @property
    def fastest(self) -> Replay | None:
        """The best run, from the ghost's file or from play since then."""
        return _better(self._stored, self._latest)

    @property
    def is_new(self) -> bool:
        """Whether the last finish beat the save and the fastest run too: a player may have deleted either."""
        return self._beat_save is not None and _better(self._beat_save, self.fastest) is self._beat_save

    @property
    def unfinished(self) -> ResumePoint:
        """The furthest stage reached since the last finish."""
        course = self._game.course
        if course.names.signals:  # without the buttons that led there, it might be a dead end
            return saved_resume_point(self._game, self._saves.unfinished_buttons(self._key))
        return ResumePoint(min(self._saves.unfinished_stage(self._game.key), len(course.checkpoints)))

    def uncounted_ticks(self) -> int | None:
        """The ghost's time, if it beats the saved one. A ghost is written first, and a kill may follow."""
        best = self._saves.best_time(self._key)
        written = stamp(self._path)
        is_recent = written and (best is None or written[0] >= self._saves.written_ns)
        ghost = self.fastest if is_recent else None  # reading it is slow
        return ghost.end.race_ticks if ghost and (best is None or ghost.end.race_ticks < best) else None

    def follow(self, run: Run, events: list[Event], character: str) -> None:
        """Record how far the run has come. If the mode saves nothing, only `metres` changes."""
        saves = self._saves
        game = self._game
        state = run.state
        if self._is_climb and state.supported and run.is_unbroken:
            self.metres = max(self.metres, round(state.body.position[1] - game.course.spawn[1]))
        if not game.mode.saves_results:
            return
        if self._is_climb:
            saves.record_height(self._key, self.metres)
        if game.course.has_finish:
            saves.record_stage(game.key, state.progress.checkpoint)
            if not state.finished and any(event.kind is EventKind.CHECKPOINT for event in events):
                self._record_unfinished(state.progress)
        elif run.is_unbroken:
            saves.record_distance(state.distance)
            seconds_between_copies = 1 + state.tick // (TICKS_PER_SECOND * 120)  # a long run's cost more
            if state.tick % (seconds_between_copies * TICKS_PER_SECOND) == 0:
                self.record_furthest(run, character)

    def finish(self, replay: Replay | None) -> None:
        """Record a finish. A practice or assisted run has no replay, and only clears the unfinished stage."""
        saves = self._saves
        saves.clear_unfinished(self._game.key)
        saves.record_unfinished_buttons(self._key, None)
        if self._is_random:
            saves.remember("unfinished", None)
        if replay:
            self.before = saves.best_time(self._key)
            self._latest = _better(self._latest, replay)
            saves.folder.later(self._write_ghost)
            is_best = saves.record_time(self._key, replay.end.race_ticks, self._write_ghost)
            self._beat_save = replay if is_best else None

    def record_furthest(self, run: Run, character: str) -> None:
        """Make a run with no finish the ghost, if it has gone furthest."""
        metres = run.state.distance
        if run.recorder and metres >= max(self._saves.best_distance, 1) and metres > self._copied_metres:
            self._copied_metres = metres
            self._latest = run.recorder.replay(character)
            self._saves.folder.later(self._write_ghost)

    def _record_unfinished(self, progress: Progress) -> None:
        game = self._game
        self._saves.record_unfinished(game.key, progress.checkpoint)
        if game.course.names.signals and progress.checkpoint > self.unfinished.number:
            self._saves.record_unfinished_buttons(self._key, resume_fields(game, progress))
        if self._is_random:
            self._saves.remember("unfinished", [game.seed, game.difficulty])

    def _write_ghost(self) -> None:
        """Runs on the saving thread. It reads the file again: another copy of the game may do better."""
        path = resolve_link(self._path)
        stored = self._read()
        replay = self._latest
        if replay is None or replay is stored:
            return
        if stored is None and path.exists():  # damaged, or from a newer version: set aside, never overwritten
            move_file(path, path.with_suffix(f".{path.stat().st_mtime_ns}.unread"))
        if _better(stored, replay) is replay:
            write_replay(replay, self._path)
            self._on_disk = stamp(self._path), replay

    def _read(self) -> Replay | None:
        """The ghost in the file, if it is of this game. Reading is slow, so it waits for a change."""
        now = stamp(self._path)
        if self._on_disk and self._on_disk[0] == now:
            return self._on_disk[1]
        try:
            replay = read_replay(self._path)
        except InputError:
            return None
        if self._game.course.has_finish:
            fits = replay.end.finished and self._game.is_on(replay.course)
        else:
            fits = not replay.course.has_finish
        if not fits:
            return None
        self._on_disk = now, replay
        return replay

    _stored = cached_property(_read)  # the ghost as it was when first asked for


def _better(*replays: Replay | None) -> Replay | None:
    """The fastest of these runs, or with no finish the furthest. A tie goes to the first."""
    return min(
        filter(None, replays),
        key=lambda replay: replay.end.race_ticks if replay.course.has_finish else -replay.end.distance,
        default=None,
    )
