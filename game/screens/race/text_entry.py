"""A race's text entry: the masked field for a join code, and a keypad on which a pad can type."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import cycle

from engine.events import InputEvent, PadButton
from engine.ui.widgets import Action, Anchor, Button, Call, Widget
from game.hud.theme import PLAIN, PRIMARY, WHITE, button, dialog, heading, in_rows, muted, one_line, row, tile
from game.race.codes import CODE_LETTERS
from game.race.names import MOST_PASSWORD_LETTERS, clean_text
from game.screens.fields import WELL, field
from game.screens.navigation import is_start_button
from game.screens.seeds import OnScreenKeys
from game.screens.session import Session, SessionScreen

PASSWORD_ID = "Password"
SWITCH_WIDTH = 58
WIDTH = 420
GAP = 6
MOST_SHOWN = 24  # letters, from the end
ADDRESS_ID = "Address"
NAME_ID = "Your name"

# A page is its keys, and how many are in a row.
CODE = CODE_LETTERS, 5
NUMBERS = "123456789.0:", 3
SMALL = "abcdefghijklmnopqrstuvwxyz0123456789.-_ ", 10
CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_ ", 10
SIGNS = "!\"#$%&'()*+,/:;<=>?@[\\]^`{|}~", 10
KEYPADS = {  # the title and the pages for each field
    PASSWORD_ID: ("Join code", [CODE, SMALL, CAPITALS, SIGNS]),
    ADDRESS_ID: ("Address", [NUMBERS, SMALL, SIGNS]),
    NAME_ID: ("Your name", [CAPITALS, SMALL, SIGNS]),
}


def offer_keypad(screen: SessionScreen, event: InputEvent) -> bool:
    """Open a keypad if the event is the pad's A on a field. Returns whether it was."""
    focused = screen.ui.focused
    if event != PadButton("a", True) or not focused or not focused.button.entry:
        return False
    screen.ui.stop_typing()
    screen.session.open(Keypad, focused.button)
    return True


class Keypad(OnScreenKeys):
    """An on-screen keyboard for one field, with several pages of keys."""

    def __init__(self, session: Session, target: Button) -> None:
        assert target.entry
        super().__init__(session, target.entry)
        self._is_password = target.id == PASSWORD_ID
        self._title, pages = KEYPADS[target.id]
        self._pages = cycle(pages)
        self._turn_page()
        self.first_focus = self._letters[0]

    def content(self) -> Anchor:
        width = (WIDTH + GAP) / self._across - GAP
        keys = [
            button(
                letter.strip() or "Space", Call(self._add, letter), width=width, text=letter.strip() or "sp"
            )
            for letter in self._letters
        ]
        tool = partial(button, width=(WIDTH + GAP) / 3 - GAP)
        tools = row(
            tool("More keys", self._turn_page),
            tool("Delete", self._delete),
            tool("Done", self._done, PRIMARY),
            gap=GAP,
        )
        hint = muted("X deletes, Y clears, Start is Done, and B cancels.", 14)
        return dialog(
            heading(self._title, 30), self._display(), *in_rows(keys, self._across, GAP), tools, hint, gap=GAP
        )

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

    def _display(self) -> Widget:
        shown = self._entry.shown(self._text[-MOST_SHOWN:])
        words = one_line(shown or " ", 22 if len(shown) <= MOST_SHOWN / 2 else 14, WHITE)
        if not self._is_password:
            return tile(words, WELL, WIDTH)
        switch = _mask_switch(self._entry.masked, self._toggle_mask)
        return row(tile(words, WELL, WIDTH - SWITCH_WIDTH - GAP), switch, gap=GAP)

    def _turn_page(self) -> None:
        self._letters, self._across = next(self._pages)

    def _toggle_mask(self) -> None:
        self._entry = self._entry._replace(masked=not self._entry.masked)


@dataclass
class PasswordField:
    """The field for a join code. That may be a password of the player's own, so it is masked at first."""

    text: str = ""
    on_change: Callable[[str], object] | None = None
    _is_masked = True

    def widgets(self, width: float, empty: str) -> list[Button]:
        """The field, and once it holds something a button that shows it. Together they are `width` wide."""
        switch = []
        if self.text:
            width -= SWITCH_WIDTH + GAP
            switch.append(_mask_switch(self._is_masked, self._toggle_mask))
        else:
            self._is_masked = True  # or the next one would be shown unasked
        box = field(
            PASSWORD_ID,
            self.text,
            self._submit,
            width,
            17,
            empty,
            focusable=True,
            most_letters=MOST_PASSWORD_LETTERS,
            masked=self._is_masked,
        )
        return [box, *switch]

    def _submit(self, text: str) -> None:
        self.text = clean_text(text, MOST_PASSWORD_LETTERS)
        if self.on_change:
            self.on_change(self.text)

    def _toggle_mask(self) -> None:
        self._is_masked = not self._is_masked


def _mask_switch(is_masked: bool, switch: Action) -> Button:
    """The button that shows or hides a password."""
    face = tile(heading("Show" if is_masked else "Hide", 14), PLAIN._replace(radius=9), SWITCH_WIDTH, 32)
    return Button("Show password", face, switch)
