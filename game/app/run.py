"""One attempt at a game: its state, its recording, and the bests that it sets."""

from game.app.best_run import BestRun
from game.app.outputs import write_recording
from game.app.reload import carried_over
from game.app.session import Session
from game.errors import InputError
from game.modes.games import Game
from game.replay.recorder import Recorder
from game.replay.replay import Replay
from game.sim.command import Command
from game.sim.state import Event
from game.sim.step import start, step


class Run:
    def __init__(self, session: Session, game: Game, best: BestRun) -> None:
        self._session, self.game, self._best = session, game, best
        self.state = start(game.course)
        self._recorder = Recorder(game.course) if game.goal or session.launch.record else None
        self._beat_save = False

    @property
    def counts(self) -> bool:
        """Whether it is a whole, unbroken run that could set a best time."""
        return self._recorder is not None and not self._recorder.full

    @property
    def new_best(self) -> bool:
        """The best run counts as well as the save, since a player may have deleted either."""
        fastest = self._best.replay if self._beat_save else None
        return fastest is not None and self.state.race_ticks <= fastest.race_ticks

    def advance(self, command: Command) -> list[Event]:
        before, saves = self.state, self._session.saves
        self.state, events = step(self.game.course, before, command)
        self.game.mode.keep_best(saves, self.game.key, self.state)
        if self._recorder:
            self._recorder.add(command, self.state)
            if self.state.finished and not before.finished and self.counts:
                replay = self._replay(self._recorder)
                self._beat_save = saves.record_time(self.game.fingerprint, self.state.race_ticks)
                self._best.offer(replay)
                self._write_record(replay)
        return events

    def reopen(self) -> None:
        """Play on after the finish, for practice."""
        self.state, self._recorder, self._beat_save = self.state._replace(finish_tick=None), None, False

    def move_to(self, game: Game) -> None:
        """Carry on in an edited course, from the same spot, for practice."""
        self.abandon()
        self.game, self.state = game, carried_over(self.state, self.game.course, game.course)
        self._recorder, self._beat_save = None, False

    def abandon(self) -> None:
        """Write an unfinished run for `--record`, unless it would replace something better."""
        path, recorded = self._session.launch.record, self._session.recorded
        if path is None or self._recorder is None or recorded == "finished":
            return
        # A game that never got going, say for want of a display, must not wipe out an older recording.
        is_first = not recorded and (self.state.tick > 0 or not path.exists())
        if self.state.start_tick is not None or is_first:
            self._write_record(self._replay(self._recorder))

    def _replay(self, recorder: Recorder) -> Replay:
        return recorder.replay(self._session.character(self.game.course.plan))

    def _write_record(self, replay: Replay) -> None:
        session, path = self._session, self._session.launch.record
        if path is None:
            return

        def write() -> None:
            try:
                if kept := write_recording(replay, path):
                    session.folder.tell(f"The run that {path} held before is now in {kept}.")
            except InputError as error:
                session.folder.tell(str(error))

        session.recorded = "finished" if replay.finished else "unfinished"
        session.folder.later(write)
