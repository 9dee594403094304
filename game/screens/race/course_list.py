"""The host's choice of what to race."""

from collections.abc import Callable
from pathlib import Path

from engine.ui.widgets import Anchor, Call, Text, Widget
from game.courses.generator import DIFFICULTIES
from game.hud.theme import CHOSEN, YELLOW, arrows, button, column, dialog, heading, muted, row
from game.play.campaign import CampaignWorld, worlds
from game.play.games import GAMES, find_game
from game.race.playlist import Playlist, starting_with, whole_world
from game.screens.menu import Menu
from game.screens.pager import Pager
from game.screens.session import Session

BUTTON_WIDTH = 180
FILES_A_PAGE = 3


class CourseList(Menu):
    """A menu of games, worlds and the player's own files. It closes when one is chosen."""

    first_focus = "Spinner Island"

    def __init__(self, session: Session, on_choice: Callable[[Playlist], None]) -> None:
        super().__init__(session)
        self._on_choice = on_choice
        self._pager = Pager(FILES_A_PAGE)
        self._problem = ""
        self._difficulty = session.choices.random_course(None, session.launch.difficulty)[1]
        self._paths = [path for path in session.library.paths() if path.suffix.lower() == ".toml"]

    def content(self) -> Anchor:
        def games(*names: str, width: float = BUTTON_WIDTH) -> list[Widget]:
            return [button(GAMES[name].title, Call(self._choose_game, name), width=width) for name in names]

        difficulty = button(
            "Difficulty",
            self._next_difficulty,
            width=BUTTON_WIDTH + 40,
            text=f"Difficulty: {self._difficulty}",
        )
        choices = column(
            muted("One course"),
            row(*games("spinner", "lava", "daily"), gap=6),
            muted("A new one each round"),
            row(*games("tower", "random", width=BUTTON_WIDTH - 20), difficulty, gap=6),
            muted("A world in five rounds, or one of its courses"),
            *map(self._world_row, worlds()),
            *self._file_rows(),
            column(Text(self._problem, 15, YELLOW), width=3 * BUTTON_WIDTH) if self._problem else None,
            gap=5,
        )
        return dialog(
            heading("What shall we race?", 30), choices, button("Back", self.back, width=140), gap=10
        )

    def _world_row(self, world: CampaignWorld) -> Widget:
        courses = (button(level.id, Call(self._choose_game, level.id), width=68.4) for level in world.levels)
        return row(button(world.name, Call(self._choose_world, world), CHOSEN, BUTTON_WIDTH), *courses, gap=6)

    def _file_rows(self) -> list[Widget]:
        paths = self._pager.shown(self._paths)
        pager = arrows(("Earlier files", "More files"), self._pager.turn) if self._pager.pages > 1 else []
        width = BUTTON_WIDTH - 32 if pager else BUTTON_WIDTH
        files = (
            button(str(path), Call(self._choose_file, path), width=width, text=path.stem[:40])
            for path in paths
        )
        return [muted("Your own"), row(*files, *pager, gap=6)] if paths else []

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
