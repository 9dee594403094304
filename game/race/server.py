"""Listening for guests. Anything but this version of the game is turned away at the handshake."""

import asyncio
import errno
import socket
from collections import Counter
from functools import partial
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any

import ifaddr
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from game.errors import InputError
from game.race.address import DEFAULT_PORT, Address
from game.race.link import ON_GUESTS, OPEN_SECONDS, Link, Network
from game.race.messages import VERSION, VERSION_HEADER

MOST_CONNECTIONS, MOST_FROM_ONE_ADDRESS = 64, 24


def listen(bind: str, port: int | None) -> socket.socket:
    """With no port it takes the usual one, or any if that is in use."""
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    try:
        return socket.create_server((bind, DEFAULT_PORT if port is None else port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE and port is None:
            return listen(bind, 0)
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is in use, perhaps by another race. Choose another with --port."
            ) from None
        if error.errno == errno.EACCES:
            raise InputError(
                f"The system will not let the game use that port. Try --port {DEFAULT_PORT + 1}."
            ) from None
        raise InputError(
            f"The game cannot listen on {bind}. Give --bind one of this computer's own addresses."
        ) from None


def addresses_of(listener: socket.socket) -> list[Address]:
    """Those that a guest could type. A home network's comes first."""
    host, port = listener.getsockname()[:2]
    if not (bound := ip_address(host)).is_unspecified:
        return [Address(host, port)]
    numbers = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    own = {ip_address(number if isinstance(number, str) else number[0]) for number in numbers}
    own = {each for each in own if each.version == bound.version}
    useful = [str(each) for each in own if not (each.is_loopback or each.is_link_local)] or map(str, own)
    return [Address(each, port) for each in sorted(useful, key=lambda a: (not a.startswith("192.168."), a))]


class _GuestLink(Link, ServerConnection):
    limits = ON_GUESTS

    def __init__(self, crowd: Counter[str], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._crowd = crowd

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._crowd[self.address] += 1
        if self._crowd.total() > MOST_CONNECTIONS or self._crowd[self.address] > MOST_FROM_ONE_ADDRESS:
            self.transport.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self._crowd -= Counter([self.address])
        super().connection_lost(error)


async def serve_guests(network: Network, listener: socket.socket) -> None:
    counted: Any = partial(_GuestLink, Counter[str]())
    async with serve(
        lambda link: network.carry(link, OPEN_SECONDS),
        sock=listener,
        create_connection=counted,
        process_request=_vet,
        process_response=lambda _link, _request, response: response.headers.update({VERSION_HEADER: VERSION}),
        server_header=None,
        **ON_GUESTS.options(),
    ):
        await asyncio.Future()


def _vet(link: ServerConnection, request: Request) -> Response | None:
    if "Origin" in request.headers:  # a browser always sends one, and a page cannot stop it
        return link.respond(HTTPStatus.FORBIDDEN, "A web page cannot join a race.\n")
    if request.headers.get_all(VERSION_HEADER) != [VERSION]:
        return link.respond(HTTPStatus.UPGRADE_REQUIRED, f"Join from Blockbound, with version {VERSION}.\n")
    return None
