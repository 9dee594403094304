"""Playing a game: controls to commands, commands through the run, and the run to the stage and HUD."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from engine.ui.widgets import Pin
from game.app.guide import guide
from game.app.library import stamp
from game.app.run import Run, ghost_path
from game.app.screens.pause import Pause
from game.app.screens.screen import Screen
from game.app.session import Session
from game.app.trial import Trial
from game.errors import InputError
from game.modes.games import Game, course_file
from game.modes.mode import News, Readout
from game.replay.file import read_replay
from game.replay.replay import Replay
from game.sim.command import IDLE, Command, steer
from game.sim.state import Event, Happened, State
from game.view.course_view import CourseView
from game.view.soundtrack import sounds_of
from game.view.stage import Stage
from game.view.theme import PILL, button

NEWS_TICKS = 150  # how long word of a fall or a new avatar outranks word of moving
SETTLE_TICKS = 40
MOST_HEAD_START_TICKS = 36_000  # a ghost that idled for longer is not worth the wait to keep in step with


class Play(Screen):
    free_camera = True
    notes_y = 0.85

    def __init__(self, session: Session, game: Game, rival: Replay | None = None) -> None:
        super().__init__(session)
        self.pilot: Callable[[State], Command] | None = None  # plays instead of the controls
        self._best: Replay | None
        self._guide: Iterator[State | None] | None
        self._stamp = stamp(game.path) if game.path else None
        self._adopt(game, rival or session.launch.ghost)
        self._start(game)
        self._waiting = game.mode.has_title

    # What the HUD's and the pause menu's buttons do.

    def begin(self) -> None:
        self._waiting, self.ui.focus = False, None
        self.stage.cut(self.run.state)

    def respawn(self) -> None:
        if self._waiting:
            self.begin()
        if self.run.state.finished:
            self.run.reopen()
        self._respawning, self.ui.focus = True, None

    def restart(self) -> None:
        self.run.abandon()
        if self.run.new_best:
            self._best = self.run.replay
        self._start(self.run.game)

    def leave(self) -> None:
        self.session.go_home()

    def choose_avatar(self, name: str) -> None:
        self.session.choose_avatar(name)
        self.stage.player.character = name
        self._announce("avatar")

    def show_me(self) -> None:
        if course := self.run.game.goal:
            self._guide, self._guide_set_off = guide(course, self.run.state), False
            self.session.say("Finding a way to the next checkpoint…")
            if self._waiting:
                self.begin()

    # As a screen.

    @property
    def state(self) -> State:
        return self.run.state

    @property
    def in_play(self) -> bool:
        return not self._waiting and not self.run.state.finished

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
        result = (self._trial.result(run),) if self._trial and run.state.finished else ()
        best_stage = session.saves.best_stage(run.game.key)
        character, keys = self.stage.player.character, session.key_names
        pins = mode.touch(session.controls) if session.touch and self.in_play else []
        pins += mode.hud(
            Readout(
                run.game.course,
                run.state,
                character,
                best_stage,
                keys,
                self._news,
                self._waiting,
                result,
                self,
            )
        )
        if self._trial and self.in_play:
            pins.append(self._trial.pin(run))
        if session.touch:
            pins.append(Pin(button("Menu", self.pause, PILL)._replace(focusable=False), 1, 0))
        return pins

    def tick(self) -> None:
        command = self._command()
        if self._waiting:
            # Behind the title the course moves, but the run has not begun and no flag is raised.
            shown = self.stage.player.state
            self.stage.follow(shown._replace(tick=shown.tick + 1, checkpoint=0), [])
            return
        if command == IDLE and self._holding:
            self.stage.follow(self.run.state, [])
            self._move_ghost()
            return
        events = self.run.advance(command)
        self.stage.follow(self.run.state, events)
        self._move_ghost()
        self._report(command, events)
        for sound, volume in sounds_of(self.stage, events):
            self.session.audio.play(sound, volume)

    def poll(self) -> None:
        """Take up an edit to the course file. After a mistake, the last good course plays on."""
        path = self.run.game.path
        if path is None or (now := stamp(path)) == self._stamp:
            return
        self._stamp, self.mistake = now, ""
        try:
            game = course_file(path)
        except InputError as error:
            self.mistake = str(error)
            return
        if game.course.plan != self.run.game.course.plan:
            self._reload(game)

    # The rest.

    def _adopt(self, game: Game, rival: Replay | None) -> None:
        self._view, self.first_focus = CourseView(game.course), game.mode.again
        self._rival = rival if rival and rival.course.plan == game.course.plan else None
        self._best = None
        _ = game.key  # worked out now, so that reaching a checkpoint causes no hitch

    def _start(self, game: Game) -> None:
        self.run, self.ui.focus = Run(self.session, game), None
        self._trial = (
            Trial(self._rival or self._own_best()) if self.session.time_trial and game.goal else None
        )
        # A ghost meets the same moving pieces as the player only if both set off at the same tick.
        self._in_step = bool(self._trial and self._trial.rival and game.goal and game.goal.keeps_time)
        while (
            self._in_step
            and self._trial
            and self.run.state.tick < min(self._trial.rival_start, MOST_HEAD_START_TICKS)
        ):
            self.run.advance(IDLE)
        self.stage = Stage(self._view, self.session.character(game.course.plan), self.run.state)
        self._waiting = self._respawning = self._guide_set_off = False
        self._guide = None
        self._news: News = "ready"
        self._news_until = 0

    def _own_best(self) -> Replay | None:
        if self._best is None:
            with suppress(InputError):
                best = read_replay(ghost_path(self.session, self.run.game))
                self._best = best if best.course.plan == self.run.game.course.plan else None
        return self._best

    def _reload(self, game: Game) -> None:
        rig, pose = self.stage.rig, self.stage.player.pose
        self.run.abandon()
        self.run.move_to(game)
        self._adopt(game, None)
        self._trial, self._guide, self._in_step = self._trial and Trial(None), None, False
        self.stage = Stage(self._view, self.session.character(game.course.plan), self.run.state)
        self.stage.rig.yaw, self.stage.rig.pitch = rig.yaw, rig.pitch
        self.stage.player.face(pose.yaw)
        self.session.say("Course reloaded.")

    @property
    def _holding(self) -> bool:
        return self._in_step and self.run.state.start_tick is None and self._guide is None

    def _command(self) -> Command:
        right, forward, jump = self.session.controls.take()
        respawn, self._respawning = self._respawning, False
        if self.pilot:
            return self.pilot(self.run.state)
        return steer(*self.stage.rig.to_world(right, forward), jump, respawn)

    def _move_ghost(self) -> None:
        ghost = self._trial.ghost(self.run.state) if self._trial else None
        character = (
            self._trial.rival.avatar if self._trial and self._trial.rival else self.stage.player.character
        )
        if self._guide:
            try:
                ghost = next(self._guide)
                self._guide_set_off |= ghost is not None
            except StopIteration:
                self._guide = None
                if not self._guide_set_off:
                    self.session.say("No route was found from this checkpoint.")
        self.stage.haunt(character, ghost)

    def _report(self, command: Command, events: list[Event]) -> None:
        state = self.run.state
        for event in events:
            if event.what is Happened.FALL:
                self._announce("fell")
            elif event.what is Happened.CHECKPOINT and self._trial:
                self._trial.reached_checkpoint(state)
            elif event.what is Happened.OUT_OF_ORDER:
                self.session.say(
                    f"You missed the stage {state.checkpoint + 1} checkpoint. Go back for it first."
                )
        if (command.x or command.z) and state.tick > self._news_until:
            self._news = "moving"

    def _announce(self, news: News) -> None:
        self._news, self._news_until = news, self.run.state.tick + NEWS_TICKS
