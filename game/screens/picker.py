"""The first screen: the chosen character on an island, and a card for each game."""

from pathlib import Path

from engine.color import rgba
from engine.events import InputEvent
from engine.ui.widgets import Anchor, Button, Call, Text, Widget
from game.avatars import AVATARS
from game.courses.generator import DIFFICULTIES
from game.hud.theme import (
    CHOSEN,
    MIST,
    NAVY,
    PILL,
    PLAIN,
    PRIMARY,
    arrow_button,
    avatar_row,
    button,
    column,
    in_rows,
    row,
    time_trial_button,
)
from game.play.campaign import campaign
from game.play.days import streak, today
from game.play.games import GAMES, Game, find_game, fresh_seed, tower_game
from game.play.library import LibraryEntry
from game.play.seeds import Seed
from game.play.trophies import Trophies
from game.screens.calendar import Calendar
from game.screens.cards import campaign_card, file_card, game_card, small_button, unsaved_offer
from game.screens.launching import play
from game.screens.navigation import is_start_button
from game.screens.play import Play, watch
from game.screens.screen import Frame, ScreenReport
from game.screens.seed import MOST_DIGITS, SeedEntry, digit_pressed
from game.screens.seed_list import SeedList
from game.screens.session import Session
from game.screens.settings import SettingsMenu
from game.screens.showroom import Showroom
from game.screens.wardrobe import Wardrobe
from game.storage.unsaved import Unsaved, abandoned_work
from game.view.characters import CHARACTERS

FILES_A_PAGE = 4
LOOK_AROUND_TICKS = 30  # between looks in the courses folder
PANEL_INSIDE = 200
HINTS = {
    "keys": "Enter plays. In a game, Esc pauses and leads back here.",
    "pad": "A plays. In a game, Start pauses and leads back here.",
    "touch": "Tap a game. Its Menu button leads back here.",
}
OWN_CHARACTERS = "Game's own"
# A file whose name is one of these goes by its path instead, since labels must differ.
OWN_LABELS = (
    *(title for title, _ in GAMES.values()),
    *(CHARACTERS[name].label for name in AVATARS),
    *("Settings", "Quit", "Time trial", "Seed", "New seed", "Difficulty", "Earlier files", "More files"),
    *(OWN_CHARACTERS, "Create", "Race", "My courses", "Restore", "Discard"),
    *("Campaign", "Wardrobe", "Practice", "Calendar", "My seeds"),
    *(f"{verb} {title}" for verb in ("Watch", "Race author", "Remix") for title, _ in GAMES.values()),
    *(f"Play {level.id}" for level in campaign()),
)


