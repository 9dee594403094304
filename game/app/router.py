"""Sends each input event to what it is meant for: the window, a button, the camera or the player."""

from collections.abc import Callable
from math import dist, log
from pathlib import Path

from engine.events import MOUSE, Dropped, InputEvent, Key, Look, Notice, PadButton, PadStick, Pointer, Wheel
from engine.geometry import Vec2
from engine.ui.page import usual_scale
from engine.ui.widgets import Button
from game.app.screens.screen import Screen
from game.app.session import Session
from game.view.sounds import CLICK

DEGREES_A_PIXEL = 0.22
STICK_DEGREES_A_SECOND = 160.0
NOTCHES_A_DOUBLING = 5.4  # of the distance between two pinching fingers
ALT = {"left alt", "right alt"}
STICK_PUSHED, STICK_RELEASED = 0.6, 0.35  # in a menu
REPEAT_AFTER_TICKS, REPEAT_EVERY_TICKS = 24, 6
ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
MENU_MOVES = {**ARROWS, **{f"d-pad {name}": move for name, move in ARROWS.items()}}


class Router:
    def __init__(self, session: Session, arrange: Callable[[], None]) -> None:
        self._session, self._arrange = session, arrange
        self.wants_screenshot = False
        self._keys: set[str] = set()
        self._has_pad = False  # without one, a stick is a script's, and no reason to change the hints
        self._drags: dict[int, Vec2] = {}  # where each pointer that works the camera was
        self._repeating: tuple[object, tuple[int, int]] | None = None  # a held menu move, and what holds it
        self._repeat_ticks = 0
        self._steering = False  # the stick was tilted in play, and must come back before it works a menu

    @property
    def _screen(self) -> Screen:
        return self._session.screens[-1]

    def handle(self, event: InputEvent) -> None:
        session, screen = self._session, self._screen
        if isinstance(event, Key):
            (self._keys.add if event.down else self._keys.discard)(event.name)
        self._note_device(event)
        if not screen.intercept(event):
            self._route(event)
        if screen not in session.screens[-1:]:
            screen.ui.let_go()
            self._drags, self._repeating = {}, None

    def tick(self) -> None:
        self._repeat_ticks -= 1
        if self._repeating and self._repeat_ticks <= 0 and not self._screen.in_play:
            self._move_focus(*self._repeating)
            self._repeat_ticks = REPEAT_EVERY_TICKS

    def turn_camera(self, seconds: float) -> None:
        """Apply the right stick. This is done each frame, not each tick, to be smooth at any rate."""
        x, y = self._session.controls.look_stick
        if x or y:
            self._look(x * STICK_DEGREES_A_SECOND * seconds, -y * STICK_DEGREES_A_SECOND * seconds * 0.6)

    def _route(self, event: InputEvent) -> None:
        session, screen = self._session, self._screen
        match event:
            case Key(name, False) | PadButton(name, False):
                session.controls.release((type(event), name))
                self._stop_repeating(name)
            case Key(name):
                self._key(name)
            case PadButton(name):
                self._pad_button(name)
            case PadStick("left", x, y):
                self._left_stick(x, y)
            case PadStick("right", x, y):
                session.controls.look_stick = x, y
            case Pointer():
                self._pointer(event)
            case Look(dx, dy):
                self._look(dx * DEGREES_A_PIXEL, dy * DEGREES_A_PIXEL)
            case Wheel(notches) if screen.free_camera:
                screen.view.rig.zoom(notches)
            case Dropped(path):
                entry = session.library.add(Path(path))
                session.say(entry.problem or f"{entry.path.name} is now in the picker.")
            case Notice("quit"):
                session.quit()
            case Notice("focus lost" | "pad removed"):
                self._let_go()
                screen.pause()

    def _note_device(self, event: InputEvent) -> None:
        match event:
            case Notice("pad added"):
                self._has_pad = True
            case PadButton(_, True):
                self._session.device = "pad"
            case PadStick(_, x, y) if self._has_pad and (x or y):
                self._session.device = "pad"
            case Key(_, True) | Pointer(_, "down") | Notice("pad removed"):
                self._session.device = "keys"

    def _key(self, name: str) -> None:
        settings, enter = self._session.settings, name in ("enter", "keypad enter")
        if name == "f11" or (enter and self._keys & ALT):
            settings.set("fullscreen", not settings.values.fullscreen)
        elif name == "f12":
            self.wants_screenshot = True
        elif name == "tab" and self._keys & ALT:
            pass  # meant for the desktop
        elif name == "escape":
            self._screen.back()
        elif not (enter and self._press_focused()):
            self._bound((Key, name), name, settings.bindings.key_action(name))

    def _pad_button(self, name: str) -> None:
        screen = self._screen
        if name == "start":
            self._arrange()
            screen.start_button()
        elif name == "b" and (screen.ui.focus or not screen.in_play):
            screen.back()
        elif not (name == "a" and screen.settled and self._press_focused()):
            self._bound((PadButton, name), name, self._session.settings.bindings.pad_action(name))

    def _bound(self, source: object, name: str, action: str | None) -> None:
        screen = self._screen
        if action:
            self._session.controls.press(source, action)
        if name in MENU_MOVES and not screen.in_play:
            self._move_focus(name, MENU_MOVES[name])
        elif action == "hud":
            self._arrange()
            screen.ui.next_focus(then_none=screen.in_play)
        elif action:
            screen.act(action)

    def _left_stick(self, x: float, y: float) -> None:
        self._session.controls.stick = x, y
        move = (round(x / abs(x)), 0) if abs(x) > abs(y) else (0, -1 if y > 0 else 1)
        tilt = max(abs(x), abs(y))
        self._steering = tilt >= STICK_RELEASED and (self._steering or self._screen.in_play)
        if tilt < STICK_RELEASED:
            self._stop_repeating("stick")
        elif tilt > STICK_PUSHED and self._repeating != ("stick", move) and not self._steering:
            self._move_focus("stick", move)

    def _move_focus(self, source: object, move: tuple[int, int]) -> None:
        self._repeating, self._repeat_ticks = (source, move), REPEAT_AFTER_TICKS
        self._arrange()
        if self._screen.settled:
            self._screen.ui.move_focus(*move)
            self._session.audio.play(CLICK, 0.4)

    def _stop_repeating(self, source: str) -> None:
        if self._repeating and self._repeating[0] == source:
            self._repeating = None

    def _press_focused(self) -> bool:
        self._arrange()
        placed = self._screen.ui.find(self._screen.ui.focus)
        if placed:
            self._press(placed[0])
        return placed is not None

    def _press(self, button: Button) -> None:
        screen = self._screen
        if button.action:
            screen.ui.focus = button.label if button.focusable else screen.ui.focus
            self._session.audio.play(CLICK)
            button.action()
            if screen.in_play:
                screen.ui.focus = None

    def _pointer(self, event: Pointer) -> None:
        if event.phase != "move":
            self._arrange()
        taken, clicked = self._screen.ui.point(event)
        if event.id != MOUSE and not self._session.touch:
            self._session.touch = True
            if not taken:  # the very first finger may have landed on a control that it has just called up
                self._arrange()
                taken, clicked = self._screen.ui.point(event)
        if clicked:
            self._press(clicked)
        if event.phase == "up":
            self._drags.pop(event.id, None)
        elif event.phase == "down" and not taken:
            self._drags[event.id] = event.x, event.y
        elif event.phase == "move" and event.id in self._drags:
            self._drag(event.id, (event.x, event.y))

    def _drag(self, pointer: int, to: Vec2) -> None:
        """One pointer turns the camera, and two pinch to zoom."""
        was, self._drags[pointer] = self._drags[pointer], to
        other = next((at for each, at in self._drags.items() if each != pointer), None)
        if other is None:
            degrees = DEGREES_A_PIXEL / usual_scale(self._screen.ui.page.size)
            self._look((to[0] - was[0]) * degrees, (to[1] - was[1]) * degrees)
        elif self._screen.free_camera:
            spread = (dist(to, other) + 1) / (dist(was, other) + 1)
            self._screen.view.rig.zoom(log(spread, 2) * NOTCHES_A_DOUBLING)

    def _look(self, right: float, down: float) -> None:
        values = self._session.settings.values
        if self._screen.free_camera and (right or down):
            right, down = right * values.sensitivity, down * values.sensitivity
            self._screen.view.rig.look(
                -right if values.invert_x else right, -down if values.invert_y else down
            )

    def _let_go(self) -> None:
        self._screen.ui.let_go()
        self._session.controls.release_all()
        self._session.mouse_lock = False
        self._keys.clear()
        self._drags, self._repeating = {}, None
