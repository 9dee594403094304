"""Playing a game: its title, its HUD and its sounds, and what their buttons do."""

from collections.abc import Callable

from engine.geometry import Vec2
from engine.host import sdl
from engine.ui.widgets import Anchor, Call, Text, Widget
from game.hud import HUDS
from game.hud.news import Reporter, why_unrecorded, word_of_length
from game.hud.outcome import Outcome, game_over
from game.hud.readout import Hud, HudData, carry_on_button
from game.hud.theme import PILL, YELLOW, button, clock, counted
from game.hud.timer import tally_of, timer
from game.hud.toasts import note
from game.input.hold import HoldAction
from game.play.days import streak, was_on_time
from game.play.game_modes import PRACTICE
from game.play.games import Game, game_on, tower_game
from game.play.reload import WatchedFile
from game.play.solo import Solo
from game.replay.replay import Replay
from game.screens.medals import awards
from game.screens.pause import Pause
from game.screens.screen import Activity, Frame
from game.screens.session import Session
from game.screens.viewport import RunScreen, Viewport
from game.screens.watch import Watch
from game.sim.state import State

SETTLE_TICKS = 40
CHEER_TICKS = 80  # the finish panel leaves the picture to the winner for this long
OFFER_TICKS = 600  # into a new run, after which only the pause menu offers to continue the last
NOW_PRACTICE = "This is practice. Restart for a time that counts."


