"""Choosing a seed: on a number pad, or from those that were played lately or starred."""

from collections.abc import Callable

from engine.ui.widgets import Anchor, Button, Call, Text, TextInput, Widget
from game.hud.theme import (
    arrows,
    button,
    column,
    dialog,
    heading,
    muted,
    row,
    tile,
)
from game.i18n import N_, tr
from game.play.seeds import MOST_RECENT, Seed, favourites, recent, seed_text, toggle_favourite
from game.screens.keypad import Keypad
from game.screens.medals import star_icon
from game.screens.menu import Menu
from game.screens.pager import Pager
from game.screens.session import Session

MOST_DIGITS = 9
LIST_WIDTH = 260


class SeedEntry(Keypad):
    """The keypad for a seed."""

    def __init__(self, session: Session, entry: TextInput) -> None:
        entry = entry._replace(title=tr("Seed"), takes="digits")
        super().__init__(session, entry, tr("The same seed, the same obby."))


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
                text = seed_text(seed)
                choose = button(f"{id_} {seed}", self.close_and(self._use, seed), width=LIST_WIDTH, text=text)
                star = Button(
                    f"Star {id_.lower()} {seed}",
                    tile(star_icon(24, seed in starred)),
                    Call(toggle_favourite, saves, seed),
                )
                lines.append(row(choose, star, gap=5))
            lines = lines or [column(muted(if_empty), height=42)]
            lines += [column(height=42)] * (MOST_RECENT - len(lines))
            return column(heading(tr(id_), 20), *lines, gap=5, width=LIST_WIDTH + 47)

        lists = row(
            seed_column(N_("Recent"), recent(saves), tr("Seeds that you play appear here.")),
            seed_column(N_("Favourites"), pager.shown(starred), tr("Press a star to keep its seed.")),
            gap=20,
        )
        foot: list[Widget] = [button(N_("Back"), self.back, width=140)]
        if pager.pages > 1:
            foot += arrows(
                ("Earlier favourites", "More favourites"),
                pager.turn,
                Text(f"{pager.page + 1}/{pager.pages}", 15),
            )
        return dialog(heading(tr("My seeds"), 30), lists, row(*foot, gap=8), gap=12)
