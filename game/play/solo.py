"""One player at one game, run after run: the bests that they set, and the ghost that goes with them."""

from collections.abc import Iterator
from dataclasses import replace

from game.courses.fixed import FixedCourse
from game.courses.tower import section_at
from game.errors import Say
from game.input.controls import Controls
from game.play.campaign import AUTHOR
from game.play.choices import Choices
from game.play.games import Game
from game.play.player import Player
from game.play.recording import Recording
from game.play.run import Run
from game.play.score import Scorekeeper
from game.play.time_trial import TimeTrial
from game.replay.replay import Replay
from game.sim.command import IDLE, Command
from game.sim.safe_respawn import respawned
from game.sim.state import Event, State
from game.sim.step import start
from game.storage.saves import Saves

COLLECTED_COIN_OPACITY = 0.4


class Solo:
    """A player, their score, and the ghost of a time trial or a demonstration."""

    def __init__(
        self,
        game: Game,
        controls: Controls,
        choices: Choices,
        saves: Saves,
        recording: Recording | None,
        rival: Replay | None,
        say: Say,
    ) -> None:
        """`rival` is raced in place of the player's own best, and `say` tells the player any news."""
        self.on_title = False  # if so, the course moves but the run has not begun
        self._choices = choices
        self._rival = rival
        self._races_author = game.level and rival and rival.name == AUTHOR  # with Time trial on or off
        self.trial: TimeTrial | None = None
        self._demo: Iterator[State | None] | None = None
        self.game = game
        self.score = Scorekeeper(saves, game, recording, say)
        self.player = Player(controls, self._new_run(), self.character)
        self._prepare_player()

    def tick(self) -> tuple[Command, list[Event]] | None:
        """Play this tick, and return what the player did and what happened. None if the run stands still."""
        player = self.player
        run = player.run
        command = player.command()
        if self.on_title:
            shown = player.view.actor.state
            player.view.follow(shown._replace(tick=shown.tick + 1), [])
            return None
        if command == IDLE and self.trial and self.trial.waits(run.state) and not self._demo:
            player.view.follow(run.state, [])
            self._move_ghost()
            return None
        events = player.advance(command)
        if self.trial:
            self.trial.follow(run.state, events)
        self.score.follow(run, events, self.character)
        self._move_ghost()
        return command, events

    def begin(self) -> None:
        """Leave the title."""
        if self.on_title:
            self.on_title = False
            self.player.view.cut(self.player.run.state)

    def respawn(self) -> None:
        """Go back to the checkpoint. On the title, or just after a death, the player is there already."""
        if not self.on_title and not self.player.view.is_showing_death:
            self.player.respawn()
        self.begin()

    @property
    def is_under_way(self) -> bool:
        """Whether a restart would cut a run short, or one that is practice."""
        run = self.player.run
        return not run.is_over and (run.state.progress.start_tick is not None or not run.counts)

    @property
    def resumable_stage(self) -> int | None:
        """The stage at which an earlier run was left, if that is beyond this run's."""
        run = self.player.run
        stage = self.score.bests.unfinished.number
        is_beyond = stage > run.state.progress.checkpoint
        return stage if is_beyond and run.mode.saves_results and not run.is_over else None

    def restart(self, stage: int = 1) -> None:
        """Begin a new run. From a later `stage`, it is practice."""
        self.abandon()
        self.on_title = False
        self._demo = None
        run = self._new_run()
        if stage > 1:
            _, pad, buttons = self.score.bests.unfinished
            there = run.state.with_progress(checkpoint=stage, pad=pad, kept=buttons)
            run.practise_from(respawned(run.course, there))
            self.trial = self.trial and TimeTrial(None)
        self.player.restart(run, self.character)
        self._prepare_player()

    def replay(self) -> Replay | None:
        """The run so far, unless it is practice."""
        return self.player.run.replay(self.character)

    def move_to(self, game: Game) -> None:
        """Carry on in an edited course, for practice."""
        self.abandon()
        self.game = game
        self.score = replace(self.score, game=game)
        self.trial = self.trial and TimeTrial(None)
        self._demo = None
        self.player.move_to(game.course, self.character)
        self._prepare_player()

    def abandon(self) -> None:
        """Keep what is worth keeping of this run, before leaving it."""
        self.score.abandon(self.player.run, self.character)

    def show_me(self) -> None:
        """Send a ghost the way that the solver finds, and lend it the camera."""
        from game.play.show_me import demo_run, narrated  # it brings the solver with it

        self.begin()
        course = self.game.course
        state = self.player.run.state
        if self.game.is_tower:  # the whole climb would take a minute to find
            course = FixedCourse(section_at(course.plan, state.body.position[1]))
            state = start(course)._replace(tick=state.tick)
        self._demo = narrated(demo_run(course, state, self.score.say), self.score.say)
        self.player.spectating = True
        self.player.controls.ignore_held()  # or the key that chose it in the menu would take over at once

    def apply_trial_choice(self) -> None:
        """Put the clock on or off during a run, which has been timed and recorded all along."""
        self._renew_trial()
        self.player.guards_progress = self.trial is None

    def _renew_trial(self) -> None:
        self.trial = None
        if (self._choices.time_trial or self._races_author) and self.game.course.has_finish:
            fits = self._rival and self.game.is_on(self._rival.course)
            self.trial = TimeTrial(self._rival if fits else self.score.bests.fastest)

    @property
    def character(self) -> str:
        return self._choices.character(self.game.course.plan)

    def _prepare_player(self) -> None:
        view = self.player.view
        self.player.guards_progress = self.trial is None
        view.outfit = self._choices.outfit
        view.translucent = dict.fromkeys(self.score.rewards.collected_coins, COLLECTED_COIN_OPACITY)

    def _new_run(self) -> Run:
        run = Run(self.game.course, self.game.mode)
        self._renew_trial()
        if self.trial:
            self.trial.line_up(run)
        return run

    def _move_ghost(self) -> None:
        """Move the one ghost on. While "Show me" runs, it takes the rival's place."""
        player = self.player
        trial = self.trial
        name = "Show me"
        character = player.view.actor.character
        ghost = None
        course = self.game.course
        if self._demo:
            try:
                ghost = next(self._demo)
            except StopIteration:
                self._demo = None
        elif trial and trial.rival:
            character = trial.rival.avatar
            course = trial.rival.course
            ghost = trial.ghost(player.run.state)
            name = (trial.rival.name or "Rival") if trial.rival is self._rival else "Your best"
        watched = player.spectating and self._demo is not None
        player.view.follow_ghost(name, character, course, ghost, watched)
