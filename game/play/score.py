"""Keeping what the owner of the save achieves in one game, alone or in a race."""

from contextlib import nullcontext
from dataclasses import dataclass

from game.errors import Say
from game.play.bests import Bests
from game.play.games import Game
from game.play.recording import Recording
from game.play.rewards import Rewards
from game.play.run import Run
from game.sim.state import Event
from game.storage.saves import Saves


@dataclass
class Scorekeeper:
    """Puts a game's runs into the save and the `--record` file, as far as its mode allows."""

    saves: Saves
    game: Game
    recording: Recording | None
    say: Say  # tells the player any news

    def __post_init__(self) -> None:
        game = self.game
        self.bests = Bests(self.saves, game)
        self.rewards = Rewards(self.saves, game, self.say)
        self._last_finish: object = None  # the run, and its tick
        ticks = self.bests.uncounted_ticks() if game.mode.saves_results and game.course.has_finish else None
        if ticks is not None:
            with self.saves.together():
                self.rewards.finish(ticks)
                self.saves.record_time(game.bests_key, ticks)

    def follow(self, run: Run, events: list[Event], character: str) -> None:
        """Call this after each tick. A finish is known by the state, since a race's host may move it."""
        finish = run, run.state.progress.finish_tick
        records_finish = run.state.finished and finish != self._last_finish and self.game.mode.saves_results
        with self.saves.together() if records_finish else nullcontext():
            self.rewards.follow(run.state, events)
            self.bests.follow(run, events, character)
            if records_finish:
                self._last_finish = finish
                replay = run.replay(character)
                self.rewards.finish(run.state.race_ticks if replay else None)
                self.bests.finish(replay)
                if replay and self.recording:
                    self.recording.keep(replay)

    def abandon(self, run: Run, character: str) -> None:
        """Keep what is worth keeping of a run that the player is leaving."""
        self.keep_distance(run, character)
        if self.recording:
            self.recording.abandon(run, character)

    def keep_distance(self, run: Run, character: str) -> None:
        """Keep the ghost of a run with no finish, as far as it has come."""
        if self.game.mode.saves_results and not self.game.course.has_finish:
            self.bests.record_furthest(run, character)
