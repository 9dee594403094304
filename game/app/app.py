"""The game as the window and headless play both drive it: events in, ticks, frames out."""

from engine.color import rgba
from engine.events import InputEvent
from engine.host.window import DEFAULT_SIZE
from engine.loop import LONGEST_FRAME_SECONDS, FixedStep
from engine.scene import Scene
from engine.ui.page import usual_scale
from engine.ui.sprites import Quads
from engine.ui.widgets import Pin, Skin, Text
from game.app.controls import REST
from game.app.router import Router
from game.app.screens.picker import Picker
from game.app.screens.play import Play
from game.app.screens.screen import Screen
from game.app.screens.watch import Watch
from game.app.session import Launch, Session
from game.modes.games import Game
from game.replay.replay import Replay
from game.sim.physics import TICKS_PER_SECOND
from game.view.theme import NARROW_ASPECT, NAVY, RIM, column

NOTE_WIDTH, SHORT_NOTE_LETTERS = 460, 48  # a short note is only as wide as its words
MISTAKE = Skin(rgba("#8f1426", 0.92), 14, RIM, 1, 10)


class App:
    def __init__(self, launch: Launch, first: Game | Replay | None = None) -> None:
        self.session = session = Session(launch)
        self.size = launch.size or DEFAULT_SIZE
        self.router = Router(session, self.arrange)
        self.clock = FixedStep(TICKS_PER_SECOND)
        session.open(Picker(session, first.seed if isinstance(first, Game) else None))
        if first is not None:
            session.open(Play(session, first) if isinstance(first, Game) else Watch(session, first))
        self.poll()

    @property
    def running(self) -> bool:
        return bool(self.session.screens)

    @property
    def screen(self) -> Screen:
        return self.session.screens[-1]

    @property
    def still(self) -> bool:
        """Whether nothing moves, so that frames need only follow input."""
        return self.screen.still and not (
            self.screen.free_camera and self.session.controls.look_stick != REST
        )

    def handle(self, event: InputEvent) -> None:
        if self.running:
            self.router.handle(event)

    def poll(self) -> None:
        """Notice what has changed outside the game: edited files, and news from storage."""
        for screen in self.session.screens[1:] or self.session.screens:
            screen.poll()
        for notice in self.session.folder.notices():
            self.session.say(notice)

    def advance(self, seconds: float) -> None:
        """Move on by one frame's worth of real time."""
        self.router.turn_camera(min(seconds, LONGEST_FRAME_SECONDS))
        for _ in range(self.clock.ticks_due(seconds)):
            self.tick()

    def tick(self) -> None:
        session = self.session
        if not self.running:
            return
        if session.toasts:
            session.toasts = {text: ticks - 1 for text, ticks in session.toasts.items() if ticks > 1}
        self.router.tick()
        self.screen.tick()
        session.controls.forget_taps()

    def arrange(self) -> None:
        """Bring the top screen's layout up to date."""
        screen, scale = self.screen, usual_scale(self.size) * self.session.settings.values.hud_scale
        pins = screen.pins(narrow=self.size[0] < self.size[1] * NARROW_ASPECT)
        notes = [(each.mistake, MISTAKE) for each in self.session.screens if each.mistake]
        for text, skin in (*notes, *((text, NAVY) for text in self.session.toasts)):
            width = NOTE_WIDTH if len(text) > SHORT_NOTE_LETTERS else 0
            note = column(Text(text, 16, centred=True), pad=(16, 10), skin=skin, width=width, align="centre")
            pins.append(Pin(note, 0.5, 0))
        ui = screen.ui
        ui.page.arrange(pins, self.size, scale)
        if not screen.in_play and not ui.find(ui.focus):
            ui.focus = screen.first_focus

    def frame(self, blend: float = 1.0) -> tuple[Scene, list[Quads]]:
        """What to draw, `blend` of the way from the last tick to this one."""
        self.arrange()
        values = self.session.settings.values
        scene = self.screen.scene(blend, self.size[0] / self.size[1], values.fov, values.reduced_motion)
        return scene, self.screen.ui.overlay()

    def close(self) -> list[str]:
        """Save everything. Returns the messages that the player has not seen."""
        self.session.quit()
        self.session.folder.flush()
        self.session.audio.close()
        return self.session.folder.notices()
