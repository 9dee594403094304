"""Input as plain data. The window produces these; headless play and tests make their own."""

from typing import Literal, NamedTuple

MOUSE = -1  # the `Pointer.id` of the mouse; fingers count from 0


class Key(NamedTuple):
    """A key by its physical position, under its US-layout name: "w", "space", "left shift".

    A mouse button is a key too, by one of the names in MOUSE_KEYS.
    """

    name: str
    down: bool


class KeyRepeat(NamedTuple):
    """A key has been held for long enough to act again."""

    name: str


class TextTyped(NamedTuple):
    """Letters, as the keyboard's layout or an input method gives them. They come only while typing is on."""

    text: str
    settled: bool = True  # false while an input method is still composing them


class Pointer(NamedTuple):
    """The mouse or a finger, in pixels from the window's top left."""

    id: int
    phase: Literal["down", "move", "up"]
    x: float
    y: float
    primary: bool = True  # false for the right and middle mouse buttons


class MouseLook(NamedTuple):
    """Mouse movement in pixels while the mouse is locked."""

    dx: float
    dy: float


class Wheel(NamedTuple):
    """A turn of the mouse wheel."""

    notches: float  # positive is away from the player


class PadButton(NamedTuple):
    """A gamepad button, by one of the names in PAD_BUTTONS."""

    name: str
    down: bool
    pad: int = 0  # pads count from 0, and one that is plugged in again has the number that it had


SCRIPT_PAD = -1  # the number on a stick that a script moves, which is on no pad


class PadStick(NamedTuple):
    """A stick's tilt after its dead zone: x to the right and y up, no longer than 1."""

    side: Literal["left", "right"]
    x: float
    y: float
    pad: int = 0


class FileDropped(NamedTuple):
    """A file was dropped on the window."""

    path: str


class WindowEvent(NamedTuple):
    """Something that has happened to the window, or to the set of connected pads."""

    what: Literal["quit", "focus lost", "pad added", "pad removed"]
    pad: int = 0


InputEvent = (
    Key
    | KeyRepeat
    | TextTyped
    | Pointer
    | MouseLook
    | Wheel
    | PadButton
    | PadStick
    | FileDropped
    | WindowEvent
)

PAD_BUTTONS = (
    *("a", "b", "x", "y", "back", "start", "lb", "rb", "lt", "rt", "ls", "rs"),
    *("d-pad up", "d-pad down", "d-pad left", "d-pad right"),
)

MOUSE_KEYS = ("mouse left", "mouse middle", "mouse right", "mouse back", "mouse forward")

# Names by USB scancode, which is what SDL reports whatever the layout.
KEY_NAMES: dict[int, str] = {
    **dict(enumerate("abcdefghijklmnopqrstuvwxyz1234567890", 4)),
    **dict(enumerate(("enter", "escape", "backspace", "tab", "space", *"-=[]\\#;'`,./", "caps lock"), 40)),
    **{57 + number: f"f{number}" for number in range(1, 13)},
    **dict(enumerate(("insert", "home", "page up", "delete", "end", "page down"), 73)),
    **dict(enumerate(("right", "left", "down", "up"), 79)),
    **{84 + i: f"keypad {name}" for i, name in enumerate((*"/*-+", "enter", *"1234567890."))},
    **dict(enumerate(("left ctrl", "left shift", "left alt", "left meta"), 224)),
    **dict(enumerate(("right ctrl", "right shift", "right alt", "right meta"), 228)),
}


def mouse_button(name: str, down: bool, x: float, y: float) -> list[InputEvent]:
    """The events for a press or release of one of MOUSE_KEYS. The two side buttons give no `Pointer`."""
    pointer = Pointer(MOUSE, "down" if down else "up", x, y, primary=name == "mouse left")
    return [pointer, Key(name, down)] if name in MOUSE_KEYS[:3] else [Key(name, down)]
