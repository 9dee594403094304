"""Reaching a host, and saying what to try when that fails."""

import re
import socket
from collections.abc import Callable

from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.connection import broadcast
from websockets.datastructures import Headers
from websockets.exceptions import InvalidStatus, WebSocketException

from game.race.address import Address
from game.race.link import ON_HOSTS, Link, Network
from game.race.messages import VERSION, VERSION_HEADER, Hello, encode

NOT_A_RACE = "Something answered at {}, but not a Blockbound race with room. Check the address and the port."


class _HostLink(Link, ClientConnection):
    limits = ON_HOSTS


class _Direct(connect):
    def process_redirect(self, error: Exception) -> Exception:
        """A host never chooses where else we connect."""
        return error


async def visit(network: Network, address: Address, hello: Hello, failed: Callable[[str], None]) -> None:
    try:
        link = await _Direct(
            f"ws://{address}/",
            additional_headers={VERSION_HEADER: VERSION},
            user_agent_header=None,
            proxy=None,
            create_connection=_HostLink,
            **ON_HOSTS.options(),
        )
    except (OSError, WebSocketException, EOFError, ValueError) as error:
        failed(_advice(error, address))
        return
    async with link:
        assert link.response
        if problem := _mismatch(link.response.headers, address):
            failed(problem)
        else:
            broadcast([link], encode(hello))
            await network.carry(link)


def _advice(error: Exception, address: Address) -> str:
    match error:
        case InvalidStatus():
            return _mismatch(error.response.headers, address) or NOT_A_RACE.format(address)
        case socket.gaierror():
            return (
                f"No computer called {address.host} was found. Type the numbers on the host's screen instead."
            )
        case ConnectionRefusedError():
            return f"Nobody is hosting at {address}. Check the address and port on the host's screen."
        case ConnectionError() | WebSocketException() | EOFError() | ValueError():
            return NOT_A_RACE.format(address)
    return (
        f"{address} did not answer. Check the address, that you are on the same network or VPN, "
        "and that the host's firewall lets Blockbound in."
    )


def _mismatch(headers: Headers, address: Address) -> str:
    theirs = "".join(headers.get_all(VERSION_HEADER))
    if not (found := re.fullmatch(r"([0-9]{1,4})\.([0-9]{1,4})", theirs)):
        return NOT_A_RACE.format(address)
    if theirs == VERSION:
        return ""
    ours = VERSION.split(".")
    who = "Update your game" if [*map(int, found.groups())] > [*map(int, ours)] else "The host should update"
    return (
        f"The host has another version of Blockbound: protocol {found[1]} and rules {found[2]}, "
        f"where yours has protocol {ours[0]} and rules {ours[1]}. {who}."
    )
