"""Entering a seed, on the keyboard or on a keypad that a mouse, a finger or a pad can work."""

from engine.events import InputEvent, Key
from engine.ui.widgets import Anchor, Call, TextInput
from game.hud.theme import MIST, PRIMARY, WHITE, button, dialog, heading, in_rows, muted
from game.screens.menu import Menu
from game.screens.screen import Frame
from game.screens.session import Session

MOST_DIGITS = 9
KEY_WIDTH = 100


def digit_pressed(event: InputEvent) -> str:
    """The digit that an event presses, or "". It goes by the key, so a French keyboard needs no Shift."""
    name = event.name.removeprefix("keypad ") if isinstance(event, Key) and event.down else ""
    return name if name.isdigit() else ""


class OnScreenKeys(Menu):
    """A menu of keys that edits a text. The entry's `use` is given the text when Done is pressed."""

    def __init__(self, session: Session, entry: TextInput) -> None:
        super().__init__(session)
        self._entry = entry
        self._text = entry.text

    def _add(self, letter: str) -> None:
        self._text = (self._text + letter)[: self._entry.most_letters]

    def _delete(self) -> None:
        self._text = self._text[:-1]

    def _done(self) -> None:
        self.back()
        self._entry.use(self._text)


class SeedEntry(OnScreenKeys):
    """A number pad."""

    first_focus = "Done"

    def anchors(self, frame: Frame) -> list[Anchor]:
        keys = [button(digit, Call(self._add, digit), width=KEY_WIDTH) for digit in "1234567890"]
        keys.insert(9, button("Delete", self._delete, width=KEY_WIDTH))
        keys.append(button("Done", self._done, PRIMARY, KEY_WIDTH))
        panel = dialog(
            heading("Seed", 30),
            muted("The same seed, the same obby."),
            heading(self._text or "Type a number", 28, WHITE if self._text else MIST),
            *in_rows(keys, 3, 8),
            button("Cancel", self.back, width=3 * KEY_WIDTH + 16),
            gap=8,
        )
        return [panel]

    def intercept(self, event: InputEvent) -> bool:
        if digit := digit_pressed(event):
            self._add(digit)
        elif event == Key("backspace", True):
            self._delete()
        else:
            return False
        self.ui.focus = "Done"
        return True
