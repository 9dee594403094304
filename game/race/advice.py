"""What a guest is told when it cannot join a race, or cannot stay in one."""

import re
import socket

from websockets.exceptions import ConnectionClosed, InvalidStatus

from game.i18n import N_, tr
from game.race.address import Address
from game.race.messages import VERSION, VERSION_HEADER, Reason, Refused

REFUSALS: dict[Reason, str] = {
    "left": N_("The host has left."),
    "no code": N_("That race needs a join code. It is on the host's screen."),
    "wrong code": N_("That is not the join code. Check it with the host. If they chose it, capitals count."),
    "guessing": N_("The host has been sent too many wrong codes. Wait a minute, and try again."),
    "unknown token": N_("The host no longer has your seat. Join again."),
    "full": N_("That race is full. Try again when someone has left."),
    "removed": N_("The host has removed you from this race."),
    "replaced": N_("You have joined this race again from somewhere else."),
    "rules": N_("The host could not understand this copy of the game. Check that you both have the latest."),
}
NONSENSE = N_(
    "The host sent something that this game does not understand, so you have left. Try another host."
)
GONE = N_("The host has gone. Check that they are still hosting, and that you are on the same network.")


def advice_for(error: Exception, address: Address) -> str:
    """Why an attempt to join at that address failed, and what to try."""
    match error:
        case Refused(reason):
            return tr(REFUSALS[reason])
        case InvalidStatus():
            version = "".join(error.response.headers.get_all(VERSION_HEADER))
            if version != VERSION and re.fullmatch(r"[0-9]{1,4}\.[0-9]{1,4}", version):
                return _version_advice(version)
        case socket.gaierror():
            return tr(
                "No computer called {name} was found. Type the numbers on the host's screen instead.",
                name=address.host,
            )
        case ConnectionRefusedError():
            return tr(
                "Nobody is hosting at {address}. Check the address and port on the host's screen.",
                address=address,
            )
        case ConnectionClosed():
            return tr("The connection to {address} broke before you were in. Try again.", address=address)
        case OSError() if not isinstance(error, ConnectionError):
            return tr(
                "{address} did not answer. Check the address, that you are on the same network or VPN, "
                "and that the host's firewall lets Blockbound in.",
                address=address,
            )
    return tr(
        "Something answered at {address}, but not a Blockbound race with room. "
        "Check the address and the port.",
        address=address,
    )


def _version_advice(version: str) -> str:
    theirs = [*map(int, version.split("."))]
    ours = [*map(int, VERSION.split("."))]
    if theirs > ours:
        advice = N_(
            "The host has another version of Blockbound: protocol {protocol} and rules {rules}, "
            "where yours has protocol {own_protocol} and rules {own_rules}. Update your game."
        )
    else:
        advice = N_(
            "The host has another version of Blockbound: protocol {protocol} and rules {rules}, "
            "where yours has protocol {own_protocol} and rules {own_rules}. The host should update."
        )
    return tr(advice, protocol=theirs[0], rules=theirs[1], own_protocol=ours[0], own_rules=ours[1])
