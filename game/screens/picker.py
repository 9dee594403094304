"""The first screen: the chosen character on an island, the campaign, and a card for each other game."""

from engine.color import rgba
from engine.events import FileDropped, InputEvent, Key, PadButton, PadStick, Pointer
from engine.ui.widgets import Anchor, Box, Button, Call, Skin, Text, Widget
from game.hud.theme import (
    PILL,
    WHITE,
    YELLOW,
    button,
    caption,
    centred,
    column,
    in_rows,
    portrait,
    row,
)
from game.i18n import N_, tr
from game.play.games import GAMES
from game.play.last_played import LAST_PLAYED, Shortcut, game_shortcut, last_played, level_shortcut
from game.play.offered_games import OfferedGames
from game.play.seeds import Seed
from game.play.trophies import Trophies
from game.screens.cards import campaign_card, game_card
from game.screens.character_screen import CharacterScreen
from game.screens.game_sheet import GameSheet
from game.screens.keypad import digit_pressed
from game.screens.navigation import MOVES, STICK_RELEASED, is_start_button
from game.screens.play import Play
from game.screens.profiles import ProfileMenu
from game.screens.screen import Frame
from game.screens.session import Session
from game.screens.settings import SettingsMenu, globe
from game.screens.unsaved_offer import UnsavedOffer
from game.screens.wardrobe import Wardrobe

GAP = 12
CARD_WIDTH = 272
NARROW_CARD_WIDTH = 220
WIDE_ASPECT = 1.55  # under this, wide cards would hide the character
LOGO_SHADOW = rgba("#17489c", 0.85)
HINT = Skin(rgba("#0c1638", 0.55), 4)  # square, unlike the buttons


