"""Offers each event in turn to a field, the screen, the window, the buttons and the player's controls."""

from pathlib import Path

from engine.events import FileDropped, InputEvent, Key, KeyRepeat, WindowEvent
from engine.ui.page import usual_scale
from game.i18n import tr
from game.input.look import LookControls
from game.screens.fields import type_in
from game.screens.navigation import Navigation
from game.screens.screen import Activity, Screen
from game.screens.session import Session
from game.screens.viewport import RunScreen


class Router:
    """Passes an event along until something uses it."""

    def __init__(self, session: Session) -> None:
        self.navigation = Navigation(session)
        self.look = LookControls(session.settings)
        self.wants_screenshot = False
        self._session = session

    def handle(self, event: InputEvent, screen: Screen) -> None:
        if not (
            type_in(screen.ui, event, self._session.devices)
            or screen.intercept(event)
            or self._window(event, screen)
            or self.navigation.choose(event, screen)
        ):
            self._player(event, screen)
        if screen not in self._session.screens[-1:]:
            self.navigation.release_all(screen)
            self.look.release_all()

    def repeat(self, key: str, screen: Screen) -> None:
        """Pass on a held key's repeat, to a field or else to the screen."""
        if not type_in(screen.ui, Key(key, True), self._session.devices):
            screen.intercept(KeyRepeat(key))

    def _window(self, event: InputEvent, screen: Screen) -> bool:
        """Answer the window's own events and shortcuts. Returns whether the event is used up."""
        session = self._session
        alt = session.devices.holds("alt")
        match event:
            case Key(name, True) if name == "f11" or (alt and name in ("enter", "keypad enter")):
                session.settings.set("fullscreen", not session.settings.values.fullscreen)
            case Key("f12", True):
                self.wants_screenshot = True
            case Key("tab", True) if alt:
                pass  # meant for the desktop
            case Key("mouse left", True) if screen.ui.mouse_is_on_a_button:
                pass  # a click on a button is not a press of whatever else it is bound to
            case FileDropped(path):
                entry = session.library.add(Path(path))
                session.toasts.say(entry.problem or tr("{file} is now in My courses.", file=entry.path.name))
            case WindowEvent("quit"):
                screen.ui.stop_typing()
                session.screens.quit()
            case WindowEvent("focus lost" | "pad removed"):
                self.navigation.release_all(screen)
                screen.pause()
                return False  # the controls must be released too
            case _:
                return False
        return True

    def _player(self, event: InputEvent, screen: Screen) -> None:
        """The controls see what moves a menu's focus too, so that a key held through Resume still steers."""
        move = self.look.handle(event, usual_scale(screen.ui.page.size))
        if isinstance(screen, RunScreen):
            screen.look(move)
        action = self._session.controls.handle(event, self._session.settings.bindings)
        if self.navigation.move(event, screen):
            return
        if action == "hud":
            screen.ui.next_focus(then_none=screen.activity is Activity.PLAYING)
        elif action:
            screen.act(action)
