"""Agreeing a link's key from the join code or a seat's token. Neither crosses the wire.

    host:  Greeting   which race this is, and a nonce
    guest: Knock      its SPAKE2 share, and a voucher if it has a token
    host:  Answer     its share, and an empty sealed frame as proof; or a Refusal
    guest: an empty sealed frame as its own proof, if the host's was good

All that follows is sealed. This runs on the network's thread.
"""

import asyncio
from contextlib import suppress
from secrets import token_bytes

from websockets.exceptions import ConnectionClosed

from game.race.admission import Admission
from game.race.cipher import KeyAgreement, Unauthentic, voucher
from game.race.codes import canonical
from game.race.guesses import Guesses
from game.race.link import OPEN_SECONDS, Link
from game.race.messages import (
    ANSWER,
    GREETING,
    GREETING_NONCE_BYTES,
    KNOCK,
    Answer,
    Greeting,
    Knock,
    Malformed,
    Reason,
    Refusal,
    encode,
    read,
)

ANSWER_SECONDS = 15.0  # a guest may have to wait for its turn
REST_SECONDS = 0.03  # after each key agreement, which takes about 11 ms of the interpreter from the frames


class Refused(Exception):
    """Why a guest who reached a host is not in."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


async def hear_greeting(link: Link) -> Greeting:
    return read(await asyncio.wait_for(link.recv(), OPEN_SECONDS), GREETING)


async def knock(link: Link, greeting: Greeting, code: str = "", token: str = "") -> None:
    """The guest's side, with one of the two secrets. Raises Refused, unless the link is then sealed."""
    agreement = KeyAgreement("guest", token or canonical(code), greeting)
    await link.send(encode(Knock(agreement.share, voucher(token, greeting) if token else b"")))
    answer = read(await asyncio.wait_for(link.recv(), ANSWER_SECONDS), ANSWER)
    if isinstance(answer, Refusal):
        raise Refused(answer.reason)
    cipher = agreement.finish(answer.share)
    try:
        cipher.unseal(answer.proof)
    except Unauthentic:
        raise Refused("unknown token" if token else "wrong code") from None
    await link.send(cipher.seal(b""))
    link.cipher = cipher
    link.race = greeting.race


class HostHandshakes:
    """The host's side, for every link. It agrees one key at a time."""

    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        self._guesses = Guesses()
        self._turn = asyncio.Lock()

    async def greet(self, link: Link) -> bool:
        """Returns whether the peer knew the secret, so that the link is sealed."""
        with suppress(ConnectionClosed):
            try:
                refusal = await self._greet(link)
            except (Malformed, Unauthentic, TimeoutError):
                link.transport.abort()
            else:
                if refusal:
                    await link.send(encode(refusal))
        return link.cipher is not None

    async def _greet(self, link: Link) -> Refusal | None:
        greeting = Greeting(
            self._admission.race, token_bytes(GREETING_NONCE_BYTES), bool(self._admission.code)
        )
        await link.send(encode(greeting))
        request = read(await asyncio.wait_for(link.recv(), OPEN_SECONDS), KNOCK)
        if request.voucher:
            return await self._by_token(link, greeting, request)
        return await self._by_code(link, greeting, request)

    async def _by_token(self, link: Link, greeting: Greeting, request: Knock) -> Refusal | None:
        """A token cannot be guessed, so its holder never waits on the limit on guesses."""
        ticket = self._admission.ticket_for(request.voucher, greeting)
        if not ticket:
            return Refusal("unknown token")
        if ticket.is_barred:
            return Refusal("removed")
        link.token = ticket.token
        await self._agree(link, greeting, request, ticket.token)
        return None

    async def _by_code(self, link: Link, greeting: Greeting, request: Knock) -> Refusal | None:
        if not await self._guesses.take(link.address):
            return Refusal("guessing")
        try:
            await self._agree(link, greeting, request, canonical(self._admission.code))
        finally:
            self._guesses.settle(link.address, was_right=link.cipher is not None)
        return None

    async def _agree(self, link: Link, greeting: Greeting, request: Knock, secret: str) -> None:
        async with self._turn:
            try:
                agreement = KeyAgreement("host", secret, greeting)
                cipher = agreement.finish(request.share)
            finally:
                await asyncio.sleep(REST_SECONDS)
        await link.send(encode(Answer(agreement.share, cipher.seal(b""))))
        cipher.unseal(await asyncio.wait_for(link.recv(), OPEN_SECONDS))
        link.cipher = cipher
