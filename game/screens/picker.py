"""The first screen: the chosen character on an island, and a card for each game."""

from math import ceil
from pathlib import Path

from engine.color import rgba
from engine.events import InputEvent
from engine.ui.widgets import Anchor, Button, Call, Text, TextInput, Widget
from game.avatars import AVATARS
from game.courses.generator import DIFFICULTIES
from game.hud.theme import (
    CHOSEN,
    NAVY,
    PILL,
    PLAIN,
    PRIMARY,
    arrows,
    avatar_buttons,
    button,
    centred,
    column,
    in_rows,
    muted,
    row,
    small_button,
    time_trial_button,
)
from game.play.campaign import campaign
from game.play.days import streak, today
from game.play.games import GAMES, Game, find_game, fresh_seed
from game.play.library import LibraryEntry
from game.play.seeds import Seed
from game.screens.calendar import Calendar
from game.screens.cards import campaign_card, file_card, game_card, unsaved_offer
from game.screens.character_screen import CharacterScreen
from game.screens.keypad import digit_pressed
from game.screens.navigation import is_start_button
from game.screens.pager import Pager
from game.screens.play import Play, watch
from game.screens.screen import Frame, ScreenReport
from game.screens.seeds import MOST_DIGITS, SeedEntry, SeedList
from game.screens.session import Session
from game.screens.settings import SettingsMenu
from game.screens.wardrobe import Wardrobe
from game.storage.unsaved import Unsaved, abandoned_work
from game.view.characters import CHARACTERS

FILES_A_PAGE = 4
SCAN_POLLS = 30  # between scans of the courses folder
PANEL_INSIDE = 200
HINTS = {
    "keys": "Enter plays. In a game, Esc pauses and leads back here.",
    "pad": "A plays. In a game, Start pauses and leads back here.",
    "touch": "Tap a game. Its Menu button leads back here.",
}
OWN_CHARACTERS = "Game's own"
# A file whose name is one of these goes by its path instead, since ids must differ.
OWN_IDS = (
    *(entry.title for entry in GAMES.values()),
    *(CHARACTERS[name].label for name in AVATARS),
    *("Settings", "Quit", "Time trial", "Seed", "New seed", "Difficulty", "Earlier files", "More files"),
    *(OWN_CHARACTERS, "Create", "Race", "My courses", "Restore", "Discard"),
    *("Campaign", "Wardrobe", "Practice", "Calendar", "My seeds"),
    *(f"{verb} {entry.title}" for verb in ("Watch", "Race author", "Remix") for entry in GAMES.values()),
    *(f"Play {level.id}" for level in campaign()),
)


