"""A guest's end of the connection: reaching a host and being let in."""

import asyncio
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from game.courses.files import MEGABYTE
from game.race.address import Address
from game.race.handshake import authenticate
from game.race.link import OPEN_SECONDS, Link, NetworkThread
from game.race.messages import (
    FROM_HOST,
    GREETING,
    VERSION,
    VERSION_HEADER,
    Hello,
    Malformed,
    Refused,
    encode,
    read,
)
from game.storage.tokens import TokenStore

MOST_ADDRESSES = 16  # that are tried for one host
JOIN_ERRORS = (OSError, WebSocketException, EOFError, ValueError, Malformed, Refused)


class _LinkToHost(Link, ClientConnection):
    """The link at a guest, with the limits on what a host may send."""

    decoder = FROM_HOST
    most_message_bytes = 8 * MEGABYTE
    message_rate = 150, 1500
    byte_rate = MEGABYTE / 2, 32 * MEGABYTE


class _ConnectWithoutRedirects(connect):
    """A host never chooses where else a guest connects."""

    def process_redirect(self, error: Exception) -> Exception:
        return error


@dataclass
class Client:
    """Connects to one host, by whichever of its addresses answers first. It makes one attempt at a time."""

    addresses: Sequence[Address]
    hello: Hello
    code: str
    saved_tokens: TokenStore  # from before the game was started again
    race: str = ""  # with `token`, once the host has given a seat
    token: str = ""
    failure: tuple[Exception, float] | None = None  # why and when the latest attempt failed

    def remember_seat(self, race: str, token: str) -> None:
        """From now on only the token is used, so a false host gets no guesses at the code from a retry."""
        if not self.token:
            self.saved_tokens.keep(race, token)
        self.code = ""
        self.race = race
        self.token = token

    async def run(self, network: NetworkThread, delay: float = 0) -> None:
        """Make one attempt after a delay. If it succeeds, receive messages until the link closes."""
        await asyncio.sleep(delay)
        try:
            link = await self._log_in()
        except JOIN_ERRORS as error:
            self.failure = error, monotonic()
        else:
            async with link:
                link.send_sealed(encode(self.hello))
                await network.receive_all(link)

    async def _log_in(self) -> Link:
        link = await self._first_to_answer()
        if self.token:
            return await authenticate(link, token=self.token)
        if saved := self.saved_tokens.claim(link.greeting.race):
            try:
                return await authenticate(link, token=saved)
            except Refused as refusal:
                if refusal.reason != "unknown token":
                    raise
            link = await self._first_to_answer()
        return await authenticate(link, code=self.code)

    async def _first_to_answer(self) -> Link:
        """Try every address at once. If all fail, raise the error of the one that got furthest."""
        tries = [asyncio.create_task(self._open(*target)) for target in await self._resolve()]
        errors: list[Exception] = []
        winner = None
        try:
            for each in asyncio.as_completed(tries):
                try:
                    winner = await each
                    return winner
                except JOIN_ERRORS as error:
                    errors.append(error)
        finally:
            for task in tries:
                task.cancel()
                succeeded = task.done() and not task.cancelled() and not task.exception()
                if succeeded and task.result() is not winner:
                    task.result().transport.abort()
        raise max(errors, key=_progress)

    async def _resolve(self) -> list[tuple[Address, str]]:
        """Each address, paired with each IP address that its name stands for."""
        loop = asyncio.get_running_loop()
        targets = [
            (address, socket.getnameinfo(found, socket.NI_NUMERICHOST | socket.NI_NUMERICSERV)[0])
            for address in self.addresses[:MOST_ADDRESSES]
            for *_, found in await loop.getaddrinfo(*address, type=socket.SOCK_STREAM)
        ]
        return list(dict.fromkeys(targets))[:MOST_ADDRESSES]

    async def _open(self, address: Address, ip: str) -> Link:
        """Connect, check the host's version, and read its greeting."""
        link = await _ConnectWithoutRedirects(
            f"ws://{address}/",
            host=ip,
            additional_headers={VERSION_HEADER: VERSION},
            user_agent_header=None,
            proxy=None,
            **_LinkToHost.options(),
        )
        assert isinstance(link, Link) and link.response
        with link.aborted_on_error():
            if "".join(link.response.headers.get_all(VERSION_HEADER)) != VERSION:
                raise InvalidStatus(link.response)
            link.greeting = read(await asyncio.wait_for(link.recv(), OPEN_SECONDS), GREETING)
            if self.race and self.race != link.greeting.race:
                raise Refused("left")  # the guest's host did, and this is a new one
        return link


def _progress(error: Exception) -> int:
    """How far an attempt had got when it failed. More is further."""
    if isinstance(error, Refused | InvalidStatus):
        return 3
    if not isinstance(error, OSError):
        return 2
    return 1 if isinstance(error, ConnectionError) else 0
