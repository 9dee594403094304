"""Choosing a host, from those nearby or by its address, and hearing why that failed."""

from collections.abc import Sequence

from engine.ui.widgets import Anchor, Button, Call, Widget
from game.errors import InputError
from game.hud.theme import CHOSEN, MIST, PRIMARY, YELLOW, button, dialog, heading, paragraph, row
from game.i18n import N_, tr
from game.names import clean_text
from game.race.address import Address, parse_address
from game.race.client import Client
from game.race.discovery import HostBrowser, NearbyHost
from game.race.guest import Guest
from game.race.messages import Hello
from game.race.names import shown_name
from game.screens.fields import ENTER_KEYS, field
from game.screens.keypad import Keypad
from game.screens.menu import Menu
from game.screens.race.lobby import Lobby
from game.screens.race.parts import own_look, remembered_text, titled
from game.screens.race.text_entry import ADDRESS_ID, PASSWORD_ID, PasswordField
from game.screens.session import Session
from game.storage.tokens import TokenStore

WIDTH = 440
MOST_SHOWN = 5
MOST_ADDRESS_LETTERS = 260
FIELD_WIDTH = 300
HINT = N_("On the host's screen")


class Join(Menu):
    """The form for joining. It stays under the lobby, and says why the guest left when that closes."""

    first_focus = "Join"

    def __init__(self, session: Session, name: str, password: str) -> None:
        super().__init__(session)
        self._name = name
        self._password = PasswordField(password, self._after_code)
        self._address = remembered_text(session.saves, "race_address", MOST_ADDRESS_LETTERS)
        self._guest: Guest | None = None  # the latest, which the lobby has too once it is seated
        self._problem = ""
        self._browser: HostBrowser | None = None
        self._listed: Sequence[Address] = ()  # those of the host last chosen from the list

    def look_for_hosts(self) -> None:
        self._browser = HostBrowser(self.session.launch.bind)

    def connect_to(self, text: str) -> None:
        """Begin to join at a typed address."""
        self._address = text
        self._disconnect()
        try:
            address = parse_address(text, self.session.launch.port)
        except InputError as error:
            self._problem = str(error) if text else tr("Type the address that is on the host's screen.")
            return
        addresses = self._listed if address in self._listed else [address]
        hello = Hello(self._name, own_look(self.session))
        tokens = TokenStore(self.session.folder, self._name)
        self._guest = Guest(Client(addresses, hello, self._password.text, tokens))
        self.online = True

    def poll(self) -> None:
        guest = self._guest
        if not guest:
            return
        if self.online:
            guest.poll()
        if guest.end_message:
            self._problem = guest.end_message
            if not self.online:  # the lobby has it, and closes it
                self._guest = None
            self._disconnect()
            if guest.wants_code:
                self._ask_for_code()
        elif self.online and guest.seats:
            self.online = False
            self._stop_browsing()
            self.ui.typing = None
            screens = self.session.screens
            screens.close_down_to(screens.index(self) + 1)
            self.session.saves.remember("race_address", self._address)
            self.session.open(Lobby, guest).poll()

    def tick(self) -> None:
        self.poll()

    def close(self) -> None:
        self._disconnect()
        self._stop_browsing()

    def content(self) -> Anchor:
        status = self._problem
        if self._guest:
            status = tr("Joining {address}...", address=self._guest.client.addresses[0])
        return dialog(
            heading(tr("Join a race"), 34),
            *self._host_list(),
            titled(tr("Address"), self._address_field()),
            titled(tr("Join code"), *self._code_widgets()),
            paragraph(status, 16, YELLOW, WIDTH) if status else None,
            row(
                button(N_("Join"), self._join, PRIMARY, 180), button(N_("Back"), self.back, width=180), gap=8
            ),
            gap=10,
        )

    def _host_list(self) -> list[Widget]:
        if not self._browser:
            return [button(N_("Look for races nearby"), self.look_for_hosts, width=WIDTH)]
        hosts = {host.addresses[0]: host for host in self._browser.hosts}
        buttons: list[Widget] = [
            button(
                f"Join {at}", Call(self._choose, host), CHOSEN, WIDTH, f"{shown_name(host.name)} · {at.host}"
            )
            for at, host in list(hosts.items())[:MOST_SHOWN]
        ]
        words = tr("Looking for races nearby. If none appears, type the host's address.")
        return buttons or [paragraph(words, 15, MIST, WIDTH, height=42)]

    def _address_field(self) -> Button:
        return field(
            ADDRESS_ID,
            self._address,
            self._set_address,
            FIELD_WIDTH,
            17,
            tr(HINT),
            focusable=True,
            most_letters=MOST_ADDRESS_LETTERS,
            takes="address",
        )

    def _code_widgets(self) -> list[Button]:
        return self._password.widgets(FIELD_WIDTH, tr(HINT))

    def _choose(self, host: NearbyHost) -> None:
        self._listed = host.addresses
        self.connect_to(str(host.addresses[0]))

    def _ask_for_code(self) -> None:
        """Go to the code's field, so that the player can begin typing at once."""
        if self.ui.typing or self.session.screens[-1] is not self:
            return
        self.ui.focus = PASSWORD_ID
        if self.session.devices.in_use != "pad":
            self._password.text = ""
            self.ui.start_typing(self._code_widgets()[0])
        elif not self._password.text and (entry := self._code_widgets()[0].entry):
            self.session.open(Keypad, entry)  # not after a refusal, whose reason it would hide

    def _join(self) -> None:
        nearby = self._browser.hosts if self._browser else []
        if len(nearby) == 1 and not self._address:
            self._choose(nearby[0])
            return
        self.connect_to(self._address)
        if not self._address:
            self.ui.focus = ADDRESS_ID
            if self.session.devices.in_use != "pad":
                self.ui.start_typing(self._address_field())

    def _set_address(self, text: str) -> None:
        self._address = clean_text(text, MOST_ADDRESS_LETTERS)
        self._after_typing()

    def _after_code(self, text: str) -> None:
        self._after_typing(is_submitted=bool(text) and self.session.devices.in_use == "pad")

    def _after_typing(self, is_submitted: bool = False) -> None:
        """Move the focus to Join. Enter joins at once, and so does the keypad's Done after a code."""
        self.ui.focus = "Join"
        if self._address and (is_submitted or self.session.devices.held & ENTER_KEYS):
            self._join()

    def _disconnect(self) -> None:
        if self._guest:
            self._guest.close()
        self._guest = None
        self.online = False

    def _stop_browsing(self) -> None:
        if self._browser:
            self._browser.close()
        self._browser = None
