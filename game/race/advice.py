"""What a guest is told when it cannot join a race, or cannot stay in one."""

import re
import socket

from websockets.exceptions import ConnectionClosed, InvalidStatus

from game.race.address import Address
from game.race.messages import VERSION, VERSION_HEADER, Reason, Refused

REFUSALS: dict[Reason, str] = {
    "left": "The host has left.",
    "no code": "That race needs a join code. It is on the host's screen.",
    "wrong code": "That is not the join code. Check it with the host. If they chose it, capitals count.",
    "guessing": "The host has been sent too many wrong codes. Wait a minute, and try again.",
    "unknown token": "The host no longer has your seat. Join again.",
    "full": "That race is full. Try again when someone has left.",
    "removed": "The host has removed you from this race.",
    "replaced": "You have joined this race again from somewhere else.",
    "rules": "The host could not understand this copy of the game. Check that you both have the latest.",
}
NONSENSE = "The host sent something that this game does not understand, so you have left. Try another host."
GONE = "The host has gone. Check that they are still hosting, and that you are on the same network."


def advice_for(error: Exception, address: Address) -> str:
    """Why an attempt to join at that address failed, and what to try."""
    match error:
        case Refused(reason):
            return REFUSALS[reason]
        case InvalidStatus():
            version = "".join(error.response.headers.get_all(VERSION_HEADER))
            if version != VERSION and re.fullmatch(r"[0-9]{1,4}\.[0-9]{1,4}", version):
                return _version_advice(version)
        case socket.gaierror():
            return (
                f"No computer called {address.host} was found. Type the numbers on the host's screen instead."
            )
        case ConnectionRefusedError():
            return f"Nobody is hosting at {address}. Check the address and port on the host's screen."
        case ConnectionClosed():
            return f"The connection to {address} broke before you were in. Try again."
        case OSError() if not isinstance(error, ConnectionError):
            return (
                f"{address} did not answer. Check the address, that you are on the same network or VPN, "
                "and that the host's firewall lets Blockbound in."
            )
    return (
        f"Something answered at {address}, but not a Blockbound race with room. "
        "Check the address and the port."
    )


def _version_advice(version: str) -> str:
    theirs = version.split(".")
    ours = VERSION.split(".")
    who = "Update your game" if [*map(int, theirs)] > [*map(int, ours)] else "The host should update"
    return (
        f"The host has another version of Blockbound: protocol {theirs[0]} and rules {theirs[1]}, "
        f"where yours has protocol {ours[0]} and rules {ours[1]}. {who}."
    )
