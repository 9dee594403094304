"""Which devices the player is using, and what their buttons are called."""

from collections.abc import Callable

from engine.events import MOUSE, MOUSE_KEYS, InputEvent, Key, PadButton, PadStick, Pointer, WindowEvent
from game.i18n import tr
from game.input.hold import Hold
from game.input.names import key_name, pad_name
from game.storage.bindings import Device
from game.storage.settings import Settings

DIRECTIONS = ("forward", "left", "back", "right")
REPEAT_AFTER_TICKS = 24
REPEAT_EVERY_TICKS = 3


class Devices:
    """The state of the input devices that outlasts a screen: which is in use, held keys and key repeat."""

    def __init__(self, settings: Settings, touch: bool) -> None:
        self.in_use: Device = "keys"  # the one last used, whose buttons the hints name
        self.touch = touch  # whether the touch controls are wanted
        self.by_finger = touch  # whether they were the last thing used
        self.has_keyboard = False  # known once a key has been pressed
        self.has_pad = False  # without one, a stick is a script's, and no reason to change the hints
        self.mouse_locked = False
        self.held: set[str] = set()  # the keys and mouse buttons that are down
        self._last_key = ""
        self._held_ticks = 0
        self.layout: Callable[[str], str] = str  # what is printed on each physical key
        self._settings = settings

    def notice(self, event: InputEvent) -> None:
        """Update the held keys and the device in use from an event."""
        match event:
            case Key(name, True):
                self.held.add(name)
                self.has_keyboard |= name not in MOUSE_KEYS
                self._last_key = name
                self._held_ticks = 0
            case Key(name, False):
                self.held.discard(name)
            case Pointer(pointer) if pointer != MOUSE:
                self.touch = True
            case WindowEvent("pad added"):
                self.has_pad = True
            case WindowEvent("focus lost" | "pad removed"):
                self.mouse_locked = False
                self.held = set()
        match event:
            case PadButton(_, True):
                self.in_use = "pad"
            case PadStick(_, x, y) if self.has_pad and (x or y):
                self.in_use = "pad"
            case Key(_, True) | Pointer(_, "down") | WindowEvent("pad removed"):
                self.in_use = "keys"
        match event:
            case Pointer(pointer, "down") if pointer != MOUSE:
                self.by_finger = True
            case Key(name, True) if name not in MOUSE_KEYS:
                self.by_finger = False
        self.by_finger &= self.in_use == "keys"

    def holds(self, modifier: str) -> bool:
        """Whether either "shift", "alt" or "ctrl" key is down. A Mac's Command counts as Ctrl."""
        names = ("ctrl", "meta") if modifier == "ctrl" else (modifier,)
        return any(f"{side} {name}" in self.held for side in ("left", "right") for name in names)

    def shortcut(self, name: str) -> str:
        """A key as "ctrl+z" if Ctrl is held, by the letter that is printed on it. AltGr is Ctrl with Alt."""
        return f"ctrl+{self.layout(name)}" if self.holds("ctrl") and not self.holds("alt") else name

    def tick(self) -> str | None:
        """Advance the key repeat by a tick. Returns the key that repeats in it, if any."""
        self._held_ticks += 1
        late = self._held_ticks - REPEAT_AFTER_TICKS
        due = self._last_key in self.held and late >= 0 and late % REPEAT_EVERY_TICKS == 0
        return self._last_key if due else None

    def toggle_mouse_lock(self) -> None:
        self.mouse_locked = not self.mouse_locked

    def label(self, device: Device, name: str) -> str:
        """The name of a key or button, as the player is shown it."""
        return key_name(self.layout(name)) if device == "keys" else pad_name(name)

    def labels(self, action: str) -> list[str]:
        """The labels of an action's keys or buttons, on the device in use."""
        return [self.label(self.in_use, name) for name in self._settings.bindings.table(self.in_use)[action]]

    def label_to_hold(self, hold: Hold) -> str:
        """The label of the control to keep down. After a click, that is a key or button for the action."""
        if not hold.control:
            key = self._settings.bindings.keys[hold.action][0]
            return next(iter(self.labels(hold.action)), self.label("keys", key))
        device, name = hold.control
        return tr(name) if device == "screen" else self.label(device, name)

    def move_labels(self) -> tuple[str, ...]:
        """The names of the ways to move on the device in use, such as ("WASD", "arrows")."""
        if self.in_use == "pad":
            # Translators: A gamepad's, as in "Left stick to move".
            return (tr("Left stick"),)
        groups = []
        for keys in zip(*(self._settings.bindings.keys[action] for action in DIRECTIONS), strict=False):
            names = [self.label("keys", key) for key in keys]
            joined = ("" if all(len(name) == 1 for name in names) else ", ").join(names)
            # Translators: The four arrow keys, as in "WASD or arrows to move".
            groups.append(tr("arrows") if keys == ("up", "left", "down", "right") else joined)
        return tuple(groups)
