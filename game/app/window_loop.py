"""Running the app in a real window."""

import gc
import os
import time
from datetime import datetime
from functools import cache, partial

from engine.events import InputEvent
from engine.gfx.driver import driver_name, is_software
from engine.gfx.raw_gl import RawGl
from engine.gfx.renderer import Renderer
from engine.host.images import png_bytes
from engine.host.input import key_label
from engine.host.pacing import DEFAULT_HZ
from engine.host.sdl import gl_function
from engine.host.signals import on_stop_request
from engine.host.window import Window
from engine.quality import QUALITIES, REDUCED_RESOLUTIONS, AutoQuality, Quality
from game.app import crash
from game.app.app import App
from game.app.icon import icon
from game.audio.music import music_for
from game.i18n import tr
from game.screens.screen import Activity
from game.storage.files import write_file

REDRAW_SECONDS = 0.25  # a still picture is drawn for this long, since drivers resize a frame or two late


class Display:
    """The window and its renderer, kept in line with the app's settings."""

    def __init__(self, app: App, vsync: bool = True) -> None:
        self.app = app
        session = app.session
        self._fullscreen = session.settings.values.fullscreen
        self.window = Window(
            "Blockbound", session.launch.size, icon=icon(), fullscreen=self._fullscreen, vsync=vsync
        )
        self.driver = crash.driver = driver_name(self.window.ctx)
        software = is_software(self.window.ctx)
        self.auto_quality = AutoQuality(software, os.cpu_count() or 1)
        self.renderer = Renderer(self.window.ctx, self.quality, RawGl(gl_function) if software else None)
        self._frame_began = time.perf_counter()
        self._busy_seconds = 0.0
        session.devices.layout = key_label
        self._lock_explained = False

    @property
    def quality(self) -> Quality:
        """Under "auto", only a run's scene is shrunk. Menus and the editor stay sharp."""
        quality = QUALITIES.get(self.app.session.settings.values.quality, self.auto_quality.quality)
        return quality if self.app.viewport else QUALITIES[quality.name]

    def take_input(self) -> list[InputEvent]:
        """Pass the window's events to the app, poll it, and return the events."""
        self._frame_began = time.perf_counter()
        events = self.window.poll()
        self.app.size = self.window.size
        for event in events:
            self.app.handle(event)
        self.app.poll()
        return events

    def apply_settings(self) -> None:
        """Bring the window, the renderer and the volumes into line with the app."""
        session = self.app.session
        values = session.settings.values
        if values.fullscreen != self._fullscreen:
            self._fullscreen = values.fullscreen
            self.window.set_fullscreen(values.fullscreen)
        locked = session.devices.mouse_locked
        self.window.lock_mouse(locked and self.app.screen.activity is Activity.PLAYING)
        ui = self.app.screen.ui
        field = ui.find(ui.typing.key) if ui.typing else None
        self.window.set_text_field(field and field.rect)
        if locked and not self._lock_explained:  # Shift is easily pressed in the hope of a sprint
            self._lock_explained = True
            key = next(iter(session.devices.labels("mouse_lock")), "")
            session.toasts.say(tr("Mouse locked. {key} frees it.", key=key))
        self.renderer.set_quality(self.quality)
        session.audio.set_volumes(
            0.0 if self.window.minimized else values.music_volume, values.effects_volume
        )

    def record_frame_time(self, frame_seconds: float) -> None:
        """Let "auto" quality see a frame of play. A 30 Hz display's long frames are not slow ones."""
        if self.app.session.settings.values.quality == "auto" and self.app.viewport:
            share = min(1.0, (self.window.refresh_hz or DEFAULT_HZ) / DEFAULT_HZ)
            self.auto_quality.record_frame(frame_seconds * share, self._busy_seconds * share)

    def draw(self, blend: float) -> None:
        self.renderer.show(*self.app.frame(blend), self.app.size)
        if self.quality in REDUCED_RESOLUTIONS:  # timed before the flip, which may wait for the display
            self.renderer.finish()
            self._busy_seconds = time.perf_counter() - self._frame_began
        self.window.flip()

    def screenshot(self, blend: float) -> None:
        """Capture this frame, and save it in the background."""
        folder = self.app.session.folder
        self.renderer.set_quality(QUALITIES[self.quality.name])  # not as "auto" has shrunk it
        png = cache(partial(png_bytes, self.renderer.capture(*self.app.frame(blend), self.app.size)))
        self.renderer.set_quality(self.quality)
        path = folder.screenshots / f"blockbound-{f'{datetime.now():%Y-%m-%d-%H%M%S-%f}'[:-3]}.png"

        def write() -> None:
            write_file(path, png())
            folder.tell(tr("Screenshot saved to {path}", path=path))

        folder.later(write)


def run_in_window(app: App) -> None:
    """Open a window, and run the app until it quits or the process is asked to stop."""
    stop: list[bool] = []
    on_stop_request(lambda: stop.append(True))
    display = Display(app)
    try:
        display.take_input()
        if app.running:
            display.apply_settings()
            display.draw(1.0)
            gc.freeze()  # full passes over everything loaded so far would be hitches
            _loop(app, display, stop)
    finally:
        display.window.close()


def _loop(app: App, display: Display, stop: list[bool]) -> None:
    """Take input, tick and draw, frame after frame. While nothing moves, it draws only what has changed."""
    window = display.window
    last = time.perf_counter()
    draw_until = 0.0
    last_mode: object = None  # the top screen, and whether it was idle
    shown: object = None  # all that the last idle picture depended on
    music = None
    while not stop:
        events = display.take_input()
        now = time.perf_counter()
        if not app.running:
            return
        idle = app.still or window.minimized
        # Time spent waiting in a menu, or loading a course, is not owed to the game that follows.
        seconds = now - last if last_mode == (app.screen, idle) else 0.0
        last_mode = (app.screen, idle)
        last = now
        app.advance(seconds)
        display.apply_settings()
        if music is None or app.screen.chooses_music:
            music = music_for(app.screen.report().course.plan)
        app.session.audio.play_music(music)
        if app.router.wants_screenshot:
            app.router.wants_screenshot = False
            display.screenshot(app.clock.blend)

        if idle:
            app.arrange()
            picture = [screen.revision for screen in app.session.screens], app.screen.ui.overlay(), app.size
            if window.needs_redraw() or events or picture != shown or display.renderer.unfinished:
                shown = picture
                draw_until = now + REDRAW_SECONDS
        else:
            display.record_frame_time(seconds)
        if not window.minimized and (not idle or now < draw_until):
            display.draw(app.clock.blend)
        window.pace(idle=idle)
