"""One attempt at a game: its state, its recording, and the bests that it sets."""

from functools import partial
from pathlib import Path

from game.app.session import Session
from game.errors import InputError
from game.modes.games import Game
from game.replay.file import SUFFIX, encode, read_replay, write_replay
from game.replay.recorder import Recorder
from game.replay.replay import Replay
from game.sim.command import Command
from game.sim.respawn import stand
from game.sim.state import Body, Event, State
from game.sim.step import start, step
from game.storage.files import write_atomically


class Run:
    def __init__(self, session: Session, game: Game) -> None:
        self._session, self.game = session, game
        self.state = start(game.course)
        self._recorder = Recorder(game.course) if game.goal or session.launch.record else None
        self.replay: Replay | None = None  # once it has finished
        self.new_best = False

    @property
    def counts(self) -> bool:
        """Whether it is a whole, unbroken run that could set a best time."""
        return self._recorder is not None and not self._recorder.full

    def advance(self, command: Command) -> list[Event]:
        before = self.state
        self.state, events = step(self.game.course, before, command)
        if self.state.checkpoint != before.checkpoint or self.game.name:
            self.game.mode.keep_best(self._session.saves, self.game.key, self.state)
        if self._recorder:
            self._recorder.add(command, self.state)
            if self.state.finished and not before.finished and self.counts:
                self._keep(self._recorder.replay(self._session.character(self.game.course.plan)))
        return events

    def reopen(self) -> None:
        """Play on after the finish, for practice."""
        self.state, self._recorder = self.state._replace(finish_tick=None), None

    def move_to(self, game: Game) -> None:
        """Carry on in an edited course, from the same spot."""
        old, new, state = self.game.course, game.course, self.state
        taken = {old.piece(index) for index in state.coins}
        coins = frozenset(index for index, piece in enumerate(new.plan.pieces) if taken and piece in taken)
        checkpoint = min(state.checkpoint, len(new.checkpoints))
        state = State(
            state.tick, state.body, checkpoint, coins, respawns=state.respawns, start_tick=state.start_tick
        )
        position, velocity = state.body[:2]
        standing = stand(new, position, state)
        body = standing if abs(standing.position[1] - position[1]) < 0.4 else Body(position)
        self.game, self.state, self._recorder = (
            game,
            state._replace(body=body._replace(velocity=velocity)),
            None,
        )

    def abandon(self) -> None:
        """Write an unfinished run for `--record`, unless that would replace a finished one."""
        session = self._session
        worth_keeping = self.state.start_tick is not None or not session.recorded
        if self._recorder and not self.replay and session.recorded != "finished" and worth_keeping:
            self._write_record(self._recorder.replay(session.character(self.game.course.plan)), "unfinished")

    def _keep(self, replay: Replay) -> None:
        session, ticks = self._session, self.state.race_ticks
        self.replay = replay
        self.new_best = session.saves.record_time(self.game.fingerprint, ticks)
        session.folder.later(partial(_write_if_best, replay, ghost_path(session, self.game)))
        self._write_record(replay, "finished")

    def _write_record(self, replay: Replay, outcome: str) -> None:
        session, path = self._session, self._session.launch.record
        if path is None:
            return

        def write() -> None:
            try:
                write_replay(replay, path)
            except InputError as error:
                session.folder.tell(str(error))

        session.recorded = outcome
        session.folder.later(write)


def ghost_path(session: Session, game: Game) -> Path:
    return session.folder.ghosts / f"{game.fingerprint}{SUFFIX}"


def _write_if_best(replay: Replay, path: Path) -> None:
    """The file decides, not the save: another copy of the game may have set a better time."""
    try:
        if read_replay(path).race_ticks <= replay.race_ticks:
            return
    except InputError:
        if path.exists():  # damaged, or from a newer version: set aside, never overwritten
            path.replace(path.with_suffix(f".{path.stat().st_mtime_ns}.unread"))
    write_atomically(path, encode(replay))
