"""Choosing a seed that was played lately, or a favourite."""

from collections.abc import Callable

from engine.ui.widgets import Anchor, Button, Call, Text, Widget
from game.hud.theme import MIST, PLAIN, arrow_button, button, column, dialog, heading, row
from game.play.seeds import MOST_RECENT, Seed, favourites, recent, switch_favourite
from game.screens.medals import star_icon
from game.screens.menu import Menu
from game.screens.screen import Frame, Screen
from game.screens.session import Session

WIDTH = 260


class SeedList(Menu):
    first_focus = "Back"

    def __init__(self, session: Session, under: Screen, use: Callable[[Seed], None]) -> None:
        super().__init__(session, under)
        self._use = use
        self._page = 0

    def anchors(self, frame: Frame) -> list[Anchor]:
        liked = favourites(self.session.saves)
        pages = max(1, -(-len(liked) // MOST_RECENT))
        shown = liked[self._page % pages * MOST_RECENT :][:MOST_RECENT]
        lists = (
            self._list("Recent", recent(self.session.saves), liked, "Seeds that you play appear here."),
            self._list("Favourites", shown, liked, "Press a star to keep its seed."),
        )
        pager: list[Widget] = [
            arrow_button("Earlier favourites", -1, Call(self._turn, -1)),
            Text(f"{self._page % pages + 1}/{pages}", 15),
            arrow_button("More favourites", 1, Call(self._turn, 1)),
        ]
        foot = row(button("Back", self.back, width=140), *pager * (pages > 1), gap=8)
        return [dialog(heading("My seeds", 30), row(*lists, gap=20), foot, gap=12)]

    def _list(self, title: str, seeds: list[Seed], liked: list[Seed], otherwise: str) -> Widget:
        lines: list[Widget] = [self._line(title, seed, seed in liked) for seed in seeds]
        lines = lines or [column(Text(otherwise, 15, MIST), height=42)]
        lines += [column(height=42)] * (MOST_RECENT - len(lines))
        return column(heading(title, 20), *lines, gap=5, width=WIDTH + 47)

    def _line(self, title: str, seed: Seed, is_liked: bool) -> Widget:
        name = f"{seed.number} · {seed.difficulty.title()}"
        star = column(star_icon(24, is_liked), skin=PLAIN, width=42, height=42, align="centre")
        return row(
            button(f"{title} {seed}", Call(self._choose, seed), width=WIDTH, text=name),
            Button(f"Star {title.lower()} {seed}", star, Call(self._switch, seed)),
            gap=5,
        )

    def _turn(self, way: int) -> None:
        self._page += way

    def _switch(self, seed: Seed) -> None:
        switch_favourite(self.session.saves, seed)

    def _choose(self, seed: Seed) -> None:
        self.back()
        self._use(seed)
