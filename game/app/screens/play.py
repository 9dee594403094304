"""Playing a game: controls to commands, commands through the run, and the run to the view and HUD."""

from collections.abc import Callable, Iterator

from engine.ui.widgets import Pin
from game.app.best_run import BestRun
from game.app.guide import guide
from game.app.news import Reporter
from game.app.reload import WatchedFile
from game.app.run import Run
from game.app.screens.pause import Pause
from game.app.screens.screen import Screen
from game.app.session import Session
from game.app.trial import Trial
from game.modes.games import Game
from game.modes.mode import Readout
from game.replay.replay import Replay
from game.sim.command import IDLE, Command, steer
from game.sim.state import State
from game.view.course_view import CourseView
from game.view.run_view import RunView
from game.view.soundtrack import sounds_of
from game.view.theme import PILL, button

SETTLE_TICKS = 40


class Play(Screen):
    free_camera = True

    def __init__(self, session: Session, game: Game, rival: Replay | None = None) -> None:
        super().__init__(session)
        self.pilot: Callable[[State], Command] | None = None  # plays instead of the controls
        self._guide: Iterator[State | None] | None = None
        self._rival = rival or session.launch.ghost  # raced in place of the player's own best
        self._file = WatchedFile(game.path, game.stamp) if game.path else None
        self._load(game)
        self._start(game)
        self._on_title = game.mode.has_title

    # What the HUD's and the pause menu's buttons do.

    def begin(self) -> None:
        if self._on_title:
            self._on_title, self.ui.focus = False, None
            self.view.cut(self.run.state)

    def respawn(self) -> None:
        if self.run.state.finished:
            self.run.reopen()
        # On the title the player is at the checkpoint already: that is no fall, and starts no clock.
        self._respawning, self.ui.focus = not self._on_title, None
        self.begin()

    def restart(self) -> None:
        self.run.abandon()
        self._start(self.run.game)

    def switch_trial(self) -> None:
        """A run that is under way goes on: it has been timed and recorded from its start all along."""
        self.session.time_trial = not self.session.time_trial
        if self.run.state.start_tick is None or self.run.state.finished:
            self.restart()
        else:
            self._trial = self._new_trial()

    def leave(self) -> None:
        self.session.go_home()

    def choose_avatar(self, name: str) -> None:
        self.session.choose_avatar(name)
        self.view.actor.character = name
        self._reporter.announce("avatar", self.run.state)

    def show_me(self) -> None:
        if course := self.run.game.goal:
            self.begin()
            self._guide, self._spectating = guide(course, self.run.state, self.session.say), True
            self.session.say("Watch the ghost. Move to take over.")

    # As a screen.

    @property
    def state(self) -> State:
        return self.run.state

    @property
    def in_play(self) -> bool:
        return not self._on_title and not self.run.state.finished

    @property
    def settled(self) -> bool:
        state = self.run.state
        return state.finish_tick is None or state.tick > state.finish_tick + SETTLE_TICKS

    def act(self, action: str) -> None:
        if action == "respawn":
            self.respawn()
        elif action == "restart":
            self.restart()
        elif action == "mouse_lock":
            self.session.mouse_lock = not self.session.mouse_lock

    def back(self) -> None:
        if self.in_play and self.ui.focus:
            self.ui.focus = None
        else:
            self.pause()

    def pause(self) -> None:
        self.session.open(Pause(self.session, self))

    def close(self) -> None:
        self.run.abandon()

    def pins(self, narrow: bool) -> list[Pin]:
        session, run, mode = self.session, self.run, self.run.game.mode
        readout = Readout(
            course=run.game.course,
            state=run.state,
            character=self.view.actor.character,
            best_stage=session.saves.best_stage(run.game.key),
            keys=session.key_names,
            news=self._reporter.news,
            waiting=self._on_title,
            result=(self._trial.result(run),) if self._trial and run.state.finished else (),
            actions=self,
        )
        pins = mode.touch(session.controls) if session.touch and self.in_play else []
        pins += mode.hud(readout)
        if self._trial and self.in_play:
            pins.append(self._trial.pin(run))
        if session.touch:
            pins.append(Pin(button("Menu", self.pause, PILL)._replace(focusable=False), 1, 0))
        return pins

    def tick(self) -> None:
        command = self._command()
        if self._on_title:
            # Behind the title the course moves, but the run has not begun and no flag is raised.
            shown = self.view.actor.state
            self.view.follow(shown._replace(tick=shown.tick + 1, checkpoint=0), [])
            return
        if command == IDLE and self._trial and self._trial.waits(self.run.state) and not self._guide:
            self.view.follow(self.run.state, [])
        else:
            self._advance(command)
        self._move_ghost()

    def poll(self) -> None:
        """Take up an edit to the course file. After a mistake, the last good course plays on."""
        if self._file:
            game, self.mistake = self._file.saved_game(), self._file.mistake
            if game and game.course.plan != self.run.game.course.plan:
                self._reload(game)

    # The rest.

    def _load(self, game: Game) -> None:
        self._view, self._best = CourseView(game.course), BestRun(self.session.folder, game)
        self.first_focus = game.mode.again

    def _start(self, game: Game) -> None:
        self.run, self._reporter = Run(self.session, game, self._best), Reporter(self.session.say)
        self._trial = self._new_trial()
        if self._trial:
            self._trial.line_up(self.run)
        self.view = RunView(self._view, self.session.character(game.course.plan), self.run.state)
        self._on_title = self._respawning = self._spectating = False
        self._guide = self.ui.focus = None

    def _new_trial(self) -> Trial | None:
        if not (self.session.time_trial and self.run.game.goal):
            return None
        fits = self._rival and self._rival.course.plan == self.run.game.course.plan
        return Trial(self._rival if fits else self._best.replay)

    def _reload(self, game: Game) -> None:
        old = self.view
        self.run.move_to(game)
        self._load(game)
        self._trial, self._guide = self._trial and Trial(None), None
        self._on_title &= game.mode.has_title
        self.view = RunView(self._view, self.session.character(game.course.plan), self.run.state)
        self.view.actor.face(old.actor.pose.yaw)
        if game.course.plan.camera == old.course.plan.camera:
            self.view.rig = old.rig
        else:  # the maker wants to see the new distance and pitch
            self.view.rig.yaw = old.rig.yaw
        self.session.say("Course reloaded.")

    def _command(self) -> Command:
        right, forward, jump = self.session.controls.take()
        respawn, self._respawning = self._respawning, False
        if right or forward or jump or respawn:
            self._spectating = False
            self.view.watch_ghost(False)
        if self.pilot:
            return self.pilot(self.run.state)
        return steer(*self.view.rig.to_world(right, forward), jump, respawn)

    def _advance(self, command: Command) -> None:
        events = self.run.advance(command)
        self.view.follow(self.run.state, events)
        self._reporter.follow(command, self.run.state, events)
        if self._trial:
            self._trial.follow(self.run.state, events)
        for sound, volume in sounds_of(self.view, events):
            self.session.audio.play(sound, volume)

    def _move_ghost(self) -> None:
        """There is one ghost on the view. While "Show me" runs, it is the guide and not the rival."""
        character, ghost = self.view.actor.character, None
        if self._guide:
            try:
                ghost = next(self._guide)
            except StopIteration:
                self._guide = None
        elif self._trial and self._trial.rival:
            character, ghost = self._trial.rival.avatar, self._trial.ghost(self.run.state)
        self.view.follow_ghost(character, ghost, watched=self._spectating and self._guide is not None)
