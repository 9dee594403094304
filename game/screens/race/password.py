"""The field for a join code that someone types. It may be a password of their own, so it is masked."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.ui.widgets import Action, Button
from game.hud.theme import PLAIN, heading, tile
from game.race.names import MOST_PASSWORD_LETTERS, clean_text
from game.screens.fields import field

PASSWORD_ID = "Password"
SWITCH_WIDTH = 58
GAP = 6


@dataclass
class PasswordField:
    """A field that can show or mask its text. Its owner keeps the text, and is given each new one."""

    on_change: Callable[[str], object]
    _is_masked = True

    def widgets(self, text: str, width: float, empty: str) -> list[Button]:
        """The field, and once it holds something a button that shows it. Together they are `width` wide."""
        if text:
            width -= SWITCH_WIDTH + GAP
        else:
            self._is_masked = True  # or the next one would be shown unasked
        box = field(
            PASSWORD_ID,
            text,
            self._submit,
            width,
            17,
            empty,
            focusable=True,
            most_letters=MOST_PASSWORD_LETTERS,
            masked=self._is_masked,
        )
        return [box, mask_switch(self._is_masked, self._toggle_mask)] if text else [box]

    def _submit(self, text: str) -> None:
        self.on_change(clean_text(text, MOST_PASSWORD_LETTERS))

    def _toggle_mask(self) -> None:
        self._is_masked = not self._is_masked


def mask_switch(is_masked: bool, switch: Action) -> Button:
    """The button that shows or hides a password."""
    face = tile(heading("Show" if is_masked else "Hide", 14), PLAIN._replace(radius=9), SWITCH_WIDTH, 32)
    return Button("Show password", face, switch)
