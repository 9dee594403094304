"""Agreeing a link's key from the join code or a seat's token. Neither crosses the wire.

    host:  Greeting   which race this is, and a nonce
    guest: Knock      its SPAKE2 share, and a voucher if it has a token
    host:  Answer     its share, and an empty sealed frame as proof; or a Refusal
    guest: an empty sealed frame as its own proof, if the host's was good

All that follows is sealed. This runs on the network's thread.
"""

import asyncio
from secrets import token_bytes

from websockets.exceptions import ConnectionClosed

from game.race.address import is_loopback
from game.race.admission import Admission
from game.race.cipher import KeyAgreement, Unauthentic, voucher
from game.race.codes import canonical
from game.race.link import OPEN_SECONDS, Link
from game.race.messages import (
    ANSWER,
    GREETING_NONCE_BYTES,
    KNOCK,
    Answer,
    EarlyReason,
    Greeting,
    Knock,
    Malformed,
    Refusal,
    Refused,
    encode,
    read,
)
from game.race.rate_limit import GuessLimiter

ANSWER_SECONDS = 15.0  # a guest may have to wait for its turn
REST_SECONDS = 0.03  # after each key agreement, which takes about 11 ms of the interpreter from the frames


async def authenticate(link: Link, code: str = "", token: str = "") -> Link:
    """The guest's side, with one of the two secrets. Returns the link, now sealed, or raises Refused."""
    greeting = link.greeting
    with link.aborted_on_error():
        if not greeting.has_code and is_loopback(link.address):  # no other host is believed about that
            code = ""
        elif not code and not token:
            raise Refused("no code")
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
    return link


class Authenticator:
    """The host's side, for every link. It agrees one key at a time."""

    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        self._guesses = GuessLimiter()
        self._lock = asyncio.Lock()

    async def accept(self, link: Link) -> None:
        """Give the link its cipher if the peer knows the join code or a token."""
        try:
            if reason := await self._challenge(link):
                await link.send(encode(Refusal(reason)))
        except (Malformed, Unauthentic, TimeoutError):
            link.transport.abort()
        except ConnectionClosed:
            pass

    async def _challenge(self, link: Link) -> EarlyReason | None:
        """Returns why the peer is refused, if it is not even allowed to try for a key."""
        admission = self._admission
        link.greeting = Greeting(admission.race, token_bytes(GREETING_NONCE_BYTES), bool(admission.code))
        await link.send(encode(link.greeting))
        knock = read(await asyncio.wait_for(link.recv(), OPEN_SECONDS), KNOCK)
        if knock.voucher:  # a token cannot be guessed, so its holder never waits on the limit on guesses
            ticket = admission.ticket_for(knock.voucher, link.greeting)
            if not ticket:
                return "unknown token"
            if ticket.is_banned:
                return "removed"
            link.token = ticket.token
            await self._agree_key(link, knock, ticket.token)
        elif await self._guesses.begin(link.address, OPEN_SECONDS):
            try:
                await self._agree_key(link, knock, canonical(admission.code))
            finally:
                self._guesses.end(link.address, was_right=link.cipher is not None)
        else:
            return "guessing"
        return None

    async def _agree_key(self, link: Link, knock: Knock, secret: str) -> None:
        async with self._lock:
            try:
                agreement = KeyAgreement("host", secret, link.greeting)
                cipher = agreement.finish(knock.share)
            finally:
                await asyncio.sleep(REST_SECONDS)
        await link.send(encode(Answer(agreement.share, cipher.seal(b""))))
        cipher.unseal(await asyncio.wait_for(link.recv(), OPEN_SECONDS))
        link.cipher = cipher
