"""One player at one game, run after run: the bests that they set, and the ghost that goes with them."""

from collections.abc import Callable, Iterator

from game.courses.fixed import FixedCourse
from game.courses.tower import section_at
from game.input.controls import Controls
from game.input.hold import Discard
from game.play.campaign import AUTHOR
from game.play.choices import Choices
from game.play.games import Game
from game.play.player import Player
from game.play.recording import Recording
from game.play.run import Run
from game.play.score import Scorekeeper
from game.play.trial import Trial
from game.replay.replay import Replay
from game.sim.command import IDLE, Command
from game.sim.state import Event, State
from game.sim.step import start
from game.storage.saves import Saves

OLD_COIN_OPACITY = 0.4


class Solo:
    def __init__(
        self,
        game: Game,
        controls: Controls,
        choices: Choices,
        saves: Saves,
        recording: Recording | None,
        rival: Replay | None,
    ) -> None:
        """`rival` is raced in place of the player's own best."""
        self._choices = choices
        self._saves = saves
        self._recording = recording
        self._rival = rival
        self._is_race = bool(game.level and rival and rival.name == AUTHOR)  # with Time trial on or off
        self.trial: Trial | None = None
        self._demo: Iterator[State | None] | None = None
        self.game = game
        self.score = Scorekeeper(saves, game, recording)
        self.player = Player(controls, self._new_run(), self._character)
        self._dress()

    def tick(self, command: Command) -> list[Event]:
        player = self.player
        run = self.player.run
        events = list[Event]()
        if command == IDLE and self.trial and self.trial.waits(run.state) and not self._demo:
            player.view.follow(run.state, events)
        else:
            events = player.advance(command)
            if self.trial:
                self.trial.follow(run.state, events)
            self.score.follow(run, events, self._character)
        self._move_ghost()
        return events

    @property
    def stage_on_offer(self) -> int | None:
        """Where an earlier run was left, if that is beyond where this one is."""
        state = self.player.run.state
        stage = self.score.bests.unfinished.number
        return (
            stage if self.game.scored and stage > state.progress.checkpoint and not state.finished else None
        )

    def needs_hold(self, action: Discard) -> bool:
        """In a time trial, starting over in an instant is the point."""
        return self.trial is None and self.player.needs_hold(action)

    def restart(self, stage: int = 1) -> None:
        """From a later `stage`, the run is practice."""
        self.abandon()
        self._demo, run = None, self._new_run()
        if stage > 1:
            run.skip_to(self.score.bests.unfinished._replace(number=stage))
            self.trial = self.trial and Trial(None)
        self.player.restart(run, self._character)
        self._dress()

    def replay(self) -> Replay | None:
        """The run so far, unless it is practice."""
        run = self.player.run
        return run.recorder.replay(self._character) if run.recorder and run.counts else None

    def move_to(self, game: Game) -> None:
        """Carry on in an edited course, for practice."""
        self.abandon()
        self.game = game
        self.score = Scorekeeper(self._saves, game, self._recording)
        self.trial = self.trial and Trial(None)
        self._demo = None
        self.player.move_to(game.course, self._character)
        self._dress()

    def abandon(self) -> None:
        self.score.abandon(self.player.run, self._character)

    def show_me(self, say: Callable[[str], None]) -> None:
        from game.play.show_me import demo_run, narrated  # it brings the solver with it

        course = self.game.course
        state = self.player.run.state
        if self.game.is_tower:  # the whole climb would take a minute to find
            course = FixedCourse(section_at(course.plan, state.body.position[1]))
            state = start(course)._replace(tick=state.tick)
        self._demo = narrated(demo_run(course, state, say), say)
        self.player.spectating = True
        self.player.controls.let_go()  # or the key that chose it in the menu would take over at once

    def renew_trial(self) -> None:
        """Put the clock on or off, as the player has chosen."""
        self.trial = None
        if (self._choices.time_trial or self._is_race) and self.game.course.has_finish:
            fits = self._rival and self._rival.course.plan == self.game.course.plan
            self.trial = Trial(self._rival if fits else self.score.bests.fastest)

    @property
    def _character(self) -> str:
        return self._choices.character(self.game.course.plan)

    def _dress(self) -> None:
        view = self.player.view
        view.outfit = self._choices.outfit
        view.pale = dict.fromkeys(self.score.rewards.old_coins, OLD_COIN_OPACITY)

    def _new_run(self) -> Run:
        run = Run(self.game.course, recorded=not self.game.practice)
        self.renew_trial()
        if self.trial:
            self.trial.line_up(run)
        return run

    def _move_ghost(self) -> None:
        """There is one ghost. While "Show me" runs, it takes the rival's place."""
        player = self.player
        name = "Show me"
        character = player.view.actor.character
        ghost = None
        if self._demo:
            try:
                ghost = next(self._demo)
            except StopIteration:
                self._demo = None
        elif self.trial and self.trial.rival:
            character = self.trial.rival.avatar
            ghost = self.trial.ghost(player.run.state)
            name = (self.trial.rival.name or "Rival") if self.trial.rival is self._rival else "Your best"
        player.view.follow_ghost(name, character, ghost, watched=player.spectating and self._demo is not None)