class Play(RunScreen):
    def __init__(self, session: Session, game: Game, rival: Replay | None = None) -> None:
        super().__init__(session)
        rival = rival or session.launch.ghost
        self._solo = Solo(
            game,
            session.controls,
            session.choices,
            session.saves,
            session.recording,
            rival,
            session.toasts.say,
        )
        self.player = self._solo.player
        self.viewport = Viewport(session, self.player)
        self._file = WatchedFile(game.path, game.stamp) if game.path else None
        self._solo.on_title = self._hud.title is not None
        self.first_focus = self._hud.again
        if game.in_campaign:
            self.first_focus = "Next course" if game.has_sequel else "The end"
        self._warn_of(game)

    # What the HUD's and the pause menu's buttons do.

    @property
    def stage_on_offer(self) -> int | None:
        return self._solo.stage_on_offer

    @property
    def reset_needs_hold(self) -> bool:
        return self.player.needs_hold("respawn")

    def begin(self) -> None:
        if self._solo.on_title:
            self.ui.focus = None
        self._solo.begin()

    def respawn(self) -> None:
        if self.state.finished:
            self._warn_of_practice()
        self._solo.respawn()
        self.ui.focus = None

    def reset(self) -> None:
        self.act("respawn")

    def hold_reset(self, at: Vec2 | None) -> None:
        if self.player.controls.hold_button("Reset", "respawn", at):
            self.reset()

    def restart(self, stage: int = 1) -> None:
        self._solo.restart(stage)
        self.viewport.reporter = Reporter()
        self.ui.focus = None

    def carry_on(self) -> None:
        self.restart(self.stage_on_offer or 1)
        self._warn_of_practice()

    def show_me(self) -> None:
        self._solo.show_me()

    def switch_trial(self) -> None:
        self.session.choices.switch_trial()
        if self._solo.is_under_way:
            self._solo.apply_trial_choice()
        else:
            self.restart()

    def switch_practice(self) -> None:
        game = self._solo.game
        assert game.seed is not None
        _play_instead(self.session, tower_game(game.seed, game.difficulty, game.mode != PRACTICE))

    def choose_avatar(self, name: str) -> None:
        self.session.choices.choose_avatar(name)
        self.view.actor.character = name
        self.viewport.reporter.announce("avatar", self.state)

    # As a screen.

    @property
    def activity(self) -> Activity:
        if self._finished_within(SETTLE_TICKS):
            return Activity.SETTLING
        return Activity.PLAYING if self._in_play else Activity.ANIMATED

    def act(self, action: str) -> None:
        super().act(action)
        if action == "respawn" and self.player.ask_for("respawn"):
            self.respawn()
        elif action == "restart" and self.player.ask_for("restart"):
            self.restart()

    def tick(self) -> None:
        if action := self.player.tick_hold():
            self._discard(action)
        if played := self._solo.tick():
            self.viewport.announce(*played)

    def back(self) -> None:
        if self._in_play and self.ui.focus:
            self.ui.focus = None
        else:
            self.pause()

    def pause(self) -> None:
        self.viewport.reporter.forget_fall()
        self.player.cancel_hold()
        self.session.screens.append(Pause(self.session, self, actions=self, game=self._solo.game))

    def close(self) -> None:
        self._solo.abandon()

    def anchors(self, frame: Frame) -> list[Anchor]:
        devices = self.session.devices
        run = self.player.run
        trial = self._solo.trial
        hud = self._hud
        anchors = hud.touch(self.player.controls) if devices.touch and self._in_play else []
        readout = self._readout()
        anchors += hud.anchors(readout)
        if self._solo.on_title and hud.title:
            anchors.append(hud.title(readout))
        if trial and self._in_play:
            anchors.append(timer(run.state.race_ticks, run.counts, trial.to_beat, trial.split))
        if devices.touch:
            anchors.append(Anchor(button("Menu", self.pause, PILL)._replace(focusable=False), 1, 0))
        if self._in_play and run.state.race_ticks < OFFER_TICKS and (stage := self.stage_on_offer):
            anchors.append(Anchor(carry_on_button(stage, self.carry_on), 1, 0))
        notes = [note(self.viewport.warning)] if self.viewport.warning else []
        too_long = word_of_length(run.recorder, run.course.has_finish)
        if too_long and self._in_play:
            notes.append(note(too_long)._replace(y=1))
        anchors += self.viewport.anchors(frame, notes)
        if run.is_over and (frame.for_script or not self._finished_within(CHEER_TICKS)):
            anchors += self._end_panel()
        return anchors

    def _end_panel(self) -> list[Anchor]:
        solo = self._solo
        run = self.player.run
        finish = self._hud.finish
        if not (finish and run.state.finished):
            return [game_over(self.restart, self._hud.again, self.session.screens.go_home)]
        game = solo.game
        open_map = self.session.open_map
        ways_on = dict[str, Callable[[], object]]()
        if game.has_sequel:
            ways_on["Next course"] = self._play_sequel
        elif game.in_campaign:
            ways_on["The end"] = Call(open_map, game.level, True)
        if game.in_campaign:
            ways_on["World map"] = Call(open_map, None)
        ways_on["All games"] = self.session.screens.go_home
        if game.day and run.counts:
            ways_on["Copy result"] = self._copy_result
        if run.counts:
            ways_on |= {"Watch run": self._watch_run, "Save run": self._save_run}
        rival = solo.trial.to_beat if solo.trial else None
        bests = solo.score.bests
        outcome = Outcome(
            run.counts, bests.is_new, bests.before, rival, ways_on, self._awards(), game.in_campaign
        )
        outcome = outcome._replace(why_practice=why_unrecorded(run.recorder))
        if game.mode == PRACTICE:
            outcome = outcome._replace(way_to_count="switch it off in the pause menu")
        return [finish(self._readout(), outcome)]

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
                self.session.toasts.say("Course reloaded.")
            if game:
                self._warn_of(game)

    @property
    def _in_play(self) -> bool:
        return not self._solo.on_title and not self.player.run.is_over

    @property
    def _hud(self) -> Hud:
        return HUDS[self.view.course.hud]

    def _discard(self, action: HoldAction) -> None:
        if action == "respawn":
            self.respawn()
        else:
            self.restart()

    def _warn_of(self, game: Game) -> None:
        for warning in game.warnings:
            self.session.toasts.say(f"{warning}.")

    def _warn_of_practice(self) -> None:
        if self._solo.game.mode.records_replay:
            self.viewport.reporter.warn(NOW_PRACTICE, self.state)

    def _finished_within(self, ticks: int) -> bool:
        finish_tick = self.state.progress.finish_tick
        return finish_tick is not None and self.state.tick <= finish_tick + ticks

    def _readout(self) -> HudData:
        devices = self.session.devices
        game = self._solo.game
        by_touch = game.in_campaign and devices.touch and devices.in_use == "keys"
        return HudData(
            course=game.course,
            state=self.state,
            character=self._solo.character,
            best_stage=self.session.saves.best_stage(game.key),
            best_metres=self._solo.score.bests.metres,
            move_keys=("the stick",) if by_touch else devices.move_labels(),
            jump_keys="the big button" if by_touch else " or ".join(devices.labels("jump")) or "No button",
            reporter=self.viewport.reporter,
            fixed=bool(game.original),
            actions=self,
        )

    def _awards(self) -> tuple[Widget, ...]:
        solo = self._solo
        level = self._solo.game.level
        if solo.game.day and (days := streak(self.session.saves)):
            return (Text(f"Daily streak: {counted(days, 'day')}", 16, YELLOW),)
        if not level or not self.player.run.counts:
            return ()
        return awards(level, level.medal_for(self.state.race_ticks), solo.score.rewards.medal_before)

    def _play_sequel(self) -> None:
        _play_instead(self.session, self._solo.game.sequel())

    def _copy_result(self) -> None:
        copy_result(self.session, self._solo.game, self.state)

    def _watch_run(self) -> None:
        if replay := self._solo.replay():
            self.session.screens.append(watch(self.session, replay, self._solo.game))

    def _save_run(self) -> None:
        if replay := self._solo.replay():
            self.session.library.keep(replay)


def watch(session: Session, replay: Replay, game: Game | None = None) -> Watch:
    """`game` is the one that it was just played in, if it was."""

    def race() -> None:
        session.choices.time_trial = True
        _play_instead(session, game or game_on(replay.course), replay)

    return Watch(session, replay, race)


def copy_result(session: Session, game: Game, end: State) -> None:
    """Of a Daily, as a line to send to a friend."""
    parts = [f"Blockbound Daily {game.day}", clock(end.race_ticks), tally_of(game.course, end)]
    if game.day and was_on_time(session.saves, game.day) and (days := streak(session.saves)):
        parts.append(f"streak {days}")
    sdl.copy_text(" · ".join(parts))
    session.toasts.say(f"Copied: {' · '.join(parts)}")


def _play_instead(session: Session, game: Game, rival: Replay | None = None) -> None:
    session.screens.go_home()
    session.screens.append(Play(session, game, rival))
