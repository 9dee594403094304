"""The game as the window and headless play both drive it: events in, ticks, frames out."""

from math import inf
from pathlib import Path

from engine.events import InputEvent, Pointer
from engine.host.window import DEFAULT_SIZE
from engine.loop import LONGEST_FRAME_SECONDS, FixedStep
from engine.scene import Scene, SplitScreen
from engine.ui.page import usual_scale
from engine.ui.sprites import Quads
from engine.ui.widgets import Call
from game.app.router import Router
from game.hud.toasts import MISTAKE, note
from game.i18n import N_, tr
from game.input.controls import REST
from game.play.campaign import Level
from game.play.games import Game
from game.play.trophies import Trophies
from game.replay.replay import Replay
from game.screens.ending import Ending
from game.screens.picker import Picker
from game.screens.play import Play, watch
from game.screens.question import Question
from game.screens.screen import Activity, Frame, Screen
from game.screens.session import Launch, Session, Subject
from game.screens.viewport import RunScreen, Viewport
from game.screens.world_map import WorldMap
from game.sim.physics import TICK_SECONDS, TICKS_PER_SECOND

WORK_SECONDS = 0.02  # a frame, for a job that the player is waiting for


class App:
    """The stack of screens, with the clock that ticks it and the router that feeds it events."""

    def __init__(self, launch: Launch, first: Game | Replay | Path | None = None) -> None:
        """Open the picker, and over it whatever the command line asked for."""
        session = Session(launch, self._offer_editor, self._open_map, self._open_sheet)
        self.session = session
        self.size = launch.size or DEFAULT_SIZE
        session.folder.clean_up()
        session.profiles.clean_up()
        self.router = Router(session)
        self.scripted = False  # whether a script is driving it, in place of a person
        self.clock = FixedStep(TICKS_PER_SECOND)
        self._picker = session.open(Picker, first.seed if isinstance(first, Game) else None)
        if isinstance(first, Replay):
            session.open(watch, first)
        elif launch.edit or isinstance(first, Path):
            self._open_editor(first)
        elif launch.players or launch.host or launch.join:
            from game.screens.race.race_menu import open_race  # late, so that playing does not wait for it

            open_race(session, first)
        elif first:
            session.open(Play, first)
        self.poll()

    @property
    def running(self) -> bool:
        return bool(self.session.screens)

    @property
    def screen(self) -> Screen:
        """The top screen."""
        return self.session.screens[-1]

    @property
    def viewport(self) -> Viewport | None:
        """The top screen's viewport, if it shows a run."""
        return self.screen.viewport if self.running and isinstance(self.screen, RunScreen) else None

    @property
    def still(self) -> bool:
        """Whether nothing moves, so that frames need only follow input."""
        repeating = self.screen.ui.typing and self.session.devices.held
        return self.screen.activity is Activity.STILL and not (
            repeating or (self.viewport and self._is_looking)
        )

    def handle(self, event: InputEvent) -> None:
        """Take one input event."""
        if not self.running:
            return
        screen = self.screen
        devices = self.session.devices
        had_touch = devices.touch
        if self.router.navigation.needs_layout(event, screen):
            self.arrange()
        devices.notice(event)
        if race := self.session.screens.race:
            race.notice(event)
        # The very first finger may land on a control that it has just called up.
        first_finger = devices.touch and not had_touch
        if first_finger and isinstance(event, Pointer) and not screen.ui.button_at(event.x, event.y):
            self.arrange()
        self.router.handle(event, screen)
        if self.scripted:  # what a script sees must not depend on how long a save or a search takes
            self.session.folder.tasks.finish()
            if self.running:
                self.screen.work(inf)

    def poll(self) -> None:
        """Notice what has changed outside the game: edited files, and news from storage."""
        session = self.session
        for screen in session.screens[1:] or session.screens:
            screen.poll()
        if self.scripted:  # a script may end the process as soon as it hears of a finish
            session.folder.tasks.finish()
            for saves in session.profiles.open_saves:
                saves.wait_until_written()
        session.folder.poll()
        for notice in session.folder.notices():
            session.toasts.say(notice)

    def advance(self, seconds: float) -> None:
        """Move on by one frame's worth of real time."""
        if not self.running:
            return
        self.screen.work(WORK_SECONDS)
        if self.viewport and self.screen.activity is not Activity.STILL and self.viewport.wait(seconds):
            self.session.controls.clear_taps()
            return
        self._look(min(seconds, LONGEST_FRAME_SECONDS))
        race = self.session.screens.race
        speed = self.screen.speed if isinstance(self.screen, RunScreen) else 1.0
        for _ in range(max(self.clock.ticks_due(seconds * speed), race.ticks_behind() if race else 0)):
            self._tick()
            if not self.running or (self.viewport and self.viewport.is_paused):
                break

    def tick(self) -> None:
        """Move on by one tick, with no regard for real time."""
        if self.running:
            self._look(TICK_SECONDS)
            self._tick()

    def arrange(self) -> None:
        """Bring the top screen's layout up to date."""
        self._arrange(1.0, self.scripted)

    def frame(self, blend: float = 1.0) -> tuple[Scene | SplitScreen, list[Quads]]:
        """What to draw, `blend` of the way from the last tick to this one."""
        frame = self._arrange(blend, for_script=False)
        return self.screen.scene(frame), self.screen.overlay()

    def close(self) -> list[str]:
        """Save everything. Returns the messages that the player has not seen, and why anything is lost."""
        session = self.session
        session.screens.quit()
        session.folder.tasks.finish()
        for saves in session.profiles.open_saves:
            Trophies(saves).record_medals()
        session.folder.flush()
        session.audio.close()
        return list(dict.fromkeys(session.folder.notices() + session.folder.failures()))

    def _offer_editor(self, subject: Subject) -> None:
        """Open the editor. Someone with a pad is asked first, since that would end their run for nothing."""
        session = self.session
        if session.devices.in_use != "pad":
            self._open_editor(subject)
            return
        answers = {
            N_("Back"): None,
            N_("Open the editor"): Call(session.attempt, Call(self._open_editor, subject)),
        }
        text = tr("Courses are made with a mouse and a keyboard. Everything else works with a pad.")
        session.open(Question, tr("The editor needs a mouse"), text, answers)

    def _open_editor(self, subject: Subject) -> None:
        from game.screens.editor.screen import Editor  # only now, so that playing does not wait for it

        editor = Editor(self.session, subject)
        screens = self.session.screens
        runs = (number for number, screen in enumerate(screens) if isinstance(screen, RunScreen))
        screens.close_down_to(next(runs, len(screens)))
        screens.append(editor)
        editor.file_commands.offer_unsaved()

    def _open_map(self, level: Level | None, ending: bool = False) -> None:
        self.session.screens.go_home()
        self.session.open(WorldMap, level)
        if ending:
            self.session.open(Ending)

    def _open_sheet(self, name: str) -> None:
        self._picker.open_sheet(name)

    @property
    def _is_looking(self) -> bool:
        return self.router.look.stick != REST or self.session.controls.looking != REST

    def _look(self, seconds: float) -> None:
        """Turn the camera by whatever stick or keys are held."""
        if self._is_looking:
            move = self.router.look.advance(seconds, self.session.controls.looking)
            if isinstance(self.screen, RunScreen):
                self.screen.look(move)

    def _tick(self) -> None:
        session = self.session
        session.toasts.tick()
        self.router.navigation.tick(self.screen, self.arrange)
        if key := session.devices.tick():
            self.router.repeat(key, self.screen)
        if self.viewport:
            self.viewport.view.rig.auto_turn = session.settings.values.auto_turn
        top = self.screen
        race = session.screens.race
        top.tick()
        if race:
            race.after_tick(top)
        session.controls.end_tick()

    def _arrange(self, blend: float, for_script: bool) -> Frame:
        screen = self.screen
        values = self.session.settings.values
        frame = Frame(self.size, blend, values.fov, values.reduced_motion, for_script)
        anchors = screen.anchors(frame)
        anchors += [note(each.mistake, MISTAKE) for each in self.session.screens if each.mistake]
        anchors += [note(text, room=screen.toast_width) for text in self.session.toasts.showing]
        ui = screen.ui
        ui.page.arrange(anchors, self.size, usual_scale(self.size) * values.hud_scale)
        if screen.activity is not Activity.PLAYING and not ui.focused:
            ui.focus = screen.first_focus
        return frame
