"""Playing a game: its title, its HUD and its sounds, and what their buttons do."""

from engine.ui.widgets import Pin
from game.audio.soundtrack import play_tick
from game.hud import HUDS
from game.hud.news import Reporter
from game.hud.readout import Hud, Readout
from game.hud.theme import PILL, button
from game.hud.timer import result, timer
from game.play.games import Game
from game.play.reload import WatchedFile
from game.play.solo import Solo
from game.replay.replay import Replay
from game.screens.pause import Pause
from game.screens.screen import Screen
from game.screens.session import Session
from game.sim.state import State
from game.view.run_view import RunView

SETTLE_TICKS = 40


class Play(Screen):
    free_camera = True

    def __init__(self, session: Session, game: Game, rival: Replay | None = None) -> None:
        super().__init__()
        self.session, rival = session, rival or session.launch.ghost
        self._solo = Solo(game, session.controls, session.choices, session.saves, session.recording, rival)
        self.player, self._reporter = self._solo.player, Reporter(session.toasts.say)
        self._file = WatchedFile(game.path, game.stamp) if game.path else None
        self._on_title, self.first_focus = self._hud.has_title, self._hud.again

    # What the HUD's and the pause menu's buttons do.

    def begin(self) -> None:
        if self._on_title:
            self._on_title, self.ui.focus = False, None
            self.view.cut(self.state)

    def respawn(self) -> None:
        if not self._on_title:  # there the player is at the checkpoint already: no fall, and no clock started
            self.player.respawn()
        self.ui.focus = None
        self.begin()

    def restart(self) -> None:
        self._solo.restart()
        self._reporter, self._on_title, self.ui.focus = Reporter(self.session.toasts.say), False, None

    def show_me(self) -> None:
        self.begin()
        self._solo.show_me(self.session.toasts.say)

    def switch_trial(self) -> None:
        """A run that is under way goes on: it has been timed and recorded from its start all along."""
        self.session.choices.switch_trial()
        if self.state.progress.start_tick is None or self.state.finished:
            self.restart()
        else:
            self._solo.renew_trial()

    def leave(self) -> None:
        self.session.screens.go_home()

    def choose_avatar(self, name: str) -> None:
        self.session.choices.choose_avatar(name)
        self.view.actor.character = name
        self._reporter.announce("avatar", self.state)

    # As a screen.

    @property
    def view(self) -> RunView:
        return self.player.view

    @property
    def state(self) -> State:
        return self.player.run.state

    @property
    def in_play(self) -> bool:
        return not self._on_title and not self.state.finished

    @property
    def settled(self) -> bool:
        finish_tick = self.state.progress.finish_tick
        return finish_tick is None or self.state.tick > finish_tick + SETTLE_TICKS

    def act(self, action: str) -> None:
        if action == "respawn":
            self.respawn()
        elif action == "restart":
            self.restart()
        elif action == "mouse_lock":
            self.session.devices.toggle_mouse_lock()

    def back(self) -> None:
        if self.in_play and self.ui.focus:
            self.ui.focus = None
        else:
            self.pause()

    def pause(self) -> None:
        self.session.screens.append(Pause(self.session, self, actions=self))

    def close(self) -> None:
        self._solo.abandon()

    def pins(self, narrow: bool) -> list[Pin]:
        devices, run, trial = self.session.devices, self.player.run, self._solo.trial
        shown = []
        if trial and run.state.finished:
            shown.append(result(run.course, run.state, run.counts, trial.to_beat, self._solo.bests.is_new))
        readout = Readout(
            course=run.course,
            state=run.state,
            character=self.view.actor.character,
            best_stage=self.session.saves.best_stage(self._solo.game.key),
            move_keys=devices.move_labels(),
            jump_keys=" or ".join(devices.labels("jump")) or "No button",
            news=self._reporter.news,
            on_title=self._on_title,
            result=tuple(shown),
            actions=self,
        )
        pins = self._hud.touch(self.player.controls) if devices.touch and self.in_play else []
        pins += self._hud.pins(readout)
        if trial and self.in_play:
            pins.append(timer(run.state.race_ticks, run.counts, trial.to_beat, trial.split))
        if devices.touch:
            pins.append(Pin(button("Menu", self.pause, PILL)._replace(focusable=False), 1, 0))
        return pins

    def tick(self) -> None:
        command, before = self.player.command(), self.view.actor.state
        if self._on_title:
            # Behind the title the course moves, but the run has not begun and no flag is raised.
            self.view.follow(before._replace(tick=before.tick + 1).with_progress(checkpoint=0), [])
            return
        events = self._solo.tick(command)
        if self.state.tick != before.tick:  # it stands still while a time trial waits
            self._reporter.follow(command, self.state, events)
            play_tick(self.session.audio, self.view, events)

    def poll(self) -> None:
        """Take up an edit to the course file. After a mistake, the last good course plays on."""
        if self._file:
            game, self.mistake = self._file.saved_game(), self._file.mistake
            if game and game.course.plan != self.view.course.plan:
                self._solo.move_to(game)
                self._on_title, self.first_focus = self._on_title and self._hud.has_title, self._hud.again
                self.session.toasts.say("Course reloaded.")

    @property
    def _hud(self) -> Hud:
        return HUDS[self.view.course.hud]
