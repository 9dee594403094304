"""Running the app in a real window."""

import gc
import os
import signal
import time
from datetime import datetime

from engine.events import InputEvent
from engine.gfx.renderer import Renderer, driver_name, is_software
from engine.host.images import save_png
from engine.host.window import Window
from engine.loop import FixedStep
from engine.quality import QUALITIES, Governor, Quality
from game.app import crash
from game.app.app import App
from game.sim.physics import TICKS_PER_SECOND
from game.view.icon import icon
from game.view.music import MUSIC, MUSIC_SECONDS

STILL_REDRAW_SECONDS = 1.0  # a still picture is drawn again this often, in case the window was uncovered


class Display:
    """The window and its renderer, kept in line with the app's settings."""

    def __init__(self, app: App, vsync: bool = True) -> None:
        self.app, session = app, app.session
        self._fullscreen = session.settings.values.fullscreen
        self.window = Window(
            "Blockbound", session.launch.size, icon=icon(), fullscreen=self._fullscreen, vsync=vsync
        )
        self.driver = crash.driver = driver_name(self.window.ctx)
        self.governor = Governor(is_software(self.window.ctx), os.cpu_count() or 1)
        self.renderer = Renderer(self.window.ctx, self.quality)
        session.key_label = self.window.key_label
        session.name_keys()

    @property
    def quality(self) -> Quality:
        return QUALITIES.get(self.app.session.settings.values.quality, self.governor.quality)

    def take_input(self) -> list[InputEvent]:
        events, self.app.size = self.window.poll(), self.window.size
        for event in events:
            self.app.handle(event)
        self.app.poll()
        return events

    def apply_settings(self) -> None:
        session, values = self.app.session, self.app.session.settings.values
        if values.fullscreen != self._fullscreen:
            self._fullscreen = values.fullscreen
            self.window.set_fullscreen(values.fullscreen)
        self.window.lock_mouse(session.mouse_lock and self.app.screen.in_play)
        self.renderer.set_quality(self.quality)
        session.audio.set_volumes(
            0.0 if self.window.minimized else values.music_volume, values.effects_volume
        )

    def draw(self, share: float) -> None:
        self.renderer.show(*self.app.frame(share), self.app.size)
        self.window.flip()

    def screenshot(self, share: float) -> None:
        folder = self.app.session.folder
        pixels = self.renderer.capture(*self.app.frame(share), self.app.size)
        path = folder.screenshots / f"blockbound-{datetime.now():%Y-%m-%d-%H%M%S-%f}"[:-3]

        def write() -> None:
            folder.screenshots.mkdir(parents=True, exist_ok=True)
            save_png(path.with_suffix(".png"), pixels)
            folder.tell(f"Screenshot saved to {path}.png")

        folder.later(write)


def settle() -> None:
    """Excuse everything loaded so far from garbage collection, whose full passes would be hitches."""
    gc.freeze()


def run_in_window(app: App) -> None:
    stop: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: stop.append(number))
    display = Display(app)
    try:
        app.session.audio.play_music(MUSIC, MUSIC_SECONDS)
        _loop(app, display, stop)
    finally:
        display.window.close()


def _loop(app: App, display: Display, stop: list[int]) -> None:
    clock, last, resting = FixedStep(TICKS_PER_SECOND), time.perf_counter(), True
    shown: object = None
    while not stop:
        events, now = display.take_input(), time.perf_counter()
        seconds, last = now - last, now
        if not app.running:
            return
        app.router.turn_camera(min(seconds, 0.1))
        was_resting, resting = resting, app.screen.still or display.window.minimized
        # Time spent waiting in a menu is not owed to the game that it gives way to.
        for _ in range(clock.ticks_due(0.0 if was_resting and not resting else seconds)):
            app.tick()
        display.apply_settings()
        if not was_resting:
            display.governor.watch(seconds)
        if app.router.wants_screenshot:
            app.router.wants_screenshot = False
            display.screenshot(clock.share)

        if resting:
            app.arrange()
            look = app.screen.stage.view, app.screen.ui.overlay(), app.size, now // STILL_REDRAW_SECONDS
            changed, shown = look != shown or bool(events), look
        if not display.window.minimized and (not resting or changed):
            display.draw(clock.share)
        display.window.pace(idle=resting)
