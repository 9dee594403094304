"""Keeping what the owner of the save achieves in one game, alone or in a race."""

from collections.abc import Callable

from game.play.bests import Bests
from game.play.games import Game
from game.play.recording import Recording
from game.play.rewards import Rewards
from game.play.run import Run
from game.sim.state import Event
from game.storage.saves import Saves


class Scorekeeper:
    def __init__(
        self, saves: Saves, game: Game, recording: Recording | None, say: Callable[[str], None]
    ) -> None:
        self.bests = Bests(saves, game)
        self.rewards = Rewards(saves, game, say)
        self._saves = saves
        self._game = game
        self._recording = recording
        self._last_finish: tuple[Run, int | None] | None = None  # the run, and its tick
        if game.mode.saves_results and game.course.has_finish and self.bests.may_be_uncounted:
            self._recover_time()

    def follow(self, run: Run, events: list[Event], character: str) -> None:
        """Call this after each tick. A finish is known by the state, since a race's host may move it."""
        finish = run, run.state.progress.finish_tick
        if run.state.finished and finish != self._last_finish:
            self._last_finish = finish
            with self._saves.together():
                self._keep_progress(run, events, character)
                self._keep_finish(run, character)
        else:
            self._keep_progress(run, events, character)

    def abandon(self, run: Run, character: str) -> None:
        if self._game.mode.saves_results and not self._game.course.has_finish:
            self.bests.keep_furthest(run, character)
        if self._recording:
            self._recording.abandon(run, character)

    def _keep_progress(self, run: Run, events: list[Event], character: str) -> None:
        self.bests.climb(run.state)
        self.rewards.follow(run.state, events)
        if self._game.mode.saves_results:
            self.bests.follow(run, events, character)

    def _keep_finish(self, run: Run, character: str) -> None:
        if not self._game.mode.saves_results:
            return
        self.rewards.finish(run.state.race_ticks if run.counts else None)
        self.bests.clear_unfinished()
        if run.recorder and run.counts:
            replay = run.recorder.replay(character)
            self.bests.finish(replay)
            if self._recording:
                self._recording.keep(replay)

    def _recover_time(self) -> None:
        """A ghost is written before its time, so a kill between the two leaves it to be counted now."""
        ghost = self.bests.fastest
        saved_ticks = self._saves.best_time(self._game.fingerprint)
        if ghost and (saved_ticks is None or ghost.end.race_ticks < saved_ticks):
            with self._saves.together():
                self.rewards.finish(ghost.end.race_ticks)
                self._saves.record_time(self._game.fingerprint, ghost.end.race_ticks)
