"""Choosing a seed: on a number pad, or from those that were played lately or starred."""

from collections.abc import Callable
from functools import partial

from engine.events import InputEvent, Key
from engine.ui.widgets import Anchor, Button, Call, Text, TextInput, Widget
from game.hud.theme import (
    MIST,
    PRIMARY,
    WHITE,
    arrows,
    button,
    column,
    dialog,
    heading,
    in_rows,
    muted,
    row,
    tile,
)
from game.play.seeds import MOST_RECENT, Seed, favourites, recent, toggle_favourite
from game.screens.medals import star_icon
from game.screens.menu import Menu
from game.screens.pager import Pager
from game.screens.session import Session

MOST_DIGITS = 9
KEY_WIDTH = 100
LIST_WIDTH = 260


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

    def content(self) -> Anchor:
        key = partial(button, width=KEY_WIDTH)
        *digits, zero = (key(digit, Call(self._add, digit)) for digit in "1234567890")
        keys = [*digits, key("Delete", self._delete), zero, key("Done", self._done, PRIMARY)]
        return dialog(
            heading("Seed", 30),
            muted("The same seed, the same obby."),
            heading(self._text or "Type a number", 28, WHITE if self._text else MIST),
            *in_rows(keys, 3, 8),
            button("Cancel", self.back, width=3 * KEY_WIDTH + 16),
            gap=8,
        )

    def intercept(self, event: InputEvent) -> bool:
        if digit := digit_pressed(event):
            self._add(digit)
        elif event == Key("backspace", True):
            self._delete()
        else:
            return False
        self.ui.focus = "Done"
        return True


class SeedList(Menu):
    """Two lists of seeds. Choosing one closes the menu, and gives it to `use`."""

    first_focus = "Back"

    def __init__(self, session: Session, use: Callable[[Seed], None]) -> None:
        super().__init__(session)
        self._use = use
        self._pager = Pager(MOST_RECENT)

    def content(self) -> Anchor:
        saves = self.session.saves
        pager = self._pager
        starred = favourites(saves)

        def seed_column(id_: str, seeds: list[Seed], if_empty: str) -> Widget:
            lines = []
            for seed in seeds:
                text = f"{seed.number} · {seed.difficulty.title()}"
                choose = button(f"{id_} {seed}", self.close_and(self._use, seed), width=LIST_WIDTH, text=text)
                star = Button(
                    f"Star {id_.lower()} {seed}",
                    tile(star_icon(24, seed in starred)),
                    Call(toggle_favourite, saves, seed),
                )
                lines.append(row(choose, star, gap=5))
            lines = lines or [column(muted(if_empty), height=42)]
            lines += [column(height=42)] * (MOST_RECENT - len(lines))
            return column(heading(id_, 20), *lines, gap=5, width=LIST_WIDTH + 47)

        lists = row(
            seed_column("Recent", recent(saves), "Seeds that you play appear here."),
            seed_column("Favourites", pager.shown(starred), "Press a star to keep its seed."),
            gap=20,
        )
        foot: list[Widget] = [button("Back", self.back, width=140)]
        if pager.pages > 1:
            foot += arrows(
                ("Earlier favourites", "More favourites"),
                pager.turn,
                Text(f"{pager.page + 1}/{pager.pages}", 15),
            )
        return dialog(heading("My seeds", 30), lists, row(*foot, gap=8), gap=12)