class Picker(CharacterScreen):
    """The home screen, which is always at the bottom of the stack."""

    first_focus = "Endless"

    def __init__(self, session: Session, seed: int | None) -> None:
        """`seed` is that of the random course being played, if any."""
        super().__init__(session)
        self._seed, self._difficulty = session.choices.random_course(
            session.launch.seed if seed is None else seed, session.launch.difficulty
        )
        self._practice = False
        self._games: dict[str, Game] = {}
        self._entries: list[LibraryEntry] = []
        self._unsaved: Unsaved | None = None
        self._pager = Pager(FILES_A_PAGE)
        self._polls = 0
        self._drops_shown = 0

    def poll(self) -> None:
        self._polls -= 1
        self.session.choices.load_picker_choices()
        if self._drops_shown != self.session.library.drops:
            self._drops_shown = self.session.library.drops
            self._scan_files(-self._pager.page)
            self.ui.focus = self._file_cards()[0].id
        elif self._polls <= 0:
            self._scan_files()
        if "daily" in self._games and self._games["daily"].day != today():
            del self._games["daily"]

    def anchors(self, frame: Frame) -> list[Anchor]:
        session = self.session
        devices = session.devices
        logo = Text("Blockbound", 62, face="heading", shadow=rgba("#17489c", 0.85))
        corner = row(
            button("Create", Call(session.edit, None), PRIMARY._replace(radius=PILL.radius)),
            button("Race", self._open_race, CHOSEN._replace(radius=PILL.radius)),
            button("My courses", self._open_my_courses, PILL),
            button("Settings", Call(session.open, SettingsMenu), PILL),
            button("Quit", session.screens.quit, PILL),
            gap=8,
        )
        hint = Text(HINTS["touch" if devices.touch and devices.in_use == "keys" else devices.in_use], 15)
        top = [
            Anchor(column(logo, pad=(12, 0))),
            Anchor(corner, 1, 0),
            Anchor(column(hint, pad=(14, 7), skin=PILL)),
        ]
        if work := self._unsaved:
            top.append(Anchor(unsaved_offer(work, Call(session.edit, work), Call(self._discard, work))))
        cards = self._cards()
        player = self._player_panel()
        files = in_rows(self._file_cards(), 2 if frame.narrow else FILES_A_PAGE, 12)
        if self._pager.pages > 1:
            number = column(Text(f"{self._pager.page + 1}/{self._pager.pages}", 15), pad=(10, 7), skin=PILL)
            pager = row(*arrows(("Earlier files", "More files"), self._scan_files, number), gap=6)
            files = [*files, pager] if frame.narrow else [row(*files, pager, gap=12)]
        if frame.narrow:
            return [*top, Anchor(centred(*in_rows([*cards, player], 3, 12), *files, gap=12), 0.5, 1)]
        grid = column(*in_rows(cards, ceil(len(cards) / 2), 12), gap=12)
        return [*top, *(Anchor(each, 1, 1) for each in (*files, grid)), Anchor(player, 0, 1)]

    def _cards(self) -> list[Widget]:
        """The campaign and the three games, and then those that a seed or the date makes."""
        session = self.session
        days = streak(session.saves)
        on = self._practice
        practice = small_button(
            "Practice", self._switch_practice, CHOSEN if on else PLAIN, f"Practice: {'on' if on else 'off'}"
        )
        calendar = small_button(
            "Calendar", Call(session.open, Calendar), text=f"Streak {days}" if days else ""
        )
        extras = {"tower": [practice], "daily": [calendar]}
        cards = {
            name: game_card(session, name, self._game(name), Call(self._play, name), extras.get(name, []))
            for name in GAMES
        }
        daily = cards.pop("daily")
        seed = str(self._seed)
        if len(seed) > MOST_DIGITS:  # one from the command line may be too long for its button
            seed = f"{seed[:3]}...{seed[-3:]}"
        seeds = _panel(
            muted("For the Tower and Random", 14),
            button("Seed", self._enter_seed, width=PANEL_INSIDE, text=f"Seed {seed}"),
            row(
                button("New seed", self._roll_seed, width=108),
                button("Difficulty", self._next_difficulty, width=88, text=self._difficulty.title()),
                gap=4,
            ),
            button("My seeds", Call(session.open, SeedList, self._use_seed), width=PANEL_INSIDE),
        )
        return [campaign_card(session), *cards.values(), seeds, daily]

    def _player_panel(self) -> Widget:
        choices = self.session.choices
        own = not (choices.everywhere or choices.worn("character"))
        return _panel(
            row(
                *avatar_buttons(
                    None if own else choices.character(self.view.course.plan), self._choose_avatar
                ),
                gap=9,
            ),
            button(OWN_CHARACTERS, Call(self._choose_avatar, None), CHOSEN if own else PLAIN, PANEL_INSIDE),
            button("Wardrobe", Call(self.session.open, Wardrobe), width=PANEL_INSIDE),
            time_trial_button(choices.time_trial, choices.switch_trial, PANEL_INSIDE),
        )

    def intercept(self, event: InputEvent) -> bool:
        if is_start_button(event):
            focused = self.ui.find(self.ui.focus or self.first_focus)
            if focused and focused.button.action:
                focused.button.action()
            return True
        if digit := digit_pressed(event):
            self._enter_seed(digit)
        return bool(digit)

    def report(self) -> ScreenReport:
        """The report, without the finish that makes the character cheer."""
        return super().report()._replace(state=self.state.with_progress(finish_tick=None))

    def back(self) -> None:
        self.ui.focus = self.first_focus

    def _game(self, name: str) -> Game:
        if name not in self._games:
            self._games[name] = find_game(name, 1 if GAMES[name].rolls_seed else self._seed, self._difficulty)
        return self._games[name]

    def _play(self, name: str) -> None:
        if GAMES[name].rolls_seed:  # its card shows a fixed seed, but each run has its own
            self._games[name] = find_game(name, self.session.launch.seed)
        game = self._game(name)
        self.session.open(Play, game.with_practice_switched() if game.is_tower and self._practice else game)

    def _switch_practice(self) -> None:
        self._practice = not self._practice

    def _file_cards(self) -> list[Button]:
        cards = []
        taken = set(OWN_IDS)
        for entry in self._entries:
            card = file_card(self.session, entry, Call(self._open_file, entry.path))
            cards.append(card._replace(id=str(entry.path)) if card.id in taken else card)
            taken.add(card.id)
        return cards

    def _scan_files(self, turn: int = 0) -> None:
        """Look at the player's files again, and turn this many pages of them."""
        library = self.session.library
        self._polls = SCAN_POLLS
        self._unsaved = next(iter(abandoned_work(self.session.folder)), None)
        self._pager.turns = self._pager.page + turn
        self._entries = library.page(self._pager.shown(library.paths()))

    def _open_file(self, path: Path) -> None:
        session = self.session
        entry = session.library.entry(path)
        self._scan_files()  # its card may know more now, and have another id
        for shown, card in zip(self._entries, self._file_cards(), strict=True):
            if shown.path == path:
                self.ui.focus = card.id
        if entry.unfinished:
            session.edit(path)
        elif not entry.game:
            session.toasts.say(entry.problem)
        elif entry.replay:
            session.open(watch, entry.replay)
        else:
            session.open(Play, entry.game)

    def _choose_avatar(self, name: str | None) -> None:
        self.session.choices.choose_for_every_game(name)
        self.cheer()

    def _enter_seed(self, digits: str = "") -> None:
        self.session.open(SeedEntry, TextInput(digits, self._use_typed_seed, most_letters=MOST_DIGITS))

    def _use_typed_seed(self, digits: str) -> None:
        if digits:
            self._use_seed(Seed(int(digits), self._difficulty))

    def _use_seed(self, seed: Seed) -> None:
        self._difficulty = seed.difficulty
        self._set_seed(seed.number)
        self.ui.focus = "Random"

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
        self._scan_files()

    def _open_my_courses(self) -> None:
        from game.screens.my_courses import MyCourses  # it brings the editor's file handling with it

        self.session.open(MyCourses)

    def _open_race(self) -> None:
        from game.screens.race.race_menu import RaceMenu  # it brings the rounds and the rivals with it

        self.session.open(RaceMenu)


def _panel(*children: Widget) -> Widget:
    """A dark panel of the same size as a card."""
    return centred(*children, gap=6, skin=NAVY, width=216, height=205)
