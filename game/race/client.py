"""Reaching a host and being let in, and saying what to try when that fails."""

import asyncio
import re
import socket
from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from game.race.address import Address, is_this_machine
from game.race.handshake import Refused, hear_greeting, knock
from game.race.link import ON_HOSTS, Link, NetworkThread
from game.race.messages import VERSION, VERSION_HEADER, Greeting, Hello, Malformed, Reason, encode

MOST_ADDRESSES = 16  # that are tried for one host
NOT_A_RACE = "Something answered at {}, but not a Blockbound race with room. Check the address and the port."


class Newcomer(NamedTuple):
    """What a person's attempt to join has to show."""

    code: str
    kept_token: Callable[[str], str]  # for a race, from before the game was started again; or ""


class Returner(NamedTuple):
    """What an automatic attempt has. It has no code, so a false host gets no guesses from it."""

    race: str
    token: str


class JoinFailure(NamedTuple):
    reason: Reason | None  # if a host was reached
    advice: str  # if none was
    when: float


class _OtherVersion(Exception):
    """Its text is the advice."""


class _HostLink(Link, ClientConnection):
    limits = ON_HOSTS


class _Direct(connect):
    def process_redirect(self, error: Exception) -> Exception:
        """A host never chooses where else we connect."""
        return error


_Reached = tuple[Link, Greeting]
_FAULTS = (OSError, WebSocketException, EOFError, ValueError, Malformed, _OtherVersion, Refused)


async def visit(
    network: NetworkThread,
    addresses: Sequence[Address],
    credentials: Newcomer | Returner,
    hello: Hello,
    failed: Callable[[JoinFailure], None],
) -> None:
    """One link, from its first byte to its last, with whichever of a host's addresses answers first."""
    try:
        link = await _enter(addresses, credentials)
    except Refused as refusal:
        failed(JoinFailure(refusal.reason, "", monotonic()))
    except _FAULTS as error:
        failed(JoinFailure(None, _advice(error, addresses[0]), monotonic()))
    else:
        async with link:
            link.send_sealed(encode(hello))
            await network.carry(link)


async def _enter(addresses: Sequence[Address], credentials: Newcomer | Returner) -> Link:
    if isinstance(credentials, Returner):
        link, greeting = await _first_to_answer(addresses, credentials.race)
        return await _with_token(link, greeting, credentials.token)
    link, greeting = await _first_to_answer(addresses)
    if token := credentials.kept_token(greeting.race):
        try:
            return await _with_token(link, greeting, token)
        except Refused as refusal:
            if refusal.reason != "unknown token":
                raise
        link, greeting = await _first_to_answer(addresses)
    return await _with_code(link, greeting, credentials.code)


async def _with_token(link: Link, greeting: Greeting, token: str) -> Link:
    with link.aborted_on_error():
        await knock(link, greeting, token=token)
    return link


async def _with_code(link: Link, greeting: Greeting, code: str) -> Link:
    """Only a host on this very computer is believed when it says that it has no code."""
    with link.aborted_on_error():
        if not greeting.has_code and is_this_machine(link.address):
            code = ""
        elif not code:
            raise Refused("no code")
        await knock(link, greeting, code=code)
    return link


async def _first_to_answer(addresses: Sequence[Address], race: str | None = None) -> _Reached:
    """All are tried at once. If all fail, it raises the error of the one that got furthest."""
    tries = [asyncio.create_task(_reach(*place, race)) for place in await _resolved(addresses)]
    errors: list[Exception] = []
    winner = None
    try:
        for each in asyncio.as_completed(tries):
            try:
                winner = await each
                return winner
            except _FAULTS as error:
                errors.append(error)
    finally:
        for task in tries:
            task.cancel()
            if task.done() and not task.cancelled() and not task.exception() and task.result() is not winner:
                task.result()[0].transport.abort()
    raise max(errors, key=_progress)


async def _resolved(addresses: Sequence[Address]) -> list[tuple[Address, str]]:
    """Each address, with each of the numbers that its name stands for."""
    loop = asyncio.get_running_loop()
    places: list[tuple[Address, str]] = []
    for address in addresses[:MOST_ADDRESSES]:
        for *_, number in await loop.getaddrinfo(address.host, address.port, type=socket.SOCK_STREAM):
            host, _port = socket.getnameinfo(number, socket.NI_NUMERICHOST | socket.NI_NUMERICSERV)
            places.append((address, host))
    return list(dict.fromkeys(places))[:MOST_ADDRESSES]


async def _reach(address: Address, number: str, race: str | None) -> _Reached:
    link = await _Direct(
        f"ws://{address}/",
        host=number,
        additional_headers={VERSION_HEADER: VERSION},
        user_agent_header=None,
        proxy=None,
        create_connection=_HostLink,
        **ON_HOSTS.options(),
    )
    assert isinstance(link, Link) and link.response
    with link.aborted_on_error():
        if problem := _mismatch(link.response.headers, address):
            raise _OtherVersion(problem)
        greeting = await hear_greeting(link)
        if race not in (None, greeting.race):
            raise Refused("left")  # their host did, and this is a new one
    return link, greeting


def _progress(error: Exception) -> int:
    """How far a try had got."""
    if isinstance(error, Refused | _OtherVersion | InvalidStatus):
        return 3
    if not isinstance(error, OSError):
        return 2
    return 1 if isinstance(error, ConnectionError) else 0


def _advice(error: Exception, address: Address) -> str:
    match error:
        case _OtherVersion():
            return str(error)
        case InvalidStatus():
            return _mismatch(error.response.headers, address) or NOT_A_RACE.format(address)
        case socket.gaierror():
            return (
                f"No computer called {address.host} was found. Type the numbers on the host's screen instead."
            )
        case ConnectionRefusedError():
            return f"Nobody is hosting at {address}. Check the address and port on the host's screen."
        case ConnectionClosed():
            return f"The connection to {address} broke before you were in. Try again."
        case ConnectionError() | WebSocketException() | EOFError() | ValueError() | Malformed():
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
