"""The on-screen keyboard, on which a pad or a finger types in any field."""

from functools import partial
from math import ceil
from string import ascii_lowercase, punctuation
from typing import NamedTuple

from engine.events import InputEvent, Key, PadButton
from engine.ui.widgets import Anchor, Button, Call, TextInput, Widget
from game.hud.theme import (
    CHOSEN,
    MIST,
    PLAIN,
    PRIMARY,
    WHITE,
    button,
    centred,
    column,
    dialog,
    heading,
    in_rows,
    one_line,
    paragraph,
    row,
    tile,
)
from game.i18n import N_, tr, tr_in
from game.race.codes import CODE_LETTERS
from game.screens.alphabets import letter_pages
from game.screens.fields import SWITCH_WIDTH, WELL, mask_switch
from game.screens.menu import Menu
from game.screens.session import Session

WIDTH = 520
DIGITS_WIDTH = 330
GAP = 6
KEY_HEIGHT = 42
MOST_SHOWN = 36  # letters, from the end
DIGITS = "1234567890"


class Keys(NamedTuple):
    """A page of the keyboard. Each of its groups begins a new row."""

    groups: tuple[str, ...]
    across: int = 10

    @property
    def rows(self) -> int:
        return sum(ceil(len(group) / self.across) for group in self.groups)


def digit_pressed(event: InputEvent) -> str:
    """The digit that an event presses, or "". It goes by the key, so a French keyboard needs no Shift."""
    name = event.name.removeprefix("keypad ") if isinstance(event, Key) and event.down else ""
    return name if name.isdigit() else ""


class Keypad(Menu):
    """Edits an entry's text with the keys that suit what it takes. Done gives the text to its `use`."""

    def __init__(self, session: Session, entry: TextInput, about: str = "") -> None:
        super().__init__(session)
        self._entry = entry
        self._about = about
        self._text = entry.text
        # As in a field, the first letter replaces the old words.
        self._is_selected = entry.takes == "text" and bool(entry.text)
        self._pages = _pages_for(entry)
        self._page = 0
        self._reset_shift()
        self.ui.focus_wraps = entry.takes != "digits"

    def content(self) -> Anchor:
        is_number = self._entry.takes == "digits"
        width = DIGITS_WIDTH if is_number else WIDTH
        return dialog(
            heading(self._entry.title, 30),
            paragraph(self._about, 15, MIST, width) if self._about else None,
            self._display(width),
            *(self._number_pad() if is_number else self._keyboard()),
            self._hint(width) if self.session.devices.in_use == "pad" else None,
            gap=GAP,
        )

    def intercept(self, event: InputEvent) -> bool:
        match event:
            case PadButton("x", True) | Key("backspace", True):
                self._delete()
            case PadButton("y", True):
                self._set_text("")
            case PadButton("lb", True):
                self._toggle_shift()
            case PadButton("rb", True):
                self._turn_page()
            case PadButton("start", True):
                self._done()
            case _ if digit := digit_pressed(event):
                self._add(digit)
            case _:
                return False
        if isinstance(event, Key):
            self.ui.focus = "Done"
        return True

    def _display(self, width: float) -> Widget:
        entry = self._entry
        shown = entry.shown(self._text[-MOST_SHOWN:])
        words = one_line(shown or " ", 24 if len(shown) <= MOST_SHOWN / 2 else 14, WHITE)
        if not shown and entry.takes == "digits":
            words = one_line(tr("Type a number"), 24, MIST)
        line = column(words, skin=CHOSEN._replace(radius=4) if self._is_selected else None, pad=(4, 0))
        if entry.takes != "code":
            return tile(line, WELL, width, 48)
        switch = mask_switch(entry.masked, self._toggle_mask)
        return row(tile(line, WELL, width - SWITCH_WIDTH - GAP, 48), switch, gap=GAP)

    def _number_pad(self) -> list[Widget]:
        self.first_focus = "Done"
        width = _share(DIGITS_WIDTH, 3)
        *digits, zero = (self._key(digit, width) for digit in DIGITS)
        delete = button(N_("Delete"), self._delete, width=width)
        done = button(N_("Done"), self._done, PRIMARY, width)
        cancel = button(N_("Cancel"), self.back, width=DIGITS_WIDTH)
        return [*in_rows([*digits, delete, zero, done], 3, GAP), cancel]

    def _keyboard(self) -> list[Widget]:
        groups, across = self._pages[self._page]
        self.first_focus = groups[0][0]
        width = _share(WIDTH, across)
        rows = [
            line
            for group in groups
            for line in in_rows([self._key(letter, width) for letter in group], across, GAP)
        ]
        tallest = max(page.rows for page in self._pages)  # so that turning the page moves nothing else
        tool = partial(button, width=_share(WIDTH, 3))
        # Translators: The on-screen keyboard's key for a capital letter.
        shift = tr_in("keypad", "Capital")
        return [
            column(*rows, gap=GAP, width=WIDTH, height=tallest * (KEY_HEIGHT + GAP) - GAP),
            row(
                tool("Shift", self._toggle_shift, CHOSEN if self._is_shifted else PLAIN, text=shift),
                tool("Space", Call(self._add, " "), text=tr_in("key", "Space")),
                tool(N_("Delete"), self._delete),
                gap=GAP,
            ),
            row(
                tool(N_("More keys"), self._turn_page),
                tool(N_("Cancel"), self.back),
                tool(N_("Done"), self._done, PRIMARY),
                gap=GAP,
            ),
        ]

    def _key(self, letter: str, width: float) -> Button:
        capital = letter.upper()
        shown = capital if self._is_shifted and len(capital) == 1 else letter  # "ß" has no capital of its own
        return button(shown, Call(self._add, shown), width=width, text=shown)._replace(focus_key=letter)

    def _hint(self, width: float) -> Widget:
        # Translators: X, Y, B, Start, LB and RB are a gamepad's buttons.
        hints = [tr("X deletes, Y clears, Start is Done, and B cancels.")]
        if self._entry.takes != "digits":
            hints.append(tr("LB gives a capital, and RB more keys."))
        return centred(*(paragraph(hint, 14, MIST, width) for hint in hints))

    def _add(self, letter: str) -> None:
        self._set_text(("" if self._is_selected else self._text) + letter)

    def _delete(self) -> None:
        self._set_text(self._text[:-1])

    def _set_text(self, text: str) -> None:
        self._text = text[: self._entry.most_letters]
        self._is_selected = False
        self._reset_shift()

    def _reset_shift(self) -> None:
        """A name begins with a capital unasked, and Shift lasts for one letter."""
        self._is_shifted = self._entry.takes == "text" and (self._is_selected or not self._text)

    def _toggle_shift(self) -> None:
        self._is_shifted = not self._is_shifted

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % len(self._pages)

    def _toggle_mask(self) -> None:
        self._entry = self._entry._replace(masked=not self._entry.masked)

    def _done(self) -> None:
        self.back()
        self._entry.use(self._text)


def _pages_for(entry: TextInput) -> list[Keys]:
    if entry.takes == "digits":
        return [Keys((DIGITS,), 3)]
    signs = Keys((punctuation,))
    if entry.takes == "address":
        return [Keys(("123456789.0:",), 3), Keys((ascii_lowercase + ".-_:", DIGITS)), signs]
    own, *others = letter_pages()
    words = [Keys((own + "-'", DIGITS)), *(Keys((letters,)) for letters in others), signs]
    return [Keys((CODE_LETTERS,), 5), *words] if entry.takes == "code" else words


def _share(width: float, across: int) -> float:
    """The width of each of so many keys in a row."""
    return (width + GAP) / across - GAP
