"""The first screen: the chosen character on an island, and a card for each game."""

from functools import cached_property
from pathlib import Path

from engine.color import rgba
from engine.events import InputEvent
from engine.scene import Scene
from engine.ui.widgets import Button, Call, Pin, Text, Widget
from game.avatars import AVATARS
from game.courses.generator import DIFFICULTIES
from game.hud.theme import (
    CHOSEN,
    NARROW_ASPECT,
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
from game.play.games import GAMES, Game, find_game, fresh_seed, today
from game.play.library import Entry
from game.screens.cards import file_card, game_card, unsaved_offer
from game.screens.play import Play, watch
from game.screens.screen import Screen
from game.screens.seed import MOST_DIGITS, SeedEntry, digit_pressed
from game.screens.session import Session
from game.screens.settings import SettingsMenu
from game.sim.step import start
from game.storage.unsaved import Unsaved, left_unsaved
from game.view.characters import CHARACTERS
from game.view.course_view import CourseView
from game.view.run_view import RunView
from game.view.showcase import island, island_camera

FILES_A_PAGE = 4
LOOK_AROUND_TICKS = 30  # between looks in the courses folder
CHEER_TICKS = 50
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
    *(OWN_CHARACTERS, "Create", "My courses", "Restore", "Discard"),
)


