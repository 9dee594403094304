"""The field for a join code that someone types. It may be a password of their own, so it is masked."""

from collections.abc import Callable

from engine.ui.widgets import Button, Text
from game.hud.theme import PLAIN, column
from game.race.names import MOST_PASSWORD_LETTERS, clean_text
from game.screens.race.parts import text_field

PASSWORD_ID = "Password"
SWITCH_WIDTH = 58
GAP = 6


class PasswordField:
    """It keeps whether the text is masked. Its owner keeps the text, and is given each new one."""

    def __init__(self, on_change: Callable[[str], object]) -> None:
        self._on_change = on_change
        self._is_masked = True

    def widgets(self, text: str, width: float, empty: str) -> list[Button]:
        """The field, and once it holds something a button that shows it. Together they are `width` wide."""
        if text:
            width -= SWITCH_WIDTH + GAP
        else:
            self._is_masked = True  # or the next one would be shown unasked
        field = text_field(
            PASSWORD_ID, text, self._submit, width, MOST_PASSWORD_LETTERS, empty, self._is_masked
        )
        return [field, mask_switch(self._is_masked, self._toggle_mask)] if text else [field]

    def _submit(self, text: str) -> None:
        self._on_change(clean_text(text, MOST_PASSWORD_LETTERS))

    def _toggle_mask(self) -> None:
        self._is_masked = not self._is_masked


def mask_switch(is_masked: bool, switch: Callable[[], object]) -> Button:
    """The button that shows or hides a password."""
    caption = Text("Show" if is_masked else "Hide", 14, face="heading")
    face = column(caption, skin=PLAIN._replace(radius=9), width=SWITCH_WIDTH, height=32, align="centre")
    return Button("Show password", face, switch)
