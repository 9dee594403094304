"""Typing into one of a race's fields with a pad, on keys that are drawn on the screen."""

from itertools import cycle

from engine.events import InputEvent, PadButton
from engine.ui.widgets import Anchor, Button, Call, Text, Widget
from game.hud.theme import MIST, PRIMARY, WHITE, button, column, dialog, heading, in_rows, row
from game.race.codes import CODE_LETTERS
from game.screens.fields import WELL
from game.screens.menu import Menu
from game.screens.navigation import is_start_button
from game.screens.race.password import PASSWORD_ID, SWITCH_WIDTH, mask_switch
from game.screens.screen import Frame, Screen
from game.screens.session import Session

WIDTH = 420
GAP = 6
MOST_SHOWN = 24  # letters, from the end
ADDRESS_ID = "Address"

# A page is its keys, and how many are in a row.
CODE = CODE_LETTERS, 5
NUMBERS = "123456789.0:", 3
SMALL = "abcdefghijklmnopqrstuvwxyz0123456789.-_ ", 10
CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_ ", 10
SIGNS = "!\"#$%&'()*+,/:;<=>?@[\\]^`{|}~", 10
PAGES = {PASSWORD_ID: (CODE, SMALL, CAPITALS, SIGNS), ADDRESS_ID: (NUMBERS, SMALL, SIGNS)}
NAME_PAGES = CAPITALS, SMALL, SIGNS


def offer_keypad(session: Session, screen: Screen, event: InputEvent) -> bool:
    """Open a keypad if the event is the pad's A on a field. Returns whether it was."""
    focused = screen.ui.find(screen.ui.focus)
    if event != PadButton("a", True) or not focused or not focused[0].entry:
        return False
    screen.ui.stop_typing()
    session.screens.append(Keypad(session, screen, focused[0]))
    return True


class Keypad(Menu):
    """An on-screen keyboard for one field. The field gets the text when Done is pressed."""

    def __init__(self, session: Session, under: Screen, field: Button) -> None:
        super().__init__(session, under)
        assert field.entry
        self._is_password = field.id == PASSWORD_ID
        self._title = "Join code" if self._is_password else field.id
        self._entry = field.entry
        self._text = field.entry.text
        self._pages = cycle(PAGES.get(field.id, NAME_PAGES))
        self._turn_page()
        self.first_focus = self._letters[0]

    def anchors(self, frame: Frame) -> list[Anchor]:
        keys = [self._key(letter) for letter in self._letters]
        third = (WIDTH + GAP) / 3 - GAP
        tools = row(
            button("More keys", self._turn_page, width=third),
            button("Delete", self._delete, width=third),
            button("Done", self._done, PRIMARY, third),
            gap=GAP,
        )
        hint = Text("X deletes, Y clears, Start is Done, and B cancels.", 14, MIST)
        return [
            dialog(
                heading(self._title, 30),
                self._display(),
                *in_rows(keys, self._across, GAP),
                tools,
                hint,
                gap=GAP,
            )
        ]

    def intercept(self, event: InputEvent) -> bool:
        if event == PadButton("x", True):
            self._delete()
        elif is_start_button(event):
            self._done()
        elif event == PadButton("y", True):
            self._text = ""
        else:
            return False
        return True

    def _key(self, letter: str) -> Button:
        width = (WIDTH + GAP) / self._across - GAP
        return button(
            letter.strip() or "Space", Call(self._add, letter), width=width, text=letter.strip() or "sp"
        )

    def _display(self) -> Widget:
        shown = self._entry.shown(self._text[-MOST_SHOWN:])
        words = Text(shown or " ", 22 if len(shown) <= MOST_SHOWN / 2 else 14, WHITE, most_lines=1)
        switch = [mask_switch(self._entry.masked, self._toggle_mask)] if self._is_password else []
        width = WIDTH - (SWITCH_WIDTH + GAP) * len(switch)
        return row(column(words, skin=WELL, width=width, height=42, align="centre"), *switch, gap=GAP)

    def _add(self, letter: str) -> None:
        self._text = (self._text + letter)[: self._entry.most_letters]

    def _delete(self) -> None:
        self._text = self._text[:-1]

    def _turn_page(self) -> None:
        self._letters, self._across = next(self._pages)

    def _toggle_mask(self) -> None:
        self._entry = self._entry._replace(masked=not self._entry.masked)

    def _done(self) -> None:
        self.back()
        self._entry.use(self._text)
