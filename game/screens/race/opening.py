"""The ways into a race: from the command line, and from the picker's menu."""

from collections.abc import Callable

from engine.events import InputEvent
from engine.ui.widgets import Anchor, Call, Text, Widget
from game.hud.theme import CHOSEN, MIST, PRIMARY, button, column, dialog, heading, row
from game.play.games import Game, find_game
from game.race.host import Host
from game.race.names import DEFAULT_NAME, MOST_LETTERS, plain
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
    first_focus = "Split screen"

    def __init__(self, session: Session, under: Screen) -> None:
        super().__init__(session, under)
        self._name = own_name(session)
        self._password = session.launch.password or ""
        self._password_field = PasswordField(self._set_password)

    def intercept(self, event: InputEvent) -> bool:
        return offer_keypad(self.session, self, event)

    def anchors(self, frame: Frame) -> list[Anchor]:
        def way(label: str, about: str, action: Callable[[], object]) -> Widget:
            skin = CHOSEN if label.endswith("a race") else PRIMARY
            return row(button(label, action, skin, WIDTH), column(Text(about, 15, MIST), width=230), gap=14)

        password = self._password_field.widgets(self._password, 280, "A host may leave this empty")
        return [
            dialog(
                heading("Race", 34),
                titled("Your name", text_field("Your name", self._name, self._rename, 280, MOST_LETTERS)),
                way(
                    "Split screen",
                    "Two to four at this computer, on pads or one keyboard.",
                    Call(self._open, 2),
                ),
                way("Race the computer", "You and three rivals.", Call(self._open, 1)),
                way("Host a race", "Up to sixteen, over your network. They need your join code.", self._host),
                titled("Join code", *password),
                way("Join a race", "Find a host nearby, or type their address.", self._join),
                button("Back", self.back, width=140),
                gap=11,
            )
        ]

    def _rename(self, text: str) -> None:
        self._name = plain(text) or DEFAULT_NAME
        self.session.saves.remember("race_name", self._name)

    def _set_password(self, text: str) -> None:
        self._password = text

    def _open(self, players: int) -> None:
        host = _host(self.session, None, self._name, players)
        for strength in ("easy", "easy", "normal") if players == 1 else ():
            host.add_rival(strength)
        self.session.screens[-1] = Lobby(self.session, host)

    def _host(self) -> None:
        self.session.attempt(
            lambda: _open_to_guests(self.session, _host(self.session, None, self._name, 1), self._password)
        )

    def _join(self) -> None:
        from game.screens.race.join import Join

        self.session.screens[-1] = join = Join(self.session, self._under, self._name, self._password)
        join.look_for_hosts()


def open_race(session: Session, game: Game | None) -> None:
    """As the command line asked."""
    launch = session.launch
    if launch.join:
        from game.screens.race.join import Join

        session.screens.append(
            join := Join(session, session.screens[0], own_name(session), launch.password or "")
        )
        join.connect_to(launch.join)
        return
    if game and game.path:
        session.library.add(game.path)  # so that it can be chosen again
    host = _host(session, game, own_name(session), launch.players or 1)
    if launch.host:
        _open_to_guests(session, host, launch.password or "")
    else:
        session.screens.append(Lobby(session, host))
    for warning in game.warnings if game else ():
        session.toasts.say(f"{warning}.")


def _host(session: Session, game: Game | None, name: str, players: int) -> Host:
    host = Host(starting_with(game or find_game("spinner")))
    look = own_look(session)
    host.add_player(f"{name} 1" if players > 1 and name == DEFAULT_NAME else name, look)
    for _ in range(1, players):
        host.add_neighbour()
    return host


def _open_to_guests(session: Session, host: Host, password: str) -> None:
    from game.race.host_connection import (
        HostConnection,
    )  # the network's libraries load only for those who use it

    host.wire = connection = HostConnection(host, session.launch.bind, session.launch.port, password)
    session.screens.go_home()
    session.screens.append(Lobby(session, host, connection))
