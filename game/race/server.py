"""Listening for guests. Anything but this version of the game is turned away at the handshake."""

import asyncio
import errno
import socket
from collections import Counter
from functools import partial
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from game.errors import InputError
from game.race.address import DEFAULT_PORT
from game.race.admission import Admission
from game.race.handshake import HostHandshakes
from game.race.link import ON_GUESTS, OPEN_SECONDS, Link, NetworkThread
from game.race.messages import VERSION, VERSION_HEADER

MOST_CONNECTIONS = 64
MOST_FROM_ONE_ADDRESS = 24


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


class _GuestLink(Link, ServerConnection):
    limits = ON_GUESTS

    def __init__(self, crowd: list[Link], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._crowd = crowd  # all the open links, oldest first

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._crowd.append(self)
        if surplus := _surplus(self._crowd, self.address):
            self._crowd.remove(surplus)
            surplus.transport.abort()

    def connection_lost(self, error: Exception | None) -> None:
        if self in self._crowd:
            self._crowd.remove(self)
        super().connection_lost(error)


def _surplus(crowd: list[Link], newest_address: str) -> Link | None:
    """The link to drop if there are too many: the oldest stranger's, at the address that has the most.

    Were it the newest, strangers who only held connections open would keep out a guest who had dropped.
    """
    strangers = [link for link in crowd if not link.cipher and not link.token]
    if sum(link.address == newest_address for link in crowd) > MOST_FROM_ONE_ADDRESS:
        return next(link for link in strangers if link.address == newest_address)
    if len(crowd) > MOST_CONNECTIONS:
        counts = Counter(link.address for link in strangers)
        return max(strangers, key=lambda link: counts[link.address])
    return None


async def serve_guests(network: NetworkThread, listener: socket.socket, admission: Admission) -> None:
    async def attend(link: ServerConnection) -> None:
        assert isinstance(link, Link)
        if await handshakes.greet(link):
            await network.carry(link, OPEN_SECONDS)

    handshakes = HostHandshakes(admission)
    counted: Any = partial(_GuestLink, [])
    async with serve(
        attend,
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
