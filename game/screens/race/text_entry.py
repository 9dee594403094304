"""The masked field for a race's join code."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.ui.widgets import Button
from game.i18n import N_, tr
from game.names import clean_text
from game.race.names import MOST_PASSWORD_LETTERS
from game.screens.fields import SWITCH_WIDTH, field, mask_switch

PASSWORD_ID = "Password"
ADDRESS_ID = N_("Address")
NAME_ID = N_("Your name")
GAP = 6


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
            switch.append(mask_switch(self._is_masked, self._toggle_mask))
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
            title=tr("Join code"),
            takes="code",
        )
        return [box, *switch]

    def _submit(self, text: str) -> None:
        self.text = clean_text(text, MOST_PASSWORD_LETTERS)
        if self.on_change:
            self.on_change(self.text)

    def _toggle_mask(self) -> None:
        self._is_masked = not self._is_masked
