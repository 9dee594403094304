"""Choosing a host, from those nearby or by its address, and hearing why that failed."""

from engine.ui.widgets import Call, Pin, Text, Widget
from game.errors import InputError
from game.hud.theme import CHOSEN, MIST, PRIMARY, YELLOW, button, column, dialog, heading, row
from game.race.address import is_this_machine, parse_address
from game.race.discovery import Lookout
from game.race.guest import Guest
from game.race.messages import Hello
from game.race.names import MOST_PASSWORD_LETTERS, plain
from game.screens.menu import Menu
from game.screens.race.lobby import Lobby
from game.screens.race.parts import own_look, text_field, titled, typed_password
from game.screens.screen import Screen
from game.screens.session import Session

WIDTH, MOST_SHOWN, MOST_ADDRESS_LETTERS = 440, 5, 260


class Join(Menu):
    first_focus = "Join"

    def __init__(self, session: Session, under: Screen, name: str, password: str) -> None:
        super().__init__(session, under)
        kept = session.saves.picker.get("race_address")
        self._name, self._password = name, password
        self._address = plain(kept, MOST_ADDRESS_LETTERS) if isinstance(kept, str) else ""
        self._guest: Guest | None = None  # the latest, which the lobby has too once it is seated
        self._is_joining, self._problem = False, ""
        self._lookout: Lookout | None = None
        self._is_looking = False

    @property
    def online(self) -> bool:
        return self._is_joining

    def look_for_hosts(self) -> None:
        self._is_looking = True
        if not is_this_machine(self.session.launch.bind):
            self._lookout = Lookout(self.session.launch.bind)

    def connect_to(self, text: str) -> None:
        self._hang_up()
        self._address, self._problem = text, ""
        try:
            address = parse_address(text, self.session.launch.port)
        except InputError as error:
            self._problem = str(error) if text else "Type the address that is on the host's screen."
            return
        self._guest = Guest(address, Hello(self._name, own_look(self.session), self._password))
        self._is_joining = True

    def poll(self) -> None:
        if not (guest := self._guest):
            return
        if self._is_joining:
            guest.poll()
        if guest.ending:
            self._guest, self._is_joining, self._problem = None, False, guest.ending
        elif self._is_joining and guest.seated:
            self._is_joining = False
            self._stop_looking()
            self.ui.stop_typing()
            self.session.saves.remember("race_address", self._address)
            self.session.screens.append(lobby := Lobby(self.session, guest))
            lobby.poll()

    def tick(self) -> None:
        self.poll()

    def close(self) -> None:
        self._hang_up()
        self._stop_looking()

    def pins(self, narrow: bool) -> list[Pin]:
        address = text_field(
            "Address", self._address, self._set_address, 300, MOST_ADDRESS_LETTERS, "On the host's screen"
        )
        password = text_field(
            "Password", self._password, self._set_password, 300, MOST_PASSWORD_LETTERS, "If it has one"
        )
        word = f"Joining {self._guest.address}..." if self._guest else self._problem
        return [
            dialog(
                heading("Join a race", 34),
                *self._nearby(),
                titled(address),
                titled(password),
                *[column(Text(word, 16, YELLOW, centred=True), width=WIDTH, align="centre")] * bool(word),
                row(button("Join", self._join, PRIMARY, 140), button("Back", self.back, width=140), gap=8),
                gap=10,
            )
        ]

    def _nearby(self) -> list[Widget]:
        if not self._is_looking:
            return [button("Look for races nearby", self.look_for_hosts, width=WIDTH)]
        hosts = {address: name for name, address in (self._lookout.hosts if self._lookout else ())}
        buttons: list[Widget] = [
            button(f"Join {at}", Call(self.connect_to, str(at)), CHOSEN, WIDTH, f"{name} · {at.host}")
            for at, name in list(hosts.items())[:MOST_SHOWN]
        ]
        words = "Looking for races nearby. If none appears, type the host's address."
        return buttons or [
            column(Text(words, 15, MIST, centred=True), width=WIDTH, height=42, align="centre")
        ]

    def _join(self) -> None:
        self.connect_to(self._address)

    def _set_address(self, text: str) -> None:
        self._address = plain(text, MOST_ADDRESS_LETTERS)
        self._join_on_enter()

    def _set_password(self, text: str) -> None:
        self._password = typed_password(text)
        self._join_on_enter()

    def _join_on_enter(self) -> None:
        self.ui.focus = "Join"
        if self._address and self.session.devices.held & {"enter", "keypad enter"}:
            self._join()

    def _hang_up(self) -> None:
        if self._guest:
            self._guest.close()
        self._guest, self._is_joining = None, False

    def _stop_looking(self) -> None:
        if self._lookout:
            self._lookout.close()
        self._lookout, self._is_looking = None, False
