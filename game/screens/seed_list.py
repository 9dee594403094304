"""Choosing a seed that was played lately, or a favourite."""

from collections.abc import Callable

from engine.ui.widgets import Anchor, Button, Call, Text, Widget
from game.hud.theme import arrows, button, column, dialog, heading, muted, row, tile
from game.play.seeds import MOST_RECENT, Seed, favourites, recent, switch_favourite
from game.screens.medals import star_icon
from game.screens.menu import Menu
from game.screens.pager import Pager
from game.screens.screen import Frame
from game.screens.session import Session

WIDTH = 260


class SeedList(Menu):
    """Two lists of seeds. Choosing one closes the menu, and gives it to `use`."""

    first_focus = "Back"

    def __init__(self, session: Session, use: Callable[[Seed], None]) -> None:
        super().__init__(session)
        self._use = use
        self._pager = Pager(MOST_RECENT)

    def anchors(self, frame: Frame) -> list[Anchor]:
        saves = self.session.saves
        pager = self._pager
        starred = favourites(saves)

        def seed_column(id_: str, seeds: list[Seed], if_empty: str) -> Widget:
            lines = []
            for seed in seeds:
                text = f"{seed.number} · {seed.difficulty.title()}"
                choose = button(f"{id_} {seed}", self.close_and(self._use, seed), width=WIDTH, text=text)
                star = Button(
                    f"Star {id_.lower()} {seed}",
                    tile(star_icon(24, seed in starred)),
                    Call(switch_favourite, saves, seed),
                )
                lines.append(row(choose, star, gap=5))
            lines = lines or [column(muted(if_empty), height=42)]
            lines += [column(height=42)] * (MOST_RECENT - len(lines))
            return column(heading(id_, 20), *lines, gap=5, width=WIDTH + 47)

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
        return [dialog(heading("My seeds", 30), lists, row(*foot, gap=8), gap=12)]