class Picker(CharacterScreen):
    """The home screen, which is always at the bottom of the stack.

    No button has the focus until keys or a pad move it, and until then Enter plays what was played last.
    """

    def __init__(self, session: Session, seed: int | None) -> None:
        """`seed` is that of the random course being played, if any."""
        super().__init__(session)
        self._games = self._new_games(session.launch.seed if seed is None else seed)
        self._unsaved = UnsavedOffer(session)
        self._pointing = False  # whether the last press was a click or a tap, which leaves no focus behind
        self._played: object = None  # what the save had as played last. A change gives Enter back to it
        self._drops_before: int | None = None  # the library's count, as a file was dropped on this screen

    @property
    def games(self) -> OfferedGames:
        """The games as they are offered to whoever is playing now."""
        if self._games.saves is not self.session.saves:
            self._games = self._new_games(self.session.launch.seed)
        return self._games

    def poll(self) -> None:
        session = self.session
        session.choices.load_picker_choices()
        has_new_file = self._drops_before not in (None, session.library.drops)
        self._drops_before = None
        if has_new_file:
            self._open_my_courses(ready=True)
        else:
            self._unsaved.poll()

    def anchors(self, frame: Frame) -> list[Anchor]:
        session = self.session
        on_pad = session.devices.in_use == "pad"
        self.first_focus = "Campaign" if on_pad else None
        played = session.saves.picker.get(LAST_PLAYED)
        if self._pointing or (played != self._played and not on_pad):
            self.ui.focus = None
        self._played = played
        logo = column(Text("Blockbound", 62, face="heading", shadow=LOGO_SHADOW), pad=(12, 0))
        corner = row(
            self._create_button(),
            button(N_("Race"), self._open_race, PILL),
            button(N_("My courses"), self._open_my_courses, PILL),
            self._settings_button(),
            button(N_("Quit"), session.screens.quit, PILL),
            gap=8,
        )
        player = [self._profile_button(), button(N_("Wardrobe"), Call(session.open, Wardrobe), PILL)]
        if frame.narrow:
            games = centred(row(*player, gap=8), self._cards(frame), self._hint(), gap=GAP)
            return [Anchor(games, 0.5, 1), Anchor(logo, 0.5, 0), Anchor(corner, 0.5, 0)]
        games = column(self._cards(frame), self._hint(), gap=10, align="centre")
        return [Anchor(games, 1, 1), Anchor(logo), Anchor(corner, 1, 0), Anchor(column(*player, gap=8), 0, 1)]

    def intercept(self, event: InputEvent) -> bool:
        match event:
            case Pointer(_, "down"):
                self._pointing = True
            case Key(name, True) if not name.startswith("mouse"):
                self._pointing = False
            case PadButton(_, True):
                self._pointing = False
            case PadStick("left", x, y) if max(abs(x), abs(y)) > STICK_RELEASED:
                self._pointing = False
            case FileDropped():
                self._drops_before = self.session.library.drops
        if isinstance(event, PadButton) and event.name not in MOVES and not self.ui.focus:
            self.ui.focus = "Campaign"  # where the first move of the focus would put it too
        is_enter = event in (Key("enter", True), Key("keypad enter", True))
        if is_start_button(event) or (is_enter and not (self.ui.focus or self.session.devices.holds("alt"))):
            self.session.attempt(self._play_shortcut)
            return True
        digit = digit_pressed(event)
        if digit:
            self.open_sheet("random").enter_seed(digit)
        return bool(digit)

    def back(self) -> None:
        self.ui.focus = None

    def open_sheet(self, name: str) -> GameSheet:
        """Open the panel of one of `GAMES` over the top screen."""
        return self.session.open(GameSheet, self.games, name)

    def _new_games(self, seed: int | None) -> OfferedGames:
        session = self.session
        chosen = Seed(*session.choices.random_course(seed, session.launch.difficulty))
        return OfferedGames(session.saves, chosen, session.launch.seed)

    def _cards(self, frame: Frame) -> Widget:
        """The campaign, over the games that start at one click, over those that have choices."""
        session = self.session
        width = NARROW_CARD_WIDTH if frame.aspect < WIDE_ASPECT else CARD_WIDTH
        cards = []
        for name, entry in GAMES.items():
            if entry.in_picker:
                action = Call(self.open_sheet if entry.has_sheet else self._play, name)
                cards.append(game_card(session.saves, name, self.games.shown(name), action, width))
        hero = campaign_card(session.saves, Call(session.open_map, None), 3 * width + 2 * GAP, frame.narrow)
        return column(hero, *in_rows(cards, 3, GAP), gap=GAP)

    def _create_button(self) -> Button:
        """Create has a dot while unsaved work is waiting behind it."""
        dot = Box(skin=Skin(YELLOW, 5), width=10, height=10) if self._unsaved.waiting else None
        face = row(caption(tr("Create"), 18), dot, gap=7, pad=(16, 0), skin=PILL, height=42)
        return Button("Create", face, self._unsaved.create)

    def _settings_button(self) -> Button:
        """Its globe leads someone who cannot read this language to their own."""
        face = row(globe(26), caption(tr("Settings"), 18), gap=6, pad=(12, 0), skin=PILL, height=42)
        return Button("Settings", face, Call(self.session.open, SettingsMenu))

    def _profile_button(self) -> Button:
        """Who is playing. Someone who plays alone and has given no name is not called by one."""
        session = self.session
        is_named = session.profile.name or len(session.profiles.present) > 1
        name = session.profile.shown_name if is_named else tr("Profiles")
        icon = portrait(session.choices.character(self.view.course.plan), 26)
        face = row(icon, caption(name, 18, WHITE), gap=8, pad=(14, 0), skin=PILL, height=42)
        return Button("Profiles", face, Call(session.open, ProfileMenu))

    def _hint(self) -> Widget:
        """What Enter or Start would do now, and the way back from a game."""
        devices = self.session.devices
        name = self._shortcut().name
        if devices.in_use == "pad":
            facts = [tr("A chooses"), tr("Start plays {game}", game=name)]
        elif devices.touch:
            facts = [tr("Tap a game. Its Menu button leads back here.")]
        elif self.ui.focus:
            facts = [tr("Enter chooses"), tr("In a game, Esc pauses and leads back here")]
        elif devices.has_pad and not devices.has_keyboard:  # nothing tells yet which will be picked up
            facts = [tr("A on the gamepad opens the campaign"), tr("Enter plays {game}", game=name)]
        else:
            facts = [tr("Enter plays {game}", game=name), tr("In a game, Esc pauses and leads back here")]
        text = Text(" · ".join(facts), 15, centred=True, most_lines=2)
        return centred(centred(text, pad=(12, 5), skin=HINT), width=3 * NARROW_CARD_WIDTH + 2 * GAP)

    def _shortcut(self) -> Shortcut:
        """What was played last. Before anything has been, that is Endless, or with a pad the campaign."""
        session = self.session
        last = last_played(session.saves, session.launch.seed)
        if last:
            return last
        if session.devices.in_use == "pad":
            return level_shortcut(Trophies(session.saves).next)
        return game_shortcut("endless", session.launch.seed)

    def _play_shortcut(self) -> None:
        self.session.open(Play, self._shortcut().make())

    def _play(self, name: str) -> None:
        self.session.open(Play, self.games.to_play(name))

    def _open_my_courses(self, ready: bool = False) -> None:
        from game.screens.my_courses import MyCourses  # it brings the editor's file handling with it

        self.session.open(MyCourses, ready)

    def _open_race(self) -> None:
        from game.screens.race.race_menu import RaceMenu  # it brings the rounds and the rivals with it

        self.session.open(RaceMenu)
