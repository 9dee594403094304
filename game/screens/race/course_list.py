"""The host's choice of what to race."""

from collections.abc import Callable
from math import ceil
from pathlib import Path

from engine.ui.widgets import Anchor, Call, Text, Widget
from game.courses.generator import DIFFICULTIES
from game.hud.theme import CHOSEN, MIST, YELLOW, arrow_button, button, column, dialog, heading, row
from game.play.campaign import CampaignWorld, worlds
from game.play.games import GAMES, find_game
from game.race.playlist import Playlist, starting_with, whole_world
from game.screens.menu import Menu
from game.screens.screen import Frame, Screen
from game.screens.session import Session

WIDE = 180
FILES_A_PAGE = 3


class CourseList(Menu):
    """A menu of games, worlds and the player's own files. It closes when one is chosen."""

    first_focus = "Spinner Island"

    def __init__(self, session: Session, under: Screen, on_choice: Callable[[Playlist], None]) -> None:
        super().__init__(session, under)
        self._on_choice = on_choice
        self._page = 0
        self._problem = ""
        self._difficulty = session.choices.random_course(None, session.launch.difficulty)[1]
        self._paths = [path for path in session.library.paths() if path.suffix.lower() == ".toml"]

    def anchors(self, frame: Frame) -> list[Anchor]:
        def games(*names: str, width: float = WIDE) -> list[Widget]:
            return [button(GAMES[name][0], Call(self._choose_game, name), width=width) for name in names]

        difficulty = button(
            "Difficulty", self._next_difficulty, width=WIDE + 40, text=f"Difficulty: {self._difficulty}"
        )
        parts = [
            Text("One course", 15, MIST),
            row(*games("spinner", "lava", "daily"), gap=6),
            Text("A new one each round", 15, MIST),
            row(*games("tower", "random", width=WIDE - 20), difficulty, gap=6),
            Text("A world in five rounds, or one of its courses", 15, MIST),
            *map(self._world_row, worlds()),
            *self._file_rows(),
            *[column(Text(self._problem, 15, YELLOW), width=3 * WIDE)] * bool(self._problem),
        ]
        return [
            dialog(
                heading("What shall we race?", 30),
                column(*parts, gap=5),
                button("Back", self.back, width=140),
                gap=10,
            )
        ]

    def _world_row(self, world: CampaignWorld) -> Widget:
        courses = (button(level.id, Call(self._choose_game, level.id), width=68.4) for level in world.levels)
        return row(button(world.name, Call(self._choose_world, world), CHOSEN, WIDE), *courses, gap=6)

    def _file_rows(self) -> list[Widget]:
        pages = ceil(len(self._paths) / FILES_A_PAGE)
        if not pages:
            return []
        shown = self._paths[self._page % pages * FILES_A_PAGE :][:FILES_A_PAGE]
        width = WIDE - 32 * (pages > 1)
        files = [
            button(str(path), Call(self._choose_file, path), width=width, text=path.stem[:40])
            for path in shown
        ]
        pager = (
            arrow_button("Earlier files", -1, Call(self._turn_page, -1)),
            arrow_button("More files", 1, Call(self._turn_page, 1)),
        )
        return [Text("Your own", 15, MIST), row(*files, *pager * (pages > 1), gap=6)]

    def _turn_page(self, step: int) -> None:
        self._page += step

    def _next_difficulty(self) -> None:
        self._difficulty = DIFFICULTIES[(DIFFICULTIES.index(self._difficulty) + 1) % len(DIFFICULTIES)]

    def _choose_game(self, name: str) -> None:
        self._choose(starting_with(find_game(name, None, self._difficulty)))

    def _choose_world(self, world: CampaignWorld) -> None:
        self._choose(whole_world(world))

    def _choose_file(self, path: Path) -> None:
        entry = self.session.library.entry(path)
        if entry.game and entry.game.course.has_finish:
            self._choose(starting_with(entry.game))
        else:
            self._problem = entry.problem or f"{path.name} has no finish to race to."

    def _choose(self, playlist: Playlist) -> None:
        self.back()
        self._on_choice(playlist)
