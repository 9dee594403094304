"""The ways into a race: from the command line, and from the picker's menu."""

from collections.abc import Callable

from engine.events import InputEvent
from engine.ui.widgets import Anchor, Call, Skin, Text, Widget
from game.hud.theme import CHOSEN, MIST, PRIMARY, button, column, dialog, heading, row
from game.play.games import Game, find_game
from game.race.host import Host
from game.race.names import DEFAULT_NAME, MOST_NAME_LETTERS, clean_text
from game.race.playlist import starting_with
from game.screens.menu import Menu
from game.screens.race.keypad import offer_keypad
from game.screens.race.lobby import Lobby
from game.screens.race.parts import own_look, own_name, text_field, titled
from game.screens.race.password import PasswordField
from game.screens.screen import Frame, Screen
from game.screens.session import Session

WIDTH = 210


class RaceMenu(Menu):
    """The choice between split screen, the computer, hosting and joining."""

    first_focus = "Split screen"

    def __init__(self, session: Session, under: Screen) -> None:
        super().__init__(session, under)
        self._name = own_name(session)
        self._password = session.launch.password or ""
        self._password_field = PasswordField(self._set_password)

    def intercept(self, event: InputEvent) -> bool:
        return offer_keypad(self.session, self, event)

    def anchors(self, frame: Frame) -> list[Anchor]:
        password = self._password_field.widgets(self._password, 280, "A host may leave this empty")
        return [
            dialog(
                heading("Race", 34),
                titled(
                    "Your name", text_field("Your name", self._name, self._rename, 280, MOST_NAME_LETTERS)
                ),
                _option(
                    "Split screen",
                    "Two to four at this computer, on pads or one keyboard.",
                    Call(self._open, 2),
                    PRIMARY,
                ),
                _option("Race the computer", "You and three rivals.", Call(self._open, 1), PRIMARY),
                _option(
                    "Host a race",
                    "Up to sixteen, over your network. They need your join code.",
                    Call(self.session.attempt, self._host),
                    CHOSEN,
                ),
                titled("Join code", *password),
                _option("Join a race", "Find a host nearby, or type their address.", self._join, CHOSEN),
                button("Back", self.back, width=140),
                gap=11,
            )
        ]

    def _rename(self, text: str) -> None:
        self._name = clean_text(text) or DEFAULT_NAME
        self.session.saves.remember("race_name", self._name)

    def _set_password(self, text: str) -> None:
        self._password = text

    def _open(self, players: int) -> None:
        """Open a lobby on this machine alone. A single player is given rivals."""
        host = _new_host(self.session, self._name, players)
        if players == 1:
            for strength in "easy", "easy", "normal":
                host.add_rival(strength)
        self.session.screens[-1] = Lobby(self.session, host)

    def _host(self) -> None:
        _open_to_guests(self.session, _new_host(self.session, self._name), self._password)

    def _join(self) -> None:
        from game.screens.race.join import Join

        join = Join(self.session, self._under, self._name, self._password)
        self.session.screens[-1] = join
        join.look_for_hosts()


def open_race(session: Session, game: Game | None) -> None:
    """Join, host or open a split screen, as the command line asked."""
    launch = session.launch
    name = own_name(session)
    password = launch.password or ""
    if launch.join:
        from game.screens.race.join import Join

        join = Join(session, session.screens[0], name, password)
        session.screens.append(join)
        join.connect_to(launch.join)
        return
    if game and game.path:
        session.library.add(game.path)  # so that it can be chosen again
    host = _new_host(session, name, launch.players or 1, game)
    if launch.host:
        _open_to_guests(session, host, password)
    else:
        session.screens.append(Lobby(session, host))
    for warning in game.warnings if game else ():
        session.toasts.say(f"{warning}.")


def _option(label: str, about: str, action: Callable[[], object], skin: Skin) -> Widget:
    return row(button(label, action, skin, WIDTH), column(Text(about, 15, MIST), width=230), gap=14)


def _new_host(session: Session, name: str, players: int = 1, game: Game | None = None) -> Host:
    """A room with that many people at this machine."""
    host = Host(starting_with(game or find_game("spinner")))
    host.add_player(f"{name} 1" if players > 1 and name == DEFAULT_NAME else name, own_look(session))
    for _ in range(1, players):
        host.add_local_player()
    return host


def _open_to_guests(session: Session, host: Host, password: str) -> None:
    # The network's libraries load only for those who use it.
    from game.race.host_connection import HostConnection

    host.guest_hub = connection = HostConnection(host, session.launch.bind, session.launch.port, password)
    session.screens.go_home()
    session.screens.append(Lobby(session, host, connection))
