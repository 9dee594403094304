"""One player at one game, run after run: the bests that they set, and the ghost that goes with them."""

from collections.abc import Iterator
from dataclasses import replace

from game.courses.fixed import FixedCourse
from game.courses.tower import section_at
from game.errors import Say
from game.i18n import tr
from game.input.controls import Controls
from game.play.assists import FULL_SPEED, Assists
from game.play.campaign import AUTHOR
from game.play.choices import Choices
from game.play.games import Game
from game.play.offer import Offer
from game.play.player import Player
from game.play.recording import Recording
from game.play.run import Run
from game.play.score import Scorekeeper
from game.play.stages import arrival, stages_of
from game.play.time_trial import TimeTrial
from game.play.trail import resumed
from game.replay.replay import Replay
from game.sim.command import IDLE, Command
from game.sim.laps import stage_of_run
from game.sim.state import Event, State
from game.sim.step import start
from game.solver.work import Work
from game.storage.saves import Saves

COLLECTED_COIN_OPACITY = 0.4


class Solo:
    """A player, their score, their assists, and the ghost of a time trial or a demonstration."""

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
        self.assists = Assists(saves)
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
        has_set_off = command != IDLE or run.state.progress.start_tick is not None
        if has_set_off and self.speed < FULL_SPEED and not run.is_assisted:
            self.score.keep_distance(run, self.character)
            run.assist(run.state)
        events = player.advance(command)
        if self.trial:
            self.trial.follow(run.course, run.state, events)
        self._follow(events)
        self._move_ghost()
        return command, events

    @property
    def speed(self) -> int:
        """How fast the game runs just now, in percent."""
        is_slowed = self.game.mode.allows_assists and not self.on_title and not self.player.run.is_over
        return self.assists.speed if is_slowed else FULL_SPEED

    @property
    def can_skip(self) -> bool:
        return self.game.mode.allows_assists and self.game.course.has_finish and not self.player.run.is_over

    @property
    def offers_help(self) -> bool:
        return self.offer.is_due and self.can_skip and self.assists.offers_help

    def skip_stage(self) -> Work[list[Event]]:
        """Go to the start of the next stage, or finish from the last. Returns what happened there.

        The run must stand still until the job is done. If the course is edited meanwhile, it starts over.
        """
        if not self.can_skip:
            return []
        game = self.game
        state = self.player.run.state
        if state.progress.start_tick is None:
            state = state.with_progress(start_tick=state.tick)
        state = yield from self._stages.skipped(state)
        if self.game is not game:
            return (yield from self.skip_stage())
        events = [arrival(game.course, state)]
        self._place(state, events)
        return events

    def go_back(self) -> Work[None]:
        """Go to the checkpoint before this one, by a job like a skip's. In stage 1 it is a respawn."""
        game = self.game
        state = yield from self._stages.gone_back(self.player.run.state)
        if self.game is not game:
            yield from self.go_back()
        elif state:
            self._place(state, [])
        else:
            self.respawn()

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
        is_beyond = stage > stage_of_run(run.course, run.state)
        return stage if is_beyond and run.mode.saves_results and not run.is_over else None

    def restart(self, stage: int = 1) -> None:
        """Begin a new run. From a later `stage`, it is practice."""
        self.abandon()
        self.on_title = False
        self._demo = None
        run = self._new_run()
        if stage > 1:
            run.practise_from(
                resumed(run.course, run.state, self.score.bests.unfinished._replace(number=stage))
            )
            self.trial = self.trial and TimeTrial(None)
        self.player.restart(run, self.character)
        self._prepare_player()

    def replay(self) -> Replay | None:
        """The run so far, unless it is practice or assisted."""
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
        self.offer.put_away()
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

    def _place(self, state: State, events: list[Event]) -> None:
        """Move the player by an assist."""
        run = self.player.run
        if run.counts and not run.is_over and not state.finished:
            # Translators: after a stage is skipped. It shows during play, so keep it short.
            self.score.say(tr("Untimed now. The finish still counts."))
        self.on_title = False
        self._demo = None
        self.player.place(state, events)
        self._follow(events)

    def _follow(self, events: list[Event]) -> None:
        """Keep the score, and count the falls in this stage."""
        run = self.player.run
        self.score.follow(run, events, self.character)
        fell = self._stages.follow(run.state, events)
        self.offer.follow(self._stages.number, fell)

    def _prepare_player(self) -> None:
        view = self.player.view
        self._stages = stages_of(self.game, self.player.run.state)
        self.offer = Offer()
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
        name = tr("Show me")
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
            name = self._rival_name(trial.rival)
        watched = player.spectating and self._demo is not None
        player.view.follow_ghost(name, character, course, ghost, watched)

    def _rival_name(self, rival: Replay) -> str:
        if rival is not self._rival:
            return tr("Your best")
        # Translators: the name over the ghost of a built-in course's maker.
        return tr("Author") if self._races_author else rival.name or tr("Rival")
