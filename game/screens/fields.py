"""Fields to type in, and the keys that work them."""

from collections.abc import Callable
from typing import Any

from engine.color import rgba
from engine.events import MOUSE_KEYS, InputEvent, Key, TextTyped
from engine.host import sdl
from engine.ui.interface import Interface
from engine.ui.text_edit import TextEdit
from engine.ui.widgets import Action, Button, Skin, TextInput
from game.hud.theme import PLAIN, WHITE, caption, column, one_line, tile
from game.i18n import tr, tr_in
from game.input.devices import Devices

WELL = Skin(rgba("#060b1e"), 6, rgba("#ffffff", 0.3), 1)
FAINT = rgba("#8d9bc4")
SWITCH_WIDTH = 84
ENTER_KEYS = {"enter", "keypad enter"}
LEAVING = ("ctrl+s", "ctrl+w", "f1", "f5")  # these finish the typing, and then do what they always do


def field(
    id_: str,
    text: str,
    use: Callable[[str], object],
    width: float,
    size: float = 14,
    empty: str = "",
    skin: Skin = WELL,
    brief: str = "",
    focusable: bool = False,
    **options: Any,
) -> Button:
    """A text field. `empty` is shown faintly in place of no text, and `brief` until it is typed in.

    `options` are those of `TextInput`. Its `title` is by default the id, in the player's language.
    """
    options["title"] = options.get("title") or tr(id_)
    entry = TextInput(text, use, size, **options)
    words = one_line(brief or entry.shown(text[:120]) or empty or " ", size, WHITE if text else FAINT)
    box = column(words, pad=(5, 0), skin=skin, width=width, height=round(size * 1.9))
    return Button(id_, box, entry=entry, focusable=focusable)


def mask_switch(is_masked: bool, switch: Action) -> Button:
    """The button that shows or hides a password."""
    text = tr_in("password", "Show") if is_masked else tr_in("password", "Hide")
    return Button(
        "Show password", tile(caption(text, 14), PLAIN._replace(radius=9), SWITCH_WIDTH, 32), switch
    )


def type_in(ui: Interface, event: InputEvent, devices: Devices) -> bool:
    """Give an event to the field that is being typed in, if any. Returns whether that used it up."""
    typing = ui.typing
    if not typing:
        return False
    before = typing.text
    match event:
        case TextTyped(text, True):
            typing.insert(text)
        case TextTyped(text, False):
            typing.composing = text
        case Key(name, True) if devices.shortcut(name) in LEAVING:
            ui.stop_typing()
            return False
        case Key(name, True) if name not in (*MOUSE_KEYS, "f11", "f12"):
            if not typing.composing:  # until then the keys are the input method's
                _press(ui, typing, name, devices)
        case _:
            return False
    if typing.entry.live and typing.text != before:
        typing.entry.use(typing.text)
    return True


def _press(ui: Interface, typing: TextEdit, name: str, devices: Devices) -> None:
    match devices.shortcut(name):
        case "escape":
            typing.text = typing.entry.text
            ui.stop_typing()
        case "ctrl+z":
            typing.text = typing.entry.text
            typing.select_all()
        case "enter" | "keypad enter":
            ui.stop_typing()
        case "tab":
            fields = [button for button, _ in ui.buttons if button.entry]
            here = next((n for n, button in enumerate(fields) if button.key == typing.key), 0)
            ui.stop_typing()
            if len(fields) > 1:
                ui.start_typing(fields[(here + (-1 if devices.holds("shift") else 1)) % len(fields)])
        case "ctrl+a":
            typing.select_all()
        case "ctrl+c" | "ctrl+x" as keys if typing.selected and not typing.entry.masked:
            sdl.copy_text(typing.selected)
            if keys == "ctrl+x":
                typing.insert("")
        case "ctrl+v":
            typing.insert(sdl.clipboard_text())
        case _:
            typing.press(name, devices.holds("shift"), by_word=devices.holds("ctrl"))
