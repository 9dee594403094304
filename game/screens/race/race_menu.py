"""The ways into a race: from the command line, and from the picker's menu."""

from engine.ui.widgets import Action, Anchor, Call, Skin, Widget
from game.hud.theme import CHOSEN, PRIMARY, button, column, dialog, heading, muted, row
from game.i18n import N_, tr
from game.names import MOST_NAME_LETTERS, clean_text
from game.play.games import Game, find_game
from game.race.host import Host
from game.race.names import DEFAULT_NAME, shown_name
from game.race.playlist import starting_with
from game.screens.fields import field
from game.screens.menu import Menu
from game.screens.race.lobby import Lobby
from game.screens.race.parts import own_look, racing_name, titled
from game.screens.race.text_entry import NAME_ID, PasswordField
from game.screens.session import Session

WIDTH = 250
FIELD_WIDTH = 394  # with its title, a field is as wide as an option


class RaceMenu(Menu):
    """The choice between split screen, the computer, hosting and joining."""

    first_focus = "Split screen"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._name = _own_name(self.session, is_sent_unseen=False)
        self._password = PasswordField(self.session.launch.password or "")

    def content(self) -> Anchor:
        name = field(
            NAME_ID,
            shown_name(self._name),
            self._rename,
            FIELD_WIDTH,
            17,
            focusable=True,
            most_letters=MOST_NAME_LETTERS,
        )
        password = self._password.widgets(FIELD_WIDTH, tr("A host may leave this empty"))
        host = Call(self.session.attempt, self._host)
        return dialog(
            heading(tr("Race"), 34),
            titled(tr("Your name"), name),
            _option(
                N_("Split screen"),
                tr("Two at one keyboard, or up to four with pads."),
                Call(_open_lobby, self.session, self._name, 2),
                PRIMARY,
            ),
            _option(N_("Race the computer"), tr("You and three rivals."), self._race_rivals, PRIMARY),
            _option(
                N_("Host a race"), tr("Up to sixteen, over your network. They need your join code."), host
            ),
            titled(tr("Join code"), *password),
            _option(N_("Join a race"), tr("Find a host nearby, or type their address."), self._join),
            button(N_("Back"), self.back, width=140),
            gap=11,
        )

    def _rename(self, text: str) -> None:
        self._name = clean_text(text) or DEFAULT_NAME
        self.session.saves.remember("race_name", self._name)

    def _race_rivals(self) -> None:
        host = _open_lobby(self.session, self._name)
        for strength in "easy", "easy", "normal":
            host.add_rival(strength)

    def _host(self) -> None:
        _open_lobby(self.session, self._name, password=self._password.text)

    def _join(self) -> None:
        from game.screens.race.join import Join

        self.back()
        self.session.open(Join, self._name, self._password.text).look_for_hosts()


def open_race(session: Session, game: Game | None) -> None:
    """Join, host or open a split screen, as the command line asked."""
    launch = session.launch
    name = _own_name(session, is_sent_unseen=bool(launch.host or launch.join))
    password = launch.password or ""
    if launch.join:
        from game.screens.race.join import Join

        session.open(Join, name, password).connect_to(launch.join)
        return
    if game and game.path:
        session.library.add(game.path)  # so that it can be chosen again
    _open_lobby(session, name, launch.players or 1, game, password if launch.host else None)
    if game:
        session.show_warnings(game)


def _option(id_: str, about: str, action: Action, skin: Skin = CHOSEN) -> Widget:
    return row(button(id_, action, skin, WIDTH), column(muted(about), width=250), gap=14)


def _open_lobby(
    session: Session, name: str, players: int = 1, game: Game | None = None, password: str | None = None
) -> Host:
    """Open a room for that many people at this machine. With a password, even "", guests can join too."""
    playlist = starting_with(game or find_game("spinner"))
    if players > 1 and name == DEFAULT_NAME:
        name += " 1"
    look = own_look(session)
    if password is None:
        host = Host(playlist, name, look)
    else:
        from game.race.online_host import OnlineHost  # late, since it loads the network's libraries

        host = OnlineHost(playlist, name, look, session.launch.bind, session.launch.port, password)
    for _ in range(1, players):
        host.add_local_player()
    session.screens.go_home()
    session.open(Lobby, host)
    return host


def _own_name(session: Session, is_sent_unseen: bool) -> str:
    """The player's name in a race. It is never the account's or the computer's, which may be a child's."""
    return session.launch.name or racing_name(session, session.profile, is_sent_unseen) or DEFAULT_NAME
