"""Entering a seed, on the keyboard or on a keypad that a mouse, a finger or a pad can work."""

from collections.abc import Callable

from engine.events import InputEvent, Key
from engine.ui.widgets import Anchor, Call, Text
from game.hud.theme import MIST, PRIMARY, WHITE, button, dialog, heading, in_rows
from game.screens.menu import Menu
from game.screens.screen import Frame, Screen
from game.screens.session import Session

MOST_DIGITS = 9
KEY_WIDTH = 100


def digit_pressed(event: InputEvent) -> str:
    """It goes by the key, not the character, so a French keyboard's number row needs no Shift."""
    name = event.name.removeprefix("keypad ") if isinstance(event, Key) and event.down else ""
    return name if name.isdigit() else ""


class SeedEntry(Menu):
    first_focus = "Done"

    def __init__(self, session: Session, under: Screen, use: Callable[[int], None], digits: str = "") -> None:
        super().__init__(session, under)
        self._use = use
        self._digits = digits

    def anchors(self, frame: Frame) -> list[Anchor]:
        keys = [button(digit, Call(self._add, digit), width=KEY_WIDTH) for digit in "1234567890"]
        keys.insert(9, button("Delete", self._delete, width=KEY_WIDTH))
        keys.append(button("Done", self._done, PRIMARY, KEY_WIDTH))
        panel = dialog(
            heading("Seed", 30),
            Text("The same seed, the same obby.", 15, MIST),
            heading(self._digits or "Type a number", 28, WHITE if self._digits else MIST),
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

    def _add(self, digit: str) -> None:
        self._digits = (self._digits + digit)[:MOST_DIGITS]

    def _delete(self) -> None:
        self._digits = self._digits[:-1]

    def _done(self) -> None:
        self.back()
        if self._digits:
            self._use(int(self._digits))
