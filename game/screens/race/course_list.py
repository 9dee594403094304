"""The host's choice of what to race."""

from collections.abc import Callable
from pathlib import Path

from engine.ui.widgets import Action, Anchor, Button, Call, Picture, Widget
from game.courses.files import Stamp, stamp
from game.courses.reader import built_in_path
from game.courses.words import our_words
from game.hud.theme import (
    CHOSEN,
    MIST,
    PLAIN,
    YELLOW,
    arrows,
    button,
    caption,
    column,
    dialog,
    heading,
    in_rows,
    one_line,
    paragraph,
    row,
    small_button,
)
from game.i18n import N_, tr, tr_n
from game.play.campaign import CampaignWorld, worlds
from game.play.games import FROM_FILES, GAMES, PLAYGROUND, file_of, find_game, fresh_seed
from game.play.library import is_course
from game.play.previews import Preview, Previews, opening_of
from game.play.seeds import difficulty_after
from game.race.playlist import Playlist, starting_with, whole_world
from game.screens.course_picture import ASPECT, BLANK, course_picture
from game.screens.file_rows import listed_name
from game.screens.menu import Menu
from game.screens.pager import Pager
from game.screens.screen import Activity, Frame
from game.screens.session import Session
from game.view.world_map import map_thumbnail

PICTURE_WIDTH = 224
CARD_WIDTH = PICTURE_WIDTH + 12
CARD_HEIGHT = 184
CARDS = 6  # on a page
GAP = 8
GAMES_TAB = N_("Games")
FILES_TAB = N_("Your own")
GENERATED = "daily", "tower", "random"
NEW_EACH_ROUND = N_("A new one each round")
GAME_NOTES = {"tower": NEW_EACH_ROUND, "random": NEW_EACH_ROUND}
DIFFICULTY_TEXTS = {
    "easy": N_("Difficulty: easy"),
    "normal": N_("Difficulty: normal"),
    "hard": N_("Difficulty: hard"),
}


