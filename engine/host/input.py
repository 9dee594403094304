"""Turns pygame's keyboard, mouse, touch and window events into the engine's own. Needs no OpenGL."""

import time
from itertools import count

import pygame

from engine.events import (
    KEY_NAMES,
    MOUSE,
    MOUSE_KEYS,
    FileDropped,
    InputEvent,
    Key,
    MouseLook,
    Pointer,
    TextTyped,
    Wheel,
    WindowEvent,
    mouse_button,
)
from engine.host import sdl
from engine.host.gamepad import Gamepads

SCANCODES = {name: scancode for scancode, name in KEY_NAMES.items()}
LATIN_END = 0x250  # the first code point after the accented Latin letters

# The wheel also arrives as buttons 4 and 5.
MOUSE_BUTTONS = dict(zip((1, 2, 3, pygame.BUTTON_X1, pygame.BUTTON_X2), MOUSE_KEYS, strict=True))
NEEDS_REDRAW = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED, pygame.KEYMAPCHANGED)
NAP_SECONDS = 0.008  # pygame's own `event.wait` wakes every millisecond, which costs more


def key_label(name: str) -> str:
    """What is printed on a physical key in the player's layout, or its name where that says it better.

    Digits are on the number row in every layout, and keyboards for other scripts show US letters too.
    """
    if len(name) != 1 or name.isdigit() or name not in SCANCODES:
        return name
    code = sdl.keycode(SCANCODES[name])
    return chr(code) if ord(" ") < code < LATIN_END and chr(code).isprintable() else name


class Input:
    """Reads the event queue of pygame's display, which must be open."""

    def __init__(self) -> None:
        self._gamepads = Gamepads()
        self._ready: list[InputEvent] = []
        self._held_keys: set[str] = set()
        self._fingers: dict[tuple[int, int], int] = {}  # (device, system's id) -> Pointer.id
        self._mouse_locked = False
        self._field: tuple[int, int, int, int] | None = None
        self._outdated = False  # whether the window's picture needs drawing again
        pygame.key.stop_text_input()  # or an input method, as for Japanese, would take W, A, S and D

    def poll(self) -> list[InputEvent]:
        """All input since the last call, oldest first."""
        self._read_queue()
        events = self._ready
        self._ready = []
        return events

    def needs_redraw(self) -> bool:
        """Whether the picture has been uncovered, resized or otherwise outdated since the last call."""
        outdated = self._outdated
        self._outdated = False
        return outdated

    def wait(self, seconds: float) -> None:
        """Sleep until there is something to poll, the window needs drawing, or the time is up."""
        end = time.perf_counter() + seconds
        self._read_queue()
        while not (self._ready or self._outdated) and time.perf_counter() < end:
            time.sleep(NAP_SECONDS)
            self._read_queue()

    def lock_mouse(self, on: bool) -> None:
        """While locked, the pointer is hidden and its movement arrives as `MouseLook` events."""
        if on != self._mouse_locked:
            self._read_queue()  # what has already happened keeps its old meaning
            self._mouse_locked = on
            # Hidden and grabbed together are pygame's relative mode, where movement has no edges.
            pygame.event.set_grab(on)
            pygame.mouse.set_visible(not on)

    def set_text_field(self, field: tuple[int, int, int, int] | None) -> None:
        """Send letters as text events, with any input method beside this rectangle. None stops that."""
        if field != self._field:
            self._field = field
            if field:
                pygame.key.set_text_input_rect(pygame.Rect(*field))
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()

    def close(self) -> None:
        self.lock_mouse(False)
        self._gamepads.close()

    def _read_queue(self) -> None:
        # On Windows the pump does not return while the title bar is dragged. pygame's own call would keep the
        # interpreter locked for all that time, and stop every other thread; one through ctypes does not.
        sdl.library().SDL_PumpEvents()
        for event in pygame.event.get(pump=False):
            self._ready += self._translate(event)
            self._outdated |= event.type in NEEDS_REDRAW

    def _translate(self, event: pygame.event.Event) -> list[InputEvent]:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                return self._key(KEY_NAMES.get(event.scancode), event.type == pygame.KEYDOWN)
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                return [TextTyped(event.text, settled=event.type == pygame.TEXTINPUT)]
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                return [] if event.touch else self._mouse(event)  # SDL echoes a finger as a mouse
            case pygame.MOUSEWHEEL:
                return [Wheel(event.precise_y)] if event.precise_y else []
            case pygame.FINGERDOWN | pygame.FINGERMOTION | pygame.FINGERUP:
                return self._finger(event)
            case pygame.DROPFILE:
                return [FileDropped(event.file)]
            case pygame.QUIT:
                return [WindowEvent("quit")]
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                released = [Key(name, False) for name in sorted(self._held_keys)]
                self._held_keys.clear()
                return [*released, WindowEvent("focus lost")]
        return self._gamepads.translate(event)

    def _key(self, name: str | None, down: bool) -> list[InputEvent]:
        if name is None or down == (name in self._held_keys):  # an unknown key, or a repeat
            return []
        self._held_keys ^= {name}
        return [Key(name, down)]

    def _mouse(self, event: pygame.event.Event) -> list[InputEvent]:
        x, y = event.pos
        if event.type == pygame.MOUSEMOTION:
            return [MouseLook(*event.rel) if self._mouse_locked else Pointer(MOUSE, "move", x, y)]
        if event.button not in MOUSE_BUTTONS:
            return []
        down = event.type == pygame.MOUSEBUTTONDOWN
        events = mouse_button(MOUSE_BUTTONS[event.button], down, x, y)
        # A locked pointer still wanders, unseen, and must not press whatever it happens to be over.
        return events[-1:] if down and self._mouse_locked else events

    def _finger(self, event: pygame.event.Event) -> list[InputEvent]:
        width, height = pygame.display.get_window_size()
        x, y = event.x * width, event.y * height
        finger = (event.touch_id, event.finger_id)
        if event.type == pygame.FINGERDOWN and finger not in self._fingers:
            self._fingers[finger] = next(n for n in count() if n not in self._fingers.values())
            return [Pointer(self._fingers[finger], "down", x, y)]
        if finger not in self._fingers:
            return []
        if event.type == pygame.FINGERUP:
            return [Pointer(self._fingers.pop(finger), "up", x, y)]
        return [Pointer(self._fingers[finger], "move", x, y)]
