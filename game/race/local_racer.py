"""A person at this machine during a round."""

from game.errors import Say
from game.input.controls import Controls
from game.play.games import game_on
from game.play.player import Player
from game.play.recording import Recording
from game.play.score import Scorekeeper
from game.race.messages import Seat
from game.race.racer import Racer
from game.race.round import CHEER_TICKS, Round
from game.sim.command import IDLE, Command
from game.sim.state import Event
from game.storage.saves import Saves
from game.view.course_view import CourseView


class LocalRacer:
    """One player's controls, run and score in a round."""

    def __init__(self, round_: Round, seat: Seat, controls: Controls, course_view: CourseView) -> None:
        self.seat = seat
        self.racer = round_.racers.get(seat.id)  # None if they came too late for the round
        self.run = self.racer or Racer(round_.course, round_.mode)  # which is then never played
        self.player = Player(controls, self.run, seat.costume, course_view)
        self.score: Scorekeeper | None = None  # none for a split screen's guest
        self._recording: Recording | None = None
        self._round = round_

    def keep_score(self, saves: Saves | None, recording: Recording | None, say: Say) -> None:
        """Put their run, if they have one, into their save and the recording. A guest has no save."""
        self._recording = recording
        if self.racer and saves:
            self.score = Scorekeeper(saves, game_on(self.run.course, self._round.mode), recording, say)

    @property
    def is_racing(self) -> bool:
        return self.racer is not None and not self.racer.is_over

    @property
    def is_spectator(self) -> bool:
        """Whether their run is over, and any celebration too, so that they watch the others."""
        end = self.run.finish_tick
        return not self.is_racing and (end is None or self.run.state.tick >= end + CHEER_TICKS)

    def ask_to_respawn(self) -> None:
        if not self.player.view.death and self.player.ask_for("respawn"):
            self.player.respawn()

    def go_back(self) -> None:
        """Go to the checkpoint before this one. From the first stage that is a respawn."""
        if self.run.trail.previous:
            self.run.go_back()
        else:
            self.player.respawn()

    def tick(self, has_controls: bool) -> tuple[Command, list[Event]] | None:
        """Play this tick, and return what they did and what happened. None unless the round is running."""
        player = self.player
        view = player.view
        run = self.run
        if player.tick_hold():
            player.respawn()
        wanted = player.command()
        command = wanted if has_controls else IDLE
        if view.actor.state is not run.state:  # the host has corrected the run
            view.cut(run.state, view.rig.yaw)
        is_running = self.racer and self._round.is_running
        if is_running:
            events = player.advance(command)
        else:
            events = []
            view.follow(run.state, events)
        if self.score and run.state.race_ticks and run.is_unaltered:
            self.score.follow(run, events, self.seat.look.character)
        return (command, events) if is_running else None

    def leave(self) -> None:
        """Give the scorekeeper their run as it stands, since the round's screen is closing."""
        character = self.seat.look.character
        if self.score:
            self.score.abandon(self.run, character)
        elif self.racer and self._recording:
            if self.run.state.finished and (replay := self.run.replay(character)):
                self._recording.keep(replay)
            self._recording.abandon(self.run, character)
