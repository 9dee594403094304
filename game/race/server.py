"""Listening for guests. Anything but this version of the game is turned away at the handshake."""

import asyncio
import errno
import socket
from collections import Counter
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from game.errors import InputError
from game.i18n import ENGLISH, N_, tr, tr_to
from game.race.address import DEFAULT_PORT
from game.race.admission import Admission
from game.race.handshake import Authenticator
from game.race.link import OPEN_SECONDS, Link, NetworkThread
from game.race.messages import FROM_GUEST, VERSION, VERSION_HEADER

MOST_CONNECTIONS = 64
MOST_FROM_ONE_ADDRESS = 24


class HostingError(InputError):
    """Why there can be no race: in English on a terminal, and in the player's language on a screen."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(tr_to(ENGLISH, message, **values))
        self.args = (tr(message, **values),)


def listen(bind: str, port: int | None) -> socket.socket:
    """A listening socket. With no port it takes the usual one, or any if that is in use."""
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    try:
        return socket.create_server((bind, DEFAULT_PORT if port is None else port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE and port is None:
            return listen(bind, 0)
        if error.errno == errno.EADDRINUSE:
            advice = N_("Port {port} is in use, perhaps by another race. Choose another with --port.")
            raise HostingError(advice, port=port) from None
        if error.errno == errno.EACCES:
            advice = N_("The system will not let the game use that port. Try --port {port}.")
            raise HostingError(advice, port=DEFAULT_PORT + 1) from None
        advice = N_("The game cannot listen on {address}. Give --bind one of this computer's own addresses.")
        raise HostingError(advice, address=bind) from None


def _surplus(links: list[Link], newest_address: str) -> Link | None:
    """The link to drop if there are too many: the oldest stranger's, at the address that has the most.

    Were it the newest, strangers who only held connections open would keep out a guest who had dropped.
    """
    strangers = [link for link in links if not link.cipher and not link.token]
    if sum(link.address == newest_address for link in links) > MOST_FROM_ONE_ADDRESS:
        return next(link for link in strangers if link.address == newest_address)
    if len(links) > MOST_CONNECTIONS:
        counts = Counter(link.address for link in strangers)
        return max(strangers, key=lambda link: counts[link.address])
    return None


async def serve_guests(network: NetworkThread, listener: socket.socket, admission: Admission) -> None:
    """Accept connections until cancelled, and pass on the messages of those who pass the handshake."""
    links: list[Link] = []  # all that are open, oldest first
    authenticator = Authenticator(admission)

    class LinkToGuest(Link, ServerConnection):
        """The link at the host, with the limits on what a guest may send."""

        decoder = FROM_GUEST
        most_message_bytes = 4096
        message_rate = 40, 400
        byte_rate = 8_000, 256_000

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            links.append(self)
            if surplus := _surplus(links, self.address):
                links.remove(surplus)
                surplus.transport.abort()

        def connection_lost(self, error: Exception | None) -> None:
            if self in links:
                links.remove(self)
            super().connection_lost(error)

    async def handle(link: ServerConnection) -> None:
        assert isinstance(link, Link)
        await authenticator.accept(link)
        if link.cipher:
            await network.receive_all(link, OPEN_SECONDS)

    async with serve(
        handle,
        sock=listener,
        process_request=_check_request,
        process_response=lambda _link, _request, response: response.headers.update({VERSION_HEADER: VERSION}),
        server_header=None,
        **LinkToGuest.options(),
    ):
        await asyncio.Future()


def _check_request(link: ServerConnection, request: Request) -> Response | None:
    """The HTTP error for a browser or another version of the game, or None to go on."""
    if "Origin" in request.headers:  # a browser always sends one, and a page cannot stop it
        return link.respond(HTTPStatus.FORBIDDEN, "A web page cannot join a race.\n")
    if request.headers.get_all(VERSION_HEADER) != [VERSION]:
        return link.respond(HTTPStatus.UPGRADE_REQUIRED, f"Join from Blockbound, with version {VERSION}.\n")
    return None