class Picker(Showroom):
    first_focus = "Endless"

    def __init__(self, session: Session, seed: int | None) -> None:
        """`seed` is that of the random course being played, if any."""
        super().__init__(session)
        self._seed, self._difficulty = session.choices.random_course(
            session.launch.seed if seed is None else seed, session.launch.difficulty
        )
        self._day = today()
        self._practice = False
        self._games: dict[str, Game] = {}
        self._entries: list[LibraryEntry] = []
        self._unsaved: Unsaved | None = None
        self._page = 0
        self._pages = 1
        self._polls = 0
        self._drops_shown = 0

    def poll(self) -> None:
        self._polls -= 1
        self.session.choices.reach_picker()
        if self._drops_shown != self.session.library.drops:
            self._drops_shown = self.session.library.drops
            self._turn_page(-self._page)
            self.ui.focus = self._file_cards()[0].id
        elif self._polls <= 0:
            self._turn_page(0)
        if today() != self._day:
            self._day = today()
            self._games.pop("daily", None)

    def anchors(self, frame: Frame) -> list[Anchor]:
        session = self.session
        devices = self.session.devices
        logo = Text("Blockbound", 62, face="heading", shadow=rgba("#17489c", 0.85))
        corner = row(
            button("Create", Call(session.edit, None), PRIMARY._replace(radius=PILL.radius)),
            button("Race", self._open_race, CHOSEN._replace(radius=PILL.radius)),
            button("My courses", self._open_my_courses, PILL),
            button("Settings", self._open_settings, PILL),
            button("Quit", session.screens.quit, PILL),
            gap=8,
        )
        cells = self._cells()
        files = in_rows(self._file_cards(), 2 if frame.narrow else FILES_A_PAGE, 12)
        if self._pages > 1:
            files = [*files, self._pager()] if frame.narrow else [row(*files, self._pager(), gap=12)]
        hint = Text(HINTS["touch" if devices.touch and devices.in_use == "keys" else devices.in_use], 15)
        anchors = [
            Anchor(column(logo, pad=(12, 0)), 0, 0),
            Anchor(corner, 1, 0),
            Anchor(column(hint, pad=(14, 7), skin=PILL), 0, 0),
        ]
        if work := self._unsaved:
            anchors.append(
                Anchor(unsaved_offer(work, Call(session.edit, work), Call(self._discard, work)), 0, 0)
            )
        if frame.narrow:
            rows = in_rows([*cells, self._player_panel()], 3, 12)
            return [*anchors, Anchor(column(*rows, *files, gap=12, align="centre"), 0.5, 1)]
        anchors += [Anchor(each, 1, 1) for each in files]
        return [
            *anchors,
            Anchor(column(*in_rows(cells, 4, 12), gap=12), 1, 1),
            Anchor(self._player_panel(), 0, 1),
        ]

    def _cells(self) -> list[Widget]:
        """The campaign and the three games, and then those that a seed or the date makes."""
        session = self.session
        days = streak(self.session.saves)
        on = self._practice
        practice = small_button(
            f"Practice: {'on' if on else 'off'}", "", self._switch_practice, CHOSEN if on else PLAIN
        )
        calendar = small_button(f"Streak {days}" if days else "Calendar", "", self._open_calendar)
        extras = {
            "tower": [practice._replace(id="Practice")],
            "daily": [calendar._replace(id="Calendar")],
        }
        *games, daily = (
            game_card(session, name, self._game(name), Call(self._play, name), *extras.get(name, []))
            for name in GAMES
        )
        first = campaign_card(Trophies(session.saves), Call(session.open_map, None), self._play_level)
        seeds = _panel(
            Text("For the Tower and Random", 14, MIST),
            button("Seed", self._enter_seed, width=PANEL_INSIDE, text=self._seed_words()),
            row(
                button("New seed", self._roll_seed, width=108),
                button("Difficulty", self._next_difficulty, width=88, text=self._difficulty.title()),
                gap=4,
            ),
            button("My seeds", self._open_seeds, width=PANEL_INSIDE),
        )
        return [first, *games, seeds, daily]

    def _seed_words(self) -> str:
        """One from the command line may be too long for its button."""
        digits = str(self._seed)
        return f"Seed {digits if len(digits) <= MOST_DIGITS else f'{digits[:3]}...{digits[-3:]}'}"

    def _player_panel(self) -> Widget:
        choices = self.session.choices
        own = not (choices.everywhere or choices.worn("character"))
        return _panel(
            avatar_row(
                None if own else choices.character(self.view.course.plan), self._choose_avatar, titled=False
            ),
            button(OWN_CHARACTERS, Call(self._choose_avatar, None), CHOSEN if own else PLAIN, PANEL_INSIDE),
            button("Wardrobe", self._open_wardrobe, width=PANEL_INSIDE),
            time_trial_button(choices.time_trial, choices.switch_trial, PANEL_INSIDE),
        )

    def intercept(self, event: InputEvent) -> bool:
        if is_start_button(event):
            focused = self.ui.find(self.ui.focus or self.first_focus)
            if focused and focused[0].action:
                focused[0].action()
            return True
        if digit := digit_pressed(event):
            self._enter_seed(digit)
        return bool(digit)

    def report(self) -> ScreenReport:
        """Its character cheers, but has finished nothing."""
        return super().report()._replace(state=self.state.with_progress(finish_tick=None))

    def back(self) -> None:
        self.ui.focus = self.first_focus

    def _game(self, name: str) -> Game:
        if name not in self._games:
            self._games[name] = find_game(name, 1 if name == "endless" else self._seed, self._difficulty)
        return self._games[name]

    def _play(self, name: str) -> None:
        if name == "endless":  # its card shows a fixed seed, but each run has its own
            self._games[name] = find_game(name, self.session.launch.seed)
        practice = name == "tower" and self._practice
        play(self.session, tower_game(self._seed, self._difficulty, True) if practice else self._game(name))

    def _play_level(self, id_: str) -> None:
        play(self.session, find_game(id_))

    def _switch_practice(self) -> None:
        self._practice = not self._practice

    def _file_cards(self) -> list[Button]:
        cards = []
        taken = set(OWN_LABELS)
        for entry in self._entries:
            card = file_card(self.session, entry, Call(self._open_file, entry.path))
            cards.append(card._replace(id=str(entry.path)) if card.id in taken else card)
            taken.add(card.id)
        return cards

    def _pager(self) -> Widget:
        return row(
            arrow_button("Earlier files", -1, Call(self._turn_page, -1)),
            column(Text(f"{self._page + 1}/{self._pages}", 15), pad=(10, 7), skin=PILL),
            arrow_button("More files", 1, Call(self._turn_page, 1)),
            gap=6,
        )

    def _turn_page(self, by: int) -> None:
        paths = self.session.library.paths()
        self._polls = LOOK_AROUND_TICKS
        self._unsaved = next(iter(abandoned_work(self.session.folder)), None)
        self._pages = max(1, -(-len(paths) // FILES_A_PAGE))
        self._page = (self._page + by) % self._pages
        self._entries = self.session.library.page(paths[self._page * FILES_A_PAGE :][:FILES_A_PAGE])

    def _open_file(self, path: Path) -> None:
        session = self.session
        entry = self.session.library.entry(path)
        self._turn_page(0)  # its card may know more now, and have another label
        for shown, card in zip(self._entries, self._file_cards(), strict=True):
            self.ui.focus = card.id if shown.path == path else self.ui.focus
        if entry.unfinished:
            session.edit(path)
        elif entry.game is None:
            session.toasts.say(entry.problem)
        else:
            session.screens.append(
                watch(session, entry.replay) if entry.replay else Play(session, entry.game)
            )

    def _choose_avatar(self, name: str | None) -> None:
        self.session.choices.choose_for_every_game(name)
        self.cheer()

    def _enter_seed(self, digits: str = "") -> None:
        self.session.screens.append(SeedEntry(self.session, self, self._use_seed, digits))

    def _use_seed(self, seed: int) -> None:
        self._set_seed(seed)
        self.ui.focus = "Random"

    def _use_old_seed(self, seed: Seed) -> None:
        self._difficulty = seed.difficulty
        self._use_seed(seed.number)

    def _roll_seed(self) -> None:
        self._set_seed(fresh_seed())

    def _set_seed(self, seed: int) -> None:
        self._seed = seed
        self._games = {name: game for name, game in self._games.items() if game.seed is None}

    def _next_difficulty(self) -> None:
        self._difficulty = DIFFICULTIES[(DIFFICULTIES.index(self._difficulty) + 1) % len(DIFFICULTIES)]
        self.session.saves.remember("difficulty", self._difficulty)
        self._set_seed(self._seed)

    def _discard(self, work: Unsaved) -> None:
        self.session.attempt(work.discard)
        self._turn_page(0)

    def _open_my_courses(self) -> None:
        from game.screens.my_courses import MyCourses  # it brings the editor's file handling with it

        self.session.screens.append(MyCourses(self.session, self))

    def _open_race(self) -> None:
        from game.screens.race.race_menu import RaceMenu  # it brings the rounds and the rivals with it

        self.session.screens.append(RaceMenu(self.session, self))

    def _open_calendar(self) -> None:
        self.session.screens.append(Calendar(self.session, self))

    def _open_seeds(self) -> None:
        self.session.screens.append(SeedList(self.session, self, self._use_old_seed))

    def _open_wardrobe(self) -> None:
        self.session.screens.append(Wardrobe(self.session))

    def _open_settings(self) -> None:
        self.session.screens.append(SettingsMenu(self.session, self))


def _panel(*children: Widget) -> Widget:
    """As large as a card."""
    return column(*children, gap=6, skin=NAVY, width=216, height=205, align="centre")