class CourseList(Menu):
    """Tabs of cards: the games, each world, and the player's own files. It closes when a card is chosen.

    It opens with no course read. The pictures of the cards in sight come one by one.
    """

    first_focus = "Spinner Island"

    def __init__(self, session: Session, on_choice: Callable[[Playlist], None]) -> None:
        super().__init__(session)
        self._on_choice = on_choice
        self._tab: CampaignWorld | str = GAMES_TAB
        self._pager = Pager(CARDS)
        self._problem = ""
        self._seed = fresh_seed()
        self._difficulty = session.choices.random_course(None, session.launch.difficulty)[1]
        self._paths = list(filter(is_course, session.library.paths()))
        self._names: dict[tuple[Path, Stamp], str] = {}
        self._previews = Previews()  # of files
        self._generated: dict[str, Preview] = {}  # by the game's name
        self._in_sight: list[Path] = []

    @property
    def activity(self) -> Activity:
        return Activity.ANIMATED if self._previews.due_soon or self._to_generate else super().activity

    def poll(self) -> None:
        self._previews.poll(self._in_sight)
        for name in self._to_generate[:1]:
            plan = find_game(name, self._seed, self._difficulty).course.plan
            self._generated[name] = Preview(opening_of(plan))

    def close(self) -> None:
        self._previews.close()

    def anchors(self, frame: Frame) -> list[Anchor]:
        self._in_sight = []
        tools: list[Widget] = []
        if isinstance(self._tab, CampaignWorld):
            cards = self._world_cards(self._tab)
        elif self._tab == GAMES_TAB:
            cards = [self._game_card(name) for name in (*FROM_FILES, PLAYGROUND, *GENERATED)]
            tools = [button("Difficulty", self._next_difficulty, text=tr(DIFFICULTY_TEXTS[self._difficulty]))]
        else:
            cards = [self._file_card(path) for path in self._pager.shown(self._paths)]
            tools = arrows(("Earlier files", "More files"), self._pager.turn) if self._pager.pages > 1 else []
        across = 2 if frame.narrow else 3
        width = across * (CARD_WIDTH + GAP) - GAP
        spare_rows = (CARDS - len(cards)) // across  # so that the tabs stay where they are
        grid = column(
            *in_rows(cards, across, GAP), *[column(height=CARD_HEIGHT)] * spare_rows, gap=GAP, width=width
        )
        tabs = self._tabs()
        panel = dialog(
            heading(tr("What shall we race?"), 28),
            *in_rows(tabs, 3 if frame.narrow else len(tabs), 5),
            grid,
            paragraph(self._problem, 15, YELLOW, width) if self._problem else None,
            row(*tools, button(N_("Back"), self.back, width=140), gap=GAP),
            gap=GAP,
            pad=(18, 12),
        )
        return [panel]

    @property
    def _to_generate(self) -> list[str]:
        return [name for name in GENERATED if name not in self._generated] if self._in_sight else []

    def _tabs(self) -> list[Widget]:
        def tab(id_: str, text: str, shown: CampaignWorld | str) -> Button:
            return small_button(id_, Call(self._show, shown), CHOSEN if shown == self._tab else PLAIN, text)

        return [
            tab(GAMES_TAB, tr(GAMES_TAB), GAMES_TAB),
            *(tab(world.name, our_words(world.name), world) for world in worlds()),
            *([tab(FILES_TAB, tr(FILES_TAB), FILES_TAB)] if self._paths else []),
        ]

    def _game_card(self, name: str) -> Widget:
        entry = GAMES[name]
        preview = self._generated.get(name) if name in GENERATED else self._built_in(name)
        picture = course_picture(preview, PICTURE_WIDTH)
        note = tr(GAME_NOTES.get(name, entry.blurb))
        return _card(entry.title, picture, tr(entry.title), note, Call(self._choose_game, name))

    def _world_cards(self, world: CampaignWorld) -> list[Widget]:
        islands = Picture(
            Call(map_thumbnail, world.number), PICTURE_WIDTH, PICTURE_WIDTH / ASPECT, BLANK.radius
        )
        rounds = tr_n("{count} round and a champion", "{count} rounds and a champion", len(world.levels))
        cards: list[Widget] = [
            _card("Whole world", islands, tr("Whole world"), rounds, Call(self._choose_world, world))
        ]
        for level in world.levels:
            picture = course_picture(self._built_in(level.id), PICTURE_WIDTH)
            cards.append(
                _card(level.id, picture, our_words(level.name), level.id, Call(self._choose_game, level.id))
            )
        return cards

    def _file_card(self, path: Path) -> Widget:
        picture = course_picture(self._preview(path), PICTURE_WIDTH)
        return _card(str(path), picture, self._name(path), path.name, Call(self._choose_file, path))

    def _built_in(self, name: str) -> Preview | None:
        return self._preview(built_in_path(file_of(name)))

    def _preview(self, path: Path) -> Preview | None:
        """A file's preview if it has come. Otherwise the next poll asks for it."""
        self._in_sight.append(path)
        return self._previews.get(path)

    def _name(self, path: Path) -> str:
        key = path, stamp(path)
        if key not in self._names:
            self._names[key] = listed_name(path)
        return self._names[key]

    def _show(self, tab: CampaignWorld | str) -> None:
        self._tab = tab
        self._problem = ""

    def _next_difficulty(self) -> None:
        self._difficulty = difficulty_after(self._difficulty)
        self._generated = {name: each for name, each in self._generated.items() if name not in GAME_NOTES}

    def _choose_game(self, name: str) -> None:
        self._choose(starting_with(find_game(name, self._seed, self._difficulty)))

    def _choose_world(self, world: CampaignWorld) -> None:
        self._choose(whole_world(world))

    def _choose_file(self, path: Path) -> None:
        entry = self.session.library.entry(path)
        if entry.game and entry.game.course.has_finish:
            self._choose(starting_with(entry.game))
        else:
            self._problem = entry.problem or tr("{file} has no finish to race to.", file=path.name)

    def _choose(self, playlist: Playlist) -> None:
        self.back()
        self._on_choice(playlist)


def _card(id_: str, picture: Widget, name: str, note: str, action: Action) -> Button:
    words = column(caption(name, 17), one_line(note, 13, MIST), pad=(4, 0), width=PICTURE_WIDTH)
    face = column(picture, words, gap=3, pad=(6, 5), skin=PLAIN, width=CARD_WIDTH, height=CARD_HEIGHT)
    return Button(id_, face, action)
