"""Playing a game: its title, its HUD and its sounds, and what their buttons do."""

from engine.geometry import Vec2
from engine.ui.widgets import Action, Anchor, Button, Call
from game.hud import HUDS
from game.hud.data import Hud, HudData, continue_button, either
from game.hud.news import too_long_message
from game.hud.results import Outcome, game_over, timer
from game.hud.theme import CHOSEN, button
from game.hud.toasts import note
from game.hud.touch import menu_button
from game.i18n import N_, tr
from game.play.assists import FULL_SPEED
from game.play.games import Game, game_on
from game.play.last_played import record_last_played
from game.play.reload import WatchedFile
from game.play.solo import Solo
from game.replay.replay import Replay
from game.screens.assists import assist_anchors
from game.screens.move_keys import touch_keys
from game.screens.pause import Pause
from game.screens.run_result import copy_result, run_result
from game.screens.screen import Activity, Frame
from game.screens.session import Session
from game.screens.viewport import RunScreen, Viewport
from game.screens.waiting import Waiting
from game.screens.watch import Watch
from game.sim.command import IDLE
from game.solver.work import Work, run_for

SETTLE_TICKS = 40
CHEER_TICKS = 80  # the finish panel leaves the picture to the winner for this long
OFFER_TICKS = 600  # into a new run, after which only the pause menu offers to continue the last


