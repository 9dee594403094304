"""The lobby's smaller panels: where friends join, the next course, and who the host is waiting for."""

from typing import TYPE_CHECKING

from engine.ui.widgets import Action, Box, Text, Widget
from game.hud.theme import GREEN, YELLOW, column, heading, muted, navy_panel, row, small_button
from game.i18n import N_, tr, tr_n
from game.race.messages import Seat
from game.race.room import Room
from game.screens.course_picture import course_picture
from game.screens.race.text_entry import PasswordField

if TYPE_CHECKING:
    from game.race.online_host import OnlineHost

FIELD_WIDTH = 210
MOST_NAMED = 3


def address_panel(host: "OnlineHost", password: PasswordField) -> Box:
    """Where friends can join, and with what code."""
    admission = host.admission
    password.text = admission.password  # which a removal clears
    where: list[Widget] = [column(Text(tr("No network is connected."), 18, YELLOW), width=FIELD_WIDTH)]
    if host.addresses:
        first, *others = host.addresses
        where = [
            # Translators: a label, over an address.
            muted(tr("Friends join at")),
            heading(str(first), 24),
            *(Text(tr("or {address}", address=at), 15) for at in others[:3]),
        ]
    code: list[Widget] = [muted(tr("Join code"))]
    if admission.code and not admission.password:
        code.append(heading(admission.code, 32, YELLOW))
        code += password.widgets(FIELD_WIDTH, tr("Or choose your own"))
    else:
        # Translators: in an empty field, where there is no join code.
        code.append(row(*password.widgets(FIELD_WIDTH, tr("No code")), gap=6))
    return navy_panel(row(column(*where, gap=2), column(*code, gap=2), gap=20), pad=(16, 10))


def course_panel(room: Room, change: Action | None) -> Box:
    """The next course's picture and name, with the host's button to change it."""
    words = column(
        muted(tr("Next course"), 14),
        heading(room.title, 20)._replace(most_lines=3),
        small_button(N_("Change course"), change) if change else None,
        gap=4,
        width=200,
    )
    return navy_panel(row(course_picture(room.preview, 192), words, gap=12), pad=(10, 10))


def readiness(awaited: list[Seat]) -> Text:
    """Who is not ready yet, or in a crowd how many."""
    if not awaited:
        return Text(tr("Everyone is ready!"), 15, GREEN, centred=True)
    if len(awaited) > MOST_NAMED:
        words = tr_n("{count} racer is not ready", "{count} racers are not ready", len(awaited))
    else:
        words = tr("Not ready: {names}", names=", ".join(seat.shown_name for seat in awaited))
    return Text(words, 15, YELLOW, centred=True)