class Picker(Screen):
    first_focus = "Endless"

    def __init__(self, session: Session, seed: int | None) -> None:
        """`seed` is that of the random course being played, if any."""
        super().__init__()
        self.session = session
        self._seed, self._difficulty = session.choices.random_course(
            session.launch.seed if seed is None else seed, session.launch.difficulty
        )
        self._day = today()
        self._games: dict[str, Game] = {}
        self._entries: list[Entry] = []
        self._unsaved: Unsaved | None = None
        self._page, self._pages, self._polls, self._drops_shown, self._cheer_until = 0, 1, 0, 0, 0

    @cached_property
    def view(self) -> RunView:
        """Built when first shown, so that starting straight into a game does not pay for it."""
        course = island()
        view = RunView(CourseView(course), self.session.choices.avatar, start(course))
        view.actor.face(190.0)
        return view

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool) -> Scene:
        self.view.actor.character = self.session.choices.avatar
        tick = 0.0 if reduced_motion else self.view.actor.state.tick + blend
        return self.view.scene_from(
            island_camera(tick, aspect > NARROW_ASPECT), blend, aspect, reduced_motion
        )

    def tick(self) -> None:
        state = self.view.actor.state
        cheering = state.tick < self._cheer_until
        self.view.actor.follow(
            self.view.course,
            state._replace(tick=state.tick + 1).with_progress(finish_tick=0 if cheering else None),
        )

    def poll(self) -> None:
        self._polls -= 1
        self.session.choices.reach_picker()
        if self._drops_shown != self.session.library.drops:
            self._drops_shown = self.session.library.drops
            self._turn_page(-self._page)
            self.ui.focus = self._file_cards()[0].label
        elif self._polls <= 0:
            self._turn_page(0)
        if today() != self._day:
            self._day = today()
            self._games.pop("daily", None)

    def pins(self, narrow: bool) -> list[Pin]:
        session, devices = self.session, self.session.devices
        logo = Text("Blockbound", 62, face="heading", shadow=rgba("#17489c", 0.85))
        corner = row(
            button("Create", Call(session.edit, None), PRIMARY._replace(radius=PILL.radius)),
            button("My courses", self._open_my_courses, PILL),
            button("Settings", self._open_settings, PILL),
            button("Quit", session.screens.quit, PILL),
            gap=8,
        )
        cards = [
            game_card(session.saves, name, self._game(name), Call(self._play, name), session.edit)
            for name in GAMES
        ]
        files = in_rows(self._file_cards(), 2 if narrow else FILES_A_PAGE, 12)
        if self._pages > 1:
            files = [*files, self._pager()] if narrow else [row(*files, self._pager(), gap=12)]
        hint = Text(HINTS["touch" if devices.touch and devices.in_use == "keys" else devices.in_use], 15)
        seed_width = 204 if len(str(self._seed)) <= MOST_DIGITS else 0
        choices = [
            row(
                avatar_row(
                    session.choices.avatar if session.choices.everywhere else None,
                    self._choose_avatar,
                    button(
                        OWN_CHARACTERS,
                        Call(self._choose_avatar, None),
                        PLAIN if session.choices.everywhere else CHOSEN,
                        132,
                    ),
                ),
                time_trial_button(session.choices.time_trial, session.choices.switch_trial, 176),
                gap=14,
            ),
            row(
                Text("Random:", 16),
                button("Seed", self._enter_seed, width=seed_width, text=f"Seed {self._seed}"),
                button("New seed", self._roll_seed),
                button("Difficulty", self._next_difficulty, width=108, text=self._difficulty.title()),
                gap=8,
            ),
        ]
        options = (column if narrow else row)(
            *choices, gap=8 if narrow else 18, pad=(16, 8), skin=NAVY, align="centre"
        )
        work = self._unsaved
        rows = [*in_rows(cards, 3 if narrow else 5, 12), *files, options]
        return [
            Pin(column(logo, pad=(12, 0)), 0, 0),
            Pin(corner, 1, 0),
            Pin(column(column(hint, pad=(14, 7), skin=PILL), pad=(12, 0)), 0, 0),
            *(
                [Pin(unsaved_offer(work, Call(session.edit, work), Call(self._discard, work)), 1, 0)]
                if work
                else []
            ),
            Pin(column(*rows, gap=12, align="centre"), 0.5, 1),
        ]

    def intercept(self, event: InputEvent) -> bool:
        if digit := digit_pressed(event):
            self._enter_seed(digit)
        return bool(digit)

    def back(self) -> None:
        self.ui.focus = self.first_focus

    def start_button(self) -> None:
        if (focused := self.ui.find(self.ui.focus or self.first_focus)) and focused[0].action:
            focused[0].action()

    def _game(self, name: str) -> Game:
        if name not in self._games:
            self._games[name] = find_game(name, 1 if name == "endless" else self._seed, self._difficulty)
        return self._games[name]

    def _play(self, name: str) -> None:
        if name == "endless":  # its card shows a fixed seed, but each run has its own
            self._games[name] = find_game(name, self.session.launch.seed)
        self.session.screens.append(Play(self.session, self._game(name)))

    def _file_cards(self) -> list[Button]:
        cards = []
        taken = set(OWN_LABELS)
        for entry in self._entries:
            card = file_card(self.session.saves, entry, Call(self._open_file, entry.path), self.session.edit)
            cards.append(card._replace(label=str(entry.path)) if card.label in taken else card)
            taken.add(card.label)
        return cards

    def _pager(self) -> Widget:
        return row(
            arrow_button("Earlier files", -1, Call(self._turn_page, -1)),
            column(Text(f"{self._page + 1}/{self._pages}", 15), pad=(10, 7), skin=PILL),
            arrow_button("More files", 1, Call(self._turn_page, 1)),
            gap=6,
        )

    def _turn_page(self, by: int) -> None:
        paths, self._polls = self.session.library.paths(), LOOK_AROUND_TICKS
        self._unsaved = next(iter(left_unsaved(self.session.folder)), None)
        self._pages = max(1, -(-len(paths) // FILES_A_PAGE))
        self._page = (self._page + by) % self._pages
        self._entries = self.session.library.page(paths[self._page * FILES_A_PAGE :][:FILES_A_PAGE])

    def _open_file(self, path: Path) -> None:
        session, entry = self.session, self.session.library.entry(path)
        self._turn_page(0)  # its card may know more now, and have another label
        for shown, card in zip(self._entries, self._file_cards(), strict=True):
            self.ui.focus = card.label if shown.path == path else self.ui.focus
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
        self._cheer_until = self.view.actor.state.tick + CHEER_TICKS

    def _enter_seed(self, digits: str = "") -> None:
        self.session.screens.append(SeedEntry(self.session, self, self._use_seed, digits))

    def _use_seed(self, seed: int) -> None:
        self._set_seed(seed)
        self.ui.focus = "Random"

    def _roll_seed(self) -> None:
        self._set_seed(fresh_seed())

    def _set_seed(self, seed: int) -> None:
        self._seed = seed
        self._games.pop("random", None)

    def _next_difficulty(self) -> None:
        self._difficulty = DIFFICULTIES[(DIFFICULTIES.index(self._difficulty) + 1) % len(DIFFICULTIES)]
        self.session.saves.remember("difficulty", self._difficulty)
        self._games.pop("random", None)

    def _discard(self, work: Unsaved) -> None:
        work.discard()
        self._turn_page(0)

    def _open_my_courses(self) -> None:
        from game.screens.my_courses import MyCourses  # it brings the editor's file handling with it

        self.session.screens.append(MyCourses(self.session, self))

    def _open_settings(self) -> None:
        self.session.screens.append(SettingsMenu(self.session, self))