class Play(RunScreen):
    """The screen of a solo game. It is also the `RunActions` of its HUD and its pause menu."""

    def __init__(self, session: Session, game: Game, rival: Replay | None = None) -> None:
        super().__init__(session)
        self._solo = Solo(
            game,
            session.controls,
            session.choices,
            session.saves,
            session.recording,
            rival or session.launch.ghost,
            session.toasts.say,
        )
        self.player = self._solo.player
        self.viewport = Viewport(session, self.player)
        self._file = WatchedFile(game.path, game.stamp) if game.path else None
        self._solo.on_title = self._hud.title is not None
        self.first_focus = self._hud.again
        if game.in_campaign:
            self.first_focus = "Next course" if game.has_next_game else "The end"
        session.show_warnings(game)
        record_last_played(session.saves, game)

    # What the HUD's and the pause menu's buttons do.

    def begin(self) -> None:
        """Leave the title panel, and start the run."""
        if self._solo.on_title:
            self.ui.focus = None
        self._solo.begin()

    def respawn(self) -> None:
        if self.state.finished and self._solo.game.mode.can_play_on:
            self._warn_of_practice()
        self._solo.respawn()
        self.ui.focus = None

    def reset_button(self) -> Button:
        """The HUD's Reset. Like the respawn key, it may need a hold."""
        reset = button(N_("Reset"), Call(self.act, "respawn"), CHOSEN)
        return reset._replace(drag=self._hold_reset) if self.player.needs_hold("respawn") else reset

    def _hold_reset(self, at: Vec2 | None) -> None:
        if self.player.controls.hold_button("Reset", "respawn", at):
            self.act("respawn")

    def restart(self, stage: int = 1) -> None:
        self._solo.restart(stage)
        self.viewport.restart()
        self.ui.focus = None

    def continue_run(self) -> None:
        """Start a practice run from the stage at which an earlier run was left."""
        self.restart(self._solo.resumable_stage or 1)
        self._warn_of_practice()

    def show_me(self) -> None:
        self._solo.show_me()

    def skip_stage(self) -> None:
        def skip() -> Work[None]:
            events = yield from self._solo.skip_stage()
            self.viewport.announce(IDLE, events)

        self._wait_for(skip())

    def go_back(self) -> None:
        self._wait_for(self._solo.go_back())

    def slow_down(self) -> None:
        self._solo.offer.put_away()
        self._solo.assists.slow_down()

    def stop_offers(self) -> None:
        self._solo.assists.switch_offers()
        self.session.toasts.say(tr("No more offers. Help is always in the pause menu."))

    def switch_trial(self) -> None:
        self.session.choices.switch_trial()
        if self._solo.is_under_way:
            self._solo.apply_trial_choice()
        else:
            self.restart()

    def switch_practice(self) -> None:
        _play_instead(self.session, self._solo.game.with_practice_switched())

    def choose_avatar(self, name: str) -> None:
        self.session.choices.choose_avatar(name)
        self.view.actor.character = name
        self.viewport.news.set_status("avatar", self.state)

    # As a screen.

    @property
    def activity(self) -> Activity:
        if self._finished_within(SETTLE_TICKS):
            return Activity.SETTLING
        return Activity.PLAYING if self._in_play else Activity.ANIMATED

    @property
    def speed(self) -> float:
        return self._solo.speed / FULL_SPEED

    def act(self, action: str) -> None:
        super().act(action)
        if action == "respawn" and self.player.ask_for("respawn"):
            self.respawn()
        elif action == "restart" and self.player.ask_for("restart"):
            self.restart()

    def tick(self) -> None:
        match self.player.tick_hold():
            case "respawn":
                self.respawn()
            case "restart":
                self.restart()
        if played := self._solo.tick():
            self.viewport.announce(*played)

    def back(self) -> None:
        if self._in_play and self.ui.focus:
            self.ui.focus = None
        else:
            self.pause()

    def pause(self) -> None:
        self.viewport.news.forget_fall()
        self.player.cancel_hold()
        self.session.open(Pause, self, self._solo, self._solo.game, self._solo.offers_help)
        self._solo.offer.put_away()

    def close(self) -> None:
        self._solo.abandon()

    def anchors(self, frame: Frame) -> list[Anchor]:
        touch = self.session.devices.touch
        run = self.player.run
        trial = self._solo.trial
        hud = self._hud
        if run.is_over and not run.state.finished:
            return [game_over(self.restart, hud.again, self.session.screens.go_home)]
        data = self._hud_data()
        in_play = self._in_play
        anchors = hud.touch(self.player.controls, self.player.can_dive) if touch and in_play else []
        anchors += hud.anchors(data)
        if self._solo.on_title and hud.title:
            anchors.append(hud.title(data))
        if trial and in_play and not run.is_assisted:
            anchors.append(timer(run.state, run.counts, trial.to_beat, trial.split))
        if touch:
            anchors.append(menu_button(self.pause))
        if in_play and run.state.race_ticks < OFFER_TICKS and data.resumable_stage:
            anchors.append(Anchor(continue_button(data.resumable_stage, self.continue_run), 1, 0))
        notes = [note(self.viewport.warning)] if self.viewport.warning else []
        too_long = too_long_message(run.recorder, run.course.has_finish)
        if too_long and in_play:
            notes.append(note(too_long)._replace(y=1))
        anchors += self.viewport.anchors(frame, notes)
        if run.is_over and (frame.for_script or not self._finished_within(CHEER_TICKS)):
            anchors += self._end_panel()
        return anchors + assist_anchors(self._solo, self, self.session.devices)

    def _end_panel(self) -> list[Anchor]:
        session = self.session
        game = self._solo.game
        hud = self._hud
        assert hud.finish
        choices = dict[str, Action]()
        if game.has_next_game:
            choices[N_("Next course")] = self._play_next_game
        elif game.in_campaign:
            choices[N_("The end")] = Call(session.open_map, game.level, True)
        if game.in_campaign:
            choices[N_("World map")] = Call(session.open_map, None)
        choices[N_("All games")] = session.screens.go_home
        if self.player.run.counts:
            if game.day:
                choices[N_("Copy result")] = Call(copy_result, session, game, self.state)
            choices |= {N_("Watch run"): self._watch_run, N_("Save run"): self._save_run}
        return [hud.finish(self._hud_data(), Outcome(run_result(self._solo), choices, game.in_campaign))]

    def poll(self) -> None:
        """Take up an edit to the course file. After a mistake, the last good course plays on."""
        if self._file:
            game = self._file.saved_game()
            self.mistake = self._file.mistake
            if game and game.course.plan != self.view.course.plan:
                self._solo.move_to(game)
                self._solo.on_title &= self._hud.title is not None
                self.first_focus = self._hud.again
                self.revision = game
                self.session.toasts.say(tr("Course reloaded."))
            if game:
                self.session.show_warnings(game)

    @property
    def _in_play(self) -> bool:
        return not self._solo.on_title and not self.player.run.is_over

    @property
    def _hud(self) -> Hud:
        return HUDS[self.view.course.hud]

    def _wait_for(self, job: Work[None]) -> None:
        """Do a job now if it is one step, and otherwise behind a panel."""
        self.ui.focus = None
        if not run_for(job, 0):
            self.player.cancel_hold()
            self.session.open(Waiting, job)

    def _warn_of_practice(self) -> None:
        if self._solo.game.mode.records_replay and not self.player.run.is_assisted:
            self.viewport.news.warn(tr("This is practice. Restart for a time that counts."), self.state)

    def _finished_within(self, ticks: int) -> bool:
        finish_tick = self.state.progress.finish_tick
        return finish_tick is not None and self.state.tick <= finish_tick + ticks

    def _hud_data(self) -> HudData:
        devices = self.session.devices
        game = self._solo.game
        move_keys = devices.move_labels()
        jump_keys = either(devices.labels("jump")) or tr("No button")
        dive_keys = either(devices.labels("dive"))
        is_touched = devices.touch and devices.in_use == "keys"
        if (game.in_campaign and is_touched) or (game.course.powers and devices.by_finger):
            stick, jump_keys, dive_keys, _ = touch_keys()
            move_keys = (stick,)
        return HudData(
            course=game.course,
            state=self.state,
            character=self._solo.character,
            resumable_stage=self._solo.resumable_stage,
            best_stage=self.session.saves.best_stage(game.key),
            best_metres=self._solo.score.bests.metres,
            move_keys=move_keys,
            jump_keys=jump_keys,
            dive_keys=dive_keys,
            news=self.viewport.news,
            fixed=bool(game.original),
            actions=self,
            on_pad=devices.in_use == "pad",
        )

    def _play_next_game(self) -> None:
        _play_instead(self.session, self._solo.game.next_game())

    def _watch_run(self) -> None:
        if replay := self._solo.replay():
            self.session.open(watch, replay, self._solo.game)

    def _save_run(self) -> None:
        if replay := self._solo.replay():
            self.session.library.keep(replay)


def watch(session: Session, replay: Replay, game: Game | None = None) -> Watch:
    """The screen that shows a replay. `game` is the one that it was just played in, if it was."""

    def race() -> None:
        session.choices.time_trial = True
        _play_instead(session, game or game_on(replay.course), replay)

    return Watch(session, replay, race)


def _play_instead(session: Session, game: Game, rival: Replay | None = None) -> None:
    session.screens.go_home()
    session.open(Play, game, rival)
