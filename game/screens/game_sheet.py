"""One built-in game's own panel: its picture, its best, the choices that apply to it, and Play."""

from dataclasses import dataclass

from engine.events import InputEvent
from engine.ui.widgets import Action, Anchor, Button, Call, Skin, Text, TextInput, Widget
from game.hud.assists import wrapping_button
from game.hud.theme import (
    CHOSEN,
    GREEN,
    MIST,
    PLAIN,
    centred,
    column,
    dialog,
    heading,
    in_rows,
    row,
    time_trial_button,
)
from game.i18n import N_, tr, tr_n
from game.play.days import streak
from game.play.games import GAMES, Game, fresh_seed
from game.play.offered_games import OfferedGames
from game.play.seeds import DIFFICULTY_NAMES, Seed
from game.play.trophies import Trophies
from game.replay.replay import Replay
from game.screens.calendar import Calendar
from game.screens.cards import best_text, game_picture, has_best_run, play_plate, watch_best
from game.screens.keypad import digit_pressed
from game.screens.medals import medal_times
from game.screens.menu import Menu
from game.screens.play import Play
from game.screens.screen import Frame
from game.screens.seeds import MOST_DIGITS, SeedEntry, SeedList

WIDTH = 448  # of the picture, and of the buttons beside or below it
GAP = 8
HALF_WIDTH = (WIDTH - GAP) / 2


def half_button(id_: str, action: Action, skin: Skin = PLAIN, text: str = "") -> Button:
    return wrapping_button(id_, action, skin, HALF_WIDTH, 17, text)


@dataclass(eq=False)
class GameSheet(Menu):
    """It opens over the picker, or over the pause menu of a game that starts at one click."""

    games: OfferedGames
    name: str  # in GAMES

    first_focus = "Play"

    def anchors(self, frame: Frame) -> list[Anchor]:
        saves = self.session.saves
        entry = GAMES[self.name]
        game = self.games.shown(self.name)
        best = best_text(saves, game)
        about = centred(
            game_picture(game, WIDTH, 260 if game.level or frame.narrow else 330),
            medal_times(game.level, Trophies(saves).medal(game.level)) if game.level else None,
            gap=10,
        )
        words = column(
            heading(tr(entry.title), 36),
            Text(tr(entry.blurb), 17, MIST),
            heading(best, 18, GREEN) if best else None,
            pad=(2, 4),
            width=WIDTH,
        )
        play = Button("Play", play_plate(tr("Play"), WIDTH), self._play)
        others = [*self._choices(game), *self._extras(game), half_button(N_("Back"), self.back)]
        buttons = column(words, play, *in_rows(others, 2, GAP), gap=GAP)
        return [dialog((column if frame.narrow else row)(about, buttons, gap=20), gap=0, pad=(20, 20))]

    def intercept(self, event: InputEvent) -> bool:
        digit = digit_pressed(event) if self.games.shown(self.name).seed is not None else ""
        if digit:
            self.enter_seed(digit)
        return bool(digit)

    def enter_seed(self, digits: str = "") -> None:
        self.session.open(SeedEntry, TextInput(digits, self._use_typed_seed, most_letters=MOST_DIGITS))

    def _choices(self, game: Game) -> list[Widget]:
        """The buttons that change what Play starts."""
        session = self.session
        games = self.games
        buttons = list[Widget]()
        if game.seed is not None:
            number = str(games.seed.number)
            if len(number) > MOST_DIGITS:  # one from the command line may be too long for its button
                number = f"{number[:3]}...{number[-3:]}"
            difficulty = tr(DIFFICULTY_NAMES[games.seed.difficulty])
            buttons += [
                half_button("Seed", self.enter_seed, text=tr("Seed {seed}", seed=number)),
                half_button(N_("New seed"), self._roll_seed),
                half_button("Difficulty", games.next_difficulty, text=difficulty),
                half_button(N_("My seeds"), Call(session.open, SeedList, self._use_seed)),
            ]
        if game.is_tower:
            text = tr("Practice: on") if games.practice else tr("Practice: off")
            skin = CHOSEN if games.practice else PLAIN
            buttons.append(half_button("Practice", games.switch_practice, skin, text=text))
        if game.day:
            days = streak(session.saves)
            # Translators: on a button; the number of days in a row on which the Daily was finished.
            text = tr_n("Streak {count}", "Streak {count}", days) if days else ""
            buttons.append(half_button(N_("Calendar"), Call(session.open, Calendar), text=text))
        if game.course.has_finish and GAMES[self.name].has_sheet:  # or else the pause menu below has it
            choices = session.choices
            buttons.append(time_trial_button(choices.time_trial, choices.switch_trial, HALF_WIDTH))
        return buttons

    def _extras(self, game: Game) -> list[Widget]:
        """The other things to do with the course: watch, race and remix."""
        session = self.session
        title = GAMES[self.name].title
        buttons = list[Widget]()
        if has_best_run(session.saves, game):
            watch = Call(watch_best, session, game)
            buttons.append(half_button(f"Watch {title}", watch, text=tr("Watch my best")))
        if game.level:
            buttons.append(half_button(f"Race author {title}", self._race_author, text=tr("Race author")))
        if game.course.has_finish:
            buttons.append(
                half_button(f"Remix {title}", self.close_and(session.edit, game), text=tr("Remix"))
            )
        return buttons

    def _play(self, rival: Replay | None = None) -> None:
        self.session.screens.go_home()
        self.session.open(Play, self.games.to_play(self.name), rival)

    def _race_author(self) -> None:
        level = self.games.shown(self.name).level
        assert level
        self._play(level.author_run())

    def _use_typed_seed(self, digits: str) -> None:
        if digits:
            self._use_seed(self.games.seed._replace(number=int(digits)))

    def _use_seed(self, seed: Seed) -> None:
        self.games.use_seed(seed)
        self.ui.focus = "Play"

    def _roll_seed(self) -> None:
        self.games.use_seed(self.games.seed._replace(number=fresh_seed()))
